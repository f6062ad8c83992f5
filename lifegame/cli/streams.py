"""Standard streams that may be closed, full, or in an encoding that lacks a letter."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lifegame.errors import LifeError

_DISK_IS_FULL = (errno.ENOSPC, errno.EDQUOT)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Within this, all three streams exist. On leaving, all that was printed has been written."""
    with ExitStack() as stack:
        for name in ("stdin", "stdout", "stderr"):
            if getattr(sys, name) is None:
                setattr(sys, name, stack.enter_context(Path(os.devnull).open("r+")))
                stack.callback(setattr, sys, name, None)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            yield
            sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
            raise
        except OSError as error:
            # Whatever writes a named file explains its own failures, so this is the stream's.
            if error.errno not in _DISK_IS_FULL:
                raise
            _discard_output()
            raise LifeError("Cannot write to standard output: the disk is full.") from None


def _discard_output() -> None:
    """Python would try to write it once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
