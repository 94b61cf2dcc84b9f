"""The language that the user has chosen for their system."""

import ctypes
import locale
import os
import sys

from pyhearts.render.translation import find_language

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # In gettext's order.


def system_language() -> str:
    """The first of the system's languages that we have, or else English."""
    tags = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if not tags and sys.platform == "win32":
        tags = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return next(filter(None, map(find_language, tags.split(":"))), "en")
