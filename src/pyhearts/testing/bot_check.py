"""Puts a bot through the corners."""

from collections.abc import Callable
from random import Random

import attrs

import pyhearts as ph
from pyhearts.bots.loop import QUESTIONS, act
from pyhearts.bots.protocol import Bot, build_bot
from pyhearts.core.arguments import whole_number
from pyhearts.core.presets import gong_zhu
from pyhearts.testing.corners import SHAPES, part_way, random_move, script_for, stacked
from pyhearts.testing.variants import PRESETS, check_given_rules, variant


def check_bot(
    bot: Bot | Callable[..., Bot],
    rules: ph.Rules | None = None,
    *,
    hands: int = 120,
    house_rules: bool = False,
) -> None:
    """Seat a bot for many stacked hands, and fail at its first error or illegal move.

    The bot plays each hand whole, from one seat. The deals are the same on every run.

    Args:
        bot: A bot, or a class or function that makes one, which is called anew for each hand,
            with a `seed` if it takes one.
        rules: The only rules that the bot must play. `None` tries the presets and the options.
        hands: How many hands it plays. Give fewer for a slow bot.
        house_rules: Whether to try a kitty, teams, the safe moon, the scatter and unpassable
            cards as well.

    Raises:
        AssertionError: The bot failed. The message ends with code that rebuilds the position.
    """
    __tracebackhide__ = True  # pytest then shows the bot's frames, not these.
    check_given_rules(rules, house_rules)
    for number in range(whole_number(hands, "hands", 1, 10**9)):
        player = build_bot(bot, number, "The bot")
        rng = Random(number)
        played_by = rules or _rules_for(number, rng, house_rules)
        seat = rng.randrange(played_by.players)
        hand_index, totals = part_way(played_by, rng) if number else (0, None)
        held = stacked(played_by, SHAPES[number % len(SHAPES)], seat, rng)
        script = script_for(played_by, hand_index, held, rng)
        state = ph.from_hands(script.dealt, played_by, hand_index=hand_index, totals=totals)
        while seats := state.waiting_for:
            mover = rng.choice(seats)
            if mover != seat:
                state = random_move(state, mover, script, rng)
                continue
            try:
                state = act(state, seat, player)
            except Exception as error:
                raise AssertionError(_report(player, state, seat, error)) from error


def _rules_for(number: int, rng: Random, house_rules: bool) -> ph.Rules:
    """A round of every shape for each rule set, with the plainest rules first."""
    if house_rules and number % 2:
        return variant(rng.choice, rng, house_rules)
    match number // len(SHAPES):
        case 0:
            return PRESETS[0]
        case 1:
            # With no pass, the bot cannot give away the hand that was stacked for it.
            return attrs.evolve(PRESETS[0], pass_cycle=(0,), moon="choice")
        case 2:
            return PRESETS[number % len(PRESETS)]
    return variant(rng.choice, rng)


def _as_code(rules: ph.Rules) -> str:
    """The rules' repr, which names a user's own functions, but with a way to reach ours."""
    if rules.scoring is not gong_zhu:
        return repr(rules)
    return repr(rules).replace("scoring=gong_zhu", 'scoring=Rules.preset("gong_zhu").scoring')


def _report(bot: Bot, state: ph.GameState, seat: int, error: Exception) -> str:
    first = next(ph.replay(state))
    method = QUESTIONS[state.phase].method
    code = [
        "import pyhearts as ph",
        "from pyhearts import CardSet, Rules",
        "hands = [",
        *(f'    "{hand}",' for hand in first.hands),
        "]",
        f"rules = {_as_code(state.rules)}",
        f"totals = {first.totals}",
        f"state = ph.from_hands(hands, rules, hand_index={state.hand_index}, totals=totals)",
    ]
    for _, move in ph.replay_moves(state):
        if isinstance(move.choice, tuple):
            cards = " ".join(map(str, move.choice))
            code.append(f'state = ph.apply_move(state, ph.Move({move.seat}, "{cards}"))')
    if plays := " ".join(str(card) for _, card in state.plays):
        code.append(f'for card in "{plays}".split():')
        code.append("    state = ph.play_card(state, card)")
    code.append(f"bot.{method}(ph.view(state, {seat}))")
    return (
        f"{type(bot).__name__}.{method} failed as {state.rules.seat_name(seat)}, "
        f"holding {state.hands[seat] or 'no cards'}.\n{type(error).__name__}: {error}\n"
        "To ask it again:\n\n" + "\n".join(f"    {line}" for line in code)
    )
