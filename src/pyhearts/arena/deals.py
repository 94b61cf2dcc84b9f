"""Plays a job: some deals, each in a seating, with processes that last as long as the job."""

import contextlib
import hashlib
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

import pyhearts as ph
from pyhearts.arena.entrants import Entrant
from pyhearts.arena.players import Conduct, LeaguePlayer, Player
from pyhearts.arena.seatings import Seating
from pyhearts.arena.timing import has_the_process_to_itself
from pyhearts.core.passing import is_scatter

LONGEST_GAME = 1000

Job: TypeAlias = Sequence[tuple[int, Seating]]
"""Games to play, each as the number of its deal and its seating."""


class Hand(NamedTuple):
    """How a hand went. `shooter` and `queen` are the seats with the moon and with Q♠, if any."""

    pass_direction: str
    scores: tuple[int, ...]
    shooter: int | None
    queen: int | None


class Played(NamedTuple):
    """A deal as it was played in one seating. Its last state is there if games are to be kept."""

    deal: int
    seating: Seating
    hands: tuple[Hand, ...]
    winners: tuple[int, ...]
    conduct: tuple[Conduct, ...]
    state: ph.GameState | None = None


@frozen
class Plan:
    """All that a worker needs to play any job of a match or a league.

    In a league, `unloadable` has the bots for which every move is random.
    """

    entrants: tuple[Entrant, ...]
    rules: ph.Rules
    seed: int
    time_limit: float
    whole_games: bool = False
    keep_games: bool = False
    is_league: bool = False
    unloadable: frozenset[int] = frozenset()

    def play(self, job: Job) -> list[Played]:
        with contextlib.ExitStack() as closing:
            if has_the_process_to_itself():
                closing.callback(random.setstate, random.getstate())
                # A bot's debugging prints must not end up in the results.
                closing.enter_context(contextlib.redirect_stdout(sys.stderr))
            bench: dict[tuple[int, int], Player] = {}

            def player(bot: int, copy: int) -> Player:
                if (bot, copy) not in bench:
                    bench[bot, copy] = closing.enter_context(contextlib.closing(self._player(bot)))
                return bench[bot, copy]

            return [
                self._play(
                    deal, seating, [player(b, seating[:s].count(b)) for s, b in enumerate(seating)]
                )
                for deal, seating in job
            ]

    def derive(self, deal: int, use: str, size: int = 4) -> int:
        """A seed for one use, from which those for the others cannot be worked out."""
        text = f"pyhearts arena:{self.seed}:{deal}:{use}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:size])

    def _player(self, bot: int) -> Player:
        arguments = self.entrants[bot], self.rules, self.time_limit
        if self.is_league:
            return LeaguePlayer(*arguments, can_load=bot not in self.unloadable)
        return Player(*arguments)

    def _play(self, deal: int, seating: Seating, players: Sequence[Player]) -> Played:
        state, hands = self._first_state(deal), []
        if has_the_process_to_itself():
            random.seed(self.derive(deal, "random"))  # For the many first bots that use it.
        for seat, player in enumerate(players):
            # The same in every seating, so that the bots' luck cancels as that of the cards does.
            player.sit_down(state, seat, self.derive(deal, f"seat {seat}"), deal)
        for _ in range(LONGEST_GAME):
            while waiting := state.waiting_for:
                state = players[waiting[0]].move(state)
            hands.append(_summary(state))
            if not self.whole_games or state.phase is ph.Phase.GAME_OVER:
                conduct = tuple(player.conduct() for player in players)
                kept = state if self.keep_games else None
                return Played(deal, seating, tuple(hands), state.winners, conduct, kept)
            state = ph.next_hand(state)
        raise ph.HeartsError(
            f"A game of deal {deal} is not over after {LONGEST_GAME:,} hands, which is the most "
            "that the arena plays. Lower the target, or set max_hands."
        )

    def _first_state(self, deal: int) -> ph.GameState:
        rules = self.rules
        state = ph.new_game(rules, seed=self.derive(deal, "cards", size=16))
        if self.whole_games:
            return state
        # Single hands take turns at the places in the pass cycle that a game could reach.
        cycle = len(rules._routes)
        hand_index = (deal - 1) % min(cycle, rules.max_hands or cycle)
        return ph.from_hands(state.hands, rules, hand_index=hand_index)


def by_deal(jobs: Iterable[list[Played]], seatings: int) -> Iterator[list[Played]]:
    """Each deal's games, as soon as it has been played in all its seatings."""
    unfinished: dict[int, list[Played]] = {}
    for games in jobs:
        for game in games:
            unfinished.setdefault(game.deal, []).append(game)
            if len(unfinished[game.deal]) == seatings:
                yield unfinished.pop(game.deal)


def _summary(state: ph.GameState) -> Hand:
    piles = [*enumerate(state.taken), (state.kitty_taker, state.kitty)]
    queen = next((seat for seat, pile in piles if ph.Card.QUEEN_OF_SPADES in pile), None)
    row = state.sheet[-1]
    return Hand(_direction(state.pass_route, state.rules.players), row.scores, row.shooter, queen)


def _direction(route: tuple[int, ...], players: int) -> str:
    if not route or is_scatter(route):
        return "scatter" if route else "hold"
    if 2 * route[0] == players:
        return "across"
    side, seats = ("left", route[0]) if 2 * route[0] < players else ("right", players - route[0])
    return side if seats == 1 else f"{side} {seats}"
