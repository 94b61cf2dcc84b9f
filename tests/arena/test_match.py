import csv
import gc
import json
import pickle
import random
import sys
import time
import tracemalloc
import warnings
from collections import Counter, defaultdict

import attrs
import numba
import numpy as np
import pytest
from scipy import stats

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import BotError, Match, plot
from pyhearts.bots import RandomBot
from pyhearts.core.passing import transfers_between
from tests.arena.cast import (
    SMALL,
    Forgetful,
    High,
    Low,
    Misspeller,
    QuickMatch,
    Raiser,
    Revoker,
    Unseeded,
    burn,
)
from tests.support.small_games import refusal, rules_for

EITHER_WAY = pytest.mark.parametrize("match", [Match, QuickMatch], ids=["apart", "in process"])


def saved(folder):
    """The games of each deal, by their seatings."""
    deals = defaultdict(dict)
    for path in sorted(folder.iterdir()):
        _, deal, seating = path.stem.split("-")
        deals[int(deal)][seating] = records.load(path)
    return deals


@pytest.mark.parametrize(
    ("bots", "players", "seatings", "hands"),
    [
        ([Low, High], 4, 6, [12, 12]),
        ([Low, High, Low, High], 4, 6, [12, 12]),
        ([Low, High, High, High], 4, 4, [4, 12]),
        ([Low, High, Unseeded, RandomBot], 4, 24, [24] * 4),
        ([Low, High, Unseeded], 4, 36, [48] * 3),
        ([Low, High], 3, 6, [9, 9]),
        ([Low, High], 5, 20, [50, 50]),
        ([Low, High], 6, 20, [60, 60]),
    ],
)
def test_each_deal_is_played_in_every_distinct_seating(bots, players, seatings, hands):
    result = QuickMatch(bots, ph.Rules(players=players), seed=1).play(1)
    assert (result.seatings, [each.hands for each in result.standings]) == (seatings, hands)


def test_the_seatings_of_a_deal_share_its_cards_and_deals_take_turns_at_the_passes(tmp_path):
    QuickMatch([Low, High], seed=1).play(5, save=tmp_path)
    deals = saved(tmp_path).values()
    assert all(list(games) == ["AABB", "ABAB", "ABBA", "BAAB", "BABA", "BBAA"] for games in deals)
    firsts = [{next(ph.replay(game)) for game in games.values()} for games in deals]
    assert [first.pass_offset for (first,) in firsts] == [1, 3, 2, 0, 1]
    assert len({first.hands for (first,) in firsts}) == 5


def test_the_figures_are_those_of_the_saved_hands(tmp_path):
    result = QuickMatch([Low, High], SMALL, seed=2).play(12, save=tmp_path)
    points, moons = defaultdict(list), Counter()
    for games in saved(tmp_path).values():
        for bot in "AB":
            seats = [(game, s) for at, game in games.items() for s in range(4) if at[s] == bot]
            points[bot].append(np.mean([game.totals[seat] for game, seat in seats]))
            moons[bot] += sum(game.sheet[0].shooter == seat for game, seat in seats)
    low, high = result.standings
    assert (low.points.mean, high.points.mean) == pytest.approx([np.mean(points[b]) for b in "AB"])
    assert (low.moons, high.moons, low.won) == (moons["A"], moons["B"], None)
    assert low.moons > 0
    margin = result.margin("Low", "High")
    paired = stats.ttest_rel(points["B"], points["A"]).confidence_interval()
    assert margin.mean == pytest.approx((paired.low + paired.high) / 2)
    assert margin.low <= paired.low < paired.high <= margin.high  # Moons make heavy tails.
    assert attrs.astuple(result.margin("High", "Low")) == (-margin.mean, -margin.high, -margin.low)


def test_whole_games_give_the_share_won_with_ties_split(tmp_path):
    rules = attrs.evolve(SMALL, target=20)
    result = QuickMatch([Low, High], rules, seed=3, whole_games=True).play(6, save=tmp_path)
    games = [pair for games in saved(tmp_path).values() for pair in games.items()]
    assert all(game.phase is ph.Phase.GAME_OVER for _, game in games)
    assert any(len(game.winners) > 1 for _, game in games)
    won = np.mean([np.mean([at[seat] == "A" for seat in game.winners]) for at, game in games])
    points = sum(game.totals[seat] for at, game in games for seat in range(4) if at[seat] == "A")
    low, high = result.standings
    assert (low.won.mean, high.won.mean) == pytest.approx((won, 1 - won))
    assert low.points.mean == pytest.approx(points / sum(2 * len(game.sheet) for _, game in games))


