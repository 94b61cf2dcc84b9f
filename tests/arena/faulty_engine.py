"""An engine with one fault, which shows when it is asked for a card: faulty_engine.py FAULT DIR"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

fault, folder = sys.argv[1], Path(sys.argv[2])
(folder / f"{os.getpid()}.pid").touch()
if fault in ("hangs", "dies", "lingers"):
    child = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
    (folder / f"{subprocess.Popen(child, stdout=subprocess.DEVNULL).pid}.pid").touch()

PRINTS = {
    "rubbish": b"thinking\x1b[2J\xff\n",
    "array": b"[]\n",
    "nested": b"[" * 50_000 + b"\n",
    "endless": b"x" * 1_000_000,
}
MOVES = {"number": 7, "no card": "ZZ", "illegal": "QS"}

for line in sys.stdin:
    with (folder / f"{os.getpid()}.log").open("a") as log:
        log.write(line)
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["type"] == "pass":
        reply["move"] = request["legal"][: request["count"]] if fault != "bad pass" else {}
    elif request["type"] == "moon":
        reply["move"] = "subtract"
    elif request["type"] == "card":
        if fault == "hangs":
            (folder / "hanging").touch()
            time.sleep(120)
        elif fault == "dies":
            sys.exit(3)
        elif fault == "closes":
            os.close(1)
            time.sleep(120)
        elif fault == "burns":
            until = time.process_time() + 0.01
            while time.process_time() < until:
                pass
        sys.stdout.buffer.write(PRINTS.get(fault, b""))
        if fault != "no move":
            reply["move"] = MOVES.get(fault, request["legal"][0])
    text = json.dumps(reply)
    if fault == "windows":
        text = "\ufeff" + text + "\r"
    sys.stdout.buffer.write((text + "\n").encode() * (2 if fault == "twice" else 1))
    sys.stdout.flush()
if fault == "lingers":
    time.sleep(120)
