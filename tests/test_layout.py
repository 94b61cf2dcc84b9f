"""The layers are `lint-imports`' to check. This keeps each package out of the others' files."""

import ast
from pathlib import Path

import pyhearts

SOURCE = Path(pyhearts.__file__).parent


def is_listed(package, name):
    return f'"{name}"' in (package / "__init__.py").read_text(encoding="utf-8")


def imported_modules(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            folder = SOURCE.parent.joinpath(*node.module.split("."))
            for alias in node.names:  # A name is a file of the package unless it lists that name.
                if (folder / f"{alias.name}.py").exists() and not is_listed(folder, alias.name):
                    yield f"{node.module}.{alias.name}"


def test_a_package_is_entered_only_by_its_own_name_or_the_module_that_lists_its_offers():
    trespasses = []
    for file in SOURCE.glob("*/**/*.py"):
        home = file.relative_to(SOURCE).parts[0]
        for module in imported_modules(file):
            match module.split("."):
                case ["pyhearts", "network", "compiled"] | ["pyhearts", _, "internal"]:
                    pass
                case ["pyhearts", package, _, *_] if package not in (home, "_base"):
                    trespasses.append(f"{file.relative_to(SOURCE)} imports {module}")
    assert trespasses == []
