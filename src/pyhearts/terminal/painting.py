"""Paints a scene."""

from rich.cells import cell_len

import pyhearts as ph
from pyhearts.render import Translator
from pyhearts.render.internal import wording
from pyhearts.terminal import canvas as colours
from pyhearts.terminal.canvas import CREAM, GOLD, PALE, SHADE, WHITE, WOOD, Canvas, Pen, clipped
from pyhearts.terminal.card_faces import Box, Finish, paint_card, paint_place
from pyhearts.terminal.layout import SMALLEST, Layout
from pyhearts.terminal.scene import YOU, Glide, Scene, Wanted

_KEYS = [
    ("h", "Hint", "hint"),
    ("l", "Last trick", "recall"),
    ("s", "Scores", "app.sheet"),
    ("o", "Options", "app.options"),
    ("g", "Give up", "app.give_up"),
    ("?", "Help", "app.help"),
    ("q", "Quit", "app.quit"),
]


def paint(scene: Scene, width: int, height: int, *, colour: bool) -> Canvas:
    canvas = Canvas(width, height, colour=colour)
    if width < SMALLEST[0] or height < SMALLEST[1]:
        canvas.centre(width // 2, height // 2 - 1, "Enlarge the window", Pen(WHITE))
        canvas.centre(width // 2, height // 2, "to {} by {}.".format(*SMALLEST), Pen(WHITE))
        return canvas
    layout = Layout(width, height, scene.view.rules)
    if scene.wanted in (Wanted.PASS, Wanted.A_LOOK_AT_THE_PASS):
        _pass(canvas, layout, scene)
    elif scene.trick or scene.view.phase is ph.Phase.PLAYING:
        _trick(canvas, layout, scene)
    _hand(canvas, layout, scene)
    for seat in range(len(scene.names)):
        _plate(canvas, layout, scene, seat)
    _message(canvas, layout, scene)
    _title_bar(canvas, scene)
    _key_bar(canvas)
    return canvas


def _pass(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    count, width = scene.view.rules.pass_count, layout.card_width
    if count <= 3:  # More would reach the seats, and the hand shows them anyway.
        for place in range(count):
            x = layout.middle - count * width // 2 + place * width
            box = Box(x, layout.trick_top + 1, width, layout.card_height)
            if place < len(scene.raised):
                paint_card(canvas, box, scene.raised[place])
            else:
                paint_place(canvas, box, is_next=place == len(scene.raised))
    if scene.wanted is Wanted.PASS:
        _button(canvas, layout, _pass_label(scene.view), ready=scene.pass_is_ready)
    else:
        _button(canvas, layout, "OK", ready=True)


def _pass_label(view: ph.View) -> str:
    direction = wording.pass_name(view.pass_route, view.rules.players, Translator()).removeprefix(
        "pass "
    )
    if direction.endswith("right"):
        return f"Pass {direction} →"
    return f"{'↑' if direction == 'across' else '←'} Pass {direction}"


def _button(canvas: Canvas, layout: Layout, label: str, *, ready: bool) -> None:
    text = f"  {label:^9}  "
    x, y = layout.middle - len(text) // 2, layout.trick_top + layout.card_height * 3 // 2 - 1
    if canvas.colour:
        ink, paper = (colours.BLACK, GOLD) if ready else (PALE, SHADE)
        canvas.slab(x, y, len(text), 3, paper)
        canvas.write(x, y + 1, text, Pen(ink, paper, "bold" if ready else ""))
    else:
        canvas.write(x, y + 1, f"[{text[1:-1]}]", Pen(WHITE, effect="reverse" if ready else ""))
    canvas.offer(x, y, len(text), 3, "press")


def _trick(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    view, trick, players = scene.view, scene.trick, len(scene.names)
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
    hand, raised, pointed_at = scene.hand, scene.raised, scene.pointed_at
    open_to_play = ph.legal_moves(scene.view) if scene.wanted is Wanted.CARD else hand
    for card, place in zip(hand, layout.hand(len(hand)), strict=True):
        finish = Finish.PLAIN if card in open_to_play else Finish.DIMMED
        box = place._replace(y=place.y - (card in raised))
        paint_card(canvas, box, card, Finish.LIT if card in raised else finish)
        # A raised card still answers where it lay, so a second click there puts it back.
        canvas.offer(box.x, box.y, box.width, place.y + place.height - box.y, card)
        if card is pointed_at and scene.wanted is not Wanted.A_LOOK_AT_THE_PASS:
            ink = GOLD if scene.wanted in (Wanted.PASS, Wanted.CARD) else colours.GROOVE
            canvas.write(box.x + (box.width - 1) // 2, place.y + place.height, "▲", Pen(ink))


def _plate(canvas: Canvas, layout: Layout, scene: Scene, seat: int) -> None:
    view, width = scene.view, layout.plate_width
    x, y = layout.plate(seat)
    marked = seat == (scene.trick.winner if scene.trick else view.turn)
    paper, ink, faint = (GOLD, colours.BLACK, colours.BLACK) if marked else (SHADE, WHITE, PALE)
    reverse = " reverse" if marked and not canvas.colour else ""
    in_play = view.phase is ph.Phase.PLAYING
    taken = f"{view.points[seat]:+} " if in_play and view.points[seat] else ""
    total = f"{view.totals[seat]} "
    right = x + width - len(total + taken)
    blank = " " * width if canvas.colour or marked else f" {'.' * (right - x - 2)} "
    canvas.write(x, y, blank, Pen(faint, paper, reverse))
    canvas.write(right, y, total, Pen(faint, paper, reverse))
    points = Pen(colours.RED if marked else colours.ALERT, paper, "bold" + reverse)
    canvas.write(right + len(total), y, taken, points)
    name = f" {clipped(scene.names[seat], max(right - x - 2, 2))} "
    canvas.write(x, y, name, Pen(ink, paper, "bold" + reverse))
    if seat != YOU:
        backs = ("▊" if canvas.colour else "▌") * view.hand_sizes[seat]
        pen = Pen(colours.BLUE, "#dfe6f5", "" if canvas.colour else "dim")
        canvas.centre(x + width // 2, y + 1, backs, pen)


def _message(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    pen = Pen(GOLD, effect="bold") if scene.notice else Pen(WHITE)
    words, room = scene.notice or scene.prompt, canvas.width - 2
    # A refusal that lists a long suit takes the row of the raised cards as well.
    first = words if cell_len(words) <= room else clipped(words, room).rpartition(" ")[0]
    canvas.centre(layout.middle, layout.message_row, first, pen)
    if rest := words[len(first) :].strip():
        canvas.centre(layout.middle, layout.message_row + 1, clipped(rest, room), pen)


def _title_bar(canvas: Canvas, scene: Scene) -> None:
    view, reverse = scene.view, "" if canvas.colour else " reverse"
    canvas.write(0, 0, " " * canvas.width, Pen(CREAM, WOOD, reverse))
    canvas.write(1, 0, "♥", Pen("#ff5a66", WOOD, reverse))
    canvas.write(3, 0, f"Hearts to {view.rules.target}", Pen(CREAM, WOOD, reverse))
    heading = wording.heading(view, Translator())
    if scene.trick:
        heading = f"Hand {view.hand_index + 1}, trick {len(view.tricks)}"
    canvas.centre(canvas.width // 2, 0, heading, Pen(WHITE, WOOD, "bold" + reverse))
    if view.phase is ph.Phase.PLAYING and view.rules.must_break_hearts:
        hearts = "Hearts broken" if view.hearts_broken else "Hearts not broken"
        ink = colours.ALERT if view.hearts_broken else CREAM
        canvas.write(canvas.width - len(hearts) - 1, 0, hearts, Pen(ink, WOOD, reverse))


def _key_bar(canvas: Canvas) -> None:
    y, reverse = canvas.height - 1, "" if canvas.colour else " reverse"
    canvas.write(0, y, " " * canvas.width, Pen(CREAM, WOOD, reverse))
    letters = sum(len(label) + 2 for _, label, _ in _KEYS)
    gap = min((canvas.width - letters) // len(_KEYS), 4)
    x = (canvas.width - letters - gap * (len(_KEYS) - 1)) // 2
    for key, label, action in _KEYS:
        canvas.write(x, y, key, Pen(GOLD, WOOD, "bold" + reverse))
        canvas.write(x + 2, y, label, Pen(CREAM, WOOD, reverse))
        canvas.offer(x, y, len(label) + 2, 1, action)
        x += len(label) + 2 + gap
