"""A command's standard output and error, made to behave alike on every system."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def write_in_utf8() -> None:
    """A Windows code page, or a C locale, has no suit signs. The terminal game draws on stderr."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def noticing_a_closed_pipe() -> Iterator[None]:
    """Flushes stdout at the end, and raises `BrokenPipeError` if its reader has gone."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows says "Invalid argument", as it does for much else.
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and _is_closed()):
            # Python flushes once more on exit, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise BrokenPipeError(errno.EPIPE, "The output is no longer read") from error
        raise


def _is_closed() -> bool:
    try:
        print(flush=True)
    except OSError:
        return True
    return False
