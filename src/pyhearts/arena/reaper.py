"""A program that kills the bots' processes when the arena dies, even by a signal it cannot catch.

It reads a line for each process: its number when it starts, and minus that when it has ended. The
end of the input means that the arena has gone. It runs as a bare script, so that it starts quickly.
"""

import os
import signal
import sys

if __name__ == "__main__":
    # A worker is killed with all its descendants, so the reaper goes on as an orphan.
    if sys.platform != "win32" and os.fork():
        os._exit(0)
    running = set()
    for pid in map(int, sys.stdin):
        if pid > 0:
            running.add(pid)
        else:
            running.discard(-pid)
    for pid in running:
        try:
            if sys.platform == "win32":
                os.kill(pid, signal.SIGTERM)
            else:
                os.killpg(pid, signal.SIGKILL)
        except OSError:
            pass
