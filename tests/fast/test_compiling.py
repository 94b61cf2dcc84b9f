import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyhearts as ph
from pyhearts import fast
from pyhearts.fast.random_playouts import _play_out

DRAW = """
from pyhearts import fast
print([fast.random_card(2**52 - 1 - 2**20, rng)[0] for rng in range(200)])
print(sum(fast.random_card.stats.cache_hits.values()))
"""


def run(**env):
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    printed = subprocess.check_output([sys.executable, "-c", DRAW], env=inherited | env, text=True)
    cards, hits = printed.splitlines()
    assert cards == str([fast.random_card(2**52 - 1 - 2**20, rng)[0] for rng in range(200)])
    return int(hits)


def test_a_new_rule_set_costs_no_compilation():
    for name in ph.Rules.PRESETS:
        fast.playouts(ph.new_game(ph.Rules.preset(name)), 1, seed=0)
    assert len(_play_out.signatures) == 1


def test_a_processor_without_the_bit_instructions_draws_the_same_cards(tmp_path):
    assert run(NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path)) == 0


def test_a_read_only_install_caches_in_the_users_folder_or_else_not_at_all(tmp_path):
    package = shutil.copytree(
        Path(ph.__file__).parent,
        tmp_path / "site" / "pyhearts",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    # A file where a folder must go stops even root from writing.
    blocked = package / "fast" / "__pycache__"
    blocked.touch()

    def hits(home):
        return run(PYTHONPATH=str(package.parent), HOME=str(home), XDG_CACHE_HOME=str(home))

    assert [hits(tmp_path), hits(tmp_path), hits(blocked)] == [0, 1, 0]
