import pickle
import re

import pytest

import pyhearts as ph
from pyhearts import records, render
from tests.support.pictures import split, tiny
from tests.support.small_games import ONE_SUIT_EACH, play

PASSING = tiny(pass_cycle=(1,), unpassable="QS")
EXPOSING = ph.from_hands(ONE_SUIT_EACH, ph.Rules.preset("gong_zhu", exposable="TC"), hand_index=4)


def exposing(card):
    state = ph.from_hands(ONE_SUIT_EACH, ph.Rules.preset("gong_zhu", exposable=card), hand_index=4)
    for seat, cards in enumerate([card, "", "", ""]):
        state = ph.expose(state, seat, cards)
    return state


MOVES = {
    "wrong_phase": lambda: ph.play_card(split(), "2C"),
    "out_of_turn": lambda: ph.play_card(tiny(), "2H", seat=1),
    "already_passed": lambda: ph.apply_pass(ph.apply_pass(PASSING, 0, "2C"), 0, "5C"),
    "wrong_pass_size": lambda: ph.apply_pass(PASSING, 0, "2C 5C"),
    "not_in_hand": lambda: ph.play_card(tiny(), "QS"),
    "may_not_be_passed": lambda: ph.apply_pass(PASSING, 3, "QS"),
    "wrong_opening_lead": lambda: ph.play_card(tiny(), "5C"),
    "must_follow_suit": lambda: play(
        ph.from_hands(["2C 5C", "3C 3H", "2H 4C", "QS 2D"], tiny().rules), "2C 3H"
    ),
    "points_on_first_trick": lambda: play(tiny(), "2C 2H 3C QS"),
    "hearts_not_broken": lambda: play(
        ph.from_hands(
            ["2C 2H", "3C 3H", "4C 5C", "QS 2D"],
            tiny(opening="left_of_dealer", points_on_first_trick=True).rules,
        ),
        "2H",
    ),
    "already_exposed": lambda: ph.expose(ph.expose(EXPOSING, 0, ""), 0, ""),
    "may_not_be_exposed": lambda: ph.expose(EXPOSING, 0, "2C"),
    "exposed_too_early": lambda: play(exposing("2C"), "2C"),
    "nothing_to_undo": lambda: ph.undo(tiny(), 0),
}
CARDS = {
    "empty": lambda: ph.Card(""),
    "several_cards": lambda: ph.Card("2C 3C"),
    "no_suit": lambda: ph.Card("Q"),
    "no_rank": lambda: ph.Card("♠"),
    "unknown_suit": lambda: ph.Card("QX"),
    "unknown_rank": lambda: ph.Card("11H"),
    "not_a_card": lambda: ph.Card("\x1b{0}!"),
    "not_four_suits": lambda: ph.CardSet("Q.J.2"),
    "ambiguous": lambda: ph.CardSet("♣ A K ♦ ♥ 4"),
    "named_twice": lambda: ph.CardSet("QS QS"),
    "too_long": lambda: ph.Card("9" * 10**5),
}


def error_of(attempt):
    with pytest.raises(ph.HeartsError) as caught:
        attempt()
    return caught.value


SENTENCES = {
    "wrong_phase": "No card can be played now: the hand is over.",
    "out_of_turn": "It is South's turn, not West's.",
    "already_passed": "South has already passed.",
    "wrong_pass_size": "South must pass exactly 1 card.",
    "not_in_hand": "South chose a card that is not in their hand.",
    "may_not_be_passed": "East may not pass Q♠ under these rules.",
    "wrong_opening_lead": "South must open with 2♣.",
    "must_follow_suit": "West must follow suit: clubs were led, and 3♣ can be played.",
    "points_on_first_trick": "East cannot play points on the first trick.",
    "hearts_not_broken": "South cannot lead a heart until hearts are broken.",
    "already_exposed": "South has already chosen what to expose.",
    "may_not_be_exposed": "South may not expose 2♣ under these rules.",
    "exposed_too_early": (
        "South must keep an exposed card until a trick led in its suit has been finished."
    ),
    "nothing_to_undo": "South has no move that can be taken back.",
    "empty": "No card is named.",
    "several_cards": "'2C 3C' is several cards: name just one.",
    "no_suit": "'Q' is not a card: it has no suit.",
    "no_rank": "'♠' is not a card: it has no rank.",
    "unknown_suit": "'QX' is not a card: suits are C, D, H and S, or ♣, ♦, ♥ and ♠.",
    "unknown_rank": "'11H' is not a card: ranks are 2-10, J, Q, K and A.",
    "not_a_card": (
        r"'\x1b{0}!' is not a card: write a rank and a suit, such as QS, 10♥ or 'two of clubs'."
    ),
    "not_four_suits": (
        "'Q.J.2' does not have four suits: write spades.hearts.diamonds.clubs, as in Q98.J2..J73."
    ),
    "ambiguous": "'♣ A K ♦ ♥ 4' could be 'A♣ K♦ 4♥' or 'A♣ K♣ 4♥': write each card in full.",
    "named_twice": "Q♠ in 'QS QS' is named twice.",
    "too_long": f"'{'9' * 79}... is too long for cards: the most is 10,000 letters.",
}


