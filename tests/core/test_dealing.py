import collections
import hashlib
import itertools
import json
import shutil
import subprocess
from pathlib import Path

import pytest

import pyhearts as ph
from tests.support.small_games import ONE_SUIT_EACH, play_out, refusal, rules_for

# From a JavaScript program written from docs/cards.md. Users' seeds rely on these never changing.
GOLDEN = {
    (0, 0, 4): "3C 4C 7C KC 2D 8D KD 2H 3H 5H 9H 2S QS/2C 8C TC 4D 5D 4H 7H KH 6S 8S 9S TS AS/"
    "5C 9C JC 3D 6D TD QH AH 3S 4S 7S JS KS/6C QC AC 7D 9D JD QD AD 6H 8H TH JH 5S",
    (7, 1, 4): "7C 8C TC 4D 5D 3H 4H 6H 7H TH JH 5S AS/3C 4C 5C 9C JC QC KC AC 6D 7D 4S 7S JS/"
    "6C 2D 9D TD KD AD 9H QH KH AH 3S 6S KS/2C 3D 8D JD QD 2H 5H 8H 2S 8S 9S TS QS",
    (2**128 - 1, 1000, 4): "JC QC 3D 9D JD 4H 5H TH QH 3S 5S 9S AS/"
    "6C 8C 9C KC 8D TD AD 6H JH KH 2S 4S 8S/2C 4C 7C TC 2D 6D KD 2H 3H 8H 7S TS QS/"
    "3C 5C AC 4D 5D 7D QD 7H 9H AH 6S JS KS",
    (7, 0, 6): "8C 9C QC KC 9D 4H TS JS/4C 5D 7D TD JD QD KH 4S/5C JC AC 8D KD 3H 9S AS/"
    "6C 4D 6D 5H 3S 5S 8S QS/7C TC 2H 6H 7H 9H QH 7S/3D AD 8H TH JH AH 6S KS",
}
SOUTH, WEST, NORTH, EAST = ONE_SUIT_EACH


@pytest.mark.parametrize(("seed", "hand_index", "players"), GOLDEN)
def test_a_seed_and_a_hand_index_give_the_golden_deal(seed, hand_index, players):
    if hand_index:
        before = ph.from_hands(ONE_SUIT_EACH, hand_index=hand_index - 1, seed=seed)
        state = ph.next_hand(play_out(before))
    else:
        state = ph.new_game(ph.Rules(players=players), seed=seed)
    assert "/".join(map(str, state.hands)) == GOLDEN[seed, hand_index, players]
    assert state.seed == seed


def test_the_first_200_seeds_give_the_golden_digest():
    # Enough deals to meet a byte on the very edge of being discarded.
    hands = " ".join(str(hand) for seed in range(200) for hand in ph.new_game(seed=seed).hands)
    assert hashlib.sha256(hands.encode()).hexdigest() == (
        "dc9019ee103ed04cffd606d913cbc93f4bb876b972aed069c891a45c28c6f511"
    )


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed.")
def test_the_javascript_in_the_manual_deals_the_same_cards():
    page = (Path(__file__).parents[2] / "docs/cards.md").read_text(encoding="utf-8")
    program = page.partition('title="deal.mjs"\n')[2].partition("```")[0]
    games = [ph.new_game(ph.Rules(players=3 + n % 4), seed=n**16) for n in range(200)]
    for game in games:
        removed = [str(card) for card in ph.CardSet(ph.Card) - game.rules.deck]
        call = f"deal({game.seed}n, 0, {game.rules.players}, {removed})"
        program += f"console.log(JSON.stringify({call}));\n"
    printed = subprocess.check_output(["node", "--input-type=module"], input=program, text=True)
    theirs = [tuple(map(ph.CardSet, json.loads(line))) for line in printed.splitlines()]
    assert theirs == [game.hands for game in games]


def test_no_rule_but_the_deck_and_the_table_changes_a_deal():
    rules = ph.Rules.preset("spot", pass_cycle=[0], opening="left_of_dealer")
    assert ph.new_game(rules, seed=7).hands == ph.new_game(seed=7).hands


def test_every_order_of_a_small_deck_is_about_as_likely():
    rules = rules_for("2C", "3C", "4C", "2H")
    counts = collections.Counter(ph.new_game(rules, seed=seed).hands for seed in range(2400))
    assert len(counts) == 24
    # Chi-squared with 23 degrees of freedom passes 49.7 once in a thousand.
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 49.7


def test_without_a_seed_128_bits_are_drawn_and_kept():
    games = [ph.new_game() for _ in range(20)]
    assert len({game.seed for game in games}) == 20
    assert 120 < max(game.seed for game in games).bit_length() <= 128
    assert ph.new_game(seed=games[0].seed) == games[0]


@pytest.mark.parametrize("seed", [-1, 2**128, "7", 7.0, True])
def test_a_seed_is_a_whole_number_of_at_most_128_bits(seed):
    assert refusal(ph.new_game, seed=seed) == (
        f"DealError: A seed must be a whole number from 0 to 2**128 - 1, not {seed!r}."
    )


def test_a_given_deal_takes_cards_in_any_form():
    hands = (str(SOUTH), list(WEST), {card.symbol for card in NORTH}, iter(EAST))
    assert ph.from_hands(iter(hands)).hands == ONE_SUIT_EACH


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ([SOUTH, WEST, NORTH], "The deal has 3 hands, for 4 players."),
        ([SOUTH, WEST, NORTH, EAST - "QS AS"], "The deal is wrong (missing: Q♠ A♠)."),
        ([SOUTH | "QS", WEST, NORTH, EAST], "The deal is wrong (dealt twice: Q♠)."),
        (
            [f"{SOUTH - '3C'} 2C", WEST, NORTH, EAST],
            "The deal is wrong (dealt twice: 2♣; missing: 3♣).",
        ),
        ([SOUTH, WEST | "QS", NORTH, EAST - "QS"], "The deal gives West 14 cards, not 13."),
        ([itertools.cycle(SOUTH), WEST, NORTH, EAST], "The deal is wrong (dealt twice: 2♣ 3♣"),
        (set(ONE_SUIT_EACH), "The deal must be given in order, as a list or a tuple"),
        ("2C 3C 4C 5C", "The deal must be given in order, as a list or a tuple"),
    ],
)
def test_a_deal_must_share_out_the_deck_evenly(hands, message):
    assert refusal(ph.from_hands, hands).startswith(f"DealError: {message}")


def test_a_later_deal_is_checked_too_and_may_hold_no_removed_card():
    over = play_out(ph.from_hands(["2C", "3C", "2H"], rules_for("2C", "3C", "2H")))
    assert refusal(ph.next_hand, over, ["2C", "3C", "2D"]) == (
        "DealError: The deal is wrong (not in the deck under these rules: 2♦; missing: 2♥)."
    )
