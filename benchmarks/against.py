"""What users wait for, beside an older checkout and, where it has such a call, OpenSpiel.

Run: python -m benchmarks.against PATH [ROW ...]

A worker process for each checkout does the jobs of benchmarks/jobs.py, taking turns. A ratio is the
median of the rounds' ratios of CPU time. The workers are started anew several times, since a
process can be lucky in where its code lies. On Linux, `taskset -c 0` before the command keeps both
on one core, which steadies the ratios.
"""

import argparse
import hashlib
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.jobs import ROWS

ROOT = Path(__file__).parents[1]
STARTS = 3


def older_processor():
    """The variables that make Numba, OpenBLAS and NumPy run as on AMD's Zen 2.

    It has AVX2, but neither AVX-512 nor a quick `pdep`.
    """
    found = np.show_config("dicts")["SIMD Extensions"]["found"]
    avx512 = [name for name in found if name.startswith(("AVX512", "X86_V4"))]
    return {
        "NUMBA_CPU_NAME": "znver2",
        "NUMBA_CPU_FEATURES": "+avx2,+bmi2,+fma",  # Unless it is set, Numba adds this machine's.
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": " ".join(avx512),
    }


def work():
    """Does the job that each line names, and answers with its time and a digest of its result."""
    for line in sys.stdin:
        name, job, number = line.split()
        seconds, result = getattr(ROWS[name], job)(int(number))
        data = result if isinstance(result, np.ndarray) else repr(result).encode()
        print(seconds, "-" if result is None else hashlib.sha256(data).hexdigest(), flush=True)


def start_worker(checkout, variables):
    env = os.environ | variables | {"PYTHONPATH": str(checkout.resolve() / "src")}
    env["OPENBLAS_NUM_THREADS"] = "1"  # Threads that wait would count as CPU time.
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # Or an import would be timed as it compiles.
    command = [sys.executable, "-c", "from benchmarks.against import work; work()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, env=env, text=True, **pipes)


def run_round(name, number, ours, older):
    """Each side's seconds, and whether the checkouts agree. The sides take turns to go first."""
    sides = [("now", ours, "job"), ("before", older, "job")]
    if ROWS[name].open_spiel:
        sides.insert(0, ("OpenSpiel", ours, "open_spiel"))
    seconds = {}
    digests = {}
    for side, worker, job in sides if number % 2 else reversed(sides):
        print(name, job, number, file=worker.stdin, flush=True)
        if not (answer := worker.stdout.readline().split()):
            sys.exit(f"The row {name} failed.")
        seconds[side] = float(answer[0])
        digests[side] = answer[1]
    return seconds, len({digests["now"], digests["before"]} - {"-"}) <= 1


def duration(seconds):
    units = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}
    unit = next((unit for unit, size in units.items() if seconds >= size), "ns")
    return f"{seconds / units[unit]:.3g} {unit}"


def report(name, rounds):
    times = [seconds for seconds, _ in rounds]
    parts = [f"{name} ({ROWS[name].what}): {duration(median(each['now'] for each in times))}"]
    for side in "before", "OpenSpiel":
        if side in times[0]:
            theirs = median(each[side] for each in times)
            ratio = median(each[side] / each["now"] for each in times)
            parts.append(f"{ratio:.2f} times as fast as {side} ({duration(theirs)})")
    if not all(agree for _, agree in rounds):
        parts.append("WITH OTHER RESULTS")
    return "; ".join(parts)


def compare(checkout, names, rounds, variables):
    done = defaultdict(list)
    counts = {name: rounds or ROWS[name].rounds for name in names}
    for start in range(min(STARTS, max(counts.values()))):
        with start_worker(ROOT, variables) as ours, start_worker(checkout, variables) as older:
            for name in names:
                numbers = range(start, counts[name], STARTS)
                done[name] += [run_round(name, number, ours, older) for number in numbers]
    return [report(name, done[name]) for name in names]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the folder that holds the older src/")
    parser.add_argument("rows", nargs="*", help=f"all unless given: {', '.join(ROWS)}")
    parser.add_argument("--rounds", type=int, help="in place of each row's own number")
    parser.add_argument(
        "--older-processor",
        action="store_true",
        help="on x86, take the paths for AVX2 without AVX-512 or a quick pdep",
    )
    arguments = parser.parse_intermixed_args()
    if not (arguments.checkout / "src" / "pyhearts").is_dir():
        parser.error(f"{arguments.checkout} has no src/pyhearts.")
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"{unknown[0]} is not a row: use {', '.join(ROWS)}.")
    variables = older_processor() if arguments.older_processor else {}
    names = arguments.rows or list(ROWS)
    print(*compare(arguments.checkout, names, arguments.rounds, variables), sep="\n")


if __name__ == "__main__":
    main()
