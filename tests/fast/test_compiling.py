import compileall
import errno
import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.codegen import get_host_cpu_features

import pyhearts as ph
from pyhearts import fast
from pyhearts.cli import main
from pyhearts.fast import cache, jit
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
    monkeypatch.setattr(cache.DiskCache, "failures", [])
    monkeypatch.setattr(cache.DiskCache, "used", set())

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
    """A folder without the sources."""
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


def test_a_damaged_file_in_the_cache_is_compiled_again_and_replaced(start, tmp_path):
    assert outcome(start()) == (42, "compiled")
    [file] = tmp_path.rglob("*.nbc")
    for damage in DAMAGE:
        file.write_bytes(damage(file.read_bytes()))
        assert [outcome(start()), outcome(start())] == [(42, "compiled"), (42, "cached")]


def test_a_full_disk_is_no_error_and_leaves_nothing_behind(start, tmp_path, monkeypatch):
    def full(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert [outcome(start()), outcome(start())] == [(42, "compiled")] * 2
    assert not any((tmp_path / "cache" / "pyhearts").iterdir())


def test_each_signature_has_its_own_code(start):
    assert [outcome(start()), outcome(start(), 1.25)] == [(42, "compiled"), (2.5, "compiled")]
    assert [outcome(start()), outcome(start(), 1.25)] == [(42, "cached"), (2.5, "cached")]


def test_portable_code_serves_any_processor_that_can_run_it_and_other_code_only_its_own(tmp_path):
    def hits(processor, features):
        target = {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": features}
        return run(NUMBA_CACHE_DIR=str(tmp_path), **target)

    if not {"+avx2", "+bmi2"}.issubset(features := get_host_cpu_features().split(",")):
        pytest.skip("The processors here are x86's.")
    assert hits("haswell", ",".join(features)) == 0
    assert hits(cache.PORTABLE_PROCESSOR, "") == 0
    assert run(NUMBA_CACHE_DIR=str(tmp_path)) == 1
    assert hits("nehalem", "+popcnt") == 0


def test_the_command_asks_for_portable_code_in_a_process_of_its_own(monkeypatch):
    calls = []
    monkeypatch.setattr(subprocess, "call", lambda command, env: calls.append((command, env)) or 3)
    with pytest.raises(SystemExit, match="3"):
        main(["compile", "--portable"])
    [(command, env)] = calls
    assert command[1:] == ["-m", "pyhearts", "compile"]
    assert (env["NUMBA_CPU_NAME"], env["NUMBA_CPU_FEATURES"]) == (cache.PORTABLE_PROCESSOR, "")


def test_the_command_fails_if_it_cannot_keep_the_code(monkeypatch, capsys):
    monkeypatch.setattr(cache.DiskCache, "takes_portable", True)
    monkeypatch.setattr(cache.DiskCache, "failures", [OSError(errno.EROFS, "Read-only")])
    assert main(["compile"]) != 0
    assert "Read-only. Set NUMBA_CACHE_DIR" in capsys.readouterr().err


READ_ONLY = """
import errno, gc, json, os, sys, warnings

def refuse_to_write(event, arguments):
    if event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        raise OSError(errno.EROFS, "Read-only file system")

sys.addaudithook(refuse_to_write)
import pyhearts as ph
from pyhearts import analysis, bots, fast
from pyhearts.fast.jit import _Kernel

warnings.simplefilter("ignore")
for options in {}, {"players": 5, "kitty": "first_points", "moon": "choice"}, {"teams": 2}, None:
    rules = ph.Rules(max_hands=1, **options) if options is not None else ph.Rules.preset("gong_zhu")
    state = ph.new_game(rules, seed=1)
    seats = [bots.ExpertBot(playouts=8), bots.SearchBot(playouts=8), *[bots.NeuralBot()] * 3]
    ended = bots.advance(state, seats[: rules.players])
    analysis.review(ended, 0, playouts=1)
    analysis.evaluate(ph.view(state, 0), playouts=1, time_limit=1)
    fast.sample_deals(ph.view(state, None), 2, seed=1)
    if options is not None:
        analysis.best_line(list(ph.replay(ended))[-9])
        fast.playouts(state, 9, seed=1, threads=2)
        batch = fast.Batch.from_states([state])
        batch.observe()
        batch.step(batch.action_mask().argmax(axis=1))
        batch.reset()
kernels = [each for each in gc.get_objects() if isinstance(each, _Kernel)]
print(json.dumps([each.__name__ for each in kernels if each.stats.cache_misses]))
"""

LEFT_OUT = """
import gc, importlib, pkgutil
import pyhearts
from pyhearts.cli import main
from pyhearts.fast.jit import _Kernel

main(["compile"])
for package in "fast", "network", "search", "analysis":
    for module in pkgutil.iter_modules([f"{pyhearts.__path__[0]}/{package}"]):
        importlib.import_module(f"pyhearts.{package}.{module.name}")
kernels = [each for each in gc.get_objects() if isinstance(each, _Kernel)]
print(len(kernels) > 20, [each.__name__ for each in kernels if not each.signatures])
"""


def test_after_the_command_a_process_that_can_write_nothing_compiles_nothing():
    where, left_out = subprocess.check_output(
        [sys.executable, "-c", LEFT_OUT], text=True
    ).splitlines()
    assert any(Path(where.removeprefix("The compiled code is in ")).glob("*.nbc"))
    assert left_out == "True []"
    assert json.loads(subprocess.check_output([sys.executable, "-c", READ_ONLY])) == []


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
