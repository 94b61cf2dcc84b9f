"""A game played again from what its state remembers."""

from collections.abc import Iterator

from pyhearts.core.cards import ALL_CARDS
from pyhearts.core.flow import first_hand, later_hand, quit_game, record_of
from pyhearts.core.masks import cards_in
from pyhearts.core.passing import apply_pass
from pyhearts.core.playing import choose_moon, play_card
from pyhearts.core.state import GameState, check_state


def replay(state: GameState) -> Iterator[GameState]:
    """Every state of the game, from its first to this one, with the passes in seat order."""
    check_state(state)
    return _states(state)


def _states(last: GameState) -> Iterator[GameState]:
    game = last._stage.game
    hands = (*game.past, record_of(last))
    state = first_hand(game.rules, game.seed, game.start, hands[0].dealt)
    for number, hand in enumerate(hands):
        if number:
            state = later_hand(state, hand.dealt)
        yield state
        for seat, cards in enumerate(hand.passes):
            if cards:
                yield (state := apply_pass(state, seat, cards_in(cards)))
        for index in hand.plays:
            yield (state := play_card(state, ALL_CARDS[index]))
        if hand.moon_choice:
            yield (state := choose_moon(state, hand.moon_choice))
    if game.was_quit:
        yield quit_game(state)
