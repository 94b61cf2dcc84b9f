"""The example bots and engines of the manual."""

import json
import runpy
import shutil
import sys
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import Engine
from pyhearts.bots import play_game
from pyhearts.testing import check_bot
from tests.test_docs import examples

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = DOCS / "examples"


@pytest.mark.parametrize("name", ["Ducker", "Careful"])
def test_an_example_bot_plays_legally_under_every_option(name):
    check_bot(runpy.run_path(EXAMPLES / f"{name.lower()}.py")[name], house_rules=True)


def test_that_check_fails_a_bot_that_passes_from_its_whole_hand():
    source = (EXAMPLES / "ducker.py").read_text(encoding="utf-8")
    exec(source.replace(" - view.rules.unpassable", ""), names := {})
    with pytest.raises(AssertionError, match="may not pass"):
        check_bot(names["Ducker"], house_rules=True)


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_the_example_engine_plays_legally_under_every_option():
    with Engine([sys.executable, EXAMPLES / "engine.py"]) as engine:
        check_bot(engine, house_rules=True)


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_engine_in_javascript_plays_as_the_one_in_python_does():
    def game(*command):
        with Engine(command) as engine:
            return play_game([engine] * 4, ph.Rules(max_hands=2), seed=1)

    assert game("node", EXAMPLES / "engine.js") == game(sys.executable, EXAMPLES / "engine.py")


def test_the_manual_shows_the_example_files_as_they_are():
    pages = [DOCS / "bots.md", DOCS / "formats.md"]
    shown = {title: body for page in pages for _, title, body in examples(page)}
    for name in ["ducker.py", "careful.py", "engine.py", "engine.js"]:
        assert shown[name] == (EXAMPLES / name).read_text(encoding="utf-8")


def test_the_request_in_the_manual_is_one_that_a_game_could_send():
    blocks = examples(DOCS / "formats.md")
    request = next(json.loads(body) for _, title, body in blocks if title == "request.json")
    view = records.view_from_dict(request["view"])
    assert records.to_dict(view) == request["view"]
    assert request["legal"] == [str(card) for card in ph.legal_moves(view)]
