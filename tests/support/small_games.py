"""Small games that a reader can check by eye."""

import pyhearts as ph

SOUTH, WEST, NORTH, EAST = range(4)

# Each seat holds one whole suit, so South opens with 2♣ and takes every trick.
ONE_SUIT_EACH = tuple(ph.CardSet(ph.Card).of_suit(suit) for suit in ph.Suit)


def rules_for(*hands, **options):
    """Windows rules without the pass, on a deck of only the cards in these hands."""
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    defaults = {"players": len(hands), "pass_cycle": (0,), "pass_count": 1}
    return ph.Rules(removed=removed, **{**defaults, **options})


def table(*hands, hand_index=0, totals=None, **options):
    """A game of only these cards, South's first."""
    rules = rules_for(*hands, **options)
    return ph.from_hands(hands, rules, hand_index=hand_index, totals=totals)


def play(state, cards):
    for card in cards.split() if isinstance(cards, str) else cards:
        state = ph.play_card(state, card)
    return state


def play_out(state):
    """The rest of the hand, with each seat passing and playing its first cards."""
    while state.phase is ph.Phase.PASSING:
        seat = state.waiting_for[0]
        state = ph.apply_pass(state, seat, next(ph.legal_passes(ph.view(state, seat))))
    while cards := ph.legal_moves(state):
        state = ph.play_card(state, cards[0])
    return state


def legal(state):
    return " ".join(map(str, ph.legal_moves(state)))


def refusal(call, *arguments, **keywords):
    """The error that a call raises, as a traceback's last line shows it."""
    try:
        call(*arguments, **keywords)
    except (ph.HeartsError, TypeError) as error:
        return f"{type(error).__name__}: {error}"
    return None


def south_after(plays, *hands, totals=None, **options):
    """South's view of a three-handed ending that seat 1 opens."""
    free = {"opening": "left_of_dealer", "points_on_first_trick": True, "must_break_hearts": False}
    return ph.view(
        play(table(*hands, hand_index=1, totals=totals, **free, **options), plays), SOUTH
    )
