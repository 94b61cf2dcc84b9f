"""An event as a sentence, for a game's log or a screen reader."""

from collections.abc import Iterable, Sequence

import pyhearts as ph
from pyhearts._base.arguments import check_kind
from pyhearts.render import wording
from pyhearts.render.names import seat_names
from pyhearts.render.translating import Translator
from pyhearts.render.wording import symbols


def describe_event(
    event: ph.Event, rules: ph.Rules, names: Iterable[str] | None = None, *, language: str = "en"
) -> str:
    """What happened, in a sentence or two for the seat that saw it.

    Args:
        event: One of those that `events` gives.
        rules: The rules of its game.
        names: The players' names, seat by seat.
        language: One of `LANGUAGES`.
    """
    check_kind(event, ph.Event)
    tr, names = Translator(language), seat_names(rules, names, language=language)
    try:
        return _describe(event, rules, names, tr)
    except IndexError:
        raise ph.HeartsError(f"{event} does not fit a table of {rules.players}.") from None


def _describe(event: ph.Event, rules: ph.Rules, names: Sequence[str], tr: Translator) -> str:
    match event:
        case ph.GameStarted():
            begins = tr("A game to {points} begins.", points=wording.point_count(rules.target, tr))
            return tr.sentences(begins, wording.teams_note(rules, names, tr))
        case ph.HandDealt():
            # A position has no pass, whatever the rules say.
            route = rules.pass_route(event.hand_index) if event.pass_offset else ()
            return wording.sentence(wording.deal_heading(event.hand_index, route, rules, tr), tr)
        case ph.PositionGiven():
            return tr("Play starts from a given position, led by {name}.", name=names[event.leader])
        case ph.PassChosen(passed_to=seats):
            cards = wording.passed_cards(seats, names, tr) if seats else symbols(event.cards)
            return tr("Passed {cards}.", cards=cards)
        case ph.PassesExchanged(received_from=seats) if event.received:
            cards = wording.received_cards(seats, names, tr) if seats else symbols(event.received)
            return tr("Received {cards}.", cards=cards)
        case ph.PassesExchanged():
            return tr("The passes change hands.")
        case ph.CardPlayed():
            return tr("{name} plays {card}.", name=names[event.seat], card=event.card.symbol)
        case ph.TrickTaken():
            return trick_taken(event.trick, names[event.trick.winner], tr)
        case ph.KittyTaken() if event.cards:
            cards = symbols(event.cards)
            return tr("{name} takes the kitty: {cards}.", name=names[event.seat], cards=cards)
        case ph.KittyTaken():
            return tr("{name} takes the kitty.", name=names[event.seat])
        case ph.KittyShown():
            return tr("The kitty was {cards}.", cards=symbols(event.cards))
        case ph.HandScored():
            return _scores(event.row, rules, names, tr)
        case ph.GameEnded():
            ending = tr("The game is quit.") if event.was_quit else tr("The game is over.")
            return tr.sentences(ending, _winners([names[seat] for seat in event.winners], tr))
    raise ph.HeartsError(f"{type(event).__name__} is not a kind of event that a game has.")


def trick_taken(trick: ph.Trick, name: str, tr: Translator) -> str:
    if not trick.points:
        return tr("{name} takes the trick.", name=name)
    points = wording.point_count(trick.points, tr)
    return tr("{name} takes the trick and {points}.", name=name, points=points)


def _scores(row: ph.SheetRow, rules: ph.Rules, names: Sequence[str], tr: Translator) -> str:
    scores = wording.by_side(row.scores, rules, names, tr)
    moon = wording.moon_story(row, rules, names, tr)
    return tr.sentences(moon, tr("Scores for the hand: {scores}.", scores=scores))


def _winners(names: Sequence[str], tr: Translator) -> str:
    if not names:
        return tr("Nobody wins.")
    return tr.plural("{names} wins.", "{names} win.", len(names), names=tr.listed(names))
