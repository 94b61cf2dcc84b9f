"""An engine with one fault, which shows when it is asked for a card: faulty_engine.py FAULT DIR"""

import json
import os
import sys
import time


def note(name, text=""):
    with open(f"{folder}/{name}", "a") as file:  # noqa: PTH123 (pathlib would double its start)
        file.write(text)


def wait_at_the_gate():
    """Hangs once there are as many processes of engines as the file "gate" says."""
    from pathlib import Path

    for gate in Path().glob("gate"):
        if len(list(Path().glob("*.pid"))) >= int(gate.read_text()):
            note("hanging")
            time.sleep(120)


fault, folder = sys.argv[1:]
note(f"{os.getpid()}.pid")
if fault in ("hangs", "dies", "lingers"):
    import subprocess

    child = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
    note(f"{subprocess.Popen(child, stdout=subprocess.DEVNULL).pid}.pid")

PRINTS = {
    "rubbish": b"thinking\x1b[2J\xff\n",
    "array": b"[]\n",
    "nested": b"[" * 50_000 + b"\n",
    "endless": b"x" * 1_000_000,
}
MOVES = {"number": 7, "no card": "ZZ", "illegal": "QS"}

for line in sys.stdin:
    note(f"{os.getpid()}.log", line)
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["type"] == "start" and fault == "modern":
        reply["protocol"] = 2
    elif request["type"] == "pass":
        reply["move"] = request["legal"][: request["count"]] if fault != "bad pass" else {}
    elif request["type"] == "expose" and fault == "modern":
        reply["move"] = request["legal"]
    elif request["type"] == "moon":
        reply["move"] = "subtract"
    elif request["type"] == "card":
        if fault == "hangs":
            note("hanging", ".")
            time.sleep(120)
        elif fault == "dies":
            print("my last words", file=sys.stderr)
            sys.exit(3)
        elif fault == "closes":
            os.close(1)
            time.sleep(120)
        elif fault == "waits":
            wait_at_the_gate()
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
