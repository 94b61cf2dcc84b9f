"""Plays one deal in every seating: the unit of work, and of the statistics."""

import contextlib
import hashlib
import operator
import random
import sys
from collections.abc import Sequence

from attrs import fields_dict, frozen

import pyhearts as ph
from pyhearts.arena.entrants import Entrant
from pyhearts.arena.failures import blame
from pyhearts.arena.players import Player, has_the_process_to_itself
from pyhearts.bots.internal import act

LONGEST_GAME = 1000
_WHOLE_WIN = 60  # Divides evenly among any number of tied seats.


@frozen
class Counts:
    """What one bot did, summed over its seats. Wins and games are in parts of `_WHOLE_WIN`."""

    points: int = 0
    hands: int = 0
    wins: int = 0
    games: int = 0
    moons: int = 0
    moves: int = 0
    cpu_seconds: float = 0.0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*map(operator.add, _each_count(self), _each_count(other)))


_each_count = operator.attrgetter(*fields_dict(Counts))


@frozen
class Played:
    """A finished deal: each bot's counts and, if they are to be kept, each seating's game."""

    counts: tuple[Counts, ...]
    games: tuple[ph.GameState, ...]


@frozen
class Plan:
    """All that a worker needs to play any deal of a match."""

    entrants: tuple[Entrant, ...]
    seatings: tuple[tuple[int, ...], ...]
    rules: ph.Rules
    seed: int
    whole_games: bool
    time_limit: float
    keep_games: bool = False

    def play(self, deal: int) -> Played | ph.HeartsError:
        """An error is returned, so that the match meets it in the order of the deals."""
        try:
            with contextlib.ExitStack() as closing:
                if has_the_process_to_itself():
                    closing.callback(random.setstate, random.getstate())
                    # A bot's debugging prints must not end up in the results.
                    closing.enter_context(contextlib.redirect_stdout(sys.stderr))
                return self._play_seatings(deal, closing)
        except ph.HeartsError as error:
            return error

    def _play_seatings(self, deal: int, closing: contextlib.ExitStack) -> Played:
        benches = [
            [Player(entrant, self.time_limit, closing) for _ in range(self.rules.players)]
            for entrant in self.entrants
        ]
        first = self._first_state(deal)
        counts = [Counts(games=_WHOLE_WIN * len(self.seatings))] * len(self.entrants)
        games = []
        for seating in self.seatings:
            players = [benches[bot][seating[:seat].count(bot)] for seat, bot in enumerate(seating)]
            last = self._play_out(deal, first, players)
            games.append(last)
            for seat, bot in enumerate(seating):
                counts[bot] += _count(last, seat, players[seat])
        return Played(tuple(counts), tuple(games) if self.keep_games else ())

    def _first_state(self, deal: int) -> ph.GameState:
        rules = self.rules
        state = ph.new_game(rules, seed=self._derive(deal, "cards", size=16))
        if self.whole_games:
            return state
        # Single hands take turns at the places in the pass cycle that a game could reach.
        cycle = len(rules.pass_offsets)
        hand_index = (deal - 1) % min(cycle, rules.max_hands or cycle)
        return ph.from_hands(state.hands, rules, hand_index=hand_index)

    def _play_out(self, deal: int, state: ph.GameState, players: Sequence[Player]) -> ph.GameState:
        if has_the_process_to_itself():
            random.seed(self._derive(deal, "random"))  # For the many first bots that use it.
        seat = 0
        try:
            for seat, player in enumerate(players):
                player.sit_down(self._bot_seed(deal, seat))
            for _ in range(LONGEST_GAME):
                while waiting := state.waiting_for:
                    seat = waiting[0]
                    state = act(state, seat, players[seat])
                if not self.whole_games or state.phase is ph.Phase.GAME_OVER:
                    return state
                state = ph.next_hand(state)
        except (Exception, SystemExit) as error:
            seed = self._bot_seed(deal, seat)
            raise blame(error, players[seat], state, seat, seed, deal) from None
        raise ph.HeartsError(
            f"A game of deal {deal} is not over after {LONGEST_GAME:,} hands, which is the most "
            "that the arena plays. Lower the target, or set max_hands."
        )

    def _bot_seed(self, deal: int, seat: int) -> int:
        # The same in every seating, so that the bots' luck cancels as that of the cards does.
        return self._derive(deal, f"seat {seat}")

    def _derive(self, deal: int, use: str, size: int = 4) -> int:
        """A seed for one use, from which those for the others cannot be worked out."""
        text = f"pyhearts arena:{self.seed}:{deal}:{use}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:size])


def _count(last: ph.GameState, seat: int, player: Player) -> Counts:
    return Counts(
        points=sum(row.scores[seat] for row in last.sheet),
        hands=len(last.sheet),
        wins=_WHOLE_WIN // len(last.winners) if seat in last.winners else 0,
        moons=sum(row.shooter == seat for row in last.sheet),
        moves=player.moves,
        cpu_seconds=player.cpu_seconds(),
    )
