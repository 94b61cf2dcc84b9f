"""Types that help users. `mypy` holds users_code.py to the same standard as the source."""

import inspect
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, ForwardRef, get_args, get_origin

import numpy as np
import pytest
from numpy.typing import NDArray

from pyhearts import envs
from tests.promises.surface import MODULES, is_ours
from tests.support.programs import npm_tool
from tests.type_checks import users_code

GYMNASIUMS_INFO = dict[str, Any]


def has_any(hint, allowed=None):
    if hint == allowed and allowed:
        return False
    if isinstance(hint, str | ForwardRef):
        return "Any" in str(hint)
    if get_origin(hint) is np.ndarray:  # NumPy itself leaves the shape open.
        return has_any(get_args(hint)[1])
    parts = hint if isinstance(hint, list) else get_args(hint)
    is_bare = hint in (dict, list, tuple, set, frozenset, Callable, Iterator, np.ndarray)
    return hint is Any or is_bare or any(has_any(part, allowed) for part in parts)


def given_by(path, value):
    """The type of all that a public name gives: a result, or a class's fields and results."""
    if not inspect.isclass(value):
        function = getattr(value, "fget", None) or getattr(value, "py_func", value)
        function = getattr(function, "__func__", function)
        if inspect.isfunction(function):
            yield path, function.__annotations__.get("return", Any)
        return
    for base in filter(is_ours, value.__mro__):
        fields = inspect.get_annotations(base).items()
        yield from ((f"{path}.{name}", hint) for name, hint in fields if name[0] != "_")
        for name, member in vars(base).items():
            is_written_by_us = name.endswith("__") and getattr(member, "__annotations__", None)
            if name[0] != "_" or is_written_by_us:
                yield from given_by(f"{path}.{name}", member)


def test_no_public_signature_gives_any():
    given = {}
    for module in (import_module(f"pyhearts{name}") for name in MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            assert value is not Any, name
            given |= given_by(f"{module.__name__}.{name}", value)
    assert {"pyhearts.View.hand", "pyhearts.GameState.turn", "pyhearts.fast.pack"} <= given.keys()
    assert [path for path, hint in given.items() if has_any(hint)] == []


def test_an_environment_gives_any_only_in_the_info_that_gymnasium_defines():
    for env in envs.aec_env(), envs.gym_env(), envs.vector_env(1):
        given = given_by(type(env).__name__, type(env))
        assert [path for path, hint in given if has_any(hint, GYMNASIUMS_INFO)] == []


@pytest.mark.parametrize("hint", [Any, dict, Iterator[tuple[int, Any]], NDArray[Any], "list[Any]"])
def test_any_is_found_wherever_it_hides(hint):
    assert has_any(hint)


def test_pyright_takes_the_users_code_and_refuses_its_mistakes():
    done = npm_tool("pyright", "--pythonpath", sys.executable, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_users_code_runs():
    users_code.rules()
    users_code.a_game()
    users_code.a_server()
