import json

import pytest

from tests.promises.surface import SNAPSHOT, breaks, parameters, surface

PROMISED = json.loads(SNAPSHOT.read_text(encoding="utf-8"))


def test_nothing_that_was_promised_is_gone_or_changed():
    assert list(breaks(PROMISED, surface())) == []


def test_all_that_is_public_is_in_the_snapshot():
    assert surface() == PROMISED, "If it is meant to be public: python -m tests.promises.surface"


@pytest.mark.parametrize(
    ("later", "is_broken"),
    [
        (lambda a, /, b, c=1, *, d=2: 0, False),
        (lambda renamed, b=0, c=1, new=3, *, newer=4, d=2: 0, False),
        (lambda a, /, b, c=1, d=2: 0, False),
        (lambda a, /, renamed, c=1, *, d=2: 0, True),
        (lambda a, /, b, new=3, c=1, *, d=2: 0, True),
        (lambda a, /, b, *, c=1, d=2: 0, True),
        (lambda a, b, /, c=1, *, d=2: 0, True),
        (lambda a, /, b, c=9, *, d=2: 0, True),
        (lambda a, /, b, c=1, *, d: 0, True),
        (lambda a, /, b, c=1: 0, True),
        (lambda a, /, b, c=1, *, d=2, new: 0, True),
    ],
)
def test_a_signature_is_broken_only_if_some_call_would_fail_or_change(later, is_broken):
    before = {"f": {"parameters": parameters(lambda a, /, b, c=1, *, d=2: 0)}}
    assert any(breaks(before, {"f": {"parameters": parameters(later)}})) == is_broken


@pytest.mark.parametrize(
    ("later", "is_broken"),
    [
        ({"--pace": {"choices": ["slow", "fast", "new"], "default": "None"}, "--new": {}}, False),
        ({"--pace": {"choices": ["fast"], "default": "None"}}, True),
        ({"--pace": {"choices": ["slow", "fast"], "default": "'slow'"}}, True),
        ({}, True),
    ],
)
def test_a_flag_is_broken_by_losing_a_choice_its_default_or_itself(later, is_broken):
    before = {"--pace": {"choices": ["slow", "fast"], "default": "None"}}
    assert any(breaks(before, later)) == is_broken
