"""The options that several subcommands share."""

import argparse
from typing import TypeAlias

import pyhearts as ph
from pyhearts.core.arguments import check_seed, one_of
from pyhearts.records.rules_text import TABLE_SIZES, as_keyword, read_rules
from pyhearts.render import LANGUAGES, Translator

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_seed(parser: argparse.ArgumentParser, fixes: str) -> None:
    parser.add_argument(
        "--seed", type=_seed, metavar="N", help=f"fixes {fixes} (default: a new one each time)"
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=_preset,
        metavar="NAME",
        help=f"one of {', '.join(ph.Rules.PRESETS)} (default: windows)",
    )
    parser.add_argument("--players", type=int, choices=TABLE_SIZES, help="the size of the table")
    parser.add_argument(
        "--house-rules", metavar="TEXT", help='changes to the rules, as in "moon=choice target=50"'
    )


def add_language(
    parser: argparse.ArgumentParser, default: str | None = "en", unless_given: str = "default: en"
) -> None:
    parser.add_argument(
        "--language",
        type=_language,
        default=default,
        metavar="CODE",
        help=f"one of {', '.join(LANGUAGES)} ({unless_given})",
    )


def chosen_rules(arguments: argparse.Namespace) -> ph.Rules:
    return read_rules(arguments.rules or "windows", arguments.players, arguments.house_rules or "")


def _seed(text: str) -> int:
    try:
        return check_seed(int(text) if text.isdecimal() else text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _preset(name: str) -> str:
    try:
        return str(one_of(as_keyword(name), "A preset", ph.Rules.PRESETS))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _language(tag: str) -> str:
    try:
        return Translator(tag).language
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
