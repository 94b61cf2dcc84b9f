"""The names and phrases that text, pictures and the terminal game share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import pyhearts as ph
from pyhearts._base.text import N_, function_name, quote
from pyhearts.core.arguments import check_kind, in_order
from pyhearts.core.passing import direction_of
from pyhearts.core.presets import GONG_ZHU_CARDS, gong_zhu, gong_zhu_score
from pyhearts.core.rules import SEAT_NAMES, check_rules
from pyhearts.core.scoring import moon_side
from pyhearts.core.tricks import with_kitty
from pyhearts.core.views import exposed_in
from pyhearts.render.translation import Translator

_LONGEST_NAME = 100
# Embeddings, overrides and isolates would turn round the text that follows a name.
_STEERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

_SUITS = dict(zip(ph.Suit, [N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades")], strict=True))
_RANKS = dict(
    zip(
        ph.Rank,
        [
            *(N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight")),
            *(N_("nine"), N_("ten"), N_("jack"), N_("queen"), N_("king"), N_("ace")),
        ],
        strict=True,
    )
)


def card_name(card: ph.Card | str, *, language: str = "en") -> str:
    """A card in words, such as "queen of spades". `Card` reads the name back."""
    tr = Translator(language)
    card = ph.Card(card)
    return tr("{rank} of {suit}", rank=tr(_RANKS[card.rank]), suit=suit_name(card.suit, tr))


def suit_name(suit: ph.Suit, tr: Translator) -> str:
    return tr(_SUITS[suit])


def seat_names(
    rules: ph.Rules, names: Iterable[str] | None = None, *, language: str = "en"
) -> tuple[str, ...]:
    """What to call each seat: South, West, North and East, or else "Seat 0", "Seat 1" and so on.

    Args:
        rules: They give the size of the table.
        names: The players' own names, which come back on one line and without control characters.
            A blank one gives way to the seat's.
        language: The language of the seats' names.
    """
    check_rules(rules)
    return names_at(rules.players, names, Translator(language))


def names_at(players: int, names: Iterable[str] | None, tr: Translator) -> tuple[str, ...]:
    given = ("",) * players if names is None else in_order(names, "names", 52)
    if len(given) != players:
        raise ph.HeartsError(f"names must be {players} names, one a seat, not {len(given)}.")
    for name in given:
        if not isinstance(name, str):
            raise TypeError(f"A name must be text, not {quote(name)}.")
    return tuple(
        printable(name)
        or (tr(SEAT_NAMES[seat]) if players == len(SEAT_NAMES) else tr("Seat {seat}", seat=seat))
        for seat, name in enumerate(given)
    )


def split_names(text: str) -> tuple[str, ...]:
    """Players' names as they are typed, with commas between them."""
    return tuple(map(printable, re.split("[,，、]", text))) if text.strip() else ()


def printable(name: str) -> str:
    """`name` on one line, without what would steer a terminal or break an XML file."""
    line = on_one_line(name)
    return line if len(line) <= _LONGEST_NAME else line[: _LONGEST_NAME - 1] + "…"


def on_one_line(text: str) -> str:
    """The same for a sentence, which is not cut short."""
    return " ".join(unicodedata.normalize("NFC", printable_lines(text)).split())


def printable_lines(text: str) -> str:
    """The same for text of any length, which keeps its lines and their indents."""
    kept = (char for char in text if not _steers(char))
    return "".join(" " if char.isspace() and char != "\n" else char for char in kept)


def _steers(char: str) -> bool:
    control = unicodedata.category(char) in ("Cc", "Cs") and not char.isspace()
    return control or char in "\ufffe\uffff" or unicodedata.bidirectional(char) in _STEERING


StateOrView: TypeAlias = ph.GameState | ph.PublicView

_PASSES = {
    "hold": N_("no pass"),
    "scatter": N_("scatter pass"),
    "across": N_("pass across"),
    "left": N_("pass left"),
    "right": N_("pass right"),
}
_FAR_PASSES = {"left": N_("pass {seats} seats left"), "right": N_("pass {seats} seats right")}
_ACHIEVEMENTS = {ph.Achievement.VICTORY: N_("Victory"), ph.Achievement.PERFECT: N_("Perfect")}


def check_position(position: object) -> None:
    check_kind(position, ph.GameState, ph.View, ph.PublicView)


def symbols(cards: Iterable[ph.Card]) -> str:
    return " ".join(card.symbol for card in cards)