@pytest.mark.parametrize("bot", ["random", "heuristic", Unseeded])
def test_a_bot_against_itself_is_exactly_level(bot):
    result = QuickMatch([bot, bot], ph.Rules(target=15), seed=4, whole_games=True).play(2)
    first, second = result.standings
    assert second.name == f"{first.name} #2"
    assert (first.points, first.won.mean) == (second.points, 0.5)
    assert str(result.margin(first.name, second.name)) == "0.00 (0.00 to 0.00)"


def test_a_bot_against_itself_with_other_luck_is_level_within_the_interval():
    result = QuickMatch([RandomBot, lambda seed: RandomBot(seed=seed + 1)], SMALL, seed=5).play(100)
    margin = result.margin("RandomBot", "<lambda>")
    assert margin.low < 0 < margin.high


def test_the_seed_fixes_the_result_and_the_callers_random_numbers_are_left_alone():
    def play(seed):
        return QuickMatch([RandomBot, Unseeded], SMALL, seed=seed).play(5)

    before = random.getstate()
    drawn = play(None)
    assert play(drawn.seed) == drawn
    assert play(0).standings != play(1).standings
    assert random.getstate() == before


def test_a_bot_is_new_in_each_seating_with_a_seed_for_its_deal_and_seat(tmp_path):
    seeds = []
    match = QuickMatch([lambda seed: seeds.append(seed) or Low(), High], seed=6, whole_games=True)
    match.play(2, save=tmp_path)
    assert sorted(Counter(seeds).values()) == [1, *[3] * 8]  # One is its trial.
    assert not {6, *(games["AABB"].seed for games in saved(tmp_path).values())} & set(seeds)


def test_a_stopped_match_keeps_its_deals_and_goes_on_from_there():
    def stop_at_three():
        if match.deals == 3:
            raise KeyboardInterrupt

    match = QuickMatch([RandomBot, Low], SMALL, seed=7)
    assert refusal(match.result) == "HeartsError: No deal has been played yet."
    with pytest.raises(KeyboardInterrupt):
        match.play(100, on_deal=stop_at_three)
    assert match.result() == QuickMatch([RandomBot, Low], SMALL, seed=7).play(3)
    assert match.play(2) == QuickMatch([RandomBot, Low], SMALL, seed=7).play(5)


@EITHER_WAY
def test_time_a_move_counts_thinking_but_not_building_or_waiting(match):
    class Thinker(Low):
        def choose_card(self, view):
            burn(0.002)
            return super().choose_card(view)

    class Idler(Low):
        def __init__(self):
            burn(0.01)

        def choose_card(self, view):
            time.sleep(0.002)
            return super().choose_card(view)

    thinker, idler = match([Thinker, Idler], attrs.evolve(SMALL, teams=2)).play(1).standings
    assert thinker.cpu_seconds_per_move >= 0.002 > idler.cpu_seconds_per_move


def test_memory_is_flat_in_the_number_of_deals():
    match = Match(["heuristic", "random"], attrs.evolve(SMALL, teams=2), seed=8)
    match.play(20)
    tracemalloc.start()
    match.play(150)
    transfers_between.cache_clear()  # It has a limit of its own.
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 24_000  # About 10,000 is fixed, so this allows under 100 bytes a deal.


@EITHER_WAY
def test_an_illegal_card_names_the_bot_and_gives_the_game_that_shows_it(match):
    with pytest.raises(BotError, match=r"^Revoker failed as \w+ in deal 1\. It chose ") as caught:
        match(["random", Revoker], seed=9).play(5)
    error = pickle.loads(pickle.dumps(caught.value))
    state = records.loads(records.dumps(error.state))
    card = Revoker().choose_card(ph.view(state, error.seat))
    assert (error.bot, ph.why_illegal(state, card).reason) == ("Revoker", "must_follow_suit")


@EITHER_WAY
def test_an_error_in_a_bot_is_shown_with_its_line_and_its_deal_is_not_counted(match):
    match = match([Raiser, "random", "random", "random"], seed=9)
    with pytest.raises(BotError, match=r"Raiser failed .* deal 4\. ZeroDivisionError") as caught:
        match.play(10)
    assert "0 // view.pass_offset" in caught.value.__notes__[0]
    assert match.deals == 3


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: sys.exit(0), "SystemExit: 0"),
        (lambda: None, "needs choose_pass and choose_card, but is None"),
        (lambda: Low(depth=3), "TypeError: Low() takes no arguments"),
        (type("Mute", (Low,), {"choose_card": lambda *_: None}), "None is not a card"),
        (type("Mean", (Low,), {"choose_pass": lambda *_: []}), "3 cards"),
    ],
)
@EITHER_WAY
def test_any_failure_of_a_bot_is_put_down_to_that_bot(make, cause, match):
    with pytest.raises(BotError) as caught:
        match([make, "random"], seed=1).play(1)
    assert (caught.value.bot != "random", cause in str(caught.value)) == (True, True)


