import textwrap
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis.errors import Unsatisfiable

import pyhearts as ph
from pyhearts.bots import RandomBot
from pyhearts.testing import check_bot, deals, games, rule_sets, states
from tests.support.small_games import refusal

WINDOWS = ph.Rules()
USUAL_PHASES = [phase for phase in ph.Phase if phase is not ph.Phase.EXPOSING]


def draw(strategy, examples):
    drawn = []

    @settings(max_examples=examples, derandomize=True)
    @given(strategy)
    def collect(value):
        drawn.append(value)

    collect()
    return drawn


HOUSE_RULES = ("kitty", "kitty_size", "teams", "team_moon", "unpassable")


def test_house_rules_and_positions_are_drawn_when_asked_for():
    drawn = draw(rule_sets(house_rules=True), 200)
    assert all(len({getattr(rules, option) for rules in drawn}) > 1 for option in HOUSE_RULES)
    assert any(rules.moon == "safe" for rules in drawn)
    assert any("scatter" in (rules.pass_cycle or ()) for rules in drawn)
    assert any(state.gone for state in draw(states(positions=True), 40))
    with pytest.raises(ph.HeartsError, match="but not both"):
        states(ph.Rules(), house_rules=True)


def test_rule_sets_vary_every_option_but_the_house_rules_and_include_the_presets():
    drawn = draw(rule_sets(), 300)

    def values(option):
        return {getattr(rules, option) for rules in drawn}

    options = {field.name for field in attrs.fields(ph.Rules) if field.init}
    never_drawn = {*HOUSE_RULES, "scoring", "exposable", "restrict"}
    assert {option for option in options if len(values(option)) == 1} == never_drawn
    assert not any("scatter" in (rules.pass_cycle or ()) for rules in drawn)
    assert values("players") == {3, 4, 5, 6}
    assert (len(values("opening")), len(values("moon"))) == (3, 4)
    assert {name for name in ph.Rules.PRESETS if ph.Rules.preset(name) not in drawn} == {"gong_zhu"}
    assert not any(rules.exposable or rules.opening == "last_queen" for rules in drawn)
    assert any(rules.pass_count == rules.hand_size for rules in drawn)
    assert min(values("hand_size")) < 4


def test_a_failure_shrinks_to_windows_rules():
    @given(states(phases="playing"))
    def no_trick_is_ever_taken(state):
        failing.append(state)
        assert not state.tricks

    failing = []
    with pytest.raises(AssertionError):
        no_trick_is_ever_taken()
    assert failing[-1].rules == WINDOWS


def test_deals_reach_long_suits_voids_and_hands_of_nothing_but_points():
    drawn = draw(deals(), 100)
    assert all(ph.from_hands(hands).hands == hands for hands in drawn)
    hands = [hand for deal in drawn for hand in deal]
    assert {0, 4, 9, 13} <= {len(hand.of_suit(suit)) for hand in hands for suit in ph.Suit}
    assert any(hand <= WINDOWS.penalty_cards and "QS" in hand for hand in hands)


def corners_of(last):
    """The rare things that happened in a game."""
    rules, final = last.rules, last.sheet[-1]
    suns = len({trick.winner for trick in last.tricks}) == 1
    yield from (ph.achievement(last, seat) for seat in last.winners)
    for name, happened in {
        "moon": final.shooter is not None and not suns,
        "sun": suns,
        "tie for lowest": len(last.winners) > 1,
        "on the target": max(last.totals) == rules.target,
        "points on the first trick": last.tricks[0].points > 0,
        "taken up part-way": next(ph.replay(last)).totals != (0,) * rules.players,
        "no seed": last.seed is None,
    }.items():
        if happened:
            yield name


def test_a_hundred_windows_games_reach_every_corner_more_than_once():
    drawn = draw(games(WINDOWS), 100)
    assert all(last.rules == WINDOWS and max(last.totals) >= 100 for last in drawn)
    counts = Counter(corner for last in drawn for corner in corners_of(last) if corner)
    assert {corner for corner, count in counts.items() if count > 1} == {
        *("moon", "sun", "tie for lowest", "on the target", "points on the first trick"),
        *("victory", "perfect", "taken up part-way", "no seed"),
    }


