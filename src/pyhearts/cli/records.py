"""`pyhearts records`: lists, shows, imports, removes and exports the record book."""

import argparse
import sys
from collections.abc import Callable, Collection

import pyhearts as ph
from pyhearts import render
from pyhearts._command_line import Commands, add_language
from pyhearts.cli.play import default_book
from pyhearts.records import RecordBook, RecordEntry
from pyhearts.records.entries import entry_count, entry_line


def add_to(commands: Commands) -> None:
    about = "the record book of your Victories and Perfects"
    parser = commands.add_parser("records", help=about, description=f"Keep {about}.")
    _add_book(parser, default=None)
    add_language(parser)
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")

    def add(name: str, run: Callable[..., None], purpose: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=purpose, description=purpose)
        # Without defaults, so as to keep options that were given before the action.
        _add_book(action, default=argparse.SUPPRESS)
        add_language(action, default=argparse.SUPPRESS)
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
    tr = render.Translator(arguments.language)
    entries = book.entries()
    for entry in entries:
        print(entry_line(entry, tr))
    if not entries:
        print(tr("{path} has no entries yet.", path=book.path), file=sys.stderr)


def _show(arguments: argparse.Namespace) -> None:
    tr = render.Translator(arguments.language)
    [entry] = _numbered(_book(arguments), [arguments.number], tr)
    game = entry.game
    print(entry_line(entry, tr))
    if game is None or entry.seat is None:
        print(
            tr("Imported from a log, where it is number {n}. It has no game.", n=entry.log_number)
        )
        return
    seats = render.seat_names(game.rules, language=tr.language)
    names = render.seat_names(game.rules, entry.names, language=tr.language)
    players = [n if n == seat else f"{n} ({seat})" for n, seat in zip(names, seats, strict=True)]
    team = game.rules.team(entry.seat)
    earners = tr.listed(players[seat] for seat in team)
    others = tr.listed(name for seat, name in enumerate(players) if seat not in team)
    print(tr("Earned by {names}, against {others}.", names=earners, others=others), end="\n\n")
    for line in render.transcript(game, names, language=tr.language):
        print(line)


def _import(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    tr = render.Translator(arguments.language)
    added = book.import_log(arguments.file, report=lambda line: print(line, file=sys.stderr))
    print(tr.sentences(tr("Added {entries}.", entries=entry_count(added, tr)), _size(book, tr)))


def _remove(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    tr = render.Translator(arguments.language)
    for entry in _numbered(book, dict.fromkeys(arguments.numbers), tr):
        book.remove(entry)
        print(tr("Removed {entry}", entry=entry_line(entry, tr)))
    print(_size(book, tr))


def _export(arguments: argparse.Namespace) -> None:
    book = _book(arguments)
    tr = render.Translator(arguments.language)
    book.export_html(arguments.file, language=tr.language)
    entries = entry_count(len(book.entries()), tr)
    print(tr("Wrote {entries} to {path}.", entries=entries, path=arguments.file))


def _numbered(
    book: RecordBook, numbers: Collection[int], tr: render.Translator
) -> list[RecordEntry]:
    entries = book.entries()
    for number in numbers:
        if not 1 <= number <= len(entries):
            count = entry_count(len(entries), tr)
            raise ph.RecordError(
                tr(
                    "There is no entry {n}: {path} has {entries}.",
                    n=number,
                    path=book.path,
                    entries=count,
                )
            )
    return [entries[number - 1] for number in numbers]


def _size(book: RecordBook, tr: render.Translator) -> str:
    return tr("The book has {entries}.", entries=entry_count(len(book.entries()), tr))
