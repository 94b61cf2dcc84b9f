"""Runs the examples of the README and the manual, a page at a time, in an empty folder.

A `python` block is run, or saved if it has a `title="file"`, as is any other block with a title.
A `pycon` block is a doctest. In a `console` block each `$` line is run and its output compared,
with `...` for any text. `sh` blocks are installations, servers and long runs, and are left alone.
"""

import doctest
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r'^( *)```(\w+)(?: title="([^"]+)")?\n(.*?)^\1```', re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(page):
    for _, language, title, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title or language in ("python", "pycon", "console"):
            yield language, title, textwrap.dedent(body)


def run_doctest(body, names, page):
    test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed
    names.update(test.globs)


def run_commands(body):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        done = subprocess.run(
            command,
            shell=True,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PATH": path},
        )
        printed = done.stdout if done.returncode == 0 else done.stdout + done.stderr
        assert done.returncode == 0 or "pyhearts: " in shown, printed
        assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if any(examples(page))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_example_on_the_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "__main__"}
    for language, title, body in examples(page):
        if title:
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(compile(body, page.name, "exec"), names)
        elif language == "pycon":
            run_doctest(body, names, page)
        else:
            run_commands(body)


def test_every_file_that_a_page_includes_is_named_as_mkdocs_reads_it():
    # A formatter that takes the mark for Python spaces it out, and mkdocs then prints it as it is.
    pages = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/**/*.md"))
    marks = re.findall(r"(?m)^ *--8.*", pages)
    assert marks
    for mark in marks:
        assert (ROOT / mark.removeprefix("--8<-- ").strip('"')).is_file(), mark
