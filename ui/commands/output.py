"""Where a command's results go."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from core.errors import InputError, Setting
from core.formulas import defused
from core.reports.flat import Guard, Row, require_rows, write_csv, write_table
from core.session import SUFFIX, is_session_file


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
