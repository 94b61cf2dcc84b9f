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
    return tuple(mask_of(cards[seat :: rules.players]) for seat in range(rules.players))


def _random_bytes(seed: int, hand_index: int) -> Iterator[int]:
    texts = (f"pyhearts:{seed}:{hand_index}:{block}" for block in count())
    return (byte for text in texts for byte in hashlib.sha256(text.encode()).digest())


def read_deal(hands: Iterable[Cards], rules: Rules) -> tuple[int, ...]:
    """Each seat's cards, if the hands share out the deck evenly."""
    hands = in_order(hands, "The deal", 52, DealError)
    if len(hands) != rules.players:
        raise DealError(f"The deal has {len(hands)} hands, for {rules.players} players.")
    masks, seen, doubled = [], 0, 0
    for hand in hands:
        mask = 0
        for card in islice(read(hand), 53):  # By the 53rd, some card has come twice.
            doubled |= seen & card._bit
            seen |= card._bit
            mask |= card._bit
        masks.append(mask)
    faults = {
        "dealt twice": doubled,
        "not in the deck under these rules": seen & ~rules.deck.mask,
        "missing": rules.deck.mask & ~seen,
    }
    if found := [f"{fault}: {symbols(cards)}" for fault, cards in faults.items() if cards]:
        raise DealError(f"The deal is wrong ({'; '.join(found)}).")
    for seat, mask in enumerate(masks):
        if mask.bit_count() != rules.hand_size:
            raise DealError(
                f"The deal gives {rules.seat_name(seat)} {mask.bit_count()} cards, "
                f"not {rules.hand_size}."
            )
    return tuple(masks)
