"""`python -m pyhearts.training FOLDER`: trains the network by self-play."""

import argparse
import math
import sys
from collections.abc import Sequence
from pathlib import Path

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts._command_line import _write_in_utf8
from pyhearts.core.arguments import check_seed, whole_number
from pyhearts.records.rules_text import TABLE_SIZES, as_keyword, read_rules


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m pyhearts.training",
        description="Train the network of NeuralBot by self-play. Run it again to resume. "
        "It trains on a mix of tables, unless a rule option names one.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("folder", type=Path, help="for weights.npz, curve.csv and the checkpoint")
    add("--hands", type=int, default=2_000_000, metavar="N", help="in all (default: %(default)s)")
    add("--minutes", type=float, metavar="N", help="end sooner, after this long in all")
    add("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    add("--start", type=Path, metavar="FILE", help="weights to begin from, or the word shipped")
    add(
        "--rate", type=float, help="the first learning rate (default: 0.004, or 0.001 with --start)"
    )
    add("--threads", type=int, default=1, metavar="N", help="(default: 1)")
    add("--rules", metavar="NAME", help=f"one of {', '.join(ph.Rules.PRESETS)}")
    add("--players", type=int, choices=TABLE_SIZES, help="the size of the table")
    add("--house-rules", metavar="TEXT", help='changes to the rules, as in "moon=choice teams=2"')
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    _write_in_utf8()
    try:
        _train(build_parser().parse_args(argv))
    except (ph.HeartsError, OSError, ModuleNotFoundError) as error:
        print(f"pyhearts: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last checkpoint.", file=sys.stderr)
        return 130
    return 0


def _train(arguments: argparse.Namespace) -> None:
    hands, seed = whole_number(arguments.hands, "--hands", 1, 10**12), check_seed(arguments.seed)
    threads = whole_number(arguments.threads, "--threads", 1, 1024)
    seconds = 60 * (_positive(arguments.minutes, "--minutes", 10**7) or math.inf)
    rate, rules = _positive(arguments.rate, "--rate", 0.1), _chosen_rules(arguments)
    with needs_extra("train", "Training"):
        import torch
        from rich.progress import Progress
        from threadpoolctl import threadpool_limits

        from pyhearts.network.weights import load_network
        from pyhearts.training.run import Run

    torch.set_num_threads(1)  # Each of our threads has tables of its own.
    is_shipped = arguments.start == Path("shipped") and not arguments.start.exists()
    start = arguments.start and load_network(None if is_shipped else arguments.start)
    run = Run(arguments.folder, seed, start, rules, rate)
    if run.played:
        print(f"Going on from the checkpoint at {run.played:,} hands, with its weights and seed.")
    rival = "the shipped weights" if run.has_shipped_rival else "its first weights"
    with threadpool_limits(1, "blas"), Progress() as progress:
        bar = progress.add_task("Self-play", total=1)
        for done in run.rounds(hands, seconds, threads):
            progress.update(bar, completed=done)
            if run.curve and (point := run.curve[-1])["hands"] == run.played:
                progress.print(
                    f"{run.played:,} hands: margin over {rival} {point['margin']:+.2f}, "
                    f"moons {point['moons']:.1%}"
                )
    print(f"The weights are in {arguments.folder / 'weights.npz'}")


def _chosen_rules(arguments: argparse.Namespace) -> ph.Rules | None:
    preset, players, house_rules = arguments.rules, arguments.players, arguments.house_rules
    if (preset, players, house_rules) == (None, None, None):
        return None
    return read_rules(as_keyword(preset or "windows"), players, house_rules or "")


def _positive(number: float | None, option: str, most: float) -> float | None:
    if number is not None and not 0 < number <= most:
        raise ph.HeartsError(f"{option} must be above 0 and at most {most:,}, not {number}.")
    return number


if __name__ == "__main__":
    raise SystemExit(main())
