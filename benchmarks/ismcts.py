"""OpenSpiel's ISMCTS, for the arena to seat. It crashes on a pass, so it plays hands without one.

Run: pyhearts arena search benchmarks/ismcts.py:Ismcts --house-rules pass_cycle=0
"""

import pyspiel

from pyhearts.arena import OpenSpielBot


class Ismcts(OpenSpielBot):
    """One random rollout a simulation, and the most visited card.

    OpenSpiel's returns run from 0 to 26, so `exploration` is 0.4 on that scale.
    """

    def __init__(self, *, seed=None, simulations=1000, exploration=10.4):
        def make_bot(game, player, seed):
            return pyspiel.ISMCTSBot(
                seed,
                pyspiel.RandomRolloutEvaluator(1, seed),
                exploration,
                simulations,
                final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
            )

        super().__init__(make_bot, seed=seed)
