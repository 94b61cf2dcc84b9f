"""Where things go on a screen of a given size, for 3 to 6 players."""

import pyhearts as ph
from pyhearts.terminal.card_faces import Box

SMALLEST = (72, 23)
_LARGE_CARDS_FROM = (100, 30)
_SMALL_CARD, _LARGE_CARD = (7, 5), (11, 7)
_NARROWEST_LARGE_STEP = 9
_WIDEST_TABLE = 108

# Clockwise from the player: each seat's card, across from the middle in cards, and down from the
# top of the trick in cards; then the side of the table that the seat is on.
_SEATS: dict[int, list[tuple[float, float, str]]] = {
    3: [(0, 1, "bottom"), (-0.8, 0, "left"), (0.8, 0, "right")],
    4: [(0, 1, "bottom"), (-1, 0.5, "left"), (0, 0, "top"), (1, 0.5, "right")],
    5: [(0, 1, "bottom"), (-1, 1, "left"), (-0.6, 0, "top"), (0.6, 0, "top"), (1, 1, "right")],
    6: [
        (0, 1, "bottom"),
        (-1, 1, "left"),
        (-1, 0, "left"),
        (0, 0, "top"),
        (1, 0, "right"),
        (1, 1, "right"),
    ],
}


class Layout:
    """From the top: a title bar, the far seats, the trick, a message, the hand, and the keys."""

    def __init__(self, width: int, height: int, rules: ph.Rules) -> None:
        large = width >= _LARGE_CARDS_FROM[0] and height >= _LARGE_CARDS_FROM[1]
        self.card_width, self.card_height = _LARGE_CARD if large else _SMALL_CARD
        self._step = min(self.card_width - 1, (width - 1) // rules.hand_size)
        self._hand_height = self.card_height
        if self._step < _NARROWEST_LARGE_STEP:
            self._step, self._hand_height = min(self._step, _SMALL_CARD[0] - 1), _SMALL_CARD[1]
        self.middle = width // 2
        self._width, self._seats = width, _SEATS[rules.players]
        self._table_width = min(width - 2, _WIDEST_TABLE)
        self.plate_width = min(26, (self._table_width - 3 * self.card_width - 8) // 2)

        spare = height - 2 * self.card_height - self._hand_height - 8
        gap = min(spare // 5, 2)
        spare -= 3 * gap
        self._top = 1 + (spare + 1) // 2
        self.trick_top = self._top + 2 + gap
        self.message_row = self.trick_top + 2 * self.card_height + gap
        self.hand_top = self.message_row + gap + 2

    def card(self, seat: int) -> Box:
        """The place of a seat's card in the trick."""
        across, down, _ = self._seats[seat]
        x = self.middle + round(across * (self.card_width + 2)) - self.card_width // 2
        y = self.trick_top + int(down * self.card_height)
        return Box(x, y, self.card_width, self.card_height)

    def row(self, count: int) -> list[Box]:
        """The places of a pass, side by side in the middle of the table."""
        width, left = self.card_width, self.middle - count * self.card_width // 2
        return [
            Box(left + place * width, self.trick_top + 1, width, self.card_height)
            for place in range(count)
        ]

    def plate(self, seat: int) -> tuple[int, int]:
        """The left end of a seat's name plate."""
        across, _, side = self._seats[seat]
        centred = self.middle - self.plate_width // 2
        if side == "bottom":
            return centred, self.hand_top + self._hand_height + 1
        if side == "top":
            return centred + round(across * (self.plate_width + 4)), self._top
        margin = (self._width - self._table_width) // 2
        x = margin if side == "left" else self._width - margin - self.plate_width
        return x, self.card(seat).y + (self.card_height - 1) // 2

    def at_seat(self, seat: int) -> Box:
        """Where a seat's card comes from, and where the tricks that it takes go."""
        x, y = self.plate(seat)
        if self._seats[seat][2] == "bottom":
            y = self.hand_top
        x += (self.plate_width - self.card_width) // 2
        return Box(x, y - 1, self.card_width, self.card_height)

    def hand(self, count: int) -> list[Box]:
        """The places of the player's cards, which keep their width through the hand."""
        step = self._step
        left = (self._width - step * count - 1) // 2
        return [
            Box(left + place * step, self.hand_top, step + 1, self._hand_height)
            for place in range(count)
        ]
