"""Seats a bot that was written for OpenSpiel's `hearts`."""

import inspect
import random
from collections.abc import Callable
from typing import Any

import pyhearts as ph
from pyhearts.bots.protocol import check_owes_pass, playable
from pyhearts.core.arguments import seed_or_new

_OMNIBUS = ph.Rules.preset("omnibus")


class OpenSpielBot:
    """An OpenSpiel bot as one of ours. It needs the `open-spiel` package.

    OpenSpiel hands its bots all four hands. Here, each move is asked of a new bot, in a made-up
    deal that fits the seat's view, so there is nothing to peek at.

    Args:
        make_bot: Given the `pyspiel.Game`, the player's number and a seed, returns a `pyspiel.Bot`.
        seed: Fixes the made-up deals and the seeds. `None` draws one from the system.

    Raises:
        RulesError: From a move, if OpenSpiel cannot play a hand under the rules of the game.
    """

    def __init__(
        self, make_bot: Callable[[Any, int, int], Any], *, seed: int | None = None
    ) -> None:
        self._make_bot = make_bot
        self._rng = random.Random(seed_or_new(seed))

    def choose_pass(self, view: ph.View) -> list[ph.Card]:
        """The bot's pass, which OpenSpiel asks for a card at a time."""
        check_owes_pass(view)
        return self._choose(view, len(view.pass_route))

    def choose_card(self, view: ph.View) -> ph.Card:
        """The bot's card."""
        playable(view)
        return self._choose(view, 1)[0]

    def _choose(self, view: ph.View, cards: int) -> list[ph.Card]:
        import pyspiel

        game = pyspiel.load_game("hearts", parameters(view))
        bot = self._make_bot(game, view.seat, self._rng.getrandbits(31))
        if view.phase is ph.Phase.PASSING and isinstance(bot, pyspiel.ISMCTSBot):
            raise ph.RulesError(
                "OpenSpiel's ISMCTS crashes on a pass: play with --house-rules pass_cycle=0."
            )
        state = _catch_up(bot, game.new_initial_state(), self._history(view), view.seat)
        chosen = []
        for _ in range(cards):
            # OpenSpiel checks nothing, and an action out of range would crash the process.
            if (action := bot.step(state)) not in state.legal_actions():
                raise ph.HeartsError(f"The OpenSpiel bot chose action {action}, which is illegal.")
            state.apply_action(action)
            chosen.append(ph.Card.from_index(13 * (action % 4) + action // 4))
        return chosen

    def _history(self, view: ph.View) -> list[int]:
        """OpenSpiel's actions up to this move: the direction, the deal, the passes, the play."""
        world = ph.sample_state(view, self._rng)
        dealt = next(ph.replay(world)).hands
        cards = [card for one_each in zip(*dealt, strict=True) for card in one_each]
        if view.phase is ph.Phase.PASSING:
            # Its seats pass in order, and nobody sees the passes before their own.
            cards += [card for hand in dealt[: view.seat] for card in self._rng.sample([*hand], 3)]
        else:
            cards += [card for seat in range(4) for card in ph.view(world, seat).passed]
            cards += [card for _, card in view.plays]
        return [view.pass_offset, *(4 * (card.index % 13) + card.index // 13 for card in cards)]


def _catch_up(bot: Any, state: Any, history: list[int], seat: int) -> Any:
    """Tells a new bot all that has happened, its own moves included, and gives the state then.

    In OpenSpiel's own loop a bot knows its moves because it made them. This one did not, so they
    reach it by the first of these that it has: `force_action`, a `restart_at` that takes up any
    state, or `inform_action`.
    """
    # OpenSpiel's C++ loop calls `restart`. Its Python loop calls `restart_at`, which a bot written
    # in C++ may refuse.
    getattr(bot, "restart", lambda: None)()
    restart_at = getattr(bot, "restart_at", None)
    can_be_forced = bot.provides_force_action()
    if inspect.isfunction(getattr(restart_at, "__func__", None)):
        now = state.clone()
        for action in history:
            now.apply_action(action)
        # One that accepts `None` does not read the state, and only forgets the last game.
        if not (can_be_forced or _accepts(restart_at, None)) and _accepts(restart_at, now):
            return now
        bot.restart_at(state)
    for action in history:
        if can_be_forced and state.current_player() == seat:
            bot.force_action(state, action)
        else:
            bot.inform_action(state, state.current_player(), action)
        state.apply_action(action)
    return state


def _accepts(restart_at: Any, state: object) -> bool:
    try:
        restart_at(state)
    except Exception:  # OpenSpiel lets a bot refuse a state with any error.
        return False
    return True


def parameters(view: ph.View) -> dict[str, bool]:
    """OpenSpiel's options for the hand in play."""
    rules = view.rules
    possible = {
        "players": rules.players == 4,
        "removed": len(rules.deck) == 52,
        "kitty": rules.kitty is None,
        "teams": rules.teams is None,
        "scoring": rules.scoring is None,
        "unpassable": not (rules.unpassable and view.pass_route),
        "pass_cycle": len(set(view.pass_route)) <= 1,
        "pass_count": len(view.pass_route) in (0, 3),
        "opening": rules.opening in ("lowest_club", "any_club"),
        "restrict": rules.restrict is None,
        "card_points": rules.card_points in (ph.Rules().card_points, _OMNIBUS.card_points),
        "no_tricks_bonus": rules.no_tricks_bonus in (0, -5),
        "moon": rules.moon == "add",
        "sun": not rules.sun,
    }
    for option, is_possible in possible.items():
        if not is_possible:
            raise ph.RulesError(f"OpenSpiel cannot play with {option}={getattr(rules, option)!r}.")
    if view.gone or view.pass_route != rules.pass_route(view.hand_index):
        raise ph.RulesError("OpenSpiel cannot play a hand that began as a position.")
    return {
        "pass_cards": view.pass_offset != 0,
        "no_pts_on_first_trick": not rules.points_on_first_trick,
        "can_lead_any_club": rules.opening == "any_club",
        "jd_bonus": rules.card_points == _OMNIBUS.card_points,
        "avoid_all_tricks_bonus": rules.no_tricks_bonus != 0,
        "must_break_hearts": rules.must_break_hearts,
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "can_lead_hearts_instead_of_qs": rules.hearts_instead_of_queen,
    }
