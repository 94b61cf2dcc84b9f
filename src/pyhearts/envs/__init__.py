"""Environments for PettingZoo and Gymnasium. Importing this registers `pyhearts/Hearts-v0`."""

from pyhearts._base.extras import needs_extra

with needs_extra("rl", "pyhearts.envs"):
    import gymnasium

    from pyhearts.envs.aec import aec_env
    from pyhearts.envs.single import gym_env
    from pyhearts.envs.vector import vector_env

__all__ = ["aec_env", "gym_env", "vector_env"]

# `vector_env` has other opponents, so it is another task, and does not share this id.
gymnasium.register("pyhearts/Hearts-v0", entry_point="pyhearts.envs.single:HeartsEnv")
