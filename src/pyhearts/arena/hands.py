"""The table of hands: what play yields, and all that a statistic or a report is made from."""

import csv
import io
import operator
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

import pyhearts as ph
from pyhearts.core.passing import direction_of
from pyhearts.records.files import FilePath, as_path, writing
from pyhearts.render.wording import printable

Seating: TypeAlias = tuple[int, ...]
"""The bot in each seat."""
Job: TypeAlias = Sequence[tuple[int, Seating]]
"""Games for one worker to play, each as the number of its deal and its seating."""

MOST_FAULTS_LOGGED = 20  # For each bot.

_COLUMNS = "deal seating hand seat bot pass_direction score moon queen"
_WHOLE_WIN = 60  # Divides evenly among any number of tied seats.


class PlayedHand(NamedTuple):
    """How a hand went. `shooter` and `queen` are the seats with the moon and with Q♠, if any."""

    pass_direction: str
    scores: Sequence[int]
    shooter: int | None
    queen: int | None

    @classmethod
    def of(cls, state: ph.GameState) -> "PlayedHand":
        direction, seats = direction_of(state.pass_route, state.rules.players)
        if seats > 1:
            direction += f" {seats}"
        piles = [*enumerate(state.taken), (state.kitty_taker, state.kitty)]
        queen = next((seat for seat, pile in piles if ph.Card.QUEEN_OF_SPADES in pile), None)
        row = state.sheet[-1]
        return cls(direction, row.scores, row.shooter, queen)


class Conduct(NamedTuple):
    """How a seat's bot went about one game, apart from its score."""

    moves: int
    cpu_seconds: float
    faults: int
    log: Sequence[str]


class PlayedGame(NamedTuple):
    """A deal as it was played in one seating. Its last state is there if games are to be kept."""

    deal: int
    seating: Seating
    hands: Sequence[PlayedHand]
    winners: Sequence[int]
    conduct: Sequence[Conduct]
    state: ph.GameState | None = None


PlayedDeal: TypeAlias = Sequence[PlayedGame]
"""A deal in all its seatings, which is one observation."""


class Counts(NamedTuple):
    """What one bot did, summed over its seats. Wins and games are in parts of `_WHOLE_WIN`."""

    points: int = 0
    hands: int = 0
    wins: int = 0
    games: int = 0
    deals: int = 0
    moons: int = 0
    faults: int = 0
    moves: int = 0
    cpu_seconds: float = 0.0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*map(operator.add, self, other))

    @property
    def points_a_hand(self) -> float:
        return self.points / self.hands

    @property
    def cpu_seconds_per_move(self) -> float:
        return self.cpu_seconds / max(self.moves, 1)


def count_by_bot(deal: PlayedDeal) -> dict[int, Counts]:
    """The counts of each bot that played this deal, in the order of the bots' numbers."""
    counts = defaultdict[int, Counts](lambda: Counts(games=_WHOLE_WIN * len(deal), deals=1))
    for game in deal:
        for seat, (bot, conduct) in enumerate(zip(game.seating, game.conduct, strict=True)):
            counts[bot] = counts[bot].plus(
                Counts(
                    points=sum(hand.scores[seat] for hand in game.hands),
                    hands=len(game.hands),
                    wins=_WHOLE_WIN // len(game.winners) if seat in game.winners else 0,
                    moons=sum(hand.shooter == seat for hand in game.hands),
                    faults=conduct.faults,
                    moves=conduct.moves,
                    cpu_seconds=conduct.cpu_seconds,
                )
            )
    return dict(sorted(counts.items()))


@contextmanager
def writing_hands(
    path: FilePath | None, names: Sequence[str]
) -> Iterator[Callable[[PlayedDeal], object]]:
    """A function that adds a deal to a CSV file, with a row for each seat of each hand.

    Whatever stops play, the file has the deals that were finished.
    """
    if path is None:
        yield lambda _: None
        return
    cells = [csv_text(name) for name in names]
    has_rows = False
    is_writing = False
    stop = None

    def add(deal: PlayedDeal) -> None:
        nonlocal has_rows, is_writing
        lines = csv_lines(_rows(deal, cells))
        is_writing = True
        file.write(lines)
        is_writing = False
        has_rows = True

    with writing(as_path(path)) as file:
        file.write(csv_header(_COLUMNS, cells))
        try:
            yield add
        except BaseException as error:
            # The file that was there is worth more than an empty one, or one that is cut short.
            if not has_rows or (is_writing and isinstance(error, OSError)):
                raise
            stop = error
    if stop is not None:
        raise stop


def _rows(deal: PlayedDeal, names: Sequence[str]) -> Iterator[tuple[object, ...]]:
    for seating, game in enumerate(deal, 1):
        for number, hand in enumerate(game.hands, 1):
            for seat, bot in enumerate(game.seating):
                outcome = hand.scores[seat], int(hand.shooter == seat), int(hand.queen == seat)
                yield game.deal, seating, number, seat, names[bot], hand.pass_direction, *outcome


def csv_text(name: str) -> str:
    """A name for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    name = printable(name)
    return "'" + name if unicodedata.normalize("NFKC", name).startswith(tuple("=+-@")) else name


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def csv_header(columns: str, names: Iterable[str]) -> bytes:
    """The first line. Excel reads UTF-8 only after a byte order mark, which other tools dislike."""
    mark = b"" if all(map(str.isascii, names)) else b"\xef\xbb\xbf"
    return mark + csv_lines([columns.split()])
