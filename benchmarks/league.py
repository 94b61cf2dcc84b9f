"""Times a league of quick bots, and checks that one that is stopped resumes with the same result.

Run: python -m benchmarks.league --bots 30 --deals 200 [--resume]
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CAREFUL = (Path(__file__).parents[1] / "docs/examples/careful.py").read_text(encoding="utf-8")


def write_class(folder, bots):
    """Files that share a class's name, with a share of random moves that runs from none to all."""
    for number in range(bots):
        source = CAREFUL.replace("daring=0.0", f"daring={number / (bots - 1)}")
        (folder / f"student{number:02}.py").write_text(source, encoding="utf-8")


def start(folder, *arguments):
    command = [sys.executable, "-m", "pyhearts", "league", *arguments]
    command += ["--csv=ratings.csv", "--hands-csv=hands.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes)


def jobs_kept(folder):
    return sum(path.read_bytes().count(b"\n") - 1 for path in folder.glob("*/*.progress"))


def stop_after(jobs, how, folder, *arguments):
    """Stops a league once it has kept so many jobs. Gives its standard error."""
    with start(folder, *arguments) as league:
        while jobs_kept(folder) < jobs:
            assert league.poll() is None, league.communicate()
            time.sleep(0.02)
        os.killpg(league.pid, how) if how == signal.SIGINT else os.kill(league.pid, how)
        return league.communicate(timeout=60)[1]


def finish(folder, *arguments):
    """The table, the standard error, and the two CSV files."""
    with start(folder, *arguments) as league:
        out, err = league.communicate()
    assert league.returncode == 0, err
    return out, err, [(folder / name).read_bytes() for name in ("ratings.csv", "hands.csv")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--resume", action="store_true")
    options = parser.parse_args()
    arguments = [
        "student*.py",
        f"--deals={options.deals}",
        "--seed=1",
        "--time-limit=60",
    ]  # For a busy machine.
    with tempfile.TemporaryDirectory() as name:
        write_class(folder := Path(name), options.bots)
        began = time.monotonic()
        table, _, files = finish(folder, *arguments)
        cpu = os.times().children_user + os.times().children_system
        print(f"{table}\n{time.monotonic() - began:.0f} s by the clock, {cpu:.0f} s of CPU")
        if options.resume:
            stop_after(5, signal.SIGINT, folder, *arguments)
            stop_after(10, signal.SIGKILL, folder, *arguments)
            _, err, again = finish(folder, *arguments)
            assert "Resuming" in err
            assert again == files
            print("After Ctrl-C and then a kill, both CSV files are the same to the byte.")


if __name__ == "__main__":
    main()
