"""Saved games, positions as text, messages as JSON, and the record book."""

from pyhearts.records.book import RecordBook
from pyhearts.records.entries import RecordEntry
from pyhearts.records.games import dumps, load, load_info, loads, loads_info, save
from pyhearts.records.many_games import load_many, save_many
from pyhearts.records.messages import event_from_dict, move_from_dict, to_dict, view_from_dict
from pyhearts.records.position_text import position_from_text, position_to_text
from pyhearts.records.rules_text import rules_from_text, rules_to_text

__all__ = [
    "RecordBook",
    "RecordEntry",
    "dumps",
    "event_from_dict",
    "load",
    "load_info",
    "load_many",
    "loads",
    "loads_info",
    "move_from_dict",
    "position_from_text",
    "position_to_text",
    "rules_from_text",
    "rules_to_text",
    "save",
    "save_many",
    "to_dict",
    "view_from_dict",
]
