"""The table of the network's inputs: each one's name and width, from which the offsets follow.

`features` fills them in. Any change here, or to what an input means, needs a new format of weights.

Points are scaled to a hand of 26. "Extra points" are what cards are worth beyond their worth in
Windows Hearts. A "threat" is the share of the penalty cards that one rival has, if it has them all.
A seat is "stuck" if it cannot lose the lead. Its "run" is 1 / (1 + the tricks that it would lose by
leading every suit from the top), and its "moon run" is the same while it could still shoot.
"""

from types import ModuleType
from typing import Any


def _block(widths: dict[str, int]) -> Any:
    """Each name's offset, as an attribute of a module, since Numba reads those as constants."""
    block = ModuleType("block")
    size = 0
    for name, width in widths.items():
        setattr(block, name, size)
        size += width
    vars(block).update(size=size)
    return block


# All 0 in Windows Hearts.
RULES = _block(
    {
        "players": 4,  # 3 to 6.
        "teams": 1,
        "moon_without_partners": 1,
        "kitty": 3,  # To the first trick, the first points or the last trick.
        "kitty_size": 1,
        "moon": 4,  # Subtract, choice, none or safe.
        "sun": 1,
        "no_tricks_bonus": 1,
        "opening": 2,  # Any club, or left of the dealer.
        "points_on_first_trick": 1,
        "hearts_need_no_breaking": 1,
        "queen_breaks_hearts": 1,
        "hearts_instead_of_queen": 1,
    }
)

# The hand as a whole, the trick in play and the game.
TABLE = _block(
    {
        "pick_of_the_pass": 3,  # The last but two, the last but one, or the last.
        "place_in_trick": 4,  # First, second, later, or last.
        "pass_direction": 4,  # Hold, left, across or right.
        "suit_led": 4,
        "unseen_above_winning_card": 1,
        "hearts_on_table": 1,
        "queen_on_table": 1,
        "sides_with_points": 3,  # None, one, or too many for a moon.
        "hearts_taken": 1,
        "queen_taken": 1,
        "has_all_points": 1,
        "hand_size": 1,
        "hand_is_whole": 1,
        "may_lead_hearts": 1,
        "queen_is_unseen": 1,
        "unseen_above_queen": 1,
        "queen_guards": 1,
        "received_queen": 1,
        "received_above_queen": 1,
        "passed_queen": 1,
        "bold": 1,
        "scatter": 1,
        "more_picks_than_three": 1,
        "past_is_unknown": 1,
        "seats_still_to_play": 1,
        "extra_points_on_table": 1,
        "extra_points_taken": 1,
        "no_tricks_bonus_at_stake": 1,
        "own_moon_progress": 1,
        "threat": 1,
        "threat_is_winning_trick": 1,
        "threat_is_still_to_play": 1,
        "partner_is_winning_trick": 1,
        "kitty_is_unclaimed": 1,
        "has_kitty": 1,
        "lead_over_best_rival": 1,
        "nearness_to_target": 1,
        "nearness_to_game_end": 1,
        "lead_near_game_end": 1,
        "stuck": 1,
        "sure_run": 1,
        "likely_run": 1,
        "moon_run": 1,
        "rules": RULES.size,
    }
)

SUIT = _block(
    {
        "length": 6,
        "unseen_length": 5,
        "length_as_number": 1,
        "unseen_length_as_number": 1,
        "holds_lowest_four": 4,
        "holds_highest_four": 4,
        "received": 1,
        "lowest_received": 1,
        "passed": 1,
        "sure_winners": 1,
        "times_led": 1,
        "extra_points_held": 1,
        "extra_points_unseen": 1,
        "bonus_held": 1,
        "bonus_unseen": 1,
        "likely_losers": 1,
        "exit": 1,
    }
)

