import compileall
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
from pyhearts.testing.variants import PRESETS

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
    for rules in PRESETS:
        fast.playouts(ph.new_game(rules), 1, seed=0)
    assert len(_play_out.signatures) == 1


def test_the_same_cards_are_drawn_without_the_bit_instructions_and_with_the_jit_disabled(tmp_path):
    assert run(NUMBA_CPU_NAME="generic", NUMBA_DISABLE_JIT="1", NUMBA_CACHE_DIR=str(tmp_path)) == 0


def copy_of_pyhearts(folder):
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(ph.__file__).parent, folder / "site" / "pyhearts", ignore=ignore)


def test_a_read_only_install_caches_in_the_users_folder_or_else_not_at_all(tmp_path):
    package = copy_of_pyhearts(tmp_path)
    # A file where a folder must go stops even root from writing.
    blocked = package / "fast" / "__pycache__"
    blocked.touch()

    def hits(home):
        return run(PYTHONPATH=str(package.parent), HOME=str(home), XDG_CACHE_HOME=str(home))

    assert [hits(tmp_path), hits(tmp_path), hits(blocked)] == [0, 1, 0]


MODULES = {
    "far/inner.py": "@inlined\ndef factor():\n    return 2",
    "near/middle.py": "from far import inner\n@inlined\ndef factor():\n    return inner.factor()",
    "plain/numbers.py": "EXTRA = 0\nSCALE = 1.0",
    "own/outer.py": "from near.middle import factor\nfrom plain.numbers import EXTRA, SCALE\n"
    "@kernel\ndef scaled(x):\n    return (factor() * x + EXTRA) * SCALE",
}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives a kernel that inlines code from other folders, as a new process would find it."""
    sources = tmp_path / "sources"
    for name, text in MODULES.items():
        (sources / name).parent.mkdir(parents=True)
        (sources / name).with_name("__init__.py").touch()
        (sources / name).write_text(f"from pyhearts.fast.jit import *\n{text}\n")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))  # Numba's place for a zip's.

    def forget():
        jit.fingerprint.cache_clear()
        jit._digest_of_package.cache_clear()
        for name in MODULES:
            sys.modules.pop(name.partition("/")[0], None)
            sys.modules.pop(name.removesuffix(".py").replace("/", "."), None)

    def start(install=as_a_folder):
        forget()
        monkeypatch.syspath_prepend(install(sources))
        return importlib.import_module("own.outer").scaled

    yield start
    forget()


def as_a_folder(sources):
    return sources


def as_a_zip(sources):
    return shutil.make_archive(sources.with_name("app"), "zip", sources)


def as_bytecode(sources):
    """A folder without the sources. Its code still names them, so Numba finds a file to watch."""
    compileall.compile_dir(sources, force=True, legacy=True, quiet=1)
    folder = sources.with_name("bytecode")
    shutil.copytree(sources, folder, ignore=shutil.ignore_patterns("*.py"), dirs_exist_ok=True)
    return folder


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


@pytest.mark.parametrize("install", [as_a_folder, as_a_zip, as_bytecode])
def test_a_change_in_any_package_that_a_kernel_takes_in_compiles_it_again(start, tmp_path, install):
    assert [outcome(start(install)) for _ in range(2)] == [(42, "compiled"), (42, "cached")]
    for name, old, new, result in (
        ("far/inner.py", "2", "3", 63),
        ("plain/numbers.py", "= 0", "= 1", 64),
        ("plain/numbers.py", "1.0", "2.0", 128),
    ):
        source = tmp_path / "sources" / name
        source.write_text(source.read_text().replace(old, new))
        assert outcome(start(install)) == (result, "compiled")


OWN_KERNEL = """
from numba import njit
import pyhearts as ph
from pyhearts import fast

@njit(cache=True)
def choices(rules, position):
    return fast.legal_mask(rules, position)

print(choices(*fast.pack(ph.new_game(ph.Rules(pass_cycle=(0,))))))
"""


def test_a_users_own_cached_function_takes_in_the_blocks_of_a_new_release(tmp_path):
    package = copy_of_pyhearts(tmp_path)
    script = tmp_path / "own.py"
    script.write_text(OWN_KERNEL)

    def choices():
        return int(subprocess.check_output([sys.executable, script], env=env))

    env = os.environ | {"PYTHONPATH": str(package.parent)}
    assert choices() == ph.CardSet("2C").mask
    source = package / "fast" / "position.py"
    text = source.read_text(encoding="utf-8")
    source.write_text(text.replace("return legal(rules, position)", "return 0"), encoding="utf-8")
    assert choices() == 0
