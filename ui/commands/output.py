"""Where a command's results go."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

from core.coded_rows import Row
from core.errors import InputError, Setting
from core.formulas import defused
from core.reports.delimited import Guard, write_csv
from core.reports.flat import require_rows, write_table
from core.session import SUFFIX, is_session_file

# Windows reports a closed pipe as an invalid argument.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


class GuardedStream(io.TextIOBase):
    """A stream that lets the command go on to write its files when a reader such as `head` has all that it wants."""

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


def note(*texts: str) -> None:
    for text in filter(None, texts):
        print(text, file=sys.stderr)


def print_table(header: Row, rows: Iterable[Row], guard: Guard = defused) -> int:
    return write_csv(sys.stdout.write, header, rows, "\n", guard)


def give_table(
    path: Path | None,
    header: Row,
    rows: Iterable[Row],
    most_rows: int,
    guard: Guard = defused,
    why_empty: Callable[[], str] = str,
) -> int:
    """Print the table or write it to a file, and return how many cells the guard changed."""
    if path is None:
        return print_table(header, rows, guard)
    return write_table(path, header, require_rows(rows, why_empty), most_rows, guard)


def check_outputs(args: argparse.Namespace, check_name: Callable[[Path], object]) -> None:
    """Refuse names that cannot be written, before the long work rather than after it."""
    save = getattr(args, "save", None)
    if save and not is_session_file(save):
        raise InputError(f"A session's name ends in {SUFFIX}, which “{save.name}” does not.", Setting.SESSION_FILE)
    if args.out:
        check_name(args.out)
    for setting, path in ((Setting.SESSION_FILE, save), (Setting.REPORT_FILE, args.out)):
        if path and not path.parent.is_dir():
            raise InputError(f"The folder of “{path}” does not exist.", setting)