OTHER_SEAT = _block(
    {
        "void": 4,  # This and the next four are by suit.
        "highest_played": 4,
        "lowest_played": 4,
        "highest_discard": 4,
        "holds_passed_cards": 4,
        "holds_passed_queen": 1,
        "holds_passed_above_queen": 1,
        "holds_passed_ace_of_hearts": 1,
        "hearts_taken": 1,
        "queen_taken": 1,
        "cards_taken": 1,
        "has_all_points": 1,
        "is_winning_trick": 1,
        "hearts_discarded": 1,
        "has_discarded": 1,
        "leads": 4,  # By suit.
        "high_leads": 1,
        "overtakes": 1,
        "rank_in_last_trick": 4,  # By suit.
        "rank_on_table": 1,
        "gets_the_pass": 1,
        "is_partner": 1,
        "extra_points_taken": 1,
        "has_kitty": 1,
        "lead_over_it": 1,
        "nearness_to_target": 1,
        "reaches_target_with_queen": 1,
    }
)

# A row for each card that could be chosen.
CARD = _block(
    {
        "suit": 4,
        "unseen_above": 4,
        "unseen_below": 5,
        "guards": 4,
        "suit_length": 4,
        "rank": 1,
        "unseen_above_as_number": 1,
        "unseen_below_as_number": 1,
        "guards_as_number": 1,
        "suit_length_as_number": 1,
        "is_highest_held": 1,
        "unseen_below_lowest_kept": 1,
        "unseen_below_second_lowest_kept": 1,
        "unseen_above_highest_kept": 1,
        "is_queen": 1,
        "beside_queen": 4,  # Below or above a queen that is elsewhere, then one that is held.
        "is_pass": 1,
        "is_lead": 1,
        "is_discard": 1,
        "overtakes": 1,
        "surely_takes_trick": 1,
        "is_lowest_overtake": 1,
        "ducks": 1,
        "is_highest_duck": 1,
        "voids_still_to_play": 1,
        "voids": 1,
        "passed_above": 1,
        "passed_below": 1,
        "was_received": 1,
        "extra_points": 1,
        "bonus": 1,
        "extra_points_unseen_below": 1,
        "extra_points_held_above": 1,
        "bonus_unseen_below": 1,
        "bonus_held_above": 1,
        "points_if_it_wins": 1,
        "points_to_partner": 1,
        "overtakes_partner": 1,
        "stops_moon": 1,
        "feeds_moon": 1,
        "spoils_moon": 1,
        "is_stopper": 1,
        "guards_stopper": 1,
        "ends_game_ahead": 1,
        "ends_game_behind": 1,
        "stuck_after": 1,  # This and the next three are of the hand without the card.
        "sure_run_after": 1,
        "likely_run_after": 1,
        "moon_run_after": 1,
        "chance_to_take": 1,
        "takes_and_is_stuck": 1,
        "takes_and_runs_moon": 1,
        "makes_moon": 1,
        "discards_to_come": 1,
        "risks_queen": 1,
    }
)

# What another seat really holds. Only the value gets it, in training and in a search's own deals.
HIDDEN_HAND = _block(
    {
        "length": 4,  # This and the next two are by suit.
        "others_below_lowest": 4,
        "height": 4,
        "queen": 1,
        "above_queen": 1,
        "queen_danger": 1,
        "low_hearts": 1,
        "extra_points": 1,
        "bonus": 1,
        "must_overtake": 1,
        "must_discard": 1,
        "can_overtake": 1,
        "others_below_second_lowest": 4,  # This and the next are by suit.
        "losers": 4,
        "run": 1,
        "moon_run": 1,
        "bold": 1,
    }
)

# Other seats fill the slots left, across, right, second left and second right, as far as the table
# has them. They come last in a row, so that a small table's rows can stop short.
SLOTS_BY_PLAYERS = {3: (0, 2), 4: (0, 1, 2), 5: (0, 3, 4, 2), 6: (0, 3, 1, 4, 2)}
SLOTS = 5

SITUATION = _block(
    {"hand": 52, "table": TABLE.size, "suits": 4 * SUIT.size, "others": SLOTS * OTHER_SEAT.size}
)
HIDDEN = _block(
    {"kitty_points": 1, "own_run": 1, "own_moon_run": 1, "hands": SLOTS * HIDDEN_HAND.size}
)


def row_widths(players: int) -> tuple[int, int]:
    """How much of a situation's row, and of a row of hidden cards, a table of this size fills."""
    slots = max(SLOTS_BY_PLAYERS[players]) + 1
    return SITUATION.others + slots * OTHER_SEAT.size, HIDDEN.hands + slots * HIDDEN_HAND.size
