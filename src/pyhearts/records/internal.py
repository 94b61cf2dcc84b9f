"""What `records` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.records.entry import entry_count, entry_line
from pyhearts.records.game_reader import NewerFormatError
from pyhearts.records.json_text import parse as parse_json
from pyhearts.records.messages import view_without_rules
from pyhearts.records.rules_json import rules_to_dict
from pyhearts.records.rules_text import (
    TABLE_SIZES,
    as_keyword,
    read_rules,
    rules_from_text,
    rules_to_text,
)

__all__ = [
    "TABLE_SIZES",
    "NewerFormatError",
    "as_keyword",
    "entry_count",
    "entry_line",
    "parse_json",
    "read_rules",
    "rules_from_text",
    "rules_to_dict",
    "rules_to_text",
    "view_without_rules",
]
