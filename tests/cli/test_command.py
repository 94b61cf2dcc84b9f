"""What every subcommand shares: help, the version, exit codes, pipes and missing extras."""

import errno
import importlib.metadata
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts import bots
from pyhearts.cli.command import main

SUBCOMMANDS = ["demo", "play", "replay", "arena", "league", "records"]
MODULE = [sys.executable, "-m", "pyhearts"]

# The command as it runs where nothing is installed but pyhearts and attrs.
BARE_INSTALL = """
import sys

class OnlyAttrs:
    def find_spec(self, name, path=None, target=None):
        if path is None and name not in {*sys.stdlib_module_names, "attr", "attrs", "pyhearts"}:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, OnlyAttrs())
from pyhearts.cli import main
sys.exit(main())
"""


@pytest.fixture
def run(tmp_path):
    def run(*command, stdout=subprocess.PIPE, **variables):
        home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | home | variables,
        )

    return run


def exit_code(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    return stopped.value.code


def test_help_lists_every_subcommand(capsys):
    assert exit_code("--help") == 0
    assert set(SUBCOMMANDS) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_every_subcommand_has_its_help(capsys, name):
    assert exit_code(name, "--help") == 0
    assert f"usage: pyhearts {name}" in capsys.readouterr().out


def test_the_script_and_the_module_give_the_installed_version(run):
    script = shutil.which("pyhearts", path=Path(sys.executable).parent)
    version = f"pyhearts {importlib.metadata.version('pyhearts')}\n"
    assert run(script, "--version").stdout == run(*MODULE, "--version").stdout == version


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["deal"], "invalid choice"),
        (["demo", "--seed", "-1"], "A seed must be a whole number"),
        (["demo", "--seed", str(2**128)], "A seed must be a whole number"),
        (["demo", "--rules", "whist"], "'omnibus'"),
        (["play", "--players", "7"], "invalid choice"),
    ],
)
def test_a_wrong_command_line_exits_with_2_and_says_why(capsys, arguments, cause):
    assert exit_code(*arguments) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_a_failure_exits_with_1_and_one_line(run):
    done = run(*MODULE, "replay", "missing.json")
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert line.startswith("pyhearts: missing.json")


def test_ctrl_c_exits_with_130_and_no_traceback(capsys, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(bots, "act", interrupted)
    assert main(["demo"]) == 130
    assert not capsys.readouterr().err


@pytest.mark.parametrize("code_page", ["cp1252", "cp932", "cp936"])
def test_errors_are_written_in_utf8_whatever_the_code_page(monkeypatch, code_page):
    stream = io.TextIOWrapper(io.BytesIO(), code_page, "backslashreplace", write_through=True)
    monkeypatch.setattr(sys, "stderr", stream)  # On which Textual draws the table, too.
    assert main(["replay", "2♣.json"]) == 1
    assert "2♣.json" in stream.buffer.getvalue().decode()


def invalid_argument(*_, **__):
    raise OSError(errno.EINVAL, "Invalid argument")


def test_a_closed_pipe_as_windows_reports_it_is_no_error(capsys, monkeypatch, tmp_path):
    with (tmp_path / "pipe").open("w") as pipe, monkeypatch.context() as patch:
        patch.setattr(pipe, "write", invalid_argument)
        patch.setattr(sys, "stdout", pipe)
        assert main(["demo"]) == 141
    assert not capsys.readouterr().err


def test_an_invalid_argument_elsewhere_is_still_an_error(capsys, monkeypatch):
    monkeypatch.setattr(ph, "new_game", invalid_argument)
    assert main(["demo"]) == 1
    assert "Invalid argument" in capsys.readouterr().err


def test_a_reader_that_has_gone_as_head_does_is_no_error(run, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = run(*MODULE, "demo", "--save", "game.json", stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")
    assert (tmp_path / "game.json").exists()


def test_the_demo_runs_on_a_bare_install_in_an_ascii_locale(run):
    done = run(sys.executable, "-c", BARE_INSTALL, "demo", "--seed", "7", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Q♠" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "package"),
    [(["play"], "textual>=8.2"), (["arena", "random", "heuristic"], "scipy>=1.13")],
)
def test_a_missing_extra_gives_the_one_line_to_type(run, arguments, package):
    done = run(sys.executable, "-c", BARE_INSTALL, *arguments)
    [line] = done.stderr.splitlines()
    advised = line.partition("pip install ")[2].split()
    assert {f'"{package}"', '"numba>=0.61"'} <= set(advised)
    assert "pyhearts" not in " ".join(advised)
    assert done.returncode == 1


def test_the_terminal_game_refuses_a_pipe(run):
    done = run(*MODULE, "play")
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs a terminal" in done.stderr
