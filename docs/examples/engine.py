"""An engine that passes its highest cards and plays its lowest. It needs no library."""

import json
import sys


def rank(card):
    return "23456789TJQKA".index(card[0])


for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["type"] == "pass":
        reply["move"] = sorted(request["legal"], key=rank)[-request["count"] :]
    elif request["type"] == "card":
        reply["move"] = min(request["legal"], key=rank)
    elif request["type"] == "moon":
        reply["move"] = "add"
    print(json.dumps(reply), flush=True)
