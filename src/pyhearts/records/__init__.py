"""Saved games, views and events as JSON, and the record book."""

from pyhearts.records.book import RecordBook
from pyhearts.records.entry import RecordEntry
from pyhearts.records.messages import event_from_dict, to_dict, view_from_dict
from pyhearts.records.saved_games import dumps, load, loads, save

__all__ = [
    "RecordBook",
    "RecordEntry",
    "dumps",
    "event_from_dict",
    "load",
    "loads",
    "save",
    "to_dict",
    "view_from_dict",
]
