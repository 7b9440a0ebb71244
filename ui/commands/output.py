"""Where a command's results go."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from core.errors import InputError, Setting
from core.files import check_not_among
from core.formulas import defused
from core.reading import Account
from core.reports.flat import Guard, Row, write_csv, write_table
from core.session import SUFFIX, is_session_file


def note(*texts: str) -> None:
    for text in filter(None, texts):
        print(text, file=sys.stderr)


def print_table(header: Row, rows: Iterable[Row], guard: Guard = defused) -> int:
    return write_csv(sys.stdout.write, header, rows, "\n", guard)


def give_table(path: Path | None, header: Row, rows: Iterable[Row], most_rows: int, guard: Guard = defused) -> int:
    """Return how many cells the guard changed."""
    return write_table(path, header, rows, most_rows, guard) if path else print_table(header, rows, guard)


def check_outputs(args: argparse.Namespace, check_name: Callable[[Path], object]) -> None:
    """Before the long work, not after it."""
    save = getattr(args, "save", None)
    if save and not is_session_file(save):
        raise InputError(f"A session's name ends in {SUFFIX}, which “{save.name}” does not.", Setting.SESSION_FILE)
    if args.out:
        check_name(args.out)
    for setting, path in ((Setting.SESSION_FILE, save), (Setting.REPORT_FILE, args.out)):
        if path and not path.parent.is_dir():
            raise InputError(f"The folder of “{path}” does not exist.", setting)


def check_no_input_is_lost(args: argparse.Namespace, account: Account) -> None:
    if getattr(args, "out", None):
        of_rules = (path for name in ("exclude", "vetoes") for path in getattr(args, name, None) or ())
        inputs = (
            args.members,
            args.users,
            *(getattr(args, name, None) for name in ("absences", "choices", "test_choices")),
            *of_rules,
            *(own.path for own in account.all_sources),
        )
        check_not_among(args.out, filter(None, inputs))
