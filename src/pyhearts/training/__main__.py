"""`python -m pyhearts.training FOLDER`: trains the network by self-play."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts._command_line import (
    Parser,
    add_rules,
    add_seed,
    chosen_rules,
    has_rules,
    progress_bar,
    run_command,
    tell,
)
from pyhearts.core.arguments import whole_number


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(build_parser(), argv)


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="python -m pyhearts.training",
        description="Train the network of NeuralBot by self-play. Run it again to resume.",
    )
    add = parser.add_argument
    add("folder", type=Path, help="for weights.npz, curve.csv and the checkpoint")
    add("--hands", type=int, default=2_000_000, metavar="N", help="in all (default: %(default)s)")
    add("--minutes", type=float, metavar="N", help="end sooner, after this long in all")
    add_seed(parser, "the run", default=0)
    add("--start", type=Path, metavar="FILE", help="weights to begin from, or the word shipped")
    add(
        "--rate", type=float, help="the first learning rate (default: 0.004, or 0.001 with --start)"
    )
    add("--endings", action="store_true", help="train only the network for the last seven tricks")
    add("--threads", type=int, default=1, metavar="N", help="(default: 1)")
    add_rules(parser, "with no rule option, a mix of tables")
    parser.set_defaults(run=_train)
    return parser


def _train(arguments: argparse.Namespace) -> None:
    hands = whole_number(arguments.hands, "--hands", 1, 10**12)
    threads = whole_number(arguments.threads, "--threads", 1, 1024)
    seconds = 60 * (_positive(arguments.minutes, "--minutes", 10**7) or math.inf)
    rate = _positive(arguments.rate, "--rate", 0.1)
    rules = chosen_rules(arguments) if has_rules(arguments) else None
    with needs_extra("train", "Training"):
        import torch
        from threadpoolctl import threadpool_limits

        from pyhearts.network.weights import load_network
        from pyhearts.training.run import Run

    torch.set_num_threads(1)  # Each of our threads has tables of its own.
    is_shipped = arguments.start == Path("shipped") and not arguments.start.exists()
    start = arguments.start and load_network(None if is_shipped else arguments.start)
    run = Run(arguments.folder, arguments.seed, start, rules, rate, arguments.endings)
    if run.played:
        print(f"Going on from the checkpoint at {run.played:,} hands, with its weights and seed.")
    elif start and start.ending and not run.network.ending:
        print("The network for endings is left out, since it does not serve these tables.")
    try:
        with threadpool_limits(1, "blas"), progress_bar("hands", hands) as show:
            for done in run.rounds(hands, seconds, threads):
                # Under --minutes, the total is as many hands as the time will allow.
                show(run.played, round(run.played / min(done, 1)))
                if run.curve and run.curve[-1]["hands"] == run.played:
                    print(run.last_point())
    except KeyboardInterrupt:
        tell("Stopped. The same command goes on from the last checkpoint.")
        raise
    print(f"The weights are in {arguments.folder / 'weights.npz'}")


def _positive(number: float | None, option: str, most: float) -> float | None:
    if number is not None and not 0 < number <= most:
        raise ph.HeartsError(f"{option} must be above 0 and at most {most:,}, not {number}.")
    return number


if __name__ == "__main__":
    raise SystemExit(main())
