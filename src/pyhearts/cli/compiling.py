"""`pyhearts compile`: fills the cache of compiled code, for an image or an installer."""

import argparse
import os
import subprocess
import sys

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts._command_line import Commands, progress_bar


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "compile",
        help="compile the bots, the analysis and the engine now",
        description="Compile all that would be compiled on first use, and keep it on disk.",
    )
    parser.add_argument(
        "--portable",
        action="store_true",
        help="for any recent processor of this family, and not for this one alone",
    )
    parser.set_defaults(run=_compile)


def _compile(arguments: argparse.Namespace) -> None:
    with needs_extra("fast", "pyhearts compile"):
        from pyhearts.fast.cache import PORTABLE_PROCESSOR, DiskCache
        from pyhearts.search.race import compile_search

    if arguments.portable:  # Numba chooses its processor once, as it is imported.
        target = {"NUMBA_CPU_NAME": PORTABLE_PROCESSOR, "NUMBA_CPU_FEATURES": ""}
        command = [sys.executable, "-m", "pyhearts", "compile"]
        raise SystemExit(subprocess.call(command, env=os.environ | target))
    DiskCache.takes_portable = False
    parts = _engine, compile_search, _solver
    with progress_bar("parts", len(parts)) as show:
        for done, compile_part in enumerate(parts, start=1):
            compile_part()
            if DiskCache.failures:
                raise ph.HeartsError(
                    f"The compiled code cannot be kept: {DiskCache.failures[0]}. "
                    "Set NUMBA_CACHE_DIR to a folder that can be written."
                )
            show(done, len(parts))
    print("The compiled code is in", " and ".join(map(str, sorted(DiskCache.used))))


def _engine() -> None:
    """One call of each function of `pyhearts.fast`."""
    from pyhearts import fast

    state = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=0)
    fast.playouts(state, 1, seed=0)
    batch = fast.Batch.from_deals(fast.Batch(1, seed=0).hands)
    batch.observe()
    batch.step(batch.action_mask().argmax(axis=1))
    rules, position = fast.pack(state)
    fast.with_hands(rules, position, fast.sample_deals(ph.view(state, 0), 1, seed=0)[0])
    while position.in_hands:
        card, _ = fast.random_card(fast.legal_mask(rules, position), 0)
        position = fast.play(rules, position, card)
    fast.score(rules, position, 0)
    fast.score(rules, position, 0, True)
    fast.taken_by(rules, position, 0)
    fast.hand_of(position, 0)
    for of_a_mask in fast.count, fast.lowest, fast.highest:
        of_a_mask(1)


def _solver() -> None:
    from pyhearts import analysis, records

    analysis.solve(records.position_from_text("2... 3... 4... 5... taken=west:rest"))