@pytest.mark.parametrize(
    ("bot", "cause", "own_frames"),
    [
        (Forgetful, "deal 1. None is not a card", 0),
        ("random,seed=-1", "deal 1. A seed must be a whole number", 0),
        (Misspeller, "CardError: '11H' is not a card", 1),
    ],
)
@EITHER_WAY
def test_a_refusal_shows_no_line_of_code_but_the_bots_own(bot, cause, own_frames, match):
    with pytest.raises(BotError, match=cause) as caught:
        match([bot, "heuristic"], seed=1).play(1)
    shown = "".join(getattr(caught.value, "__notes__", []))
    assert shown.count("File ") == shown.count("cast.py") == own_frames


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"save": __file__}, f"RecordError: {__file__} cannot be made"),
        ({"workers": 2}, "HeartsError: Bots that run in this process can have no other workers."),
    ],
)
def test_a_bad_folder_or_number_of_workers_is_refused_before_any_deal(options, message):
    match = QuickMatch([Low, High])
    assert refusal(match.play, 1, **options).startswith(message)
    assert match.deals == 0


def test_a_game_that_would_never_end_is_refused():
    endless = rules_for("2C", "3C", "2H", moon="subtract")
    assert "not over after 1,000 hands" in refusal(
        QuickMatch([Low, High], endless, whole_games=True).play, 1
    )


