"""Rules, seats, events and refusals as sentences for a player."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts._base.text import N_, Phrase, function_name, quote
from pyhearts.core.arguments import check_kind
from pyhearts.core.errors import CARD_SENTENCES
from pyhearts.core.limits import opening_cards
from pyhearts.core.passing import is_scatter
from pyhearts.core.presets import gong_zhu
from pyhearts.core.refusals import MOVE_SENTENCES, WRONG_PHASE_SENTENCES
from pyhearts.core.rules import check_seat
from pyhearts.render import wording
from pyhearts.render.translation import Translator
from pyhearts.render.wording import (
    card_count,
    names_at,
    point_count,
    seat_names,
    suit_name,
    symbols,
)

_KITTIES = {
    "first_trick": N_("A kitty of {cards} lies face down, and goes with the first trick."),
    "first_points": N_(
        "A kitty of {cards} lies face down, and goes with the first trick that has a penalty card, "
        "or else with the last."
    ),
    "last_trick": N_("A kitty of {cards} lies face down, and goes with the last trick."),
}
_MOONS = {
    "add": N_("Taking every penalty card shoots the moon: the others score {points} instead."),
    "subtract": N_("Taking every penalty card shoots the moon, which takes {points} off."),
    "choice": N_(
        "Taking every penalty card shoots the moon: "
        "the shooter chooses to add {points} to the others or to take as many off."
    ),
    "safe": N_(
        "Taking every penalty card shoots the moon: the others score {points} instead, "
        "unless that would lose the shooter the game. Then the shooter takes as many off."
    ),
    "none": N_("There is no shooting the moon."),
}


def describe_rules(
    rules: ph.Rules, names: Iterable[str] | None = None, *, language: str = "en"
) -> tuple[str, ...]:
    """The rules in force, for a player: the deal, the pass, the play, the score and the end.

    Args:
        rules: Any rules. Every option shows in what is said.
        names: The players' names, seat by seat, with which to name the teams.
        language: One of `LANGUAGES`.
    """
    tr = Translator(language)
    names = seat_names(rules, names, language=language)
    score = _gong_zhu_score if rules.scoring is gong_zhu else _score
    parts = (_pass, _exposing, _opening, _play, score, _end)
    return (*_deal(rules, names, tr), *(sentence for part in parts for sentence in part(rules, tr)))


def _deal(rules: ph.Rules, names: Sequence[str], tr: Translator) -> Iterator[str]:
    cards = card_count(rules.hand_size, tr)
    yield tr("{players} players are dealt {cards} each.", players=rules.players, cards=cards)
    if removed := ph.CardSet(ph.Card) - rules.deck:
        yield tr("The deck is without {cards}.", cards=symbols(removed))
    if rules.kitty:
        yield tr(_KITTIES[rules.kitty], cards=card_count(rules.cards_in_kitty, tr))
    if rules.teams:
        yield tr.sentences(wording.teams_note(rules, names, tr), tr("Partners share one score."))


def _pass(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    routes = rules._routes
    if not any(routes):
        yield tr("No cards are passed.")
        return
    passes = tr.series(wording.pass_name(route, rules.players, tr) for route in routes)
    if len(routes) == 1:
        yield tr("In every hand: {passes}.", passes=passes)
    else:
        yield tr("Hand by hand: {passes}.", passes=passes)
    if any(route and not is_scatter(route) for route in routes):
        yield tr("A pass is {cards}.", cards=card_count(rules.pass_count, tr))
    if any(map(is_scatter, routes)):
        yield tr("In a scatter pass, one card goes to each other player.")
    if rules.unpassable:
        yield tr("{cards} may not be passed.", cards=symbols(rules.unpassable))


def _exposing(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    if not rules.exposable:
        return
    cards = tr.either(card.symbol for card in rules.exposable)
    yield tr("Before the first trick, whoever holds {cards} may expose it.", cards=cards)
    yield tr(
        "An exposed card may not be led, or played in following suit, until a trick led in its "
        "suit has been finished, unless you have no other of that suit to play."
    )


def _opening(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    if rules.opening == "left_of_dealer":
        yield tr("The player to the dealer's left leads to the first trick.")
    elif rules.kitty:
        yield tr("Whoever holds the lowest club leads it to the first trick.")
    else:
        card = opening_cards(rules)[0].symbol
        if rules.opening == "any_club":
            yield tr("Whoever holds {card} leads any club to the first trick.", card=card)
        else:
            yield tr("Whoever holds {card} leads it to the first trick.", card=card)
    if rules.opening == "last_queen":
        yield tr("After the first hand, whoever last took Q♠ leads to the first trick instead.")


def _play(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    yield tr("Follow suit if you can. The highest card of the suit led takes the trick.")
    if rules.restrict is not None:
        function = wording.printable(function_name(rules.restrict))
        yield tr("Play is further limited by {function}.", function=function)
    if rules.points_on_first_trick:
        yield tr("Penalty cards may be played to the first trick.")
    else:
        yield tr("No penalty card may go on the first trick, unless you have no other to play.")
    if not rules.must_break_hearts:
        yield tr("Hearts may be led at any time.")
        return
    if rules.queen_breaks_hearts:
        yield tr("Hearts may not be led until a heart or Q♠ has been played.")
    else:
        yield tr("Hearts may not be led until one has been played.")
    if rules.hearts_instead_of_queen:
        yield tr("You may lead one sooner if you hold nothing but hearts and Q♠.")
    else:
        yield tr("You may lead one sooner if you hold nothing but hearts.")


def _score(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    yield tr("Points: {cards}.", cards=tr.series(_card_points(rules, tr)))
    if rules.no_tricks_bonus:
        yield tr("Taking no trick scores {points}.", points=point_count(rules.no_tricks_bonus, tr))
    yield tr(_MOONS[rules.moon], points=point_count(rules.moon_value, tr))
    if rules.moon != "none" and rules.sun:
        yield tr("A moon with every trick counts double.")
    if rules.moon != "none" and rules.teams:
        if rules.team_moon:
            yield tr("Partners' cards count together for a moon.")
        else:
            yield tr("For a moon, one player must take them all.")
    if note := wording.scoring_note(rules, tr):
        yield tr.sentences(note, tr("It may change any of these scores."))


def _gong_zhu_score(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    yield tr("Q♠, the pig, scores 100. J♦, the sheep, scores -100.")
    yield tr(
        "Hearts score 50 for A♥, 40 for K♥, 30 for Q♥, 20 for J♥, 10 each for 10♥ to 5♥, "
        "and 0 for the rest."
    )
    yield tr(
        "10♣ doubles the score of whoever takes it with the pig, the sheep or any heart. "
        "Without them it scores -50."
    )
    yield tr(
        "All 13 hearts together score -200. "
        "For whoever takes all 16 scoring cards, the pig scores -100."
    )
    if rules.exposable:
        yield tr(
            "An exposed pig, sheep or 10♣ counts double, so that 10♣ multiplies by 4. "
            "An exposed A♥ doubles every heart, whoever takes it."
        )
    if rules.teams:
        yield tr("Each partner's cards are scored alone, and the scores are then added.")


def _card_points(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    scoring = ph.CardSet(card for card in rules.deck if rules.points(card))
    hearts = rules.deck.of_suit(ph.Suit.HEARTS)
    if len(values := set(map(rules.points, hearts))) == 1 and 0 not in values:
        yield tr("each heart {points}", points=values.pop())
        scoring -= hearts
    yield from (f"{card.symbol}\N{NO-BREAK SPACE}{rules.points(card)}" for card in scoring)


def _end(rules: ph.Rules, tr: Translator) -> Iterator[str]:
    target = point_count(rules.target, tr)
    yield tr("The game ends when a total reaches {points}, and the lowest wins.", points=target)
    if (reset := rules.reset_on_target) is not None:
        yield tr(
            "A total that lands exactly on {target} goes back to {reset}.",
            target=rules.target,
            reset=reset,
        )
    if rules.ties == "share":
        yield tr("A tie for the lowest total shares the win.")
    else:
        yield tr("While the lowest total is tied, play goes on.")
    if rules.max_hands is not None:
        yield tr.plural(
            "The game has at most {n} hand.", "The game has at most {n} hands.", rules.max_hands
        )


def describe_seat(
    position: ph.GameState | ph.PublicView, seat: int, *, language: str = "en"
) -> tuple[str, ...]:
    """How a seat stands in this hand, in short lines for its name plate.

    The first has its points so far, or its score once the hand is over. Any others have the cards
    that it has exposed and, in Gong Zhu, the scoring cards that it has taken.

    Args:
        position: A state, a seat's view or a spectator's.
        seat: The seat to describe.
        language: One of `LANGUAGES`.
    """
    wording.check_position(position)
    tr = Translator(language)
    seat = check_seat(seat, position.rules)
    points = wording.points_taken(position, seat)
    if position.is_scored:  # A moon, a bonus or a partner makes the score differ.
        points = position.sheet[-1].scores[seat]
    lines = [point_count(points, tr)]
    if exposed := position.exposed[seat]:
        lines.append(tr("exposed {cards}", cards=symbols(exposed)))
    if pile := wording.gong_zhu_pile(position, seat):
        lines.append(tr("took {cards}", cards=symbols(pile)))
    return tuple(lines)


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
    tr = Translator(language)
    names = seat_names(rules, names, language=language)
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
            deal = wording.sentence(wording.deal_heading(event.hand_index, route, rules, tr), tr)
            if event.opener is None:
                return deal
            return tr.sentences(deal, tr("{name} will lead.", name=names[event.opener]))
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
        case ph.ExposureChosen() if event.cards:
            return tr("Chose to expose {cards}.", cards=symbols(event.cards))
        case ph.ExposureChosen():
            return tr("Chose to expose nothing.")
        case ph.CardsExposed():
            return wording.exposures(event.exposed, names, tr)
        case ph.CardPlayed():
            return tr("{name} plays {card}.", name=names[event.seat], card=event.card.symbol)
        case ph.TrickTaken():
            return trick_taken(event.trick, rules, names[event.trick.winner], tr)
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


def trick_taken(trick: ph.Trick, rules: ph.Rules, name: str, tr: Translator) -> str:
    if points := wording.spoils(trick, rules, tr):
        return tr("{name} takes the trick and {points}.", name=name, points=points)
    return tr("{name} takes the trick.", name=name)


def _scores(row: ph.SheetRow, rules: ph.Rules, names: Sequence[str], tr: Translator) -> str:
    scores = wording.by_side(row.scores, rules, names, tr)
    moon = wording.moon_story(row, rules, names, tr)
    return tr.sentences(moon, tr("Scores for the hand: {scores}.", scores=scores))


def _winners(names: Sequence[str], tr: Translator) -> str:
    if not names:
        return tr("Nobody wins.")
    return tr.plural("{names} wins.", "{names} win.", len(names), names=tr.listed(names))


def message(
    error: ph.HeartsError, names: Iterable[str] | None = None, *, language: str = "en"
) -> str:
    """The sentence that tells a player why a move, a card or a house rule was refused.

    Args:
        error: An `IllegalMoveError`, a `CardError` or a `RulesError`. Any other error of ours, and
            one that no typed text could cause, is meant for a programmer and stays in English. A
            `restrict` function's sentence is given as it is, on one line and without control
            characters.
        names: The players' names, seat by seat.
        language: The language of the sentence. In English it is the error's own.
    """
    tr = Translator(language)
    check_kind(error, ph.HeartsError)
    if isinstance(error, ph.IllegalMoveError) and error.seat is not None:
        return _refused_move(error, error.seat, names, tr)
    if tr.language == "en":
        return str(error)
    if isinstance(error, ph.IllegalMoveError) and error.phase is not None:
        return tr(WRONG_PHASE_SENTENCES[error.phase], refused=tr(error._refused))
    if isinstance(error, ph.CardError) and error.reason is not None:
        readings = tr.either(_quoted(each, tr) for each in error.readings or [""])
        return tr(
            CARD_SENTENCES[error.reason], text=_quoted(error.text or "", tr), readings=readings
        )
    if isinstance(error, ph.RulesError) and len(error.args) == 1:
        return str(_translated(error.args[0], tr))
    return str(error)


def _translated(words: object, tr: Translator) -> object:
    if isinstance(words, list):
        return tr.either(str(_translated(each, tr)) for each in words)
    if not isinstance(words, Phrase):
        return words
    return tr(words.message, **{key: _translated(each, tr) for key, each in words.fields.items()})


def _refused_move(
    error: ph.IllegalMoveError, seat: int, names: Iterable[str] | None, tr: Translator
) -> str:
    if error.reason is ph.Reason.RESTRICTED:
        return wording.on_one_line(str(error))
    if names is None and tr.language == "en":
        return str(error)
    called = names_at(error.players or 0, names, tr)
    cards = error.unpassable or error.unexposable or error.legal
    return tr(
        MOVE_SENTENCES[error.reason],
        seat=called[seat],
        turn=called[error.turn or 0],
        pass_size=card_count(error.pass_size or 0, tr),
        suit=error.suit_led and suit_name(error.suit_led, tr),
        cards=cards and tr.either(card.symbol for card in cards),
    )


def _quoted(text: str, tr: Translator) -> str:
    escaped = quote(text)[1:].removesuffix(repr(text)[0])  # Without Python's quotation marks.
    return tr("“{text}”", text=escaped)
