"""Where the command keeps a user's files."""

from pathlib import Path

from pyhearts._base.extras import needs_extra


def data_folder() -> Path:
    """The user's folder for pyhearts, which may not exist yet."""
    with needs_extra("ui", "Finding your data folder"):
        import platformdirs
    return platformdirs.user_data_path("pyhearts", appauthor=False)


def default_book() -> Path:
    """The record book that `pyhearts play` keeps."""
    return data_folder() / "records.sqlite"
