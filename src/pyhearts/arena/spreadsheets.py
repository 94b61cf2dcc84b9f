"""CSV files that pandas and spreadsheets both read rightly."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import pyhearts as ph
from pyhearts.arena.deals import Played
from pyhearts.records.files import FilePath, as_path, writing
from pyhearts.render.wording import printable

_HAND_COLUMNS = "deal seating hand seat bot pass_direction score moon queen"


def as_text(name: str) -> str:
    """A name for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    name = printable(name)
    return "'" + name if unicodedata.normalize("NFKC", name).startswith(tuple("=+-@")) else name


def encoded(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def header(columns: str, names: Iterable[str]) -> bytes:
    """The first line. Excel reads UTF-8 only after a byte order mark, which other tools dislike."""
    return (b"" if all(map(str.isascii, names)) else b"\xef\xbb\xbf") + encoded([columns.split()])


@contextmanager
def writing_hands(
    path: FilePath | None, names: Sequence[str]
) -> Iterator[Callable[[Sequence[Played]], object]]:
    """A function that adds a deal's rows: one for each seat of each hand.

    If play is stopped, or a bot fails, the file has the deals that were finished.
    """
    if path is None:
        yield lambda _: None
        return
    cells, has_rows, stop = [as_text(name) for name in names], False, None

    def add(deal: Sequence[Played]) -> None:
        nonlocal has_rows
        file.write(encoded(_rows(deal, cells)))
        has_rows = True

    with writing(as_path(path)) as file:
        file.write(header(_HAND_COLUMNS, cells))
        try:
            yield add
        except (KeyboardInterrupt, ph.HeartsError) as error:
            if not has_rows:  # The file that was there is worth more than an empty one.
                raise
            stop = error
    if stop is not None:
        raise stop


def _rows(deal: Sequence[Played], names: Sequence[str]) -> Iterator[tuple[object, ...]]:
    for seating, game in enumerate(deal, 1):
        for number, hand in enumerate(game.hands, 1):
            for seat, bot in enumerate(game.seating):
                outcome = hand.scores[seat], int(hand.shooter == seat), int(hand.queen == seat)
                yield game.deal, seating, number, seat, names[bot], hand.pass_direction, *outcome
