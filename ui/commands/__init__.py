"""The batch commands. They repeat the window's work through the same core, and import no Qt."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from core import __version__, progress
from core.errors import InputError
from core.time_left import TimeLeft
from core.wildcards import expanded
from ui.commands.actions import decide, evaluate, groups, inspect, recommend
from ui.commands.flags import with_way_out
from ui.commands.given_settings import check_limits
from ui.commands.meet import add_meetings, meet
from ui.commands.options import add_decision, add_evaluation, add_grouping, add_lists, add_table_file
from ui.commands.output import GuardedStream
from ui.commands.sending import add_sending, results
from ui.commands.source import add_inspection_options, add_source_options

BAD_INPUT = 2
_INTERRUPTED = 130
_SECONDS_BETWEEN_LINES = 5
_OUTPUTS = ("out", "raw", "export_splits", "save")


def run_command(arguments: Sequence[str]) -> int:
    with redirect_stdout(GuardedStream(sys.stdout)), redirect_stderr(GuardedStream(sys.stderr)):
        try:
            args = _parser().parse_args(arguments)
            check_limits(args)
            _expand_wildcards(args)
            with progress.listening(_ProgressLines()):
                args.action(args)
        except SystemExit as stop:
            return int(stop.code or 0)
        except InputError as error:
            print(with_way_out(error), file=sys.stderr)
            return BAD_INPUT
        except KeyboardInterrupt:
            return _INTERRUPTED
    return 0


def _expand_wildcards(args: argparse.Namespace) -> None:
    for name, given in vars(args).items():
        if isinstance(given, list) and all(isinstance(path, Path) for path in given):
            setattr(args, name, expanded(given))
        elif isinstance(given, Path) and name not in _OUTPUTS:
            match, *others = expanded([given])
            if others:
                raise InputError(f"“{given}” matches {1 + len(others)} files, where one is wanted. Name that one.")
            setattr(args, name, match)


class _ProgressLines:
    """A listener that prints each stage, and now and then the time left, but only at a terminal."""

    def __init__(self) -> None:
        self._text, self._fraction, self._printed_at = "", 0.0, 0.0
        self._time_left = TimeLeft(time.monotonic())

    def __call__(self, text: str, fraction: float) -> None:
        if not sys.stderr.isatty():
            return
        now = time.monotonic()
        # A command is several pieces of work, each of which counts from 0.
        if fraction < self._fraction / 2:
            self._time_left = TimeLeft(now)
        left = self._time_left.in_words(now, fraction)
        if text != self._text or (left and now - self._printed_at > _SECONDS_BETWEEN_LINES):
            print(f"{text}… {left}".strip(), file=sys.stderr)
            self._printed_at = now
        self._text, self._fraction = text, fraction


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="commonground",
        description="Find what a group of people should be recommended.",
        epilog="With no command, `commonground [FILE...]` opens the window. `--self-test` checks this copy.",
    )
    parser.add_argument("--version", action="version", version=f"Common Ground {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(action: Callable[..., None], summary: str, *parts: Callable[[argparse.ArgumentParser], None]) -> None:
        command = commands.add_parser(
            action.__name__, help=summary, description=summary.capitalize(), allow_abbrev=False
        )
        command.set_defaults(action=action)
        for add_options in (add_source_options, *parts):
            add_options(command)

    add(inspect, "say what a rating file holds and how it was read, as JSON", add_inspection_options)
    add(groups, "list each group's members, as CSV", add_grouping, add_table_file)
    add(recommend, "list each group's items under each method, as CSV", add_grouping, add_lists, add_table_file)
    add(evaluate, "judge the methods on hidden ratings or real choices, as CSV", add_evaluation)
    add(
        decide,
        "give each group, or each member, one final list, as CSV",
        add_grouping,
        add_lists,
        add_decision,
        add_sending,
    )
    add(results, "say what came of the lists that a session has sent, as CSV", add_table_file)
    add(meet, "pick fairly for a group's next meetings, as CSV", add_grouping, add_meetings, add_table_file)
    return parser