def test_single_hands_are_played_under_a_limit_on_hands():
    assert QuickMatch([Low, High], ph.Rules(max_hands=1)).play(2).standings[0].won is None


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        ([Low], {}, "needs from 2 to 4 bots, not 1"),
        ([Low] * 5, {}, "needs from 2 to 4 bots, not 5"),
        ("random", {}, "as a list or a tuple"),
        ([Low(), High], {}, "TypeError: The arena builds each bot afresh"),
        ([Low, High], {"rules": "omnibus"}, "TypeError: This needs a Rules"),
        ([Low, High], {"seed": -1}, "A seed must be"),
        ([Low, High], {"time_limit": float("nan")}, "must be above 0"),
        ([Low, High], {"time_limit": "1"}, "TypeError"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(bots, options, message):
    assert message in refusal(Match, bots, **options)


def test_bad_counts_and_names_are_refused():
    match = QuickMatch([Low, High], SMALL)
    assert "deals must be a whole number from 1" in refusal(match.play, 0)
    assert "workers must be a whole number from 1" in refusal(match.play, 1, workers=0)
    assert "'Low' or 'High', not 'low'" in refusal(match.play(1).margin, "low", "High")


def test_one_deal_makes_strict_json_and_a_plot():
    result = QuickMatch([Low, High], SMALL, seed=2**100).play(1)
    data = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert (int(data["seed"]), data["margins"][0]["low"]) == (2**100, None)
    assert len(result.plot().axes) == 2


def test_a_name_stays_text_in_the_table_and_the_plot(tmp_path):
    name = "[red]$\\bad$\x1b[2J"
    result = QuickMatch([type(name, (Low,), {}), High], SMALL, seed=1).play(8)
    assert "[red]$\\bad$[2J " in str(result)
    figure = result.plot()
    figure.savefig(tmp_path / "plot.svg")
    points, margins = figure.axes
    assert points.get_yticklabels()[0].get_text() == "[red]$\\bad$[2J"
    low = result.standings[0].points
    assert list(points.lines[0].get_xdata()) == [low.low, low.high]
    assert margins.lines[1].get_xdata()[0] == abs(result.margin(name, "High").mean)


def test_numbas_compiling_is_not_counted_as_thinking():
    first = numba.njit(lambda count: count - count)

    class Jitted(Low):
        def choose_card(self, view):
            cards = ph.legal_moves(view)
            return cards[first(len(cards))]

    began = time.process_time()
    jitted, _ = QuickMatch([Jitted, High, High, High], SMALL).play(1).standings
    assert first.signatures
    assert jitted.cpu_seconds_per_move * jitted.hands * 3 < (time.process_time() - began) / 4


def test_ctrl_c_names_a_bot_that_has_been_thinking_for_too_long():
    class Stuck(Low):
        def choose_card(self, view):
            time.sleep(0.02)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        QuickMatch([Stuck, Low], SMALL, time_limit=0.01).play(1)
    assert caught.value.__notes__[0].startswith("Stuck had spent")


@EITHER_WAY
def test_the_table_names_a_bot_that_plays_in_anothers_place(match):
    picky = type("Picky", (Low,), {"stand_in": lambda _, rules: "Spare" if rules.sun else None})
    result = match([picky, High], attrs.evolve(SMALL, sun=True, teams=2), seed=1).play(2)
    assert [each.stand_in for each in result.standings] == ["Spare", None]
    assert str(result).count("Picky (played by Spare)") == 2
    assert "played by" not in str(QuickMatch([picky, High], SMALL, seed=1).play(2))


def test_the_csv_has_a_row_for_each_seat_of_each_saved_hand(tmp_path):
    rules = attrs.evolve(SMALL, target=20, pass_cycle=None)
    match = QuickMatch([type("=Low", (Low,), {}), High], rules, seed=3, whole_games=True)
    match.play(2, save=tmp_path / "games", hands_csv=tmp_path / "hands.csv")
    expected = [
        [
            *(deal, seating, hand.hand_index + 1, seat, {"A": "'=Low", "B": "High"}[letters[seat]]),
            ["left", "right", "across", "hold"][hand.hand_index % 4],
            *(hand.row.scores[seat], int(hand.row.shooter == seat)),
            sum(trick.winner == seat and ph.Card("QS") in trick.cards for trick in hand.tricks),
        ]
        for deal, games in saved(tmp_path / "games").items()
        for seating, (letters, game) in enumerate(games.items(), 1)
        for hand in game.history
        for seat in range(4)
    ]
    header, *rows = csv.reader((tmp_path / "hands.csv").read_text().splitlines())
    assert " ".join(header) == "deal seating hand seat bot pass_direction score moon queen"
    assert rows == [list(map(str, row)) for row in expected]


def test_after_a_failure_the_csv_has_the_finished_deals_or_else_is_left_alone(tmp_path):
    path = tmp_path / "hands.csv"
    for bot in (Raiser, Revoker):
        with pytest.raises(BotError):
            QuickMatch([bot, Low], seed=9).play(10, hands_csv=path)
        assert len(path.read_text().splitlines()) == 1 + 3 * 6 * 4


def test_a_name_that_no_font_has_gives_one_warning_and_no_boxes(monkeypatch, tmp_path):
    monkeypatch.setattr(plot, "_MORE_FAMILIES", ())
    result = QuickMatch([type("张伟", (Low,), {}), High], SMALL, seed=1).play(1)
    with warnings.catch_warnings(record=True, action="always") as heard:
        (figure := result.plot()).savefig(tmp_path / "plot.png")
    assert [str(each.message)[:29] for each in heard] == ["No font of the plot has '伟张',"]
    assert figure.axes[0].get_yticklabels()[0].get_text() == "\\u5f20\\u4f1f"


def test_a_chinese_name_is_drawn_in_an_installed_font_that_has_it(tmp_path):
    if "Noto Sans CJK JP" not in plot.font_manager.get_font_names():
        pytest.skip("Noto CJK is not installed")
    result = QuickMatch([type("张伟", (Low,), {}), High], SMALL, seed=1).play(1)
    with warnings.catch_warnings(action="error"):  # Matplotlib warns of each box that it draws.
        (figure := result.plot()).savefig(tmp_path / "plot.png")
    assert figure.axes[0].get_yticklabels()[0].get_text() == "张伟"


def test_a_name_is_drawn_in_a_second_font_if_the_first_lacks_a_letter(monkeypatch, tmp_path):
    monkeypatch.setattr(plot, "_MORE_FAMILIES", ("No such font", "STIXGeneral"))
    name = "Bot \N{MATHEMATICAL SCRIPT CAPITAL A}"
    result = QuickMatch([type(name, (Low,), {}), High], SMALL, seed=1).play(1)
    with warnings.catch_warnings(action="error"):
        (figure := result.plot()).savefig(tmp_path / "plot.png")
    assert figure.axes[0].get_yticklabels()[0].get_text() == name


def test_a_seed_that_is_drawn_has_128_bits():
    assert max(Match(["random", "heuristic"]).seed.bit_length() for _ in range(40)) == 128


def test_larger_tables_name_the_distance_of_a_pass(tmp_path):
    QuickMatch([Low, High], ph.Rules(players=6, teams=2)).play(6, hands_csv=tmp_path / "h.csv")
    rows = csv.DictReader((tmp_path / "h.csv").read_text().splitlines())
    directions = list(dict.fromkeys(row["pass_direction"] for row in rows))
    assert directions == ["left", "right", "left 2", "right 2", "across", "hold"]
