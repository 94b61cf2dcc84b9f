"""The public API as plain data, and what counts as breaking it.

`python -m tests.promises.surface` adds what is new to api.json, unless something is broken.
"""

import argparse
import enum
import inspect
import json
from importlib import import_module
from pathlib import Path

from pyhearts.cli.command import build_parser
from pyhearts.envs import aec_env, gym_env, vector_env
from pyhearts.fast import Position
from pyhearts.training.__main__ import build_parser as build_training_parser

SNAPSHOT = Path(__file__).with_name("api.json")
MODULES = [
    "",
    ".analysis",
    ".arena",
    ".bots",
    ".encoding",
    ".envs",
    ".fast",
    ".records",
    ".render",
    ".testing",
]
# Only the library makes these, so their constructors are no promise.
MADE_FOR_YOU = {
    "Decision",
    "Evaluation",
    "Examples",
    "HandRecord",
    "HandReview",
    "LeagueResult",
    "LeagueStanding",
    "PublicView",
    "Review",
    "BotError",
    "GameState",
    "Position",
    "RecordEntry",
    "Result",
    "Standing",
    "View",
}
POSITION_FIELDS = ("turn", "table", "led", "in_hands", "kitty")  # The others may change.
POSITIONAL = ("positional_only", "positional_or_keyword")
REQUIRED = "required"


def parameters(function):
    return [
        [
            each.name,
            each.kind.name.lower(),
            REQUIRED if each.default is each.empty else repr(each.default),
        ]
        for each in inspect.signature(getattr(function, "py_func", function)).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]


def is_ours(value):
    return getattr(value, "__module__", "").startswith("pyhearts")


def members(kind):
    ours = [base for base in kind.__mro__ if is_ours(base)]
    for name in sorted({name for base in ours for name in vars(base)}):
        if name.startswith("_") or (kind is Position and name not in POSITION_FIELDS):
            continue
        value = getattr(kind, name)
        if isinstance(value, enum.Enum):
            yield name, {"value": repr(value.value)}
        else:
            yield name, {"parameters": parameters(value)} if inspect.isroutine(value) else {}


def describe_class(path, kind):
    bases = [base.__name__ for base in kind.__mro__[1:] if issubclass(base, BaseException)]
    yield path, {"bases": bases} if bases else {}
    is_built = kind.__name__ not in MADE_FOR_YOU and not issubclass(kind, enum.Enum)
    if is_built and is_ours(kind.__init__):
        yield f"{path}()", {"parameters": parameters(kind.__init__)}
    yield from ((f"{path}.{name}", facts) for name, facts in members(kind))


def describe_command(path, parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield f"{path} {name}", {}
                yield from describe_command(f"{path} {name}", command)
            continue
        facts = {
            "nargs": action.nargs,
            "default": repr(action.default),
            "required": action.required,
        }
        if action.choices:
            facts["choices"] = list(action.choices)
        for name in action.option_strings or [action.metavar or action.dest]:
            if name not in ("-h", "--help"):
                yield f"{path} {name}", facts


def surface():
    found = {}
    for module in (import_module(f"pyhearts{name}") for name in MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value) and is_ours(value):
                found |= dict(describe_class(path, value))
            elif callable(value) and is_ours(value):
                found[path] = {"parameters": parameters(value)}
            else:
                found[path] = {"value": repr(value)} if isinstance(value, int) else {}
    for make, arguments in (aec_env, ()), (gym_env, ()), (vector_env, (1,)):
        made = members(type(make(*arguments)))
        found |= {f"pyhearts.envs.{make.__name__}().{name}": facts for name, facts in made}
    found |= dict(describe_command("pyhearts", build_parser()))
    return found | dict(describe_command("python -m pyhearts.training", build_training_parser()))


def breaks(promised, now):
    """Each way in which a program written against `promised` could fail on `now`."""
    for path, facts in promised.items():
        if path not in now:
            yield f"{path} is gone"
            continue
        for fact, was in facts.items():
            value = now[path].get(fact)
            if fact == "parameters":
                yield from (f"{path}: {fault}" for fault in _broken_calls(was, value or []))
            elif not (set(was) <= set(value or ()) if isinstance(was, list) else was == value):
                yield f"{path}: its {fact} went from {was} to {value}"


def _broken_calls(before, after):
    matched = set()
    for place, (name, kind, default) in enumerate(before):
        if kind in POSITIONAL:
            same = after[place : place + 1]
        else:
            same = [each for each in after if each[0] == name]
        if not same or same[0][1] not in (kind, "positional_or_keyword"):
            yield f"{name} can no longer be given as it was"
        elif kind != "positional_only" and same[0][0] != name:
            yield f"{name} was renamed or moved"
        elif default not in (REQUIRED, same[0][2]):
            yield f"the default of {name} changed"
        matched |= {each[0] for each in same}
    for name, kind, default in after:
        if name not in matched and default == REQUIRED and not kind.startswith("var_"):
            yield f"{name} is new and required"


if __name__ == "__main__":
    now = surface()
    if faults := list(breaks(json.loads(SNAPSHOT.read_text(encoding="utf-8")), now)):
        raise SystemExit("\n".join(faults))
    lines = (f"{json.dumps(path)}: {json.dumps(facts)}" for path, facts in sorted(now.items()))
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
