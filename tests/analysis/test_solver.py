import random

import pytest

from tests.stress.solver import compare


@pytest.mark.parametrize("seed", range(6))
def test_the_solver_agrees_with_an_exhaustive_search_over_the_core(seed):
    counts = compare(random.Random(seed), endings=25, most_cards=14)
    assert counts["endings"] == 25
    assert counts["with a moon to force"] > 0