def test_games_reach_resets_and_ties_that_are_played_on():
    drawn = draw(games(ph.Rules(reset_on_target=50, ties="play_on")), 60)
    firsts = [(next(ph.replay(last)).totals, last.sheet[0]) for last in drawn]
    assert any(sum(before) + sum(row.scores) != sum(row.totals) for before, row in firsts)
    assert any(max(row.totals) >= 100 for last in drawn for row in last.sheet[:-1])


def test_a_game_that_would_never_end_is_quit_after_30_hands():
    rules = ph.Rules(card_points={"QS": 1}, moon="subtract")
    assert {(last.phase, len(last.sheet)) for last in draw(games(rules), 3)} == {("game_over", 30)}


def test_states_reach_every_phase_later_hands_half_made_passes_and_quit_games():
    drawn = draw(states(), 200)
    assert {state.phase for state in drawn} == set(USUAL_PHASES)
    assert all(state.seed is not None for state in drawn if state.phase != "game_over")
    assert any(state.phase == "playing" and state.sheet and state.table for state in drawn)
    assert any(state.phase == "passing" and len(state.waiting_for) < 3 for state in drawn)
    assert {any(state.hands) for state in draw(states(phases="game_over"), 40)} == {True, False}


@pytest.mark.parametrize("phase", USUAL_PHASES)
def test_states_keep_to_the_phase_and_the_rules_given(phase):
    rules = ph.Rules(players=5, moon="choice")
    assert {state.phase for state in draw(states(phases=phase), 15)} == {phase}
    drawn = draw(states(rules, [phase.value]), 15)
    assert {(state.rules, state.phase) for state in drawn} == {(rules, phase)}


def test_a_phase_that_no_game_happens_to_reach_is_unsatisfiable_and_does_not_hang():
    rules = ph.Rules(removed=ph.CardSet(ph.Card) - "2C 3C 4C 2H", pass_count=1, target=1)
    with pytest.raises(Unsatisfiable):
        draw(states(rules, "hand_over"), 1)


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        (states, (WINDOWS, "moon_choice"), "A game under these rules has no moon_choice phase."),
        (
            states,
            (ph.Rules(pass_cycle=[0, 1], max_hands=1), ["passing", "hand_over"]),
            "A game under these rules has no passing or hand_over phase.",
        ),
        (states, (None, []), "phases is empty: name a phase, or give None for all of them."),
        (states, (None, "dealing"), "A phase must be 'passing', 'exposing', 'playing',"),
        (check_bot, ("random",), "The bot needs choose_pass and choose_card, but is 'random'."),
        (check_bot, (lambda: None,), "The bot needs choose_pass and choose_card, but is None."),
    ],
)
def test_bad_arguments_are_refused_at_once(call, arguments, message):
    assert refusal(call, *arguments).partition(": ")[2].startswith(message)


@pytest.mark.parametrize("call", [states, games, deals, lambda rules: check_bot(RandomBot, rules)])
def test_the_name_of_a_preset_is_refused_at_once(call):
    with pytest.raises(TypeError, match="Rules"):
        call("omnibus")


class Steady:
    """A sound bot, and the parent of those with one of the faults that first bots have."""

    def choose_pass(self, view):
        return list(view.hand)[: view.rules.pass_count]

    def choose_card(self, view):
        return ph.legal_moves(view)[-1]


class AlwaysPassesThree(Steady):
    def choose_pass(self, view):
        return list(view.hand)[:3]


class AssumesFourSeats(Steady):
    def choose_card(self, view):
        _, _, _, _ = view.totals
        return super().choose_card(view)


class AssumesASafeFirstCard(Steady):
    def choose_card(self, view):
        cards = ph.CardSet(ph.legal_moves(view))
        return max(cards if view.tricks else cards - view.rules.penalty_cards)


class AssumesTheTwoOfClubsOpens(Steady):
    def choose_card(self, view):
        return super().choose_card(view) if view.tricks or view.table else "2C"


