"""What 1.0.0 and 1.1.0 stored or sent is read whole, and no key of a message has changed since."""

import json

import attrs
import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.records import messages
from tests.support.records import SAMPLES, holds


def written_by(release):
    lines = (SAMPLES / f"written-by-{release}.jsonl").read_text(encoding="utf-8").splitlines()
    return {sample["name"]: sample for sample in map(json.loads, lines)}


OLD, WITH_HOUSE_RULES = written_by("1.0.0"), written_by("1.1.0")


def test_every_field_of_a_view_or_an_event_is_in_a_message():
    public = [value for value in vars(ph).values() if isinstance(value, type)]
    kinds = {kind for kind in public if issubclass(kind, ph.Event | ph.PublicView)} - {ph.Event}
    for kind in (*kinds, ph.Trick, ph.SheetRow, ph.Move, ph.HandRecord):
        derived = {"pass_route", "legal"}  # They follow from the fields, and are for the clients.
        assert set(messages.KEYS[kind].all) - derived == set(attrs.fields_dict(kind)), kind


@pytest.mark.parametrize("name", OLD)
def test_a_game_that_the_first_release_saved_loses_nothing_when_saved_again(name):
    old = json.loads(OLD[name]["game"])
    new = json.loads(records.dumps(records.loads(OLD[name]["game"])))
    assert holds(new | {"version": 1}, old)


@pytest.mark.parametrize(
    ("name", "was_quit", "is_scored"),
    [
        ("passing", False, False),
        ("playing", False, False),
        ("moon choice", False, False),
        ("played to the end", False, True),
        ("quit while passing", True, False),
        ("quit in a trick", True, False),
        ("quit after a hand", True, True),
        ("quit before choosing a second moon", True, False),
        ("quit after choosing a second moon", True, True),
        ("quit before choosing the last moon", True, False),
    ],
)
def test_a_view_from_the_first_release_gains_the_facts_that_it_lacks(name, was_quit, is_scored):
    view = records.view_from_dict(OLD[name]["view"])
    assert (view.was_quit, view.is_scored) == (was_quit, is_scored)
    assert view == ph.view(records.loads(OLD[name]["game"]), 0)


def test_the_events_of_the_first_release_are_read():
    old = OLD["quit after a hand"]
    events = tuple(map(records.event_from_dict, old["events"]))
    assert events == ph.events(records.loads(old["game"]), 0)
    assert len(set(map(type, events))) == 8


@pytest.mark.parametrize("name", OLD)
def test_a_message_of_the_first_release_has_only_gained_keys(name):
    old, state = OLD[name], records.loads(OLD[name]["game"])
    pairs = zip(old.get("events", ()), ph.events(state, 0), strict=False)
    for sample, message in ((old["view"], ph.view(state, 0)), *pairs):
        assert holds(records.to_dict(message), sample)


@pytest.mark.parametrize("name", WITH_HOUSE_RULES)
def test_the_messages_that_1_1_added_are_read_and_written_as_they_were(name):
    old = WITH_HOUSE_RULES[name]
    state = records.loads(json.dumps(old["game"]))
    views, events = [ph.view(state, 0), ph.view(state, None)], list(ph.events(state, 0))
    assert list(map(records.view_from_dict, old["views"])) == views
    assert list(map(records.event_from_dict, old["events"])) == events
    for sample, message in zip(old["views"] + old["events"], views + events, strict=True):
        assert holds(records.to_dict(message), sample)


def test_every_kind_of_event_that_they_had_has_a_sample():
    samples = [*OLD.values(), *WITH_HOUSE_RULES.values()]
    events = [records.event_from_dict(e) for sample in samples for e in sample.get("events", ())]
    kinds = {kind for kind in messages.KEYS if issubclass(kind, ph.Event)}
    assert set(map(type, events)) == kinds - {ph.ExposureChosen, ph.CardsExposed}
