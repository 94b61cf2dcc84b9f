"""Turns a missing optional package into the one line that says what to install.

The line names the packages, and never `pyhearts[extra]`: we are on no index, so that name could
install another project.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

_FAST = {"numpy": "numpy>=2.0", "numba": "numba>=0.61", "rich": "rich>=14.3"}
REQUIREMENTS = {
    "fast": _FAST,
    "arena": {
        **_FAST,
        "cloudpickle": "cloudpickle>=3.0",
        "distributed": "dask[distributed]>=2025.1",
        "matplotlib": "matplotlib>=3.9",
        "psutil": "psutil>=6.0",
        "scipy": "scipy>=1.13",
    },
    "ui": {
        **_FAST,
        "filelock": "filelock>=3.16",
        "platformdirs": "platformdirs>=4.0",
        "textual": "textual>=8.2",
    },
    "rl": {**_FAST, "gymnasium": "gymnasium>=1.1", "pettingzoo": "pettingzoo>=1.25"},
    "train": {**_FAST, "threadpoolctl": "threadpoolctl>=3.5", "torch": "torch>=2.6"},
    "testing": {"hypothesis": "hypothesis>=6.120"},
}
"""For each extra, the requirement behind each module. A test holds it to `pyproject.toml`."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wraps the imports of an extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        needs = REQUIREMENTS[extra].items()
        missing = [f'"{need}"' for name, need in needs if name == package or not _exists(name)]
        if package == "pyhearts" or package in sys.stdlib_module_names or not missing:
            raise
        message = f"{feature} needs {package}: pip install {' '.join(missing)}"
        raise ModuleNotFoundError(message, name=error.name) from None


def _exists(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:  # An import hook may refuse it outright.
        return False
