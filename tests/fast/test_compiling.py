import errno
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.caching import IndexDataCacheFile

import pyhearts as ph
from pyhearts import fast
from pyhearts.fast import jit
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


def test_the_same_cards_are_drawn_without_the_bit_instructions_and_with_the_jit_disabled(tmp_path):
    assert run(NUMBA_CPU_NAME="generic", NUMBA_DISABLE_JIT="1", NUMBA_CACHE_DIR=str(tmp_path)) == 0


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


MODULES = {
    "far/inner.py": "@inlined\ndef factor():\n    return 2",
    "near/middle.py": "from far import inner\n@inlined\ndef factor():\n    return inner.factor()",
    "plain/numbers.py": "EXTRA = 0",
    "own/outer.py": "from near.middle import factor\nfrom plain.numbers import EXTRA\n"
    "@kernel\ndef scaled(x):\n    return factor() * x + EXTRA",
}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives a kernel that inlines code from other folders, as a new process would find it."""
    for name, text in MODULES.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(f"from pyhearts.fast.jit import *\n{text}\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path / "cache"))

    def forget():
        jit.fingerprint.cache_clear()
        jit._digest_of_folder.cache_clear()
        for name in MODULES:
            sys.modules.pop(name.partition("/")[0], None)
            sys.modules.pop(name.removesuffix(".py").replace("/", "."), None)

    def start():
        forget()
        return importlib.import_module("own.outer").scaled

    yield start
    forget()


def outcome(kernel, x=21):
    return kernel(x), "cached" if kernel.stats.cache_hits else "compiled"


DAMAGE = [
    lambda data: b"",
    lambda data: data[: len(data) // 2],
    lambda data: data[: len(data) // 4] + bytes(99) + data[len(data) // 4 + 99 :],
]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_file_in_the_cache_is_compiled_again_and_replaced(start, tmp_path, pattern):
    assert outcome(start()) == (42, "compiled")
    [file] = tmp_path.rglob(pattern)
    for damage in DAMAGE:
        file.write_bytes(damage(file.read_bytes()))
        assert [outcome(start()), outcome(start())] == [(42, "compiled"), (42, "cached")]


def test_a_full_disk_is_no_error_and_leaves_no_wrong_code_behind(start, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    start()(21)
    next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", full)
        assert outcome(start(), 1.25) == (2.5, "compiled")
    # The new index now names, as the code for floats, the file that holds the code for ints.
    assert outcome(start(), 1.25) == (2.5, "compiled")


def test_a_change_in_any_folder_that_a_kernel_takes_in_compiles_it_again(start, tmp_path):
    assert start()(21) == 42
    for name, old, new, result in (
        ("far/inner.py", "2", "3", 63),
        ("plain/numbers.py", "0", "1", 64),
    ):
        (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))
        assert outcome(start()) == (result, "compiled")
