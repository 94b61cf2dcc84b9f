"""The shuffle, and the check on a deal that a caller gives."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import count, islice

from pyhearts._base.arguments import in_order
from pyhearts.core.card_set import Cards, read
from pyhearts.core.errors import DealError
from pyhearts.core.masks import mask_of, symbols
from pyhearts.core.rules import Rules


def deal(rules: Rules, seed: int, hand_index: int) -> tuple[int, ...]:
    """Each seat's cards. Users' seeds rely on every detail, which docs/dealing.md specifies."""
    cards = list(rules.deck)
    stream = _random_bytes(seed, hand_index)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        # Bytes past the last whole multiple would favour the first cards.
        while (byte := next(stream)) >= 256 - 256 % choices:
            pass
        chosen = byte % choices
        cards[last], cards[chosen] = cards[chosen], cards[last]
    dealt = cards[: rules.players * rules.hand_size]  # The rest is the kitty.
    return tuple(mask_of(dealt[seat :: rules.players]) for seat in range(rules.players))


def _random_bytes(seed: int, hand_index: int) -> Iterator[int]:
    texts = (f"pyhearts:{seed}:{hand_index}:{block}" for block in count())
    return (byte for text in texts for byte in hashlib.sha256(text.encode()).digest())


def read_deal(hands: Iterable[Cards], rules: Rules) -> tuple[int, ...]:
    """Each seat's cards, if the hands share out evenly all of the deck but its kitty."""
    hands = in_order(hands, "The deal", 52, DealError)
    if len(hands) != rules.players:
        raise DealError(f"The deal has {len(hands)} hands, for {rules.players} players.")
    masks = read_piles(hands, rules, "The deal", 0 if rules.kitty else rules.deck.mask)
    for seat, mask in enumerate(masks):
        if mask.bit_count() != rules.hand_size:
            raise DealError(
                f"The deal gives {rules.seat_name(seat)} {mask.bit_count()} cards, "
                f"not {rules.hand_size}."
            )
    return masks


def read_piles(piles: Iterable[Cards], rules: Rules, name: str, needed: int = 0) -> tuple[int, ...]:
    """The mask of each pile, if they hold cards of the deck once each, and all those `needed`."""
    masks, seen, doubled = [], 0, 0
    for pile in piles:
        mask = 0
        for card in islice(read(pile), 53):  # By the 53rd, some card has come twice.
            doubled |= seen & card._bit
            seen |= card._bit
            mask |= card._bit
        masks.append(mask)
    faults = {
        "dealt twice": doubled,
        "not in the deck under these rules": seen & ~rules.deck.mask,
        "missing": needed & ~seen,
    }
    if found := [f"{fault}: {symbols(cards)}" for fault, cards in faults.items() if cards]:
        raise DealError(f"{name} is wrong ({'; '.join(found)}).")
    return tuple(masks)
