"""The solver against a plain exhaustive search over the core, on endings under random rules.

Run: python -m benchmarks.stress.solver --endings 3000
"""

import argparse
import math
import random
from collections import Counter
from functools import reduce

import pyhearts as ph
from pyhearts import analysis
from pyhearts.testing.corners import ENDINGS, SHAPES, as_position, hands_of_a_game
from pyhearts.testing.variants import variant


def minimax(state, seat, value_of, alpha=-math.inf, beta=math.inf):
    """The value with `seat` and its partners playing for a low one, and the others for a high.

    It tries every move in order, and knows nothing of Hearts. Only alpha-beta's cuts shorten it.
    """
    if state.is_scored:
        return value_of(state)
    (mover,) = state.waiting_for
    is_ours = mover in state.rules.team(seat)
    for choice in ph.legal_moves(state) or ("add", "subtract"):
        after = ph.choose_moon(state, choice) if state.turn is None else ph.play_card(state, choice)
        value = minimax(after, seat, value_of, alpha, beta)
        alpha, beta = (alpha, min(beta, value)) if is_ours else (max(alpha, value), beta)
        if alpha >= beta:
            break
    return beta if is_ours else alpha


def exhaustive_values(state):
    seat = state.turn
    return {
        card: minimax(ph.play_card(state, card), seat, lambda end: end.sheet[-1].scores[seat])
        for card in ph.legal_moves(state)
    }


def exhaustive_moon(state, seat):
    shooters = state.rules.team(seat) if state.rules.team_moon else (seat,)
    return not minimax(state, seat, lambda end: end.sheet[-1].shooter not in shooters, 0, 1)


def random_ending(rng, most_cards):
    rules = variant(rng.choice, rng, house_rules=rng.random() < 0.7)
    shapes = rng.choice([SHAPES, ("moon", "sun"), ("no tricks", "long suits")])
    hand = next(hands_of_a_game(rules, shapes, rng.choice(ENDINGS), None, rng))
    most = most_cards - rng.randrange(6)
    state = next(s for s in hand if s.turn is not None and sum(map(len, s.hands)) <= most)
    return state if rules.kitty or rng.random() < 0.5 else as_position(state)


def scores_after(state, line):
    """What the seat in turn scores, for each choice that a shooter then has."""
    end = reduce(ph.play_card, line, state)
    ends = [end] if end.is_scored else [ph.choose_moon(end, way) for way in ("add", "subtract")]
    return [each.sheet[-1].scores[state.turn] for each in ends]


def compare(rng, endings, most_cards):
    counts = Counter()
    for _ in range(endings):
        state = random_ending(rng, most_cards)
        values = exhaustive_values(state)
        assert analysis.solve(state) == values, (state.rules, state.hands, state.table)
        assert min(values.values()) in scores_after(state, analysis.best_line(state))
        worst = max(values, key=values.get)
        line = analysis.best_line(state, first=worst)
        assert line[0] == worst
        assert values[worst] in scores_after(state, line)
        seat = max(range(state.rules.players), key=lambda s: state.points[s] + 3 * rng.random())
        can = exhaustive_moon(state, seat)
        assert analysis.can_force_moon(state, seat) == can, (state.rules, state.hands, seat)
        counts.update(
            {
                "endings": 1,
                "where the choice matters": len(set(values.values())) > 1,
                "with a moon to force": can,
                "with teams": bool(state.rules.teams),
                "with a kitty": bool(state.rules.kitty),
            }
        )
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--cards", type=int, default=16, help="the most in all the hands")
    arguments = parser.parse_args()
    print(dict(compare(random.Random(arguments.seed), arguments.endings, arguments.cards)))
