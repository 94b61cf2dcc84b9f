"""The options that several subcommands share."""

import argparse
from typing import TypeAlias

import pyhearts as ph
from pyhearts.core.arguments import check_seed

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_seed(parser: argparse.ArgumentParser, fixes: str) -> None:
    parser.add_argument(
        "--seed", type=_seed, metavar="N", help=f"fixes {fixes} (default: a new one each time)"
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=_preset,
        default=ph.Rules(),
        metavar="NAME",
        help=f"one of {', '.join(ph.Rules.PRESETS)} (default: windows)",
    )


def _seed(text: str) -> int:
    try:
        return check_seed(int(text) if text.isdecimal() else text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _preset(name: str) -> ph.Rules:
    try:
        return ph.Rules.preset(name.lower().replace("-", "_"))
    except ph.RulesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
