"""Games as text and as pictures."""

from pyhearts.render.plain_text import text, transcript

__all__ = ["text", "transcript"]
