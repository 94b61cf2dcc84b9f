"""The race, on made-up playouts whose true worths are known."""

import numpy as np
import pytest

from pyhearts.search.playouts import Candidate, Deadline, Outcomes, Playouts
from pyhearts.search.race import race


class Noisy(Playouts):
    """Each candidate's choice is its true worth. A deal adds the same luck to them all."""

    def __init__(self, noise):
        self.noise, self.rng, self.fields, self.used = noise, np.random.default_rng(0), [], 0
        self._quickest_batch = 0.0

    def deals(self, count):
        return self.rng.integers(-13, 14, count)

    def play(self, candidates, deals):
        self.fields.append(len(candidates))
        self.used += len(candidates) * len(deals)
        worths = np.array([each.choice + deals for each in candidates])
        return Outcomes(*[worths + self.rng.normal(0, self.noise, worths.shape)] * 6)


def test_an_easy_race_ends_after_one_round_with_every_move_in_order():
    playouts = Noisy(1)
    assert race(playouts, list(map(Candidate, [0, 9, -5, 4])), 800, Deadline()) == [9, 4, 0, -5]
    assert (playouts.fields, playouts.used) == ([4], 200)


def test_a_large_field_that_nothing_tells_apart_is_halved_within_the_budget():
    playouts = Noisy(0)
    race(playouts, [Candidate(0)] * 30, 6000, Deadline())
    assert playouts.fields == [30, 15, 8, 5]
    assert 5900 < playouts.used <= 6000


def test_among_thirty_moves_it_mostly_finds_one_that_is_better_by_a_third_of_the_noise():
    playouts, field = Noisy(3), [Candidate(n / 1000) for n in range(29)] + [Candidate(1)]
    assert sum(race(playouts, field, 6000, Deadline())[0] == 1 for _ in range(200)) > 180


@pytest.mark.parametrize(("lead", "winner"), [(0.1, 0), (2, 2)])
def test_a_prior_settles_only_what_is_close(lead, winner):
    assert race(Noisy(0), [Candidate(lead), Candidate(0, prior=5)], 800, Deadline())[0] == winner


def test_moves_that_differ_by_less_than_the_indifference_are_not_raced_again():
    field = [Candidate(0), Candidate(0.01)]
    patient, hasty = Noisy(0.5), Noisy(0.5)
    race(patient, field, 800, Deadline())
    race(hasty, field, 800, Deadline(), indifference=0.3)
    assert hasty.used == 200 < patient.used
