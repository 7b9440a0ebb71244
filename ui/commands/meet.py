"""The command that picks for several meetings in turn."""

import argparse
import datetime
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.data import Labels
from core.errors import InputError, Setting
from core.meetings import PICK_RULES
from core.meetings.planner import MOST_MEETINGS
from core.reading import Reading
from core.reading.side_tables.absences import read_absences
from core.reports.flat import check_table_name
from core.session.building import settings_of
from core.session.meetings import meeting_request, with_series
from core.session.typing_in import everyone
from core.views.meetings import too_few, unwanted_notice
from core.words import listing
from ui.commands import options
from ui.commands.opening import save_if_asked, session_of, source_of
from ui.commands.output import check_outputs, give_table, note
from ui.commands.side_files import answered

_UNTIL_NEEDED = "round"
_GROUPING = ("groups", "grouping", "min_size", "members", "group_column", "sample", "size")


def add_meetings(parser: argparse.ArgumentParser) -> None:
    add, keys = parser.add_argument_group("meetings").add_argument, ", ".join(rule.key for rule in PICK_RULES)
    add("--meetings", type=int, required=True, metavar="N", help="how many to pick for")
    add("--rule", metavar="KEY", help=f"of {keys} (default: the first)")
    add("--picks", type=int, metavar="K", help="at each meeting (default: 1)")
    add(
        "--rest",
        metavar="N",
        help=f"meetings before a pick may return (default: {_UNTIL_NEEDED}, until no other is free)",
    )
    add("--absences", type=Path, metavar="FILE", help="rows of meeting,user")
    add("--save", type=Path, metavar="FILE.cground", help="also save the session, with these meetings as held")
    options.add_rules(parser)


def meet(args: argparse.Namespace) -> None:
    check_outputs(args, check_table_name)
    if not 1 <= args.meetings <= MOST_MEETINGS:
        raise InputError(f"Ask for 1 to {MOST_MEETINGS:,} meetings.", Setting.MEETINGS)
    if args.pin:
        raise InputError("A pin is a place in a list, so it does not apply to meetings.", Setting.PIN)
    asked = _settings(args)
    source = source_of(args)
    content, users = source.content, source.content.dataset.ratings.users
    settings = options.with_rules(options.with_grouping(settings_of(content), args), args, content.dataset)
    if isinstance(content, Reading) and all(getattr(args, name) is None for name in _GROUPING):
        source = replace(source, members=everyone(users))
    session = session_of(source, settings, args)
    people = users + Labels.of(dict.fromkeys(session.groups.unrated.members))
    absences = answered(partial(read_absences, args.absences, people), args.absences, args) if args.absences else {}
    notices: dict[str, None] = {}
    rows, held, numbers = [], [], set[int]()
    for group in session.groups:
        request = meeting_request(session, group)
        planner = replace(request, series=request.series.under(**asked)).planner()
        series, table = planner.series, planner.table
        whose = f"Group {group.key}: " if len(session.groups) > 1 else ""
        first_day = series.next_day(datetime.date.today())
        for step, number in enumerate(range(len(series.meetings) + 1, len(series.meetings) + 1 + args.meetings)):
            numbers.add(number)
            try:
                (meeting,) = planner.plan(
                    [absences.get(number, ())], first_day + datetime.timedelta(step * series.usual_gap), 0
                )
            except InputError as error:
                if Setting.ABSENCES not in error.settings and len(session.groups) == 1:
                    raise
                notices[f"Group {group.key} has no pick at meeting {number}. {error}"] = None
                continue
            titles = session.dataset.titles.take(session.dataset.item_ids.positions(meeting.picks))
            rows += [(group.key, number, item, title) for item, title in zip(meeting.picks, titles, strict=True)]
            if len(meeting.picks) < series.settings.picks:
                notices[whose + too_few(table, len(meeting.picks))] = None
        if unwanted := unwanted_notice(table, planner.unwanted(())):
            notices[whose + unwanted] = None
        if table.is_filled.any():
            notices[_about_gaps(table.is_predicted)] = None
        held.append((request, planner.series))
    save_if_asked(with_series(session, *held), source, args)
    if unused := sorted(absences.keys() - numbers):
        which = listing(list(map(str, unused)), 6)
        note(f"Absences at meeting {which} do not apply: these are meetings {min(numbers)} to {max(numbers)}.")
    note(*notices)
    give_table(args.out, ("group", "meeting", "item", "title"), rows, len(rows))


def _about_gaps(are_predicted: bool) -> str:
    guess = "a prediction" if are_predicted else "the member's mean"
    return f"A gap in the ratings is filled with {guess}, which counts for less the fewer have rated the item."


def _settings(args: argparse.Namespace) -> dict[str, object]:
    asked: dict[str, object] = {"rule": PICK_RULES[args.rule].key} if args.rule else {}
    if args.picks is not None:
        asked["picks"] = args.picks
    if args.rest is not None:
        if args.rest != _UNTIL_NEEDED and not (args.rest.isdecimal() and len(args.rest) < 9):
            raise InputError(f"A rest is a number of meetings, or “{_UNTIL_NEEDED}”.", Setting.REST)
        asked["rest"] = None if args.rest == _UNTIL_NEEDED else int(args.rest)
    return asked
