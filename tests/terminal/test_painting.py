"""The table as it is painted, without a running app."""

import pytest
from attrs import evolve
from rich.cells import cell_len

import pyhearts as ph
from pyhearts import bots, render
from pyhearts.terminal import host
from pyhearts.terminal.canvas import Canvas, Pen
from pyhearts.terminal.painting import Layout, paint
from pyhearts.terminal.scene import Wanted

SIZES = [(72, 23), (80, 24), (81, 25), (100, 30), (120, 30), (133, 41), (250, 70)]
AWKWARD = (
    "山田太郎" * 30,
    "[bold red]x[/]",
    "\x1b[2J\r\nEve",
    "e\u0301\u0332" * 9,
    "W" * 500,
    "👩‍👩‍👧",
)


def scene_of(state, names=(), language="en", **more):
    return evolve(host.scene_of(state, names, render.Translator(language)), **more)


def rows(scene, size=(80, 24), colour=True):
    canvas = paint(scene, *size, colour=colour)
    return ["".join(part.text for part in canvas.segments(y)) for y in range(canvas.height)]


def states(players):
    start = ph.new_game(ph.Rules(players=players), seed=2)
    return list(ph.replay(bots.advance(start, [bots.RandomBot(seed=2)] * players)))


def cells(x, y, width, height):
    return {(x + across, y + down) for across in range(width) for down in range(height)}


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("size", SIZES)
def test_seats_cards_and_bars_are_on_the_screen_and_cover_nothing(players, size):
    rules = ph.Rules(players=players)
    layout, (width, height) = Layout(*size, rules), size
    hand = layout.hand(rules.hand_size)
    parts = [
        cells(0, 0, width, 1),
        cells(0, height - 1, width, 1),
        cells(0, layout.message_row, width, 1),
        set().union(*(cells(x, y - 1, wide, tall + 2) for x, y, wide, tall in hand)),
        *(cells(*layout.card(seat)) for seat in range(players)),
        *(cells(*box) for seat in range(players) for box in layout.notes(seat)),
        *(
            cells(*layout.plate(seat), layout.plate_width, 1 + bool(seat))
            for seat in range(players)
        ),
    ]
    covered = set().union(*parts)
    assert len(covered) == sum(map(len, parts))
    assert covered <= cells(0, 0, *size)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("size", [(72, 23), (80, 24), (120, 30)])
@pytest.mark.parametrize("colour", [True, False])
def test_a_click_finds_the_card_that_is_drawn_under_it(players, size, colour):
    scene = scene_of(states(players)[0], wanted=Wanted.PASS)
    canvas, drawn = paint(scene, *size, colour=colour), rows(scene, size, colour)
    under = {}
    for y in range(size[1] // 2, size[1]):
        for x in range(size[0]):
            target = canvas.target_at(x, y)
            under[target] = under.get(target, "") + drawn[y][x]
    for card in scene.view.hand:
        assert card.rank.symbol in under[card]
        assert set(under[card]) & set("♣♦♥♠") == {card.suit.symbol}


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_awkward_names_stay_text_and_keep_every_row_its_width(players):
    scene = scene_of(states(players)[3 * players], AWKWARD)
    drawn = rows(scene)
    assert {cell_len(row) for row in drawn} == {80}
    assert "[bold red]x[/]" in "".join(drawn)
    assert " [2J Eve " in "".join(drawn)


@pytest.mark.parametrize(
    ("players", "hand_index", "label"),
    [
        (4, 0, "← Pass left"),
        (4, 1, "Pass right →"),
        (4, 2, "↑ Pass across"),
        (5, 2, "← Pass 2 seats left"),
        (6, 3, "Pass 2 seats right →"),
    ],
)
def test_the_pass_button_names_its_direction(players, hand_index, label):
    rules = ph.Rules(players=players)
    state = ph.from_hands(ph.new_game(rules, seed=0).hands, rules, hand_index=hand_index)
    assert label in "".join(rows(scene_of(state, wanted=Wanted.PASS)))


@pytest.mark.parametrize("colour", [True, False])
def test_exactly_the_cards_that_cannot_be_played_are_dimmed(colour):
    def looks(canvas, box):
        styles = [part.style for part in canvas.segments(box.y + 1) for _ in part.text]
        return styles[box.x + 2]

    turns = [state for state in states(4) if state.turn == 0]
    assert any(len(ph.legal_moves(state)) < len(state.hands[0]) for state in turns)
    for state in turns:
        scene = scene_of(state, wanted=Wanted.CARD)
        asked, idle = (paint(each, 80, 24, colour=colour) for each in (scene, scene_of(state)))
        boxes = Layout(80, 24, state.rules).hand(len(scene.hand))
        for card, box in zip(scene.hand, boxes, strict=True):
            changed = looks(asked, box) != looks(idle, box)
            assert changed == (card not in ph.legal_moves(state))
            if not colour:
                assert bool(looks(asked, box).dim) == changed


@pytest.mark.parametrize("cards", [12, 40])
def test_a_long_refusal_is_shown_whole(cards):
    notice = (
        "South must follow suit: clubs were led, and " + "10♣, " * cards + "or A♣ can be played."
    )
    drawn = rows(scene_of(states(4)[5], notice=notice))
    assert notice in " ".join(" ".join(drawn).split())


@pytest.mark.parametrize("language", render.LANGUAGES)
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_in_each_language_the_smallest_window_holds_the_prompt_the_keys_and_a_scatter(
    language, players
):
    rules = ph.Rules(
        players=players,
        pass_cycle=["scatter"],
        kitty="last_trick",
        teams=2 if players % 2 == 0 else None,
    )
    scene = scene_of(ph.new_game(rules, seed=1), language=language, wanted=Wanted.PASS)
    scene = evolve(scene, selected=tuple(scene.hand[: players - 1]), prompt=scene.selection_prompt)
    drawn, tr = rows(scene, SIZES[0]), scene.tr
    assert {cell_len(row) for row in drawn} == {72}
    assert scene.prompt in "".join(drawn)
    assert all(label in drawn[-1] for label in map(tr, ["Hint", "Undo", "Help", "Quit"]))
    canvas, layout = paint(scene, *SIZES[0], colour=True), Layout(*SIZES[0], rules)
    for seat in range(1, players):
        x, y, width, height = layout.card(seat)
        assert not any(canvas.target_at(*cell) for cell in cells(x + 1, y, width - 2, height))


def test_half_a_wide_character_is_never_left():
    canvas = Canvas(8, 1, colour=True)
    canvas.write(0, 0, "山田太郎", Pen("white"))
    canvas.write(1, 0, "ab", Pen("white"))
    assert "".join(part.text for part in canvas.segments(0)) == " ab 太郎"
