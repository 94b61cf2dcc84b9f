"""The `pyhearts` command."""

from pyhearts.cli.command import main

__all__ = ["main"]