@pytest.mark.parametrize("reason", [*sorted(set(ph.Reason) - {"restricted"}), *ph.CardReason])
def test_every_reason_has_one_sentence_which_is_translated_into_every_language(reason):
    error, sentence = error_of((MOVES | CARDS)[reason]), SENTENCES[reason]
    assert error.reason is reason
    assert str(error) == render.message(error) == sentence
    if isinstance(error, ph.IllegalMoveError):
        named = sentence.replace("South", "Ann").replace("West", "Bob").replace("East", "Di")
        names = ["Ann", "Bob", "Cy", "Di"]
        assert render.message(error, names) == error.with_names(names) == named
    for language in "ja", "zh":
        assert re.fullmatch(
            "(?!.*[a-z]{3} )[^\x1b]{5,150}。", render.message(error, language=language)
        )


def test_a_users_own_refusal_stays_as_they_worded_it():
    state = tiny(restrict=lambda context: ph.Restriction("5C", "{seat} no."), opening="any_club")
    assert render.message(ph.why_illegal(state, "2C"), [*"ABCD"], language="ja") == "{seat} no."


def test_a_refusal_names_the_seat_the_suit_and_the_cards():
    error = error_of(MOVES["must_follow_suit"])
    assert render.message(error, language="zh") == (
        "西家必须跟出相同花色：本圈首牌是梅花，可以出3♣。"
    )
    assert render.message(error, language="ja", names=["", "{千代}\n", "", ""]) == (
        "{千代}はリードと同じスートのクラブを出してください。出せるのは3♣です。"
    )


@pytest.mark.parametrize("players", [3, 5, 6])
def test_only_a_table_of_four_has_points_of_the_compass(players):
    error = error_of(lambda: ph.undo(ph.new_game(ph.Rules(players=players), seed=0), 2))
    assert render.message(error, language="ja") == "席2には取り消せる手がありません。"


@pytest.mark.parametrize("attempt", [lambda: ph.Card(7), lambda: ph.Rules(scoring=9)])
def test_an_error_for_a_programmer_stays_in_english(attempt):
    assert render.message(error := error_of(attempt), language="ja") == str(error)


def test_too_few_names_are_refused():
    with pytest.raises(ph.HeartsError, match="names must be 4 names"):
        render.message(error_of(MOVES["may_not_be_passed"]), names=["Ann"])


MISTYPED_RULES = """hello | sun=1 sun=0 | colour=red | sun=maybe | target=0 | moon=full
    | scoring=mine | pass_cycle=up | pass_cycle=9 | pass_cycle= | pass_count=20 | card_points=many
    | card_points=none | card_points=QS:1,QS:2 | card_points=QS:9999999 | card_points=JD:-10
    | kitty_size=4 | removed=2D | kitty=first_trick kitty_size=3 | kitty=first_trick kitty_size=16
    | teams=3 | team_moon=no | kitty=first_trick opening=any_club | exposable=QS
    | reset_on_target=100 | gong_zhu sun=yes | gong_zhu moon=safe | gong_zhu exposable=QS,KS
    | gong_zhu removed=QS,2D,3D,4D | unpassable=2H,3H,4H,5H,6H,7H,8H,9H,TH,JH,QH"""


@pytest.mark.parametrize("typed", [each.strip() for each in MISTYPED_RULES.split("|")])
def test_a_refusal_of_typed_rules_is_in_the_players_language(typed):
    with pytest.raises(ph.RulesError) as refusal:
        records.rules_from_text(typed)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert render.message(error) == str(refusal.value)
    for language in "ja", "zh":
        sentence = render.message(error, language=language)
        assert sentence.endswith("。")
        assert not re.search(r"\b(not|or|is|a|the|of|must|players,)\s", sentence, re.IGNORECASE)
