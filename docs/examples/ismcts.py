import math
import random
from collections import defaultdict

import pyhearts as ph


class Ismcts:
    """Information-set Monte Carlo tree search. Each iteration plays out another deal."""

    def __init__(self, seed=None, iterations=200):
        self.rng = random.Random(seed)
        self.iterations = iterations

    def choose_pass(self, view):
        passable = view.hand - view.rules.unpassable
        return sorted(passable, key=lambda card: -card.rank)[: len(view.pass_route)]

    def choose_card(self, view):
        moves = list(ph.available_moves(view))
        if len(moves) == 1:
            return moves[0].choice
        tree = defaultdict(dict)  # For each node and move: the visits, and the sum of the rewards.
        for _ in range(self.iterations):
            self.iterate(tree, ph.sample_state(view, self.rng), view.seat)
        return max(tree[view], key=tree[view].get).choice

    choose_exposure = choose_moon = choose_card

    def iterate(self, tree, state, me):
        path = []
        is_in_tree = True
        while is_in_tree and state.waiting_for:
            view = ph.view(state, me if me in state.waiting_for else state.waiting_for[0])
            # We must choose alike in all deals that look alike. The others may see every card.
            node = tree[view if view.seat == me else state.key]
            untried = [move for move in ph.available_moves(view) if move not in node]
            move = self.rng.choice(untried) if untried else most_promising(node)
            is_in_tree = not untried
            path.append((node, move))
            state = ph.apply_move(state, move)
        scores = self.play_out(state).sheet[-1].scores
        for node, move in path:
            reward = (sum(scores) / len(scores) - scores[move.seat]) / state.rules.moon_value
            visits, rewards = node.get(move, (0, 0))
            node[move] = visits + 1, rewards + reward

    def play_out(self, state):
        while state.waiting_for:
            if cards := ph.legal_moves(state):  # Far quicker than making a view.
                state = ph.play_card(state, self.rng.choice(cards))
            else:
                moves = list(ph.available_moves(ph.view(state, state.waiting_for[0])))
                state = ph.apply_move(state, self.rng.choice(moves))
        return state


def most_promising(node):
    """By UCB1: a move's mean reward, and more for one that has seldom been tried."""
    log_visits = math.log(sum(visits for visits, _ in node.values()))

    def upper_bound(move):
        visits, rewards = node[move]
        return rewards / visits + 0.4 * math.sqrt(log_visits / visits)

    return max(node, key=upper_bound)
