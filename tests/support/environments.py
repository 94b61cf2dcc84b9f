import numpy as np


def any_legal(env):
    """A random legal action for any of the three environments, drawn as the manual shows."""
    if agent := getattr(env, "agent_selection", None):
        return env.action_space(agent).sample(env.observe(agent)["action_mask"])
    mask = env.action_masks().astype(np.int8)
    return env.action_space.sample(mask if mask.ndim == 1 else tuple(mask))
