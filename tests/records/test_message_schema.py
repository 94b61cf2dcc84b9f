"""The schema of the messages, and the TypeScript types. test_every_option.py has each option."""

import json
import re
import shutil
from pathlib import Path

import attrs
import pytest

import pyhearts as ph
from pyhearts import analysis, records
from pyhearts.records import messages
from pyhearts.records.rules_json import OPTIONS
from tests.records.typescript import TYPES, generated
from tests.support.messages import SCHEMA, VALIDATOR, messages_from
from tests.support.programs import npm_tool
from tests.support.records import SAMPLES, after
from tests.support.small_games import ONE_SUIT_EACH

DEFINITIONS = SCHEMA["$defs"]
MANUAL = Path(__file__).parents[2] / "docs" / "formats.md"
CLIENT = """
import type { View } from "./messages";

const sent: Message[] = %s;

// @ts-expect-error: only a seat's view is sure to have a hand.
sent[0].hand;
// @ts-expect-error: a ten is written T.
const card: Move = { type: "move", seat: 0, choice: "10H" };
// @ts-expect-error: there is no such phase.
const phase: View["phase"] = "bidding";
"""


@pytest.fixture(scope="module")
def sent():
    starts = [
        ph.new_game(ph.Rules.preset("gong_zhu", kitty="first_trick"), seed=1),
        ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=(0, 1), moon="choice"), seed=1),
        records.load(SAMPLES / "game-2.json"),
    ]
    return [message for start in starts for message in messages_from(start)] + analysed()


def analysed():
    """Evaluations of a pass and of cards, and the review of a hand and of the next one's pass."""
    state = after(ph.new_game(seed=1), 61)
    results = [
        analysis.review(state, 0, seed=1, playouts=1),
        *analysis.evaluate(ph.view(ph.new_game(seed=1), 0), seed=1, playouts=1),
        *analysis.evaluate(ph.view(state, state.turn), seed=1, playouts=1),
    ]
    return json.loads(json.dumps([result.to_dict() for result in results], allow_nan=False))


def test_a_message_of_every_type_fits_the_schema(sent):
    VALIDATOR.check_schema(SCHEMA)
    for message in sent:
        VALIDATOR.validate(message)
    kinds = (each.get("properties", {}).get("type") for each in DEFINITIONS.values())
    in_the_schema = {kind["const"] for kind in kinds if kind}
    assert {message["type"] for message in sent} == in_the_schema >= set(messages._TYPES.values())


def test_a_message_with_a_key_too_few_too_many_or_of_another_kind_does_not(sent):
    for message in {message["type"]: message for message in sent}.values():
        assert not VALIDATOR.is_valid(message | {"hands_held": []})
        for key in message:
            assert not VALIDATOR.is_valid(message | {key: [[0.5]]}), key
            without = {other: message[other] for other in message if other != key}
            assert not VALIDATOR.is_valid(without), key


@pytest.mark.parametrize("kind", [ph.Card, ph.Phase, ph.Reason])
def test_the_schema_lists_every_card_phase_and_reason(kind):
    assert DEFINITIONS[kind.__name__]["enum"] == [str(each) for each in kind]


@pytest.mark.parametrize("name", ["Evaluation", "Decision", "HandReview", "Review"])
def test_every_field_of_an_analysis_is_in_its_message(name):
    assert attrs.fields_dict(getattr(analysis, name)).keys() <= set(DEFINITIONS[name]["required"])


def test_the_schema_knows_every_rule_option():
    assert list(DEFINITIONS["Rules"]["properties"]) == ["type", *OPTIONS]


def test_the_typescript_types_are_up_to_date():
    assert TYPES.read_text(encoding="utf-8") == generated(), "python -m tests.records.typescript"


def test_real_messages_and_the_manuals_client_have_those_types_and_slips_do_not(sent, tmp_path):
    shutil.copy(TYPES, tmp_path)
    [example] = re.findall("(?s)```ts\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    (tmp_path / "client.ts").write_text(example + CLIENT % json.dumps(sent), encoding="utf-8")
    done = npm_tool("tsc", "--strict", "--noEmit", "client.ts", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
