"""Who has taken the penalty cards so far, and so who can still shoot the moon."""

import pyhearts as ph


def known_piles(view: ph.View) -> list[ph.CardSet]:
    """Each seat's cards taken, with the kitty if this seat has seen it."""
    piles = list(view.taken)
    if view.kitty and (taker := view.kitty_taker) is not None:
        piles[taker] |= view.kitty
    return piles


def takers_of(view: ph.View, cards: ph.CardSet) -> set[int]:
    """The seats that are known to have taken any of these cards."""
    return {seat for seat, pile in enumerate(known_piles(view)) if pile.mask & cards.mask}


def moon_side(rules: ph.Rules, seat: int) -> tuple[int, ...]:
    """The seats whose cards count toward a moon by `seat`."""
    return rules.team(seat) if rules.team_moon else (seat,)


def can_shoot(rules: ph.Rules, seat: int, takers: set[int]) -> bool:
    """Whether `seat` can still shoot the moon once `takers` have taken penalty cards."""
    return rules.moon != "none" and takers.issubset(moon_side(rules, seat))


def yet_to_play(view: ph.View) -> list[int]:
    """The seats that play to this trick after the view's own."""
    players = view.rules.players
    return [(view.seat + step) % players for step in range(1, players - len(view.table))]
