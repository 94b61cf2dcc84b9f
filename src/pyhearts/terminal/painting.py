"""Paints a scene: where things go on a screen of a given size, and how they look."""

from rich.cells import cell_len

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.core.passing import direction_of
from pyhearts.core.presets import gong_zhu
from pyhearts.render import wording
from pyhearts.render.cells import clipped, wrapped
from pyhearts.render.table import TEAM_COLOURS
from pyhearts.terminal import canvas as colours
from pyhearts.terminal.canvas import (
    CREAM,
    GOLD,
    PALE,
    SHADE,
    WHITE,
    WOOD,
    Box,
    Canvas,
    Finish,
    Pen,
    paint_card,
    paint_place,
)
from pyhearts.terminal.scene import YOU, Glide, Scene, Wanted, exposure_label

SMALLEST = (72, 23)
_LARGE_CARDS_FROM = (100, 30)
_SMALL_CARD = (7, 5)
_LARGE_CARD = (11, 7)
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
            self._step = min(self._step, _SMALL_CARD[0] - 1)
            self._hand_height = _SMALL_CARD[1]
        self.middle = width // 2
        self._width = width
        self._seats = _SEATS[rules.players]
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
        width = self.card_width
        left = self.middle - count * self.card_width // 2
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

    def notes(self, seat: int) -> tuple[Box, Box]:
        """The rows for the cards that a seat has exposed, and for those that it has taken."""
        across, _, side = self._seats[seat]
        x, y = self.plate(seat)
        width = self.plate_width + 2
        if not across:
            return Box(x - width - 1, y, width, 1), Box(x + width - 1, y, width, 1)
        if side != "top":
            return Box(x - 1, y - 1, width, 1), Box(x - 1, y + 2, width, 1)
        card = self.card(seat)
        x = card.x - width if across < 0 else card.x + card.width
        return Box(x, y + 2, width, 1), Box(x, y + 3, width, 1)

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


_KEYS = {
    "h": (N_("Hint"), "hint"),
    "u": (N_("Undo"), "app.undo"),
    "l": (N_("Last trick"), "recall"),
    "s": (N_("Scores"), "app.sheet"),
    "r": (N_("Review"), "app.review"),
    "t": (N_("Statistics"), "app.statistics"),
    "o": (N_("Options"), "app.options"),
    "g": (N_("Give up"), "app.give_up"),
    "?": (N_("Help"), "app.help"),
    "q": (N_("Quit"), "app.quit"),
}
_REVIEW_KEYS = {
    "←": (N_("Previous"), "step(-1)"),
    "→": (N_("Next"), "step(1)"),
    "Esc": (N_("Close"), "close"),
}
_FIRST_TO_GO = "trgo"  # From a bar that has no room for every key.


