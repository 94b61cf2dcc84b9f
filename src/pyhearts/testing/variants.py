"""Makes up playable rule sets from every option."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Protocol, TypeVar

import attrs

import pyhearts as ph
from pyhearts.core.rules import check_rules

T = TypeVar("T")

# Gong Zhu has a phase and a `scoring` function that a user's tests must ask for.
PRESETS = tuple(ph.Rules.preset(name) for name in ph.Rules.PRESETS if name != "gong_zhu")

# The Windows value comes first in each, since Hypothesis shrinks toward the first.
_OPTIONS: dict[str, Sequence[object]] = {
    "opening": ("lowest_club", "any_club", "left_of_dealer"),
    "points_on_first_trick": (False, True),
    "must_break_hearts": (True, False, True),
    "queen_breaks_hearts": (False, True),
    "hearts_instead_of_queen": (False, True),
    "no_tricks_bonus": (0, -5, 0, 3),
    "moon": ("add", "subtract", "choice", "none"),
    "sun": (False, True),
    "ties": ("share", "play_on"),
}


class Pick(Protocol):
    """Chooses one of the options: a draw of Hypothesis, or `Random.choice`."""

    def __call__(self, options: Sequence[T], /) -> T: ...


def check_given_rules(rules: ph.Rules | None, house_rules: bool) -> None:
    """Refuses rules that are both given and asked to be made up."""
    if rules is None:
        return
    check_rules(rules)
    if house_rules:
        raise ph.HeartsError(
            "Give `rules`, or have them drawn with house_rules=True, but not both."
        )


def variant(pick: Pick, rng: Random, house_rules: bool = False) -> ph.Rules:
    """A rule set. `pick` makes the choices worth shrinking, and `rng` fills in the details."""
    rules = _usual_rules(pick, rng)
    if not house_rules:
        return rules
    for changes in _house_rules(rules, pick, rng):
        with suppress(ph.RulesError):  # A house rule that does not suit the rest is left out.
            rules = attrs.evolve(rules, **changes)
    return rules


def _house_rules(rules: ph.Rules, pick: Pick, rng: Random) -> Iterator[dict[str, Any]]:
    if kitty := pick((None, "first_trick", "first_points", "last_trick", None)):
        left_over = (52 if rules.removed is None else len(rules.deck)) % rules.players
        size = pick((None, None, left_over + rules.players))
        opening = "lowest_club" if rules.opening == "any_club" else rules.opening
        yield {"kitty": kitty, "kitty_size": size, "opening": opening}
    if pick((False, True, True)):
        teams = rng.choice((2, 3)) if rules.players == 6 else 2
        yield {"teams": teams, "team_moon": pick((True, False, True))}
    if pick((False, False, True)):
        yield {"moon": "safe"}
    if pick((False, True)):
        yield {"pass_cycle": pick((("scatter",), ("scatter", 1, 0), (-1, "scatter")))}
    if pick((False, False, True)):
        yield {"unpassable": pick(("QS KS AS", "QS", rng.sample(list(ph.Card), 4)))}


def _usual_rules(pick: Pick, rng: Random) -> ph.Rules:
    """Any mix of the options but for the house rules, which a user's tests must ask for."""
    options: dict[str, Any] = {name: pick(values) for name, values in _OPTIONS.items()}
    players = pick((4, 3, 5, 6, 4))
    odd_deck, odd_points = (pick((False, False, False, True)) for _ in range(2))
    deck = _odd_deck(players, rng) if odd_deck else ph.Rules(players=players).deck
    points = _odd_points(deck, rng) if odd_points else pick(PRESETS).card_points
    if not any(points.get(card, 0) > 0 for card in deck):
        points = _odd_points(deck, rng)
    if not deck.of_suit(ph.Suit.CLUBS):
        options["opening"] = "left_of_dealer"
    hand_size = len(deck) // players
    odd_cycle = [rng.randrange(1 - players, players) for _ in range(rng.randint(1, 4))]
    target = pick((100, 50, 26, 100, 1, 500))
    return ph.Rules(
        players=players,
        removed=ph.CardSet(ph.Card) - deck if odd_deck else None,
        pass_cycle=pick((None, (0,), None, tuple(odd_cycle))),
        pass_count=min(hand_size, pick((3, 1, 3, 2, 4, hand_size))),
        card_points=points,
        target=target,
        reset_on_target=pick((None, target // 2, None, 0)),
        # With odd cards the totals may fall for ever, and a test should end.
        max_hands=pick((12, 1, 4) if odd_deck or odd_points else (None, None, None, None, 1, 4)),
        **options,
    )


def _odd_deck(players: int, rng: Random) -> ph.CardSet:
    most = len(ph.Card) // players
    cards = rng.sample(list(ph.Card), len(ph.Card))
    if rng.random() < 0.3:
        scarce = rng.choice(list(ph.Suit))
        cards.sort(key=lambda card: card.suit is scarce)
    return ph.CardSet(
        cards[: players * rng.choice((most, rng.randint(1, most), rng.randint(1, 3)))]
    )


def _odd_points(deck: ph.CardSet, rng: Random) -> dict[ph.Card, int]:
    scoring = rng.sample(list(ph.Card), rng.choice((0, 3, 14, 52)))
    points = {card: rng.choice((1, 1, 2, 5, 13, -1, -10)) for card in scoring}
    return {**points, rng.choice(list(deck)): rng.randint(1, 13)}
