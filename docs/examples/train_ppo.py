"""Trains MaskablePPO against RandomBot, and seats the result as a bot.

pip install ".[rl,arena]" sb3-contrib
python train_ppo.py
pyhearts arena train_ppo.py:PpoBot random --deals 300
"""

from functools import cache

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import pyhearts as ph
from pyhearts import encoding, envs
from pyhearts.bots import RandomBot

MODEL = "hearts_ppo.zip"
load = cache(MaskablePPO.load)


class PpoBot:
    def choose_card(self, view, picked=()):
        mask = encoding.action_mask(view, picked)
        observation = encoding.encode(view, picked)
        action, _ = load(MODEL).predict(observation, action_masks=mask, deterministic=True)
        return ph.Card.from_index(int(action))

    def choose_pass(self, view):
        picked = []
        for _ in view.pass_route:
            picked.append(self.choose_card(view, picked))
        return picked


if __name__ == "__main__":
    games = make_vec_env(lambda: envs.gym_env(opponents=RandomBot), n_envs=16, seed=0)
    scaled = VecNormalize(games, norm_obs=False, gamma=1.0)
    model = MaskablePPO(
        "MlpPolicy", scaled, gamma=1.0, n_steps=256, batch_size=512, n_epochs=4, seed=0, verbose=1
    )
    model.learn(200_000).save(MODEL)
