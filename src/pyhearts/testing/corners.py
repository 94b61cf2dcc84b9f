"""Stacks the deck and the totals, so that random play reaches what it would almost never meet."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from attrs import frozen

import pyhearts as ph

SHAPES = ("shuffled", "long suits", "all points", "cornered", "moon", "sun", "no tricks")
ENDINGS = ("any", "on the target", "tie")


@frozen
class Script:
    """A deal, and the passes that turn it into the hands that were stacked."""

    dealt: tuple[ph.CardSet, ...]
    passes: tuple[tuple[ph.Card, ...], ...]


def stacked(rules: ph.Rules, shape: str, seat: int, rng: Random) -> tuple[ph.CardSet, ...]:
    """A hand for each seat, of which `seat` has the one that `shape` is named for."""
    size = rules.hand_size
    cards = rng.sample(list(rules.deck), len(rules.deck))
    if shape == "long suits":
        suits = rng.sample(list(ph.Suit), len(ph.Suit))
        blur = rng.choice((0, 1.2, 2))
        cards.sort(key=lambda card: suits.index(card.suit) + blur * rng.random())
    elif shape in ("all points", "cornered"):
        cards.sort(key=lambda card: card not in rules.penalty_cards)
    elif shape != "shuffled":
        cards.sort(key=lambda card: card.rank, reverse=shape != "no tricks")
    if shape == "moon":
        # The lowest club, among the top cards, loses the one trick that has no points.
        cards.insert(0, cards.pop(cards.index(min(cards))))
    elif shape == "cornered":
        # The highest club takes the first trick, and leaves nothing but points to lead.
        best_club = max(cards, key=lambda card: (card.suit is ph.Suit.CLUBS, card))
        cards.insert(0, cards.pop(cards.index(best_club)))
    rest = cards[size:]
    if shape != "long suits":
        rng.shuffle(rest)
    starts = range(0, len(rest) - rules.cards_in_kitty, size)
    hands = [ph.CardSet(rest[start : start + size]) for start in starts]
    hands.insert(seat, ph.CardSet(cards[:size]))
    return tuple(hands)


def script_for(rules: ph.Rules, hand_index: int, held: Sequence[ph.CardSet], rng: Random) -> Script:
    """Undoes a pass, so that play begins with the hands `held`."""
    route = rules.pass_route(hand_index)
    players = rules.players
    received = _random_passes(held, rules, route, rng)
    passes = tuple(
        tuple(received[(giver + distance) % players][place] for place, distance in enumerate(route))
        for giver in range(players)
    )
    dealt = (hand - got | gave for hand, got, gave in zip(held, received, passes, strict=True))
    return Script(tuple(dealt), passes)


def _random_passes(
    hands: Sequence[ph.CardSet], rules: ph.Rules, route: tuple[int, ...], rng: Random
) -> tuple[tuple[ph.Card, ...], ...]:
    return tuple(tuple(rng.sample(list(hand - rules.unpassable), len(route))) for hand in hands)


def as_position(state: ph.GameState) -> ph.GameState:
    """A hand in play, started again from its position alone."""
    return ph.from_position(
        state.hands,
        state.rules,
        leader=state.leader or 0,
        table=state.table,
        taken=state.taken,
        hand_index=state.hand_index,
        totals=state.totals,
        seed=state.seed,
    )


def random_move(state: ph.GameState, seat: int, script: Script, rng: Random) -> ph.GameState:
    """The state after `seat` passes by the script, or else makes any legal move."""
    if state.phase is ph.Phase.PASSING:
        return ph.apply_pass(state, seat, script.passes[seat])
    return ph.apply_move(state, rng.choice(list(ph.available_moves(ph.view(state, seat)))))


def play_hand(state: ph.GameState, script: Script, seed: int) -> list[ph.GameState]:
    """Every state of one hand."""
    rng = Random(seed)
    hand = [state]
    while seats := state.waiting_for:
        state = random_move(state, rng.choice(seats), script, rng)
        hand.append(state)
    return hand


def part_way(rules: ph.Rules, rng: Random) -> tuple[int, list[int]]:
    """A hand index and totals from which a game goes on."""
    hand_index = rng.randrange(min(rules.max_hands or 12, 12))
    totals = [
        rng.choice((rng.randrange(rules.target), max(0, rules.target - rng.randint(1, 13))))
        for _ in range(rules.players)
    ]
    return hand_index, _as_teams(totals, rules)


def _as_teams(totals: Sequence[int], rules: ph.Rules) -> list[int]:
    return [totals[rules.team(seat)[0]] for seat in range(rules.players)]


def hands_of_a_game(
    rules: ph.Rules, shapes: Sequence[str], ending: str | None, seed: int | None, rng: Random
) -> Iterator[list[ph.GameState]]:
    """The states of a game, a list for each hand.

    With an `ending`, the game is taken up part-way, on totals that its first hand brings to that.
    """
    favourite = rng.randrange(rules.players)
    hand_index, totals = part_way(rules, rng) if ending else (0, [0] * rules.players)
    last: ph.GameState | None = None
    while last is None or last.phase is ph.Phase.HAND_OVER:
        shape = rng.choice(shapes)
        moves = rng.getrandbits(64)
        if shape == "shuffled" and seed is not None and (last or not ending):
            state = ph.next_hand(last) if last else ph.new_game(rules, seed=seed)
            script = Script(state.hands, _random_passes(state.hands, rules, state.pass_route, rng))
        else:
            script = script_for(rules, hand_index, stacked(rules, shape, favourite, rng), rng)
            start = partial(ph.from_hands, script.dealt, rules, hand_index=hand_index, seed=seed)
            state = ph.next_hand(last, script.dealt) if last else start()
            if ending and not last:
                scores = play_hand(state, script, moves)[-1].sheet[-1].scores
                sides = len(rules._sides)
                aimed = _aimed(totals[:sides], scores[:sides], ending, rules.target)
                state = start(totals=_as_teams(aimed, rules))
        hand = play_hand(state, script, moves)
        yield hand
        last = hand[-1]
        hand_index += 1


def _aimed(totals: list[int], scores: Sequence[int], ending: str, target: int) -> list[int]:
    """Totals from which `scores` reach the ending, where any do."""
    if ending == "any":
        return totals
    ranked = sorted(range(len(scores)), key=scores.__getitem__)
    best, second = ranked[:2]
    worst = ranked[-1]
    aimed = list(totals)
    if ending == "tie":
        aimed = [target] * len(scores)
        aimed[best] = scores[second] - scores[best]
        aimed[second] = 0
    aimed[worst] = target - scores[worst]
    return [max(0, min(total, target - 1)) for total in aimed]
