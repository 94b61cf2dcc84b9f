"""A bot of another release of pyhearts, as an engine: `python release_engine.py FOLDER BOT`.

FOLDER holds that release's `pyhearts` package, as after `pip install --target FOLDER`.
"""

import json
import sys
from pathlib import Path


def main(folder, name):
    sys.path[0] = folder
    from pyhearts import bots, records

    if not Path(bots.__file__).is_relative_to(folder):
        raise SystemExit(f"{folder} holds no pyhearts package.")
    for line in sys.stdin:
        request, move = json.loads(line), None
        if request["type"] == "start":
            bot = getattr(bots, name)(seed=request["seed"])
        elif request["type"] == "pass":
            move = list(map(str, bot.choose_pass(records.view_from_dict(request["view"]))))
        elif len(request["legal"]) == 1:
            (move,) = request["legal"]
        else:
            choose = getattr(bot, f"choose_{request['type']}")
            move = str(choose(records.view_from_dict(request["view"])))
        print(json.dumps({"id": request["id"], "move": move}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
