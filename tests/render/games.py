"""Games under the house rules, and what their pictures hold."""

from collections import Counter
from xml.etree import ElementTree

import pyhearts as ph
from pyhearts import bots
from pyhearts.core.presets import PRESETS

SVG = "{http://www.w3.org/2000/svg}"
SYMBOLS = {card.symbol: card for card in ph.Card}
HOUSE_RULES = [
    {"players": 3, "kitty": "first_points", "unpassable": "QS", "moon": "safe"},
    {"players": 4, "kitty": "first_trick", "teams": 2},
    {"players": 5, "pass_cycle": (-2,), "moon": "choice"},
    {"players": 6, "kitty": "last_trick", "teams": 3, "pass_cycle": ("scatter",)},
    PRESETS["gong_zhu"] | {"players": 4},
    PRESETS["gong_zhu"] | {"players": 6, "teams": 2, "pass_cycle": (1,), "kitty": "first_trick"},
]
ENDING = ph.from_position(
    ["6S 7S", "8S", "4S 9S", "5S AH"],
    leader=1,
    table="3S",
    taken=["", "♥ 4 5 6 7 8 9 10 J Q K", "", "2H 3H QS"],
)


class Exposer(bots.RandomBot):
    def choose_exposure(self, view):
        return view.hand & view.rules.exposable


def house_game(options):
    rules = ph.Rules(**options, max_hands=1)
    return bots.play_game([Exposer(seed=1)] * rules.players, rules, seed=1)


def tooltips(picture):
    return [title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title")]


def cards_drawn(picture):
    return Counter(SYMBOLS[words] for words in tooltips(picture) if words in SYMBOLS)


def labels(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]
