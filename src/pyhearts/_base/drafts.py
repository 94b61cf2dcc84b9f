"""Quick construction of the frozen values that are made for every card, trick and view.

A frozen class's `__init__` must go round its own `__setattr__` for each field, which would take a
third of a playout's time. A draft has the same slots and no guard: fill it in, then set its
`__class__`.
"""

from collections.abc import Callable
from typing import Any


def draft_of(frozen_class: Any) -> Callable[[], Any]:
    members = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    members["__slots__"] = frozen_class.__slots__
    draft: Any = type(f"{frozen_class.__name__}Draft", frozen_class.__bases__, members)
    draft.__abstractmethods__ = frozenset()  # It lacks the methods that its bases ask for.
    return draft  # type: ignore[no-any-return]
