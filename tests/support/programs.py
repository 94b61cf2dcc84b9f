"""The programs other than Python that some tests need."""

import os
import shutil
import subprocess

import pytest

# The packages behind each tool from npm. Prettier lays out the types, so it is pinned too.
NPM_TOOLS = {
    "json2ts": ["json-schema-to-typescript@15.0.4", "prettier@3.6.2"],
    "pyright": ["pyright@1.1.414"],
    "tsc": ["typescript@5.9.3"],
}


def lacking(what):
    (pytest.fail if "CI" in os.environ else pytest.skip)(what)


def program(*names):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    found = (shutil.which(name, path=path) for name in names)
    return next(filter(None, found), None) or lacking(f"There is no {names[0]} on PATH.")


def npm_tool(name, *arguments, **options):
    """Runs one of `NPM_TOOLS`. npm keeps it, so only the first run needs the network."""
    packages = [f"--package={package}" for package in NPM_TOOLS[name]]
    command = [program("npm"), "exec", "--yes", "--prefer-offline", *packages, "--", name]
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8", **options)
