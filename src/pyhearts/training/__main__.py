"""`python -m pyhearts.training FOLDER`: trains the network by self-play."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import pyhearts as ph
from pyhearts._base.arguments import whole_number
from pyhearts._base.extras import needs_extra
from pyhearts._base.streams import write_in_utf8
from pyhearts.core import check_seed


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m pyhearts.training",
        description="Train the network of NeuralBot by self-play. Run it again to resume.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, help="for weights.npz, curve.csv and the checkpoint")
    parser.add_argument(
        "--hands", type=int, default=2_000_000, metavar="N", help="in all (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    parser.add_argument("--start", type=Path, metavar="FILE", help="weights to begin from")
    parser.add_argument("--threads", type=int, default=1, metavar="N", help="(default: 1)")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    write_in_utf8()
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
    with needs_extra("train", "Training"):
        import torch
        from rich.progress import Progress
        from threadpoolctl import threadpool_limits

        from pyhearts.network.layers import load_network
        from pyhearts.training.run import Run

    torch.set_num_threads(threads)
    start = arguments.start and load_network(arguments.start)
    run = Run(arguments.folder, hands, seed, start, yardstick=load_network(None))
    if run.played:
        print(f"Going on from the checkpoint at {run.played:,} hands, with its weights and seed.")
    with threadpool_limits(threads, "blas"), Progress() as progress:
        bar = progress.add_task("Self-play", total=hands, completed=run.played)
        for played in run.rounds():
            progress.update(bar, completed=played)
            if run.curve and (point := run.curve[-1])["hands"] == played:
                progress.print(
                    f"{played:,} hands: margin over the shipped weights {point['margin']:+.2f}, "
                    f"moons {point['moons']:.1%}"
                )
    print(f"The weights are in {arguments.folder / 'weights.npz'}")


if __name__ == "__main__":
    raise SystemExit(main())
