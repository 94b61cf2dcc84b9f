"""Makes a bot from what a caller gave: a bot, its class, or a function that returns one."""

import inspect
from collections.abc import Callable
from typing import Any

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.bots.protocol import Bot


def build_bot(given: object, seed: int, name: str) -> Bot:
    """A maker gets `seed` if it takes one. A bot is returned as it is."""
    bot: Any = given
    if is_maker(given):
        bot = bot(seed=seed) if takes_a_seed(bot) else bot()
    check_is_bot(bot, name)
    return bot  # type: ignore[no-any-return]


def is_maker(given: object) -> bool:
    return isinstance(given, type) or (callable(given) and not isinstance(given, Bot))


def takes_a_seed(maker: Callable[..., object]) -> bool:
    try:
        return "seed" in inspect.signature(maker).parameters
    except ValueError:  # A class written in C may have no signature.
        return False


def check_is_bot(bot: object, name: str) -> None:
    if isinstance(bot, type):
        raise ph.HeartsError(f"{name} is a class: give an instance, {bot.__name__}().")
    if not (hasattr(bot, "choose_pass") and hasattr(bot, "choose_card")):
        raise ph.HeartsError(f"{name} needs choose_pass and choose_card, but is {quote(bot)}.")
