"""The seeds that the library takes."""

from pyhearts._base.arguments import whole_number
from pyhearts._base.errors import HeartsError
from pyhearts._base.quoting import quote
from pyhearts.core.errors import DealError

SEED_BYTES = 16


def check_seed(seed: object) -> int:
    """`seed` as a plain int, if it is one that the library takes."""
    try:
        return whole_number(seed, "seed", 0, 256**SEED_BYTES - 1)
    except HeartsError:
        message = f"A seed must be a whole number from 0 to 2**128 - 1, not {quote(seed)}."
        raise DealError(message) from None
