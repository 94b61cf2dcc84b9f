"""Games under the house rules, and what their pictures hold."""

from collections import Counter
from xml.etree import ElementTree

import pyhearts as ph
from tests.support.pictures import random_game

SVG = "{http://www.w3.org/2000/svg}"
SYMBOLS = {card.symbol: card for card in ph.Card}
HOUSE_RULES = [
    {"players": 3, "kitty": "first_points", "unpassable": "QS", "moon": "safe"},
    {"players": 4, "kitty": "first_trick", "teams": 2},
    {"players": 5, "pass_cycle": (-2,), "moon": "choice"},
    {"players": 6, "kitty": "last_trick", "teams": 3, "pass_cycle": ("scatter",)},
]
ENDING = ph.from_position(
    ["6S 7S", "8S", "4S 9S", "5S AH"],
    leader=1,
    table="3S",
    taken=["", "♥ 4 5 6 7 8 9 10 J Q K", "", "2H 3H QS"],
)


def house_game(options):
    return random_game(**options, max_hands=1)


def tooltips(picture):
    return [title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title")]


def cards_drawn(picture):
    return Counter(SYMBOLS[words] for words in tooltips(picture) if words in SYMBOLS)


def labels(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]
