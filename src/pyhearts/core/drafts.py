"""Quick construction of the frozen values that are made for every card and trick.

A frozen class's `__init__` must go round its own `__setattr__` for each field, which was a third of
a playout's time. A draft has the same slots and no guard: fill it in, then set its `__class__`.
"""

from collections.abc import Callable
from typing import Any


def draft_of(frozen_class: Any) -> Callable[[], Any]:
    name = f"{frozen_class.__name__}Draft"
    return type(name, frozen_class.__bases__, {"__slots__": frozen_class.__slots__})
