import errno
import os
import stat
import subprocess
import sys

import pytest

import pyhearts as ph
from pyhearts import records

OLD, NEW = ph.new_game(seed=1), ph.new_game(seed=2)
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    records.save(OLD, tmp_path / "game.json")
    return tmp_path / "game.json"


def test_saving_replaces_the_file_and_leaves_no_other(path):
    records.save(NEW, str(path))
    assert records.load(path) == NEW
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_file_and_no_other(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ph.RecordError, match=r"game\.json cannot be written: No space left"):
        records.save(NEW, path)
    assert records.load(path) == OLD
    assert list(path.parent.iterdir()) == [path]


@posix
def test_a_kill_half_way_through_the_write_leaves_the_old_file(path):
    # The system kills a process as it writes past its limit on a file's size.
    script = """
import resource, signal, sys, pyhearts, pyhearts.records
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
pyhearts.records.save(pyhearts.new_game(seed=2), sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode < 0
    assert [draft.stat().st_size for draft in path.parent.glob(".pyhearts-*.tmp")] == [500]
    assert records.load(path) == OLD


@posix
def test_saving_keeps_a_link_and_the_files_permissions(path):
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    records.save(NEW, link)
    assert link.is_symlink()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert records.load(path) == NEW


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        records.save(NEW, pipe)
        assert records.loads(reader.read()) == NEW
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", [".", "no-folder/game.json"])
def test_a_path_that_cannot_be_used_is_named(name, tmp_path):
    with pytest.raises(ph.RecordError, match=f"{tmp_path.name}.* cannot be written"):
        records.save(NEW, tmp_path / name)
    with pytest.raises(ph.RecordError, match=f"{tmp_path.name}.* cannot be read") as caught:
        records.load(tmp_path / name)
    assert isinstance(caught.value.__cause__, OSError)


@posix
@pytest.mark.parametrize("name", ["", "a\0b", "\ud800", 7])
def test_what_no_file_can_be_called_is_refused(name):
    with pytest.raises(ph.RecordError, match="is not the path of a file"):
        records.load(name)
