"""`pyhearts records`: lists, shows, imports, removes and exports the record book."""

import argparse
import sys
from collections.abc import Callable, Collection

import pyhearts as ph
from pyhearts import render
from pyhearts.cli.folders import default_book
from pyhearts.cli.options import Commands
from pyhearts.records import RecordBook, RecordEntry
from pyhearts.render.internal import listed, seat_names


def add_to(commands: Commands) -> None:
    about = "the record book of your Victories and Perfects"
    parser = commands.add_parser("records", help=about, description=f"Keep {about}.")
    _add_book(parser, default=None)
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")

    def add(name: str, run: Callable[..., None], purpose: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=purpose, description=purpose)
        _add_book(action, default=argparse.SUPPRESS)  # So as to keep one given before the action.
        action.set_defaults(run=run)
        return action

    add("list", _list, "list every entry (the default)")
    add("show", _show, "show one entry, with its game").add_argument(
        "number", type=int, metavar="N", help="the entry's number in the list"
    )
    add("import", _import, "add the entries of a log kept by hand").add_argument(
        "file", metavar="FILE", help="a text file with lines such as '004 Perfect 2004/06/06'"
    )
    add("remove", _remove, "remove entries for good, with their games").add_argument(
        "numbers", type=int, nargs="+", metavar="N", help="an entry's number in the list"
    )
    add("export", _export, "write the whole book as one HTML page").add_argument(
        "file", metavar="FILE", help="the page to write"
    )


def _add_book(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument(
        "--book",
        default=default,
        metavar="PATH",
        help="the book's file (default: the one in your data folder)",
    )


def _book(arguments: argparse.Namespace) -> RecordBook:
    try:
        return RecordBook(default_book() if arguments.book is None else arguments.book)
    except ModuleNotFoundError as error:
        raise ph.RecordError(f"{error}, or name the book with --book PATH.") from None


def _list(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    entries = book.entries()
    for entry in entries:
        print(entry)
    if not entries:
        print(f"{book.path} has no entries yet.", file=sys.stderr)


def _show(arguments: argparse.Namespace) -> None:
    [entry] = _numbered(_book(arguments), [arguments.number])
    game = entry.game
    print(entry)
    if game is None:
        print(f"Imported from a log, where it is number {entry.log_number}. It has no game.")
        return
    seats = zip(seat_names(game.rules), seat_names(game.rules, entry.names), strict=True)
    players = [seat if name == seat else f"{name} ({seat})" for seat, name in seats]
    earner = "".join(name for seat, name in enumerate(players) if seat == entry.seat)
    others = listed(name for seat, name in enumerate(players) if seat != entry.seat)
    print(f"Earned by {earner}, against {others}.\n")
    for line in render.transcript(game, entry.names):
        print(line)


def _import(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    added = book.import_log(arguments.file, report=lambda line: print(line, file=sys.stderr))
    print(f"Added {_counted(added)}. The book has {_counted(len(book.entries()))}.")


def _remove(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    for entry in _numbered(book, dict.fromkeys(arguments.numbers)):
        book.remove(entry)
        print(f"Removed {entry}")
    print(f"The book has {_counted(len(book.entries()))}.")


def _export(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    book.export_html(arguments.file)
    print(f"Wrote {_counted(len(book.entries()))} to {arguments.file}.")


def _numbered(book: RecordBook, numbers: Collection[int]) -> list[RecordEntry]:
    entries = book.entries()
    for number in numbers:
        if not 1 <= number <= len(entries):
            raise ph.RecordError(
                f"There is no entry {number}: {book.path} has {_counted(len(entries))}."
            )
    return [entries[number - 1] for number in numbers]


def _counted(entries: int) -> str:
    return "1 entry" if entries == 1 else f"{entries:,} entries"
