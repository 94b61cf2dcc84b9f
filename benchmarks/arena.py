"""Times a league of 30 quick bots, or a match of two, as a user would run it.

With --against, an older checkout's `src` plays the same, in turns. The CPU time is the whole
machine's, so leave the machine idle.

Run: python -m benchmarks.arena {league,match} [--against OLDER/src] [--rounds 3]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs/examples"
COMMANDS = {
    "league": ["league", "student*.py", "--time-limit=60"],
    "match": ["arena", "careful.py", "ducker.py"],
}


def write_class(folder, bots):
    """Files that share a class's name, with a share of random moves that runs from none to all."""
    careful = (EXAMPLES / "careful.py").read_text(encoding="utf-8")
    for number in range(bots):
        source = careful.replace("daring=0.0", f"daring={number / (bots - 1)}")
        (folder / f"student{number:02}.py").write_text(source, encoding="utf-8")


def busy_seconds():
    times = psutil.cpu_times()
    return times.user + times.system


def timed_run(source, folder, arguments):
    """The seconds by the clock and of CPU, and the hands that were played."""
    command = [sys.executable, "-m", "pyhearts", *arguments, "--seed=1", "--hands-csv=hands.csv"]
    variables = {**os.environ, "PYTHONPATH": str(source.resolve())}
    began = time.monotonic()
    busy = busy_seconds()
    subprocess.run(command, cwd=folder, env=variables, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - began, busy_seconds() - busy, (folder / "hands.csv").read_bytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contest", choices=COMMANDS)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    arguments = [*COMMANDS[options.contest], f"--deals={options.deals}"]
    ways = {"this checkout": (ROOT / "src", arguments)}
    if options.contest == "match":
        ways["this checkout, --in-process"] = ROOT / "src", [*arguments, "--in-process"]
    if options.against:
        ways[str(options.against)] = options.against, arguments

    runs = {name: [] for name in ways}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_class(folder, options.bots)
        for file in ("careful.py", "ducker.py"):
            shutil.copy(EXAMPLES / file, folder)
        for _ in range(options.rounds):
            for name, (source, words) in ways.items():
                runs[name].append(timed_run(source, folder, words))
    tables = set()
    for name, measured in runs.items():
        clock, cpu, hands = zip(*measured, strict=True)
        tables.update(hands)
        print(f"{name}: {median(clock):.1f} s by the clock, {median(cpu):.1f} s of CPU")
    print(f"The hands were {'the same' if len(tables) == 1 else 'NOT the same'} in every run.")


if __name__ == "__main__":
    main()
