"""A Hearts table in the browser. Run this file, and give each player one of its links."""

import argparse
import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles
from table import Table

import pyhearts as ph

NO_SUCH_SEAT = 4404  # A WebSocket close code, which tells the page not to try again.
LONGEST_MESSAGE = 64 * 1024


def make_app(table: Table, seats: dict[str, int], pace: float) -> FastAPI:
    """The server for one table. `seats` maps the secret of each link to its seat."""
    # Each browser has its own task and flag, so a slow one holds nobody up.
    for_bots = asyncio.Event()
    flags = {for_bots}

    def announce() -> None:
        for changed in flags:
            changed.set()

    async def run_bots() -> None:
        while await for_bots.wait():
            for_bots.clear()
            if table.bots_to_move():
                trick_to_read = table.state.tricks and not table.state.table
                await asyncio.sleep(pace * (2 if trick_to_read else 1))
                table.move_bots()
                announce()

    async def send_updates(browser: WebSocket, seat: int, changed: asyncio.Event) -> None:
        game, cursor = table.game, 0
        with suppress(WebSocketDisconnect):
            while await changed.wait():
                changed.clear()
                if game != table.game:
                    game, cursor = table.game, 0
                update = table.update(seat, cursor)
                cursor += len(update["events"])
                await browser.send_json(update)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        task = asyncio.create_task(run_bots())
        yield
        task.cancel()

    app = FastAPI(lifespan=lifespan, openapi_url=None)

    @app.websocket("/seat")
    async def take_seat(browser: WebSocket, secret: str = "") -> None:
        await browser.accept()
        if (seat := seats.get(secret)) is None:
            await browser.close(NO_SUCH_SEAT)
            return
        table.arrive(seat)
        changed = asyncio.Event()
        flags.add(changed)
        sender = asyncio.create_task(send_updates(browser, seat, changed))
        announce()
        try:
            while (frame := await browser.receive())["type"] == "websocket.receive":
                try:
                    table.handle(seat, frame.get("text") or frame.get("bytes") or "")
                    announce()
                except ph.HeartsError as error:
                    with suppress(WebSocketDisconnect):
                        await browser.send_json({"type": "error", "message": str(error)})
        finally:
            sender.cancel()
            flags.remove(changed)
            table.leave(seat)
            announce()

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=ph.Rules.PRESETS, default="windows")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--pace", type=float, default=0.7, help="seconds before a bot moves")
    parser.add_argument("--seed", type=int, help="for tests: whoever knows it knows every hand")
    options = parser.parse_args()
    try:
        state = ph.new_game(ph.Rules.preset(options.rules), seed=options.seed)
        listener = socket.create_server(("127.0.0.1", options.port))
    except (ph.HeartsError, OSError, OverflowError) as error:
        parser.error(str(error))

    seats = {secrets.token_urlsafe(16): seat for seat in range(state.rules.players)}
    for secret, seat in seats.items():
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/#{secret}"
        print(f"{state.rules.seat_name(seat):7}{link}")
    print("Give each player one link. Bots play the other seats. Ctrl+C stops.", flush=True)

    app = make_app(Table(state), seats, options.pace)
    # No access log, since it would hold the secrets.
    config = uvicorn.Config(app, log_level="warning", ws_max_size=LONGEST_MESSAGE)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