def paint(scene: Scene, width: int, height: int, *, colour: bool) -> Canvas:
    canvas = Canvas(width, height, colour=colour)
    if width < SMALLEST[0] or height < SMALLEST[1]:
        words = scene.tr(
            "Enlarge the window\nto {width} by {height}.", width=SMALLEST[0], height=SMALLEST[1]
        )
        for y, line in enumerate(words.splitlines(), height // 2 - 1):
            canvas.centre(width // 2, y, line, Pen(WHITE))
        return canvas
    layout = Layout(width, height, scene.view.rules)
    if scene.wanted in (Wanted.PASS, Wanted.A_LOOK_AT_THE_PASS):
        _pass(canvas, layout, scene)
    elif scene.wanted is Wanted.EXPOSURE:
        label = wording.capitalized(exposure_label(scene.raised, scene.tr))
        _button(canvas, layout, label, ready=True)
    elif scene.trick or scene.view.phase is ph.Phase.PLAYING:
        _trick(canvas, layout, scene)
    _hand(canvas, layout, scene)
    for seat in range(len(scene.names)):
        _plate(canvas, layout, scene, seat)
        _open_cards(canvas, layout, scene, seat)
    if not (scene.view.exposed[YOU] or wording.gong_zhu_pile(scene.view, YOU)):
        _kitty_and_partners(canvas, layout, scene)
    _message(canvas, layout, scene)
    _title_bar(canvas, scene)
    _key_bar(canvas, scene)
    return canvas


def _pass(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    tr = scene.tr
    choosing = scene.wanted is Wanted.PASS
    cards = scene.selected if choosing else scene.raised
    count = len(scene.receivers)
    if scene.is_scatter:  # Each card lies before the seat that gets it, or that gave it.
        seats = (
            scene.receivers if choosing else map(scene.view.received_from.__getitem__, scene.raised)
        )
        boxes = [layout.card(seat) for seat in seats]
    else:  # More than three would reach the seats, and the hand shows them anyway.
        boxes = layout.row(count) if count <= 3 else []
    for place, box in enumerate(boxes):
        if place < len(cards) and (card := cards[place]):
            paint_card(canvas, box, card)
        else:
            paint_place(canvas, box, is_next=place == scene.next_in_pass)
    label = _pass_label(scene) if choosing else tr("OK")
    _button(canvas, layout, label, ready=scene.pass_is_full or not choosing)


def _pass_label(scene: Scene) -> str:
    view = scene.view
    tr = scene.tr
    if scene.is_scatter:
        return tr("Pass")
    label = wording.capitalized(wording.pass_name(view.pass_route, view.rules.players, tr))
    direction, _ = direction_of(view.pass_route, view.rules.players)
    return {"across": f"↑ {label}", "left": f"← {label}", "right": f"{label} →"}[direction]


def _button(canvas: Canvas, layout: Layout, label: str, *, ready: bool) -> None:
    text = f"   {label}   "
    width = cell_len(text)
    x = layout.middle - width // 2
    y = layout.trick_top + layout.card_height * 3 // 2 - 1
    if canvas.colour:
        ink, paper = (colours.BLACK, GOLD) if ready else (PALE, SHADE)
        canvas.slab(x, y, width, 3, paper)
        canvas.write(x, y + 1, text, Pen(ink, paper, "bold" if ready else ""))
    else:
        canvas.write(x, y + 1, f"[{text[1:-1]}]", Pen(WHITE, effect="reverse" if ready else ""))
    canvas.offer(x, y, width, 3, "press")


def _trick(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    view = scene.view
    trick = scene.trick
    players = len(scene.names)
    played = wording.in_trick(trick) if trick else wording.on_table(view)
    glide = None if scene.recalling else scene.glide
    for seat in range(players):
        if seat not in played:
            paint_place(canvas, layout.card(seat), is_next=seat == view.turn and not glide)
    for seat, card in played.items():
        box = layout.card(seat)
        if glide and card in glide.cards:
            box = _on_its_way(box, layout, glide)
        paint_card(
            canvas, box, card, Finish.LIT if trick and seat == trick.winner else Finish.PLAIN
        )


def _on_its_way(box: Box, layout: Layout, glide: Glide) -> Box:
    end = layout.at_seat(glide.seat)
    return box._replace(
        x=round(box.x + (end.x - box.x) * glide.progress),
        y=round(box.y + (end.y - box.y) * glide.progress),
    )


def _hand(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    hand = scene.hand
    raised = scene.raised
    pointed_at = scene.pointed_at
    allowed = scene.choosable if scene.wanted.is_a_move or scene.mistake else scene.view.hand
    lit = scene.mistake.best if scene.mistake else raised
    for card, place in zip(hand, layout.hand(len(hand)), strict=True):
        finish = Finish.PLAIN if card in allowed else Finish.DIMMED
        box = place._replace(y=place.y - (card in raised))
        paint_card(canvas, box, card, Finish.LIT if card in lit else finish)
        # A raised card still answers where it lay, so a second click there puts it back.
        canvas.offer(box.x, box.y, box.width, place.y + place.height - box.y, card)
        below = box.x + (box.width - 1) // 2, place.y + place.height
        if scene.review:
            if scene.mistake and card in scene.mistake.played:
                yours = scene.tr.in_context("under a card, in 4 cells", "you")
                canvas.centre(*below, yours, Pen(colours.ALERT, effect="bold"))
            elif card in lit:
                best = scene.tr.in_context("under a card, in 4 cells", "best")
                canvas.centre(*below, best, Pen(GOLD, effect="bold"))
        elif card is pointed_at and scene.wanted is not Wanted.A_LOOK_AT_THE_PASS:
            ink = GOLD if scene.wanted.is_a_move else colours.GROOVE
            canvas.write(*below, "▲", Pen(ink))


def _plate(canvas: Canvas, layout: Layout, scene: Scene, seat: int) -> None:
    view = scene.view
    width = layout.plate_width
    x, y = layout.plate(seat)
    marked = seat == (scene.trick.winner if scene.trick else view.turn)
    paper, ink, faint = (GOLD, colours.BLACK, colours.BLACK) if marked else (SHADE, WHITE, PALE)
    reverse = " reverse" if marked and not canvas.colour else ""
    so_far = wording.points_taken(view, seat) if view.phase is ph.Phase.PLAYING else 0
    taken = f"{so_far:+} " if so_far else ""
    total = f"{view.totals[seat]} "
    right = x + width - len(total + taken)
    blank = " " * width if canvas.colour or marked else f" {'.' * (right - x - 2)} "
    canvas.write(x, y, blank, Pen(faint, paper, reverse))
    canvas.write(right, y, total, Pen(faint, paper, reverse))
    points = Pen(colours.RED if marked else colours.ALERT, paper, "bold" + reverse)
    canvas.write(right + len(total), y, taken, points)
    if view.rules.teams:
        team = view.rules.team(seat)[0]
        canvas.write(x, y, f" {'ABC'[team]} ", Pen(colours.BLACK, TEAM_COLOURS[team], reverse))
    left = x + (3 if view.rules.teams else 0)
    name = f" {clipped(scene.names[seat], max(right - left - 2, 2))} "
    canvas.write(left, y, name, Pen(ink, paper, "bold" + reverse))
    if seat != YOU:
        backs, pen = _backs(canvas, view.hand_sizes[seat])
        canvas.centre(x + width // 2, y + 1, backs, pen)


def _open_cards(canvas: Canvas, layout: Layout, scene: Scene, seat: int) -> None:
    """The cards that a seat has exposed, and Gong Zhu's scoring cards that it has taken."""
    for_exposed, for_taken = layout.notes(seat)
    if exposed := scene.view.exposed[seat]:
        words = scene.tr("exposed {cards}", cards=wording.symbols(exposed))
        _note(canvas, for_exposed, words, Pen(GOLD, effect="bold"))
    if pile := wording.gong_zhu_pile(scene.view, seat):
        _note(canvas, for_taken, _pile(pile, for_taken.width), Pen(WHITE))


def _pile(pile: ph.CardSet, room: int) -> str:
    """Such as "J♦ Q♠ ♥ A 10 5". Where that is too long, the hearts close up."""
    hearts = pile.of_suit(ph.Suit.HEARTS)
    others = wording.symbols(pile - hearts)
    ranks = ["♥", *(card.rank.symbol for card in sorted(hearts, reverse=True))] if hearts else []
    spaced = " ".join([others, *ranks]).strip()
    return spaced if len(spaced) <= room else f"{others} {''.join(ranks)}".strip()


def _note(canvas: Canvas, box: Box, words: str, pen: Pen) -> None:
    canvas.centre(box.x + box.width // 2, box.y, clipped(words, box.width), pen)


def _backs(canvas: Canvas, count: int) -> tuple[str, Pen]:
    """Cards that lie face down."""
    pen = Pen(colours.BLUE, "#dfe6f5", "" if canvas.colour else "dim")
    return ("▊" if canvas.colour else "▌") * count, pen


def _kitty_and_partners(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    """On either side of the player's plate, until the player's open cards need the room."""
    view = scene.view
    tr = scene.tr
    x, y = layout.plate(YOU)
    room = x - 2
    taker = view.kitty_taker
    if taker is not None:
        held = wording.symbols(view.kitty) if taker == YOU else scene.names[taker]
        canvas.write(1, y, clipped(tr("Kitty: {name}", name=held), room), Pen(PALE))
    elif view.rules.kitty:
        label = tr("Kitty") + " "
        canvas.write(1, y, label, Pen(PALE))
        count = min(view.rules.cards_in_kitty, room - cell_len(label))
        canvas.write(1 + cell_len(label), y, *_backs(canvas, count))
    if partners := [scene.names[seat] for seat in view.rules.team(YOU) if seat != YOU]:
        names = tr.series(partners)
        words = tr.plural("Partner: {names}", "Partners: {names}", len(partners), names=names)
        words = clipped(words, room)
        canvas.write(canvas.width - 1 - cell_len(words), y, words, Pen(PALE))


def _message(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    pen = Pen(GOLD, effect="bold") if scene.notice else Pen(WHITE)
    # A long one takes the row of the raised cards as well, and then grows upward.
    lines = wrapped(scene.notice or scene.prompt, canvas.width - 2)
    for y, line in enumerate(lines, layout.message_row - max(len(lines) - 2, 0)):
        canvas.centre(layout.middle, y, line, pen)
    if scene.wanted is Wanted.CARD and not scene.notice and scene.claim:
        canvas.offer(0, layout.message_row, canvas.width, 1, "app.claim")


def _title_bar(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    tr = scene.tr
    reverse = "" if canvas.colour else " reverse"
    canvas.write(0, 0, " " * canvas.width, Pen(CREAM, WOOD, reverse))
    canvas.write(1, 0, "♥", Pen("#ff5a66", WOOD, reverse))
    game = (
        N_("Gong Zhu to {target}") if view.rules.scoring is gong_zhu else N_("Hearts to {target}")
    )
    title = scene.review or tr(game, target=view.rules.target)
    canvas.write(3, 0, title, Pen(GOLD if scene.review else CREAM, WOOD, reverse))
    heading = wording.heading(view, tr)
    if scene.trick:
        heading = wording.trick_heading(view, wording.tricks_done(view), tr)
    canvas.centre(canvas.width // 2, 0, heading, Pen(WHITE, WOOD, "bold" + reverse))
    if view.phase is ph.Phase.PLAYING and view.rules.must_break_hearts:
        hearts = tr("Hearts broken") if view.hearts_broken else tr("Hearts not broken")
        ink = colours.ALERT if view.hearts_broken else CREAM
        canvas.write(canvas.width - cell_len(hearts) - 1, 0, hearts, Pen(ink, WOOD, reverse))


def _key_bar(canvas: Canvas, scene: Scene) -> None:
    y = canvas.height - 1
    reverse = "" if canvas.colour else " reverse"
    canvas.write(0, y, " " * canvas.width, Pen(CREAM, WOOD, reverse))
    keys = _REVIEW_KEYS if scene.review else _KEYS
    labels = {key: scene.tr(label) for key, (label, _) in keys.items()}
    widths = {key: cell_len(f"{key} {label}") for key, label in labels.items()}
    for key in _FIRST_TO_GO:
        if sum(widths.values()) + 2 * len(widths) > canvas.width:
            del widths[key]
    spare = canvas.width - sum(widths.values())
    gap = min(spare // len(widths), 4)
    x = (spare - gap * (len(widths) - 1)) // 2
    for key, width in widths.items():
        canvas.write(x, y, key, Pen(GOLD, WOOD, "bold" + reverse))
        canvas.write(x + len(key) + 1, y, labels[key], Pen(CREAM, WOOD, reverse))
        canvas.offer(x, y, width, 1, keys[key][1])
        x += width + gap
