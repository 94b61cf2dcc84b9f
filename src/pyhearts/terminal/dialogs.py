"""What each dialog says: the questions, the score sheet, the statistics and the help."""

from collections.abc import Iterable, Sequence

from rich.cells import set_cell_size
from rich.text import Text

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.render import Translator, describe_rules, wording
from pyhearts.render.cells import wrapped
from pyhearts.render.plain_text import kitty_line
from pyhearts.terminal.dialog import ROOM, Dialog
from pyhearts.terminal.scene import YOU, Scene
from pyhearts.terminal.sheet import sheet_heading, sheet_rows
from pyhearts.terminal.statistics import Statistics, sides_ahead
from pyhearts.terminal.storage import Trouble

_KEYS = {
    "← →": N_("Move along your hand"),
    "Space": N_("Select, unselect or play a card, as a click does"),
    "Enter": N_("The same, and sends a full pass"),
    "h": N_("Ask for a hint"),
    "u": N_("Take back your last move"),
    "c": N_("Claim the rest, when every trick left is yours"),
    "l": N_("Call the last trick back"),
    "r": N_("Review the last hand that was scored"),
    "s": N_("Show the score sheet"),
    "t": N_("Show your statistics"),
    "o": N_("Change the options"),
    "g": N_("Give up the game"),
    "q": N_("Quit, and resume the game another time"),
}
_PLACES = (
    *(N_("first place"), N_("second place"), N_("third place")),
    *(N_("fourth place"), N_("fifth place"), N_("sixth place")),
)


def scores(scene: Scene) -> Dialog:
    tr = scene.tr
    buttons = {"close": tr("Close"), "app-statistics": tr("Statistics")}
    return _sheet(tr("Score sheet"), scene, buttons, on_escape="close")


def hand_over(scene: Scene) -> Dialog:
    view, tr = scene.view, scene.tr
    shooters = wording.shooters(view.sheet[-1], view.rules)
    if YOU in shooters:
        title = "☾ " + tr("You shot the moon!")
    elif shooters:
        names = tr.listed(scene.short_names[seat] for seat in shooters)
        title = "☾ " + tr("{names} shot the moon!", names=names)
    else:
        title = tr("Score sheet: {place}", place=_place(view, tr))
    buttons = {"next": tr("Next hand"), "app-review": tr("Review")}
    return _sheet(title, scene, buttons, footing=_hand_notes(scene), on_escape="next")


def game_over(scene: Scene, footing: str) -> Dialog:
    view, tr = scene.view, scene.tr
    title = wording.status(view, scene.short_names, tr)
    if view.was_quit:
        title = tr.sentences(tr("Given up."), title)
    elif view.winners == view.rules.team(YOU):
        title = tr("You win with {points}!", points=wording.point_count(view.totals[YOU], tr))
    buttons = {
        "new": tr("New game"),
        "app-review": tr("Review"),
        "app-statistics": tr("Statistics"),
        "quit": tr("Quit"),
    }
    return _sheet(title, scene, buttons, footing=_lines(_hand_notes(scene), footing))


def resume(scene: Scene, footing: str) -> Dialog:
    tr = scene.tr
    buttons = {"resume": tr("Resume"), "new": tr("Give it up for a new game")}
    title = tr("You have a game in play. {heading}.", heading=wording.heading(scene.view, tr))
    return _sheet(title, scene, buttons, footing=footing, on_escape="resume")


def give_up(tr: Translator) -> Dialog:
    body = tr(
        "It ends now, and counts as a loss. This hand is not scored. "
        "To leave it and come back later, quit instead."
    )
    buttons = {"stay": tr("Play on"), "give-up": tr("Give up")}
    return Dialog(tr("Give up this game?"), body, buttons, on_escape="stay")


def moon(scene: Scene, added: Sequence[int], subtracted: Sequence[int]) -> Dialog:
    rules, names, tr = scene.view.rules, scene.short_names, scene.tr
    body = (
        tr("Adding leaves {totals}.", totals=wording.by_side(added, rules, names, tr)),
        tr("Subtracting leaves {totals}.", totals=wording.by_side(subtracted, rules, names, tr)),
    )
    buttons = {"add": tr("Add to theirs"), "subtract": tr("Subtract from mine")}
    return Dialog("☾ " + tr("You shot the moon!"), "\n\n".join(body), buttons)


