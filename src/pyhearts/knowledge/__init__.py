"""What one seat has seen and can work out. `pyhearts` publishes these names."""

from pyhearts.knowledge.event_kinds import (
    CardPlayed,
    Event,
    GameEnded,
    GameStarted,
    HandDealt,
    HandScored,
    PassChosen,
    PassesExchanged,
    TrickTaken,
)
from pyhearts.knowledge.events import events
from pyhearts.knowledge.inference import card_probabilities, count_deals, sample_state
from pyhearts.knowledge.view_from import view_from

__all__ = [
    "CardPlayed",
    "Event",
    "GameEnded",
    "GameStarted",
    "HandDealt",
    "HandScored",
    "PassChosen",
    "PassesExchanged",
    "TrickTaken",
    "card_probabilities",
    "count_deals",
    "events",
    "sample_state",
    "view_from",
]
