"""Games for the tests of knowledge: rules that reveal much, and deals that force odd plays."""

import contextlib
import random
from itertools import combinations, islice

import attrs

import pyhearts as ph
from pyhearts import bots
from pyhearts.testing.corners import as_position
from tests.support.records import move as random_move

SMALL = "2C 7C KC 3D 9D JD 2H 5H 9H AH QS AS"
CARDS = {
    3: SMALL,
    4: SMALL,
    5: "2C 7C KC 3D 2H 5H 9H AH QS AS",
    6: SMALL,
}


def random_rules(rng, small=False):
    """Any mix of the options. A small deck has so few deals that all of them can be tried."""
    players = rng.choice([3, 4, 4, 5, 6])
    target = rng.choice([20, 40, 100])
    return ph.Rules(
        players=players,
        removed=ph.CardSet(ph.Card) - CARDS[players] if small else None,
        pass_cycle=rng.choice([None, None, (0,), (-1, 2)]),
        pass_count=rng.choice([1, 2] if small else [1, 3, 8]),
        opening=rng.choice(["lowest_club", "any_club", "left_of_dealer"]),
        points_on_first_trick=rng.random() < 0.25,
        must_break_hearts=rng.random() < 0.8,
        queen_breaks_hearts=rng.random() < 0.3,
        hearts_instead_of_queen=rng.random() < 0.5,
        card_points=rng.choice(
            [
                ph.Rules().card_points,
                ph.Rules.preset("omnibus").card_points,
                ph.Rules.preset("hooligan").card_points,
                {"QS": 10},  # A moon on every hand.
            ]
        ),
        no_tricks_bonus=rng.choice([0, -5]),
        moon=rng.choice(["add", "subtract", "choice", "choice", "none"]),
        sun=rng.random() < 0.3,
        target=target,
        reset_on_target=rng.choice([None, target // 2]),
        ties=rng.choice(["share", "play_on"]),
        max_hands=rng.choice([None, 2]),
    )


def with_house_rules(rules, rng):
    """The rules with a mix of the house rules that suit them."""
    kitty = {
        "kitty": rng.choice(["first_trick", "first_points", "last_trick"]),
        "opening": rng.choice(["lowest_club", "lowest_club", "left_of_dealer"]),
        "pass_count": 1,
    }
    # The small decks get more clubs, since a kitty may not be able to hold them all.
    more = {"removed": rules.removed - "3C 4C"} if rules.removed else {}
    for changes in (
        kitty | more,
        {"teams": rng.choice([2, 2, 3]), "team_moon": rng.random() < 0.7},
        {"moon": "safe"},
        {"pass_cycle": rng.choice([("scatter",), (1, "scatter")])},
        {"unpassable": "QS"},
    ):
        with contextlib.suppress(ph.RulesError):
            rules = attrs.evolve(rules, **changes) if rng.random() < 0.65 else rules
    return rules


def with_exposing(rules, rng):
    """The rules with Gong Zhu's scoring, and any card of a suit to expose."""
    suits = (list(rules.deck.of_suit(suit)) for suit in ph.Suit)
    gong_zhu = ph.Rules.preset("gong_zhu")
    return attrs.evolve(
        rules,
        exposable=[rng.choice(cards) for cards in suits if cards],
        scoring=gong_zhu.scoring,
        card_points=gong_zhu.card_points,
        sun=False,
        no_tricks_bonus=0,
        opening=rng.choice([rules.opening, "last_queen"]),
        moon="none",
        target=1000,
        reset_on_target=None,
    )


def queen_at_once(context):
    return ph.Restriction("QS", "Discard the queen.") if context.table else None


def with_restrict(rules, rng):
    """The rules with a function that allows other cards in every context."""
    salt = rng.random()

    def at_random(context):
        own = random.Random(f"{salt} {context}")
        return [
            ph.Restriction([card for card in rules.deck if own.random() < 0.5], "Not that one.")
            for _ in range(own.randrange(3))
        ]

    return attrs.evolve(rules, restrict=at_random, hearts_instead_of_queen=False)


def lopsided_deal(rules, rng):
    """Hands with long suits and voids, so that forced discards and leads come early."""
    disorder = rng.choice([3, 15, 500])
    cards = sorted(rules.deck, key=lambda card: card.index + rng.uniform(0, disorder))
    size = rules.hand_size
    for _ in range(rules.cards_in_kitty):
        cards.pop(rng.choice([0, rng.randrange(len(cards))]))
    return rng.sample([cards[at : at + size] for at in range(0, len(cards), size)], rules.players)


def move(state, rng):
    if state.waiting_for:
        return random_move(state, rng)
    return ph.next_hand(state, lopsided_deal(state.rules, rng))


def states_from(state, rng):
    yield state
    while state.phase is not ph.Phase.GAME_OVER:
        yield (state := move(state, rng))


def random_game(seed, small=False, hands=2, house_rules=False, extend=None):
    """The states of a game under random rules, perhaps taken up part-way, for about `hands`."""
    rng = random.Random(seed)
    rules = random_rules(rng, small)
    rules = with_house_rules(rules, rng) if house_rules else rules
    rules = extend(rules, rng) if extend else rules
    totals = [rng.choice([0, 0, 10]) for _ in range(rules.players)] if seed % 2 else None
    totals = totals and [totals[rules.team(seat)[0]] for seat in range(rules.players)]
    first = ph.from_hands(
        lopsided_deal(rules, rng), rules, hand_index=seed % 2, totals=totals, seed=seed
    )
    choices = rules.players * (2 if rules.exposable else 1)
    return list(islice(states_from(first, rng), hands * (len(rules.deck) + choices + 2)))


def game_from_a_position(seed, small=False):
    """The states of a game that starts at some card of a random hand, and goes on to the next."""
    rng = random.Random(seed)
    playing = [state for state in random_game(seed, small, hands=1) if state.turn is not None]
    first = as_position(rng.choice([playing[0], *rng.sample(playing, 3)]))
    return list(islice(states_from(first, rng), len(first.rules.deck) + 8))


def with_cards_left(seed, cards):
    """A hand that bots have played until each seat has this many cards."""
    state, bot = ph.new_game(seed=seed), bots.HeuristicBot()
    while state.turn is None or len(state.tricks) < 13 - cards:
        state = bots.act(state, state.waiting_for[0], bot)
    return state


def with_quits(states):
    """Each state, and each as it would be if the game were quit there."""
    for state in states:
        yield state
        if state.phase is not ph.Phase.GAME_OVER:
            yield ph.quit_game(state)


def plays_in(position):
    return [card for trick in position.tricks for card in trick.cards] + list(position.table)


def splits(cards, sizes):
    """Every way to share out the cards in hands of these sizes."""
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        for rest in splits([card for card in cards if card not in hand], sizes[1:]):
            yield (ph.CardSet(hand), *rest)
