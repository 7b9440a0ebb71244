"""Where a command's results go."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from core.errors import InputError, Setting
from core.files import check_not_among
from core.formulas import defused
from core.reading import Reading
from core.reports.empty_tables import require_rows
from core.reports.flat import Guard, Row, write_csv, write_table
from core.session import SUFFIX, Session, is_session_file
from core.session.side_file import SideKind
from core.session.source_paths import all_sources

_OPTIONS = {
    SideKind.MEMBERS: "members",
    SideKind.PEOPLE: "users",
    SideKind.CHOICES: "choices",
    SideKind.TEST_CHOICES: "test_choices",
    SideKind.EXCLUSION: "exclude",
    SideKind.VETOES: "vetoes",
}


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
    """Return how many cells the guard changed."""
    if path is None:
        return print_table(header, rows, guard)
    return write_table(path, header, require_rows(rows, why_empty), most_rows, guard)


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


def side_paths(args: argparse.Namespace) -> list[tuple[SideKind, Path]]:
    """The files besides the ratings that the options name, and that a session remembers."""
    given = ((kind, getattr(args, name, None)) for kind, name in _OPTIONS.items())
    return [(kind, path) for kind, paths in given for path in ([paths] if isinstance(paths, Path) else paths or ())]


def check_no_input_is_lost(args: argparse.Namespace, content: Reading | Session) -> None:
    if getattr(args, "out", None):
        named = filter(None, (*(path for _, path in side_paths(args)), getattr(args, "absences", None)))
        sources = all_sources(content) if isinstance(content, Session) else content.account.all_sources
        check_not_among(args.out, [*(path.absolute() for path in named), *(source.path for source in sources)])
