"""Puts a bot through the corners."""

from collections.abc import Callable
from random import Random

import attrs

import pyhearts as ph
from pyhearts._base.arguments import whole_number
from pyhearts.bots.internal import Bot, act, build_bot
from pyhearts.testing.corners import SHAPES, part_way, random_move, script_for, stacked
from pyhearts.testing.strategies import check_rules
from pyhearts.testing.variants import PRESETS, variant

_METHODS = {
    ph.Phase.PASSING: "choose_pass",
    ph.Phase.PLAYING: "choose_card",
    ph.Phase.MOON_CHOICE: "choose_moon",
}


def check_bot(
    bot: Bot | Callable[..., Bot], rules: ph.Rules | None = None, *, hands: int = 120
) -> None:
    """Seat a bot for many stacked hands, and fail at its first error or illegal move.

    The bot plays each hand whole, from one seat. The deals are the same on every run.

    Args:
        bot: A bot, or a class or function that makes one, which is called anew for each hand,
            with a `seed` if it takes one.
        rules: The only rules that the bot must play. `None` tries the presets and every option.
        hands: How many hands it plays. Give fewer for a slow bot.

    Raises:
        AssertionError: The bot failed. The message ends with code that rebuilds the position.
    """
    __tracebackhide__ = True  # pytest then shows the bot's frames, not these.
    if rules is not None:
        check_rules(rules)
    for number in range(whole_number(hands, "hands", 1, 10**9)):
        player = build_bot(bot, number, "The bot")
        rng = Random(number)
        played_by = rules or _rules_for(number, rng)
        seat = rng.randrange(played_by.players)
        hand_index, totals = part_way(played_by, rng) if number else (0, None)
        held = stacked(played_by, SHAPES[number % len(SHAPES)], seat, rng)
        script = script_for(played_by, hand_index, held, rng)
        state = ph.from_hands(script.dealt, played_by, hand_index=hand_index, totals=totals)
        while seats := state.waiting_for:
            if (mover := rng.choice(seats)) != seat:
                state = random_move(state, mover, script, rng)
                continue
            try:
                state = act(state, seat, player)
            except Exception as error:
                raise AssertionError(_report(player, state, seat, error)) from error


def _rules_for(number: int, rng: Random) -> ph.Rules:
    """A round of every shape for each rule set, with the plainest rules first."""
    match number // len(SHAPES):
        case 0:
            return PRESETS[0]
        case 1:
            # With no pass, the bot cannot give away the hand that was stacked for it.
            return attrs.evolve(PRESETS[0], pass_cycle=(0,), moon="choice")
        case 2:
            return PRESETS[number % len(PRESETS)]
    return variant(rng.choice, rng)


def _report(bot: Bot, state: ph.GameState, seat: int, error: Exception) -> str:
    first, method = next(ph.replay(state)), _METHODS[state.phase]
    seats = range(state.rules.players)
    code = [
        "import pyhearts as ph",
        "from pyhearts import CardSet, Rules",
        "hands = [",
        *(f'    "{hand}",' for hand in first.hands),
        "]",
        f"rules = {state.rules!r}",
        f"totals = {first.totals}",
        f"state = ph.from_hands(hands, rules, hand_index={state.hand_index}, totals=totals)",
    ]
    for passer in seats:
        if passed := ph.view(state, passer).passed:
            code.append(f'state = ph.apply_pass(state, {passer}, "{passed}")')
    if plays := [card for trick in state.tricks for card in trick.cards] + list(state.table):
        code.append(f'for card in "{" ".join(map(str, plays))}".split():')
        code.append("    state = ph.play_card(state, card)")
    code.append(f"bot.{method}(ph.view(state, {seat}))")
    return (
        f"{type(bot).__name__}.{method} failed as {state.rules.seat_name(seat)}, "
        f"holding {state.hands[seat] or 'no cards'}.\n{type(error).__name__}: {error}\n"
        "To ask it again:\n\n" + "\n".join(f"    {line}" for line in code)
    )
