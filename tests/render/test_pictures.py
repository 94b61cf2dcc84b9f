import os
import shutil
from collections import Counter
from itertools import cycle
from xml.etree import ElementTree

import pytest

import pyhearts as ph
from pyhearts import bots, render
from tests.render.games import ENDING, HOUSE_RULES, SVG, cards_drawn, house_game, labels, tooltips
from tests.support.pictures import moon, random_game, split, tiny
from tests.support.small_games import play

AWKWARD = [
    "山田太郎" * 30,
    '</text><b a="">&',
    "\x00\x1b\ud800\uffff\u202eA\nB",
    "W" * 9999,
    "",
    "Щ" * 40,
]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_state_is_drawn_open_and_a_view_with_only_what_its_seat_knows(players):
    for state in list(ph.replay(random_game(players, max_hands=1)))[::5]:
        seen = [*state.table, *(state.tricks[-1].cards if state.tricks else ())]
        held = [card for hand in state.hands for card in hand]
        assert cards_drawn(render.svg(state)) == Counter(held + seen)
        view = ph.view(state, players - 1)
        known = [*view.hand, *view.passed, *view.received, *seen]
        assert cards_drawn(render.svg(view)) == Counter(known)


@pytest.mark.parametrize("card", [card for card in ph.Card if card.suit is ph.Suit.SPADES])
def test_a_card_has_as_many_pips_as_its_rank(card):
    picture = render.svg(ph.CardSet([card]))
    shapes = Counter(path.get("d") for path in ElementTree.fromstring(picture).iter(f"{SVG}path"))
    in_the_corners = 2
    assert max(shapes.values()) - in_the_corners == (card.rank if card.rank <= 10 else 1)


def test_each_card_and_the_back_is_a_picture_of_its_own_with_no_text():
    pictures = [render.card_svg(card, width=144) for card in [*ph.Card, None]]
    assert not any(map(labels, pictures))
    roots = list(map(ElementTree.fromstring, pictures))
    assert {(root.get("width"), root.get("height")) for root in roots} == {("144", "200")}
    assert [root.get("aria-label") for root in roots[-2:]] == ["ace of spades", "A card, face down"]
    ranks = {root.find(f".//{SVG}path[@stroke-width]").get("d") for root in roots[:-1]}
    assert len(ranks) == 13
    assert not cards_drawn(pictures[-1])


@pytest.mark.parametrize("cards", ["", "QS", "2C 10H AS", ph.Card])
def test_a_card_set_is_drawn_as_its_cards(cards):
    assert list(cards_drawn(render.svg(ph.CardSet(cards)))) == list(ph.CardSet(cards))


def test_states_views_and_card_sets_show_themselves_in_a_notebook():
    state = play(tiny(), "2C")
    assert set(cards_drawn(state._repr_svg_())) == state.rules.deck
    assert set(cards_drawn(ph.view(state, 1)._repr_svg_())) == ph.CardSet("2C 2H 3H")
    assert set(cards_drawn(state.hands[3]._repr_svg_())) == ph.CardSet("2D QS")


def test_the_sheet_has_running_totals_with_the_old_ones_struck_out():
    again = ph.next_hand(split(), tiny().hands)
    picture = render.score_sheet_svg(play(again, "2C 2H 3C 2D 4C QS 5C 3H"), [*"ABCD"])
    assert labels(picture) == [
        *["Score Sheet", "Hand", "A", "B", "C", "D"],
        *["1", "14", "0", "1", "0"],
        *["2", "28", "0", "2", "0"],
    ]
    assert len(list(ElementTree.fromstring(picture).iter(f"{SVG}line"))) == 4


def test_the_line_through_an_old_total_spares_its_minus_sign():
    rules = ph.Rules(scoring=lambda _: (-10, 10, 10, 10), max_hands=2)
    game = bots.play_game([bots.RandomBot(seed=1)] * 4, rules, seed=1)
    sheet = ElementTree.fromstring(render.score_sheet_svg(game))
    spans = [float(line.get("x2")) - float(line.get("x1")) for line in sheet.iter(f"{SVG}line")]
    assert len(spans) == 4
    assert spans[0] < spans[1]  # Though "-10" is wider than "10".


@pytest.mark.parametrize(
    ("state", "winners", "moons"),
    [
        (tiny(), [], 0),
        (moon(), [], 1),
        (moon(target=15), ["South"], 1),
        (split(target=14), ["West", "East"], 0),
    ],
)
def test_the_sheet_marks_the_winners_and_the_moons(state, winners, moons):
    picture = render.score_sheet_svg(state)
    columns = ElementTree.fromstring(picture).findall(f"{SVG}g")
    crowned = [column for column in columns if "Winner" in column.itertext()]
    assert [column.find(f"{SVG}text").text for column in crowned] == winners
    assert tooltips(picture).count("Shot the moon") == moons


@pytest.mark.parametrize("draw", [render.svg, render.score_sheet_svg])
def test_names_stay_text_and_nothing_can_clash_with_a_page(draw):
    picture = draw(random_game(6, max_hands=1), AWKWARD)
    root = ElementTree.fromstring(picture.encode())
    assert {AWKWARD[1], "A B", "Seat 4", "W" * 99 + "…"} <= set(root.itertext())
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "g", "rect", "path", "line", "text", "title"}
    assert not any({"id", "class"} & element.attrib.keys() for element in root.iter())


@pytest.mark.parametrize("draw", [render.svg, render.score_sheet_svg])
@pytest.mark.parametrize(
    ("names", "error", "cause"),
    [
        (["A"], ph.HeartsError, "4 names"),
        ("ABCD", TypeError, "a list or a tuple"),
        ([1, 2, 3, 4], TypeError, "must be text"),
    ],
)
def test_names_are_one_string_a_seat(draw, names, error, cause):
    with pytest.raises(error, match=cause):
        draw(tiny(), names)


# For each picture, the pairs of its parts that touch, and the parts that stick out.
COLLISIONS = """selector => [...document.querySelectorAll("svg")].flatMap(picture => {
    const frame = picture.getBoundingClientRect();
    const parts = [...picture.querySelectorAll(selector)]
        .map(part => [part.textContent, part.getBoundingClientRect()])
        .filter(([, box]) => box.width);
    return parts.flatMap(([words, a], index) => [
        ...(a.left < frame.left || a.right > frame.right || a.top < frame.top
            || a.bottom > frame.bottom ? [[words, "the edge"]] : []),
        ...parts.slice(0, index)
            .filter(([, b]) => a.left < b.right && b.left < a.right
                && a.top < b.bottom && b.top < a.bottom)
            .map(([other]) => [words, other]),
    ]);
})"""


def test_in_a_browser_nothing_overlaps_or_sticks_out():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    from playwright.sync_api import sync_playwright

    tables, sheets = [], []
    for language, options in zip(cycle(render.LANGUAGES), HOUSE_RULES * 2, strict=False):
        game, players = house_game(options), options["players"]
        states, names = list(ph.replay(game)), AWKWARD[:players]
        for state in (states[0], states[3 * players - 1], states[-2], game):
            tables.append(render.svg(ph.view(state, 1), names, language=language))
        tables.append(render.svg(states[players], names, language=language))
        sheets.append(render.score_sheet_svg(game, names, language=language))
    tables += [render.svg(ENDING, AWKWARD[:4], language=language) for language in render.LANGUAGES]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content("".join(tables), timeout=120_000)
        assert page.evaluate(COLLISIONS, ":scope > g, :scope > text") == []
        page.set_content("".join(sheets), timeout=120_000)
        assert page.evaluate(COLLISIONS, "text") == []