def capitalized(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def card_count(number: int, tr: Translator) -> str:
    return tr.plural("{n} card", "{n} cards", number)


def point_count(number: int, tr: Translator) -> str:
    return tr.plural("{n} point", "{n} points", number)


def achievement_name(achievement: ph.Achievement, tr: Translator) -> str:
    return tr(_ACHIEVEMENTS[achievement])


def pass_name(route: tuple[int, ...], players: int, tr: Translator) -> str:
    """Such as "pass left", "pass 2 seats right", "scatter pass" or "no pass"."""
    direction, seats = direction_of(route, players)
    return tr(_PASSES[direction]) if seats == 1 else tr(_FAR_PASSES[direction], seats=seats)


def passed_cards(passed_to: Mapping[ph.Card, int], names: Sequence[str], tr: Translator) -> str:
    """Such as "2♣ to West, 5♥ to North"."""
    return tr.series(
        tr("{cards} to {name}", cards=symbols(cards), name=names[seat])
        for seat, cards in cards_by_seat(passed_to).items()
    )


def received_cards(givers: Mapping[ph.Card, int], names: Sequence[str], tr: Translator) -> str:
    """Such as "2♣ from West, 5♥ from North"."""
    return tr.series(
        tr("{cards} from {name}", cards=symbols(cards), name=names[seat])
        for seat, cards in cards_by_seat(givers).items()
    )


def cards_by_seat(seats: Mapping[ph.Card, int]) -> dict[int, list[ph.Card]]:
    return {
        seat: [card for card in seats if seats[card] == seat] for seat in sorted({*seats.values()})
    }


def heading(position: StateOrView, tr: Translator) -> str:
    """Where the game stands: "Hand 2, trick 5"."""
    match position.phase:
        case ph.Phase.PASSING:
            return deal_heading(position.hand_index, position.pass_route, position.rules, tr)
        case ph.Phase.EXPOSING:
            return tr("Hand {hand}, exposing", hand=position.hand_index + 1)
        case ph.Phase.PLAYING:
            return trick_heading(position, tricks_done(position) + 1, tr)
        case ph.Phase.GAME_OVER:
            return tr("Game over")
    return tr("Hand {hand}", hand=position.hand_index + 1)


def deal_heading(hand_index: int, route: tuple[int, ...], rules: ph.Rules, tr: Translator) -> str:
    passing = pass_name(route, rules.players, tr)
    return tr("Hand {hand}, {passing}", hand=hand_index + 1, passing=passing)


def trick_heading(position: StateOrView, number: int, tr: Translator) -> str:
    return tr("Hand {hand}, trick {trick}", hand=position.hand_index + 1, trick=number)


def tricks_done(position: StateOrView) -> int:
    """The number of this hand's finished tricks, with those before a given position."""
    return len(position.gone) // position.rules.players + len(position.tricks)


def summary(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    """The heading and the status, as two sentences."""
    return tr.sentences(sentence(heading(position, tr), tr), status(position, names, tr))


def sentence(phrase: str, tr: Translator) -> str:
    return tr("{phrase}.", phrase=phrase)


def hearts_phrase(position: StateOrView, tr: Translator) -> str:
    if position.phase is not ph.Phase.PLAYING or not position.rules.must_break_hearts:
        return ""
    return tr("Hearts are broken") if position.hearts_broken else tr("Hearts are not broken")


def status(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    """A sentence on who must act, or on how the hand or the game ended."""
    waiting = [names[seat] for seat in position.waiting_for]
    match position.phase:
        case ph.Phase.PASSING:
            cards = card_count(len(position.pass_route), tr)
            return tr("{names} to pass {cards}.", names=tr.listed(waiting), cards=cards)
        case ph.Phase.EXPOSING:
            return tr("{names} to choose what to expose.", names=tr.listed(waiting))
        case ph.Phase.PLAYING if position.table:
            return tr("{name} to play.", name=waiting[0])
        case ph.Phase.PLAYING:
            return tr("{name} to lead.", name=waiting[0])
        case ph.Phase.MOON_CHOICE:
            return tr("{name} shot the moon, and must choose to add or subtract.", name=waiting[0])
        case ph.Phase.HAND_OVER:
            row = position.sheet[-1]
            return moon_story(row, position.rules, names, tr) or tr("The hand is over.")
    return _result(position, names, tr)


def opener_note(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    """Who will open, where that is known before play begins."""
    if position.opener is None or position.phase not in (ph.Phase.PASSING, ph.Phase.EXPOSING):
        return ""
    return tr("{name} will lead.", name=names[position.opener])


def exposure(name: str, cards: ph.CardSet, tr: Translator) -> str:
    if not cards:
        return tr("{name} exposes nothing.", name=name)
    return tr("{name} exposes {cards}.", name=name, cards=symbols(cards))


def exposures(exposed: Sequence[ph.CardSet], names: Sequence[str], tr: Translator) -> str:
    """Who exposes what, once all have chosen."""
    told = (exposure(names[seat], cards, tr) for seat, cards in enumerate(exposed) if cards)
    return tr.sentences(*told) or tr("Nobody exposes a card.")


def _result(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    winners = position.winners
    totals = position.totals
    if not winners:
        return tr("Nobody wins.")
    who = tr.listed(names[seat] for seat in winners)
    points = point_count(totals[winners[0]], tr)
    if len(winners) == 1:
        return tr("{name} wins with {points}.", name=who, points=points)
    if winners == position.rules.team(winners[0]):
        return tr("{names} win with {points}.", names=who, points=points)
    return tr("{names} share the win with {points}.", names=who, points=points)


def shooters(row: ph.SheetRow, rules: ph.Rules) -> tuple[int, ...]:
    """Whose moon it was: the shooter's, or its team's where partners' cards count together."""
    return () if row.shooter is None else moon_side(row.shooter, rules)


def moon_story(row: ph.SheetRow, rules: ph.Rules, names: Sequence[str], tr: Translator) -> str:
    """Who shot the moon in this hand, if anyone did."""
    if row.shooter is None:
        return ""
    who = tr.listed(names[seat] for seat in shooters(row, rules))
    return tr.sentences(tr("{names} shot the moon.", names=who), safe_moon_note(row, rules, tr))


def safe_moon_note(row: ph.SheetRow, rules: ph.Rules, tr: Translator) -> str:
    """Why a safe moon was subtracted, if it was."""
    if rules.moon != "safe" or row.shooter is None:
        return ""
    # Only a moon that is subtracted leaves the sides with less than the deck is worth.
    scored = sum(row.scores[side[0]] for side in rules._sides)
    if scored >= sum(map(rules.points, rules.deck)):
        return ""
    return tr("It is subtracted, since adding it would lose the game.")


def side_names(rules: ph.Rules, names: Sequence[str], tr: Translator) -> list[str]:
    return [tr.listed(names[seat] for seat in side) for side in rules._sides]


def by_side(numbers: Sequence[int], rules: ph.Rules, names: Sequence[str], tr: Translator) -> str:
    """Each side with its score or its total: "South 3, West 23"."""
    named = zip(side_names(rules, names, tr), rules._sides, strict=True)
    # A colon keeps a name that ends in a digit, such as "Seat 3", apart from its number.
    return tr.series(f"{name}{':' * name[-1].isdigit()} {numbers[side[0]]}" for name, side in named)


def teams_note(rules: ph.Rules, names: Sequence[str], tr: Translator) -> str:
    teams = " / ".join(side_names(rules, names, tr))
    return tr("Teams: {teams}.", teams=teams) if rules.teams else ""


def scoring_note(rules: ph.Rules, tr: Translator) -> str:
    if rules.scoring is None:
        return ""
    if rules.scoring is gong_zhu:
        return tr("Hands are scored as in Gong Zhu.")
    return tr("Hands are scored by {function}.", function=printable(function_name(rules.scoring)))


def spoils(trick: ph.Trick, rules: ph.Rules, tr: Translator) -> str:
    """A trick's points. In Gong Zhu a card's worth depends on others, so it is the cards."""
    if rules.scoring is gong_zhu:
        return symbols(GONG_ZHU_CARDS & trick.cards)
    return point_count(trick.points, tr) if trick.points else ""


def gong_zhu_pile(position: StateOrView, seat: int) -> ph.CardSet:
    """The scoring cards that a seat has taken, which lie face up. None do under other scoring."""
    if position.rules.scoring is not gong_zhu:
        return ph.CardSet()
    taken = tuple(pile.mask for pile in position.taken)
    piles = with_kitty(taken, position.tricks, position.rules)
    return ph.CardSet.from_mask(piles[seat]) & GONG_ZHU_CARDS


def points_taken(position: StateOrView, seat: int) -> int:
    """A seat's points in this hand. In Gong Zhu they are what its pile would score as it is."""
    if position.rules.scoring is not gong_zhu:
        return position.points[seat]
    exposed = ph.CardSet.from_mask(exposed_in(position))
    return gong_zhu_score(gong_zhu_pile(position, seat), exposed)


def numbered_rows(position: StateOrView) -> list[tuple[int, ph.SheetRow]]:
    """The sheet's rows, each with the number of its hand, from 1."""
    # The sheet may have been carried in part, so count back from this hand.
    last = position.hand_index + position.is_scored
    return list(enumerate(position.sheet, max(last - len(position.sheet), 0) + 1))


def on_table(position: StateOrView) -> dict[int, ph.Card]:
    """Who played each card of the trick in play, in the order played."""
    return dict(position.plays[len(position.tricks) * position.rules.players :])


def in_trick(trick: ph.Trick) -> dict[int, ph.Card]:
    """The same for a finished trick."""
    return {seat % len(trick.cards): card for seat, card in enumerate(trick.cards, trick.leader)}


def known_hands(position: StateOrView) -> dict[int, ph.CardSet]:
    if isinstance(position, ph.GameState):
        return dict(enumerate(position.hands))
    return {position.seat: position.hand} if isinstance(position, ph.View) else {}


def taken_before(position: StateOrView) -> dict[int, ph.CardSet]:
    """The cards that a given position put in each seat's tricks, for the seats that have any."""
    piles = (pile & position.gone for pile in position.taken)
    return {seat: pile for seat, pile in enumerate(piles) if pile}
