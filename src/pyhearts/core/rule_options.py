"""The values that each rule option takes, and the combinations that can be played."""

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Literal, get_args

from pyhearts._base.arguments import MAX_NUMBER, one_of, whole_number
from pyhearts._base.quoting import quote
from pyhearts.core.card_points import MAX_POINTS
from pyhearts.core.errors import RulesError
from pyhearts.core.masks import CLUBS

if TYPE_CHECKING:
    from pyhearts.core.rules import Rules

Opening = Literal["lowest_club", "any_club", "left_of_dealer"]
Moon = Literal["add", "subtract", "choice", "none", "safe"]
Ties = Literal["share", "play_on"]
Kitty = Literal["first_trick", "first_points", "last_trick"]
Pass = int | Literal["scatter"]

_RANGES = {
    "players": (3, 6),
    "pass_count": (1, 17),
    "no_tricks_bonus": (-MAX_POINTS, MAX_POINTS),
    "target": (1, MAX_NUMBER),
    "reset_on_target": (-MAX_NUMBER, MAX_NUMBER),
    "max_hands": (1, MAX_NUMBER),
    "kitty_size": (1, 49),
    "teams": (2, 3),
}
_MAY_BE_NONE = ("reset_on_target", "max_hands", "kitty_size", "teams")
_CHOICES: dict[str, tuple[object, ...]] = {
    "opening": get_args(Opening),
    "points_on_first_trick": (True, False),
    "must_break_hearts": (True, False),
    "queen_breaks_hearts": (True, False),
    "hearts_instead_of_queen": (True, False),
    "moon": get_args(Moon),
    "sun": (True, False),
    "ties": get_args(Ties),
    "kitty": (*get_args(Kitty), None),
    "team_moon": (True, False),
}


def checked_options(rules: "Rules") -> dict[str, object]:
    """The options that are numbers and words, as plain values, if each is one that it may be."""
    numbers = {
        name: whole_number(getattr(rules, name), name, low, high, RulesError)
        for name, (low, high) in _RANGES.items()
        if getattr(rules, name) is not None or name not in _MAY_BE_NONE
    }
    options: dict[str, object] = dict(numbers)
    for name, choices in _CHOICES.items():
        options[name] = one_of(getattr(rules, name), name, choices, RulesError)
    if rules.pass_cycle is not None:
        options["pass_cycle"] = tuple(_pass(each, numbers["players"]) for each in rules.pass_cycle)
    scoring: object = rules.scoring
    if scoring is not None and not (callable(scoring) and isinstance(scoring, Hashable)):
        raise RulesError(f"scoring must be a function of a HandResult, not {quote(scoring)}.")
    return options


def _pass(step: object, players: int) -> object:
    if isinstance(step, str):
        return one_of(step, "A word in pass_cycle", ("scatter",), RulesError)
    name = f"With {players} players, an offset in pass_cycle"
    return whole_number(step, name, 1 - players, players - 1, RulesError)


def check_playable(rules: "Rules") -> None:
    for faults in _deal_faults, _pass_faults, _scoring_faults:
        if fault := next(faults(rules), None):
            raise RulesError(fault)


def _deal_faults(rules: "Rules") -> Iterator[str]:
    cards, in_kitty = len(rules.deck), rules.cards_in_kitty
    clubs = (rules.deck.mask & CLUBS).bit_count()
    if rules.kitty_size and not rules.kitty:
        yield "kitty_size needs a kitty: say who takes it, as in kitty='first_trick'."
    if rules.hand_size < 1 or (cards - in_kitty) % rules.players:
        less = f", less a kitty of {in_kitty}," if in_kitty else ""
        fix = "`kitty_size` or `removed`" if in_kitty else "`removed`"
        yield (
            f"{cards} cards{less} cannot be dealt evenly to {rules.players} players: change {fix}."
        )
    if rules.opening != "left_of_dealer" and not clubs:
        yield f"opening={rules.opening!r} needs a club, and the deck has none."
    if rules.kitty and rules.opening == "any_club":
        yield "A kitty does not go with opening='any_club', which would hide who should open."
    if rules.opening == "lowest_club" and in_kitty >= clubs:
        yield f"A kitty of {in_kitty} could hold every club, and leave none to open with."


def _pass_faults(rules: "Rules") -> Iterator[str]:
    hand_size, size = rules.hand_size, max(map(len, rules._routes))
    if rules.pass_cycle == ():
        yield "pass_cycle is empty: use (0,) for a game without passing."
    if size > hand_size:
        what = "pass_count is" if size == rules.pass_count else "A scatter passes"
        yield f"{what} {size}, but a hand holds only {hand_size}."
    if size > (others := max(hand_size - len(rules.unpassable & rules.deck), 0)):
        yield f"A pass has {size} cards, but `unpassable` could leave a hand only {others} others."


def _scoring_faults(rules: "Rules") -> Iterator[str]:
    if not rules.penalty_cards:
        yield "No card in the deck is worth more than 0: change `card_points`."
    if (reset := rules.reset_on_target) is not None and reset >= rules.target:
        yield f"reset_on_target is {reset}, but must be below the target, {rules.target}."
    if rules.teams and (rules.players % rules.teams or rules.players == rules.teams):
        yield (
            f"{rules.players} players cannot form {rules.teams} teams: "
            "four players form 2, and six form 2 or 3."
        )
    if not rules.team_moon and not rules.teams:
        yield "team_moon=False needs `teams`."
    if rules.scoring is not None and rules.moon == "safe":
        yield "moon='safe' does not go with `scoring`, which decides the scores itself."
