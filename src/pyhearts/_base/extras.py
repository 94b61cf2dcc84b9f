"""Turns a missing optional package into the one line that says how to install it."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wraps the imports of an extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package == "pyhearts":
            raise
        message = f'{feature} needs {package}: pip install "pyhearts[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from None
