import importlib.metadata
import importlib.resources
import inspect
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pyhearts as ph
from pyhearts._base.extras import REQUIREMENTS

ROOT = Path(__file__).parent.parent
FIRST_GAME = ROOT / "docs/examples/first_game.py"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def test_importing_pyhearts_loads_core_knowledge_and_attrs_alone():
    program = "import sys; s = set(sys.modules); import pyhearts; print(*set(sys.modules) - s)"
    loaded = [name.split(".") for name in python("-c", program).stdout.split()]
    packages = {parts[0] for parts in loaded} - sys.stdlib_module_names
    assert packages == {"pyhearts", "attr", "attrs"}
    layers = {parts[1] for parts in loaded if parts[0] == "pyhearts" and len(parts) > 1}
    assert {"core"} <= layers <= {"_base", "core", "knowledge"}


def test_attrs_is_the_only_hard_dependency():
    hard = [need for need in importlib.metadata.requires("pyhearts") if "extra ==" not in need]
    assert [need.partition(">")[0] for need in hard] == ["attrs"]


def test_the_package_says_that_it_is_typed():
    assert importlib.resources.files("pyhearts").joinpath("py.typed").is_file()


def test_the_top_level_holds_the_names_of_core_and_knowledge_each_with_a_docstring():
    for name in ph.__all__:
        value = getattr(ph, name)
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__module__.startswith(("pyhearts.core.", "pyhearts.knowledge.")), name
            assert value.__doc__, name


def test_a_missing_extra_names_every_missing_package_and_never_our_own_name():
    without = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None)"
    assert python("-c", f"{without}; import pyhearts.envs").stderr.splitlines()[-1] == (
        "ModuleNotFoundError: pyhearts.envs needs gymnasium: "
        'pip install "gymnasium>=1.1" "pettingzoo>=1.25"'
    )


def test_a_missing_part_of_python_is_not_blamed_on_an_extra():
    without = "import sys; sys.modules.update(sqlite3=None, numba=None)"
    program = f"{without}\nfrom pyhearts._base.extras import needs_extra\n"
    program += "with needs_extra('fast', 'This'): import sqlite3"
    cause = python("-c", program).stderr.splitlines()[-1]
    assert "sqlite3" in cause
    assert "pip install" not in cause


def test_the_packages_that_we_advise_are_those_of_the_extras():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]

    def requirements(extra):
        for need in extras[extra]:
            if need == "pyhearts[fast]":
                yield from requirements("fast")
            elif ";" not in need:
                yield need

    advised = {extra: set(needs.values()) for extra, needs in REQUIREMENTS.items()}
    assert advised == {extra: set(requirements(extra)) for extra in extras.keys() - {"all", "dev"}}


def test_the_first_game_example_plays_to_the_end(capsys):
    runpy.run_path(str(FIRST_GAME), run_name="__main__")
    *rows, result = capsys.readouterr().out.splitlines()[1:]
    totals = [[int(total) for total in row.split()[1:]] for row in rows]
    assert max(totals[-2]) < 100 <= max(totals[-1])
    assert all(sum(row) % 26 == 0 for row in totals)
    assert result == f"Won by {ph.Rules().seat_name(totals[-1].index(min(totals[-1])))}."
