"""The Hypothesis strategies.

Each draws a few choices and a seed, and builds the rest from that seed: a draw for every card
would be many times slower, and would shrink to nothing simpler.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

import attrs

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts._base.text import either
from pyhearts.core.arguments import one_of
from pyhearts.core.game import hand_steps
from pyhearts.core.rules import check_rules
from pyhearts.testing.corners import ENDINGS, SHAPES, as_position, hands_of_a_game, stacked
from pyhearts.testing.variants import PRESETS, check_given_rules, variant

with needs_extra("testing", "pyhearts.testing"):
    from hypothesis import assume
    from hypothesis import strategies as st

T = TypeVar("T")

_SEEDS = st.integers(0, 2**128 - 1)
_MOST_HANDS = 30
_MIXES = (*((shape,) for shape in SHAPES), ("no tricks", "sun"), SHAPES)


def rule_sets(*, house_rules: bool = False) -> st.SearchStrategy[ph.Rules]:
    """Playable rule sets: the presets, and the options in any mix. They shrink toward Windows.

    None is Gong Zhu, or has `exposable`, `restrict` or a `scoring` function. To test under those,
    give such rules to `states`, `games` or `check_bot`.

    Args:
        house_rules: Whether they may have a kitty, teams, the safe moon, the scatter or unpassable
            cards.
    """
    return _rule_sets(house_rules)


def deals(rules: ph.Rules = ph.Rules()) -> st.SearchStrategy[tuple[ph.CardSet, ...]]:
    """Hands for `from_hands`: shuffled, or stacked with long suits, points, high or low cards."""
    check_rules(rules)
    seats = st.integers(0, rules.players - 1)
    return st.builds(stacked, st.just(rules), st.sampled_from(SHAPES), seats, _SEEDS.map(Random))


def states(
    rules: ph.Rules | None = None,
    phases: Iterable[ph.Phase | str] | str | None = None,
    *,
    house_rules: bool = False,
    positions: bool = False,
) -> st.SearchStrategy[ph.GameState]:
    """States from anywhere in a game, quit games included. Any that is not over has a seed.

    Args:
        rules: The rules of every state. `None` draws them from `rule_sets()`.
        phases: The phase, or phases, to draw from. `None` is all that the rules have.
        house_rules: Whether drawn rules may have a kitty, teams, the safe moon, the scatter or
            unpassable cards.
        positions: Whether some of the games may have begun with `from_position`.

    Raises:
        HeartsError: The rules have none of the phases.
    """
    if phases is None:
        # Most of a game is play.
        phases = (ph.Phase.PLAYING, *ph.Phase, ph.Phase.PLAYING, ph.Phase.PLAYING)
    if isinstance(phases, str):
        phases = (phases,)
    names = tuple(phase.value for phase in ph.Phase)
    wanted = [ph.Phase(one_of(phase, "A phase", names)) for phase in phases]
    if not wanted:
        raise ph.HeartsError("phases is empty: name a phase, or give None for all of them.")
    drawn_rules = _rules_from(rules, house_rules)
    if rules is not None:
        if not any(_has(rules, phase) for phase in wanted):
            raise ph.HeartsError(f"A game under these rules has no {either(wanted)} phase.")
        wanted = [phase for phase in wanted if _has(rules, phase)]
    else:
        wanted = [phase for phase in wanted if phase is not ph.Phase.EXPOSING]
        if not wanted:
            raise ph.HeartsError("Drawn rules have no exposing phase: give rules that have one.")
    return _states(drawn_rules, rules is None, wanted, positions)


def games(
    rules: ph.Rules | None = None, *, house_rules: bool = False
) -> st.SearchStrategy[ph.GameState]:
    """The last states of games played to their end, from the first hand or from part-way.

    Under rules that let a game last over 30 hands, it is quit there.

    Args:
        rules: The rules of every game. `None` draws them from `rule_sets()`.
        house_rules: Whether drawn rules may have a kitty, teams, the safe moon, the scatter or
            unpassable cards.
    """
    return _games(_rules_from(rules, house_rules))


def _rules_from(rules: ph.Rules | None, house_rules: bool) -> st.SearchStrategy[ph.Rules]:
    check_given_rules(rules, house_rules)
    return _rule_sets(house_rules) if rules is None else st.just(rules)


@st.composite
def _rule_sets(draw: st.DrawFn, house_rules: bool) -> ph.Rules:
    def pick(options: Sequence[T], /) -> T:
        return options[draw(st.integers(0, len(options) - 1))]

    if not house_rules and pick((True, False, False)):
        return pick(PRESETS)
    return variant(pick, Random(draw(_SEEDS)), house_rules)


@st.composite
def _games(draw: st.DrawFn, rule_sets: st.SearchStrategy[ph.Rules]) -> ph.GameState:
    *_, hand = _hands(draw(rule_sets), ph.Phase.GAME_OVER, draw(_SEEDS))
    return hand[-1] if hand[-1].phase is ph.Phase.GAME_OVER else ph.quit_game(hand[-1])


@st.composite
def _states(
    draw: st.DrawFn,
    rule_sets: st.SearchStrategy[ph.Rules],
    may_change_rules: bool,
    phases: Sequence[ph.Phase],
    positions: bool,
) -> ph.GameState:
    phase = draw(st.sampled_from(phases))
    rules = draw(rule_sets)
    rules = _with(phase, rules) if may_change_rules else rules
    seed = draw(_SEEDS)
    depth = draw(st.sampled_from((0, 1, 0, 3)))
    to_quit = phase is ph.Phase.GAME_OVER and draw(st.booleans())
    found: list[ph.GameState] = []
    for number, hand in enumerate(_hands(rules, phase, seed)):
        found = [state for state in hand if (state.phase is phase) != to_quit] or found
        if found and number >= depth:
            break
    assume(found)
    state = draw(st.sampled_from(found))
    has_positions = not (rules.kitty or rules.exposable)
    if positions and has_positions and phase is not ph.Phase.PASSING and draw(st.booleans()):
        state = _from_a_position(state, Random(draw(_SEEDS)))
    return ph.quit_game(state) if to_quit else state


def _from_a_position(state: ph.GameState, rng: Random) -> ph.GameState:
    """The same point of the hand, in a game that began at one of its cards."""
    steps = list(hand_steps(state))
    cuts = [number for number, (before, _) in enumerate(steps) if before.turn is not None]
    if not cuts:
        return state
    steps = steps[rng.choice(cuts) :]
    state = as_position(steps[0][0])
    for _, move in steps:
        if move:
            state = ph.apply_move(state, move)
    return state


def _hands(rules: ph.Rules, phase: ph.Phase, seed: int) -> Iterator[list[ph.GameState]]:
    """The hands of a game that is likely to pass through `phase`."""
    # Hypothesis often keeps a seed and varies the rest, which should still give a new game.
    rng = Random(f"{seed} {phase} {rules}")
    shapes = ("moon", "sun") if phase is ph.Phase.MOON_CHOICE else rng.choice(_MIXES)
    ending = rng.choice((None, None, None, *ENDINGS))
    seedless = phase is ph.Phase.GAME_OVER and rng.random() < 0.3
    hands = hands_of_a_game(rules, shapes, ending, None if seedless else seed, rng)
    return islice(hands, _MOST_HANDS)


def _has(rules: ph.Rules, phase: ph.Phase) -> bool:
    if phase is ph.Phase.PASSING:
        return rules.pass_cycle is None or any(rules.pass_cycle[: rules.max_hands])
    if phase is ph.Phase.EXPOSING:
        return bool(rules.exposable)
    if phase is ph.Phase.MOON_CHOICE:
        return rules.moon == "choice"
    return phase is not ph.Phase.HAND_OVER or rules.max_hands != 1


def _with(phase: ph.Phase, rules: ph.Rules) -> ph.Rules:
    """The rules, changed if need be so that a game passes through `phase`."""
    if phase is ph.Phase.MOON_CHOICE:
        return attrs.evolve(rules, moon="choice")
    if phase is ph.Phase.PASSING and not rules.pass_offset(0):
        return attrs.evolve(
            rules, pass_cycle=None, pass_count=min(rules.pass_count, rules.hand_size), unpassable=()
        )
    if phase is ph.Phase.HAND_OVER and (rules.max_hands == 1 or rules.target < 50):
        return attrs.evolve(rules, max_hands=4, target=max(rules.target, 100))
    return rules
