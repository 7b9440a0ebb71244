"""Standard output and standard error, whose reader may leave at any time."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

from core.errors import InputError

# Windows reports a closed pipe as an invalid argument.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Let the command go on to write its files when a reader such as `head` has all that it wants."""
    with redirect_stdout(cast(TextIO, _Guarded(sys.stdout))), redirect_stderr(cast(TextIO, _Guarded(sys.stderr))):
        yield


class _Guarded(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        self._stream = stream

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            # The rest goes nowhere, so that Python's own last flush does not complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if error.errno not in _CLOSED_PIPE:
                raise InputError(f"The output is incomplete: {str(error.strerror).lower()}.") from error
        return len(text)
