"""A Hearts table in the browser. Run this file, and give each player one of its links."""

import argparse
import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from client import Client
from fastapi import FastAPI, WebSocket, WebSocketDisconnect, status
from fastapi.staticfiles import StaticFiles
from storage import Seats, Storage
from table import Table, after_bots
from wording import fixed_words

import pyhearts as ph
from pyhearts import records

NO_SUCH_SEAT = 4404  # A WebSocket close code, which tells the page not to try again.
LONGEST_MESSAGE = 64 * 1024


def make_app(table: Table, seats: Seats, pace: float, storage: Storage | None = None) -> FastAPI:
    """The server for one table."""
    # Each browser has its own task and flag, so a slow one holds nobody up.
    for_bots = asyncio.Event()
    flags = {for_bots}

    def announce() -> None:
        try:
            if storage:
                storage.save(table, seats)
        except (ph.HeartsError, OSError) as error:
            logging.error("The game goes on, but was not saved: %s", error)
        for changed in flags:
            changed.set()

    async def run_bots() -> None:
        while await for_bots.wait():
            for_bots.clear()
            if table.bots_to_move():
                await asyncio.sleep(table.pause(pace))
                # A strong bot thinks, and compiles at first. People may move or arrive meanwhile.
                state, owing = table.state, table.bots_to_move()
                after = await asyncio.to_thread(after_bots, state, owing, table.level)
                if table.state is state and table.bots_to_move() == owing:
                    table.state = after
                announce()

    async def send_updates(browser: WebSocket, client: Client, changed: asyncio.Event) -> None:
        with suppress(WebSocketDisconnect):
            while await changed.wait():
                changed.clear()
                await browser.send_json(client.update())

    async def take_messages(browser: WebSocket, client: Client) -> None:
        with suppress(WebSocketDisconnect):
            while (frame := await browser.receive())["type"] == "websocket.receive":
                if frame.get("text") == "ping":
                    await browser.send_json({"type": "pong"})
                elif refusal := client.ask(frame.get("text") or frame.get("bytes") or ""):
                    await browser.send_json(refusal)
                else:
                    announce()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        task = asyncio.create_task(run_bots())
        yield
        task.cancel()

    app = FastAPI(lifespan=lifespan, openapi_url=None)

    @app.websocket("/seat")
    async def take_seat(browser: WebSocket, secret: str = "", language: str = "en") -> None:
        await browser.accept()
        if secret not in seats:
            return await browser.close(NO_SUCH_SEAT)
        try:
            client = Client(table, seats[secret], language)
        except ph.HeartsError as error:
            await browser.send_json({"type": "error", "message": str(error)})
            return await browser.close(status.WS_1008_POLICY_VIOLATION)
        table.arrive(client.seat)
        changed = asyncio.Event()
        flags.add(changed)
        sender = asyncio.create_task(send_updates(browser, client, changed))
        announce()
        try:
            await take_messages(browser, client)
        finally:
            sender.cancel()
            flags.remove(changed)
            table.leave(client.seat)
            announce()

    app.get("/words.json")(fixed_words)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    return app


def open_table(options: argparse.Namespace, storage: Storage | None) -> tuple[Table, Seats]:
    players = f"players={options.players}" if options.players else ""
    rules = records.rules_from_text(f"{options.rules or 'windows'} {options.house_rules} {players}")
    state = ph.new_game(rules, seed=options.seed)
    table, seats = storage.load(state) if storage else (Table(state), {})
    if table.state.rules != rules and (options.rules or players or options.house_rules):
        raise ph.HeartsError(
            f"The game in {options.save} has other rules. "
            "Leave the rules out to go on with it, or name another file."
        )
    places = [*range(table.state.rules.players), None]
    seats = seats or {secrets.token_urlsafe(16): seat for seat in places}
    if storage:
        storage.save(table, seats)
    return table, seats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=ph.Rules.PRESETS, help="default: windows")
    parser.add_argument("--players", type=int, choices=range(3, 7), help="the size of the table")
    parser.add_argument("--house-rules", default="", metavar="TEXT", help='as in "teams=2 sun=on"')
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the game, and resume it")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--url", help="the address for the links, behind a reverse proxy")
    parser.add_argument("--pace", type=float, default=0.7, help="seconds before a bot moves")
    parser.add_argument("--seed", type=int, help="for tests: whoever knows it knows every hand")
    options = parser.parse_args()
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
        storage = Storage(options.save) if options.save else None
        table, seats = open_table(options, storage)
    except (ValueError, OSError, OverflowError) as error:
        parser.error(str(error))

    address = options.url or f"http://127.0.0.1:{listener.getsockname()[1]}"
    names = table.names_in("en")
    for secret, seat in seats.items():
        print(f"{'Watch' if seat is None else names[seat]:8} {address.rstrip('/')}/#{secret}")
    print("Give each player one link. Bots play the other seats. Ctrl+C stops.", flush=True)

    app = make_app(table, seats, options.pace, storage)
    # No access log, since it would hold the secrets.
    config = uvicorn.Config(app, log_level="warning", ws_max_size=LONGEST_MESSAGE)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
