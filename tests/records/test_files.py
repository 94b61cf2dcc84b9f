import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.records import files
from tests.support.records import perfect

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


def test_a_stream_takes_the_files_place_only_when_it_ends_well(path):
    def stream(*pieces):
        with files.writing(path) as file:
            for piece in pieces:
                file.write(piece)
                file.flush()
                assert records.load(path) == OLD

    with pytest.raises(TypeError):
        stream(b"first", None)
    assert list(path.parent.iterdir()) == [path]
    stream(b"first", b"second")
    assert path.read_bytes() == b"firstsecond"


def hold_open(monkeypatch, seconds):
    """Refuses to rename, as Windows does while another program has the file open."""
    replace, waits = Path.replace, []

    def refuse_at_first(source, target):
        if sum(waits) < seconds:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr(files.time, "sleep", waits.append)


def test_saving_waits_for_a_program_that_has_the_file_open_for_a_moment(path, monkeypatch):
    hold_open(monkeypatch, 0.9)
    records.save(NEW, path)
    assert records.load(path) == NEW


def test_a_file_that_stays_open_is_kept_and_the_error_says_what_to_do(path, monkeypatch):
    hold_open(monkeypatch, 2)
    with pytest.raises(ph.RecordError, match=r"game\.json cannot be written: .* other program"):
        records.save(NEW, path)
    assert records.load(path) == OLD
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write to any real file.
    with pytest.raises(ph.RecordError, match="read-only"):
        records.save(NEW, path)
    assert records.load(path) == OLD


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
    path.chmod(0o640)
    link = path.with_name("link.json")
    link.symlink_to(path)
    records.save(NEW, link)
    assert link.is_symlink()
    assert mode_of(path) == 0o640
    assert records.load(path) == NEW


SECRET_WRITERS = {
    "save": lambda path: records.save(NEW, path),
    "save_many": lambda path: records.save_many([NEW], path),
    "the record book": lambda path: records.RecordBook(path).add(perfect(), 0),
}


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
@pytest.mark.usefixtures("usual_umask")
@pytest.mark.parametrize("write", SECRET_WRITERS.values(), ids=SECRET_WRITERS)
@pytest.mark.parametrize("name", ["secret", "link"])
def test_a_new_file_with_a_seed_is_its_owners_alone_and_an_old_one_keeps_its_mode(
    write, name, tmp_path
):
    secret = tmp_path / "secret"
    (tmp_path / "link").symlink_to(secret)
    write(tmp_path / name)
    assert mode_of(secret) == 0o600
    secret.chmod(0o664)
    write(tmp_path / name)
    assert mode_of(secret) == 0o664


@posix
@pytest.mark.usefixtures("usual_umask")
def test_a_page_is_as_readable_as_any_new_file(tmp_path):
    records.RecordBook(tmp_path / "book").export_html(tmp_path / "book.html")
    assert mode_of(tmp_path / "book.html") == 0o644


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
@pytest.mark.parametrize("name", ["", "a\0b", "\ud800"])
def test_what_no_file_can_be_called_is_refused(name):
    with pytest.raises(ph.RecordError, match="is not the path of a file"):
        records.load(name)