def trouble(troubles: Sequence[Trouble], tr: Translator) -> Dialog:
    def outcome(name: str | None) -> str:
        if name is None:
            return tr("The file is left as it is.")
        return tr("The file is kept, renamed to {name}.", name=name)

    body = "\n\n".join(f"{fault}\n{outcome(renamed_to)}" for fault, renamed_to in troubles)
    return Dialog(tr("A file cannot be read"), body, {"ok": tr("OK")}, on_escape="ok")


def how_to_play(tr: Translator) -> Dialog:
    body = _table(((keys, tr(meaning)) for keys, meaning in _KEYS.items()), 8)
    body.append("\n\n" + tr("A name shows its total, then this hand's points: 26 +13."))
    buttons = {"close": tr("Close"), "app-rules": tr("Rules")}
    return Dialog(tr("How to play"), body, buttons, on_escape="close")


def rules_in_force(scene: Scene) -> Dialog:
    tr = scene.tr
    rules = describe_rules(scene.view.rules, scene.short_names, language=tr.language)
    body = Text("\n".join("- " + "\n  ".join(wrapped(rule, ROOM - 3)) for rule in rules))
    return Dialog(tr("Rules"), body, {"close": tr("Close")}, on_escape="close")


def statistics(kept: Statistics, tr: Translator) -> Dialog:
    if kept.streak < 0:
        streak = tr.plural("{n} loss", "{n} losses", -kept.streak)
    else:
        streak = tr.plural("{n} win", "{n} wins", kept.streak) if kept.streak else "0"
    places = zip(_PLACES, kept.places, strict=True)
    rows = {
        tr("Games played"): kept.games,
        tr("Games won"): kept.wins,
        tr("Win percentage"): f"{kept.wins / (kept.games or 1):.0%}",
        tr("Longest winning streak"): kept.longest_winning_streak,
        tr("Longest losing streak"): kept.longest_losing_streak,
        tr("Current streak"): streak,
        # Only a larger table has a fifth place or a sixth.
        **{wording.capitalized(tr(name)): n for name, n in places if n or name in _PLACES[:4]},
        tr("Moons shot"): kept.moons,
    }
    buttons = {"close": tr("Close"), "reset": tr("Reset")}
    body = _table(((" " * 11 + label, value) for label, value in rows.items()), 39)
    return Dialog(tr("Statistics"), body, buttons, on_escape="close")


def reset_statistics(tr: Translator) -> Dialog:
    body = tr("Every number goes back to 0. Your record book stays as it is.")
    buttons = {"keep": tr("Cancel"), "reset": tr("Reset")}
    return Dialog(tr("Reset the statistics?"), body, buttons, on_escape="keep")


def _table(rows: Iterable[tuple[str, object]], first_column: int) -> Text:
    return Text("\n").join(
        Text.assemble((set_cell_size(label, first_column), "bold"), str(value))
        for label, value in rows
    )


def _place(view: ph.View, tr: Translator) -> str:
    place = tr(_PLACES[sides_ahead(view)])
    is_tied = view.totals.count(view.totals[YOU]) > len(view.rules.team(YOU))
    return tr("tied for {place}", place=place) if is_tied else place


def _hand_notes(scene: Scene) -> str:
    """What the hand's scores do not show: the kitty, and why a safe moon was subtracted."""
    view, tr = scene.view, scene.tr
    if not view.is_scored:
        return ""
    moon = wording.safe_moon_note(view.sheet[-1], view.rules, tr)
    return _lines(kitty_line(view, scene.short_names, tr), moon)


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _sheet(
    title: str,
    scene: Scene,
    buttons: dict[str, str],
    *,
    footing: str = "",
    on_escape: str | None = None,
) -> Dialog:
    heading, rows = sheet_heading(scene), sheet_rows(scene)
    return Dialog(title, rows, buttons, heading=heading, footing=footing, on_escape=on_escape)