class LeadsHeartsToSpareTheQueen(Steady):
    def choose_card(self, view):
        cornered = not view.table and view.hand - view.hand.of_suit("H") == ph.CardSet("QS")
        return min(view.hand) if cornered else super().choose_card(view)


class ForgetsToAnswerTheMoon(Steady):
    def choose_moon(self, view):
        pass


@pytest.mark.parametrize(
    ("bot", "method", "cause"),
    [
        (AlwaysPassesThree, "choose_pass", "IllegalMoveError: .* must pass exactly"),
        (AssumesFourSeats, "choose_card", "ValueError: .* values to unpack"),
        (AssumesASafeFirstCard, "choose_card", "ValueError: max"),
        (AssumesTheTwoOfClubsOpens, "choose_card", "IllegalMoveError: .* not in their hand"),
        (LeadsHeartsToSpareTheQueen, "choose_card", "IllegalMoveError: .* cannot lead a heart"),
        (ForgetsToAnswerTheMoon, "choose_moon", "HeartsError: The choice must be"),
    ],
)
def test_check_bot_finds_the_fault_and_its_code_rebuilds_the_position(bot, method, cause):
    seen = []

    def spy(self, view):
        seen.append(view)
        return getattr(bot, method)(self, view)

    watched = type("Mine", (bot,), {method: spy})
    with pytest.raises(AssertionError, match=f"^Mine.{method} failed as .*\n{cause}") as caught:
        check_bot(watched)
    assert isinstance(caught.value.__cause__, ValueError)

    asked_again = []
    recorder = type("Recorder", (), {method: asked_again.append})
    exec(textwrap.dedent(str(caught.value).partition("\n\n")[2]), {"bot": recorder})
    assert asked_again == seen[-1:]


def test_check_bot_passes_a_sound_bot_and_one_that_is_sound_for_the_rules_given():
    check_bot(Steady())
    check_bot(AlwaysPassesThree, WINDOWS)


def test_check_bot_plays_house_rules_when_it_is_asked_to():
    with pytest.raises(AssertionError, match=r"must pass exactly|may not pass"):
        check_bot(Steady(), house_rules=True)
    check_bot(RandomBot, house_rules=True)


def test_check_bot_makes_a_new_bot_for_each_hand_and_shows_it_the_whole_hand_from_one_seat():
    class Counts(Steady):
        def __init__(self):
            hands.append([])

        def choose_card(self, view):
            hands[-1].append((view.seat, len(view.hand)))
            return super().choose_card(view)

    hands = []
    check_bot(Counts, WINDOWS, hands=7)
    assert len(hands) == 7
    assert all(hand == [(hand[0][0], size) for size in range(13, 0, -1)] for hand in hands)
    assert refusal(check_bot, Counts, hands=0).startswith("HeartsError: hands must be a whole")


def test_a_bot_that_takes_a_seed_gets_the_same_ones_on_every_run():
    seeds = []

    def make(seed):
        seeds.append(seed)
        return RandomBot(seed=seed)

    for _ in range(2):
        check_bot(make, hands=3)
    assert seeds[:3] == seeds[3:]
    assert len(set(seeds)) == 3


GONG_ZHU = ph.Rules.preset("gong_zhu")


@given(states(GONG_ZHU, "exposing", positions=True))
def test_exposing_is_drawn_when_its_rules_are_given(state):
    assert state.phase is ph.Phase.EXPOSING


def test_exposing_is_not_drawn_without_them():
    with pytest.raises(ph.HeartsError, match="give rules that have one"):
        states(phases="exposing")


def test_a_fault_under_gong_zhu_comes_with_code_that_asks_again():
    class Boaster(RandomBot):
        def choose_card(self, view):
            assert not any(view.exposed), "Somebody has exposed a card."
            return super().choose_card(view)

    with pytest.raises(AssertionError) as failure:
        check_bot(Boaster, GONG_ZHU)
    code = textwrap.dedent(str(failure.value).partition("To ask it again:")[2])
    with pytest.raises(AssertionError, match="Somebody has exposed"):
        exec(code, {"bot": Boaster()})
