"""The command that picks for several meetings in turn."""

import argparse
import datetime
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.data import Dataset, Labels
from core.data.item_facts import item_facts
from core.errors import InputError, Setting
from core.meetings import PICK_RULES, Meeting, Tonight
from core.meetings.head_counts import range_in, usual_columns
from core.meetings.history import NEVER
from core.meetings.planner import MOST_MEETINGS
from core.meetings.schedule import hold, outcome_for
from core.meetings.tables import MOST_TABLES, Seating
from core.meetings.tonight import AS_USUAL, FEWEST_TABLES
from core.reading import Reading
from core.reading.side_tables.absences import read_absences
from core.reports.flat import check_table_name
from core.rules.conditions import fact_named
from core.session.building import settings_of
from core.session.meetings import meeting_request, with_series
from core.session.typing_in import everyone
from core.views.meeting_notes import (
    about_the_seating,
    missing_facts,
    one_more_table,
    seated_without_ratings,
    too_few,
    unwanted_notice,
)
from core.words import listing
from ui.commands import options
from ui.commands.given_settings import (
    with_grouping,
    with_rules,
)
from ui.commands.opening import save_if_asked, session_of, source_of
from ui.commands.output import check_outputs, give_table, note
from ui.commands.side_files import answered

_UNTIL_NEEDED, _NEVER, _AUTO = "round", "never", "auto"
_MOST_WEIGHED = 10  # meetings for which we say what one more table would gain
_GROUPING = ("groups", "grouping", "min_size", "members", "group_column", "sample", "size")


def add_meetings(parser: argparse.ArgumentParser) -> None:
    add, keys = parser.add_argument_group("meetings").add_argument, ", ".join(rule.key for rule in PICK_RULES)
    add("--meetings", type=int, required=True, metavar="N", help="how many to pick for")
    add("--rule", metavar="KEY", help=f"of {keys} (default: the first)")
    add("--picks", type=int, metavar="K", help="at each meeting (default: 1)")
    add(
        "--rest",
        metavar="N",
        help=f"meetings before a pick may return, or {_NEVER} (default: {_UNTIL_NEEDED}, until no other is free)",
    )
    add("--fits", metavar="MIN_COLUMN,MAX_COLUMN", help="the items' columns with the fewest and the most people")
    add("--tables", metavar="N", help=f"seat those present at so many items, or {_AUTO} for the fewest")
    add("--absences", type=Path, metavar="FILE", help="rows of meeting,user")
    add("--save", type=Path, metavar="FILE.cground", help="also save the session, with these meetings as held")
    options.add_rules(parser)


def meet(args: argparse.Namespace) -> None:
    check_outputs(args, check_table_name)
    if not 1 <= args.meetings <= MOST_MEETINGS:
        raise InputError(f"Ask for 1 to {MOST_MEETINGS:,} meetings.", Setting.MEETINGS)
    if args.pin or args.pin_for:
        raise InputError("A pin is a place in a list, so it does not apply to meetings.", Setting.PIN)
    asked, tables = _settings(args), _tables(args)
    source = source_of(args)
    content, users = source.content, source.content.dataset.ratings.users
    if args.fits is not None:
        asked["fits"] = _fits(args.fits, content.dataset)
    elif isinstance(content, Reading) and any(usual_columns(item_facts(content.dataset))):
        asked["fits"] = "", ""
        note("The items say how many people they suit. To go by that, add --fits.")
    settings = with_rules(with_grouping(settings_of(content), args), args, content.dataset)
    if isinstance(content, Reading) and all(getattr(args, name) is None for name in _GROUPING):
        source = replace(source, members=everyone(users))
    session = session_of(source, settings, args)
    people = users + Labels.of(dict.fromkeys(session.groups.unrated.members))
    absences = answered(partial(read_absences, args.absences, people), args.absences, args) if args.absences else {}
    notices: dict[str, None] = {}
    rows, held, numbers = list[tuple[str | int, ...]](), [], set[int]()
    for group in session.groups:
        request = meeting_request(session, group)
        planner = replace(request, series=request.series.under(**asked)).planner()
        series, table = planner.series, planner.table
        whose = f"Group {group.key}: " if len(session.groups) > 1 else ""
        first_day = series.next_day(datetime.date.today())
        for step, number in enumerate(range(len(series.meetings) + 1, len(series.meetings) + 1 + args.meetings)):
            numbers.add(number)
            tonight = Tonight(frozenset(absences.get(number, ())), tables=1 if tables is None else tables)
            try:
                outcome = outcome_for(planner, tonight)
            except InputError as error:
                if len(session.groups) == 1 and not _may_pass(error, bool(rows), bool(tonight.away)):
                    raise
                notices[f"Group {group.key} has no pick at meeting {number}. {error}"] = None
                if Setting.REST in error.settings and not absences:
                    break
                continue
            if isinstance(outcome, Seating) and (remark := about_the_seating(planner, outcome)):
                notices[f"{whose}Meeting {number}: {remark}"] = None
            if isinstance(outcome, Seating) and (remark := seated_without_ratings(table, outcome)):
                notices[whose + remark] = None
            is_weighed = tables == FEWEST_TABLES and step < _MOST_WEIGHED
            if is_weighed and (gain := one_more_table(planner, tonight, outcome)):
                notices[f"{whose}Meeting {number}: {gain}"] = None
            meeting = hold(planner, tonight, outcome, first_day + datetime.timedelta(step * series.usual_gap))
            rows += [(group.key, number, *row) for row in _rows(session.dataset, meeting, tables is not None)]
            if not meeting.has_tables and len(meeting.picks) < series.settings.picks:
                notices[whose + too_few(table, len(meeting.picks))] = None
        for notice in filter(None, (unwanted_notice(planner, AS_USUAL), *missing_facts(planner))):
            notices[whose + notice] = None
        if table.is_filled.any():
            notices[_about_gaps(table.is_predicted)] = None
        held.append((request, planner.series))
    save_if_asked(with_series(session, *held), source, args)
    if unused := sorted(absences.keys() - numbers):
        which = listing(list(map(str, unused)), 6)
        note(f"Absences at meeting {which} do not apply: these are meetings {min(numbers)} to {max(numbers)}.")
    note(*notices)
    header = "group", "meeting", "item", "title", *(() if tables is None else ["user"])
    give_table(args.out, header, rows, len(rows))


def _may_pass(error: InputError, has_picks: bool, is_anyone_away: bool) -> bool:
    """Whether a meeting without a pick is only noted, as the others may well have one."""
    if Setting.TABLES in error.settings:
        return has_picks or is_anyone_away
    return Setting.ABSENCES in error.settings or (has_picks and Setting.REST in error.settings)


def _rows(dataset: Dataset, meeting: Meeting, are_by_person: bool) -> Iterator[tuple[str, ...]]:
    for place, item in enumerate(meeting.picks):
        if are_by_person:
            yield from (
                (item, dataset.title_of(item), seat.user) for seat in meeting.seats if seat.table in (None, place)
            )
        else:
            yield item, dataset.title_of(item)


def _tables(args: argparse.Namespace) -> int | None:
    if args.tables is None:
        return None
    if args.picks not in (None, 1):
        raise InputError("At tables, each person has one pick.", (Setting.PICKS, Setting.TABLES))
    if args.tables == _AUTO:
        return FEWEST_TABLES
    if not (args.tables.isdecimal() and len(args.tables) < 9 and 1 <= int(args.tables) <= MOST_TABLES):
        raise InputError(f"Ask for 1 to {MOST_TABLES} tables, or “{_AUTO}”.", Setting.TABLES)
    return int(args.tables)


def _fits(text: str, dataset: Dataset) -> tuple[str, str]:
    """The two columns. A single one holds both ends, as in `2-4`, and an end that is left empty has no limit."""
    if len(names := text.split(",")) > 2:
        raise InputError("Name two columns of the items, as in min_players,max_players.", Setting.FITS)
    least, most = (name.strip() and fact_named(dataset, name, Setting.FITS) for name in (names[0], names[-1]))
    for name in filter(None, (least, most)):
        if not any(map(range_in, item_facts(dataset)[name].values)):
            raise InputError(f"The items' “{name}” holds no numbers of people.", Setting.FITS)
    return least, most


def _about_gaps(are_predicted: bool) -> str:
    guess = "a prediction" if are_predicted else "the member's mean"
    return f"A gap in the ratings is filled with {guess}, which counts for less the fewer have rated the item."


def _settings(args: argparse.Namespace) -> dict[str, object]:
    asked: dict[str, object] = {"rule": PICK_RULES[args.rule].key} if args.rule else {}
    if args.picks is not None:
        asked["picks"] = args.picks
    if args.rest in (in_words := {_UNTIL_NEEDED: None, _NEVER: NEVER}):
        asked["rest"] = in_words[args.rest]
    elif args.rest is not None:
        if not (args.rest.isdecimal() and len(args.rest) < 9):
            raise InputError(f"A rest is a number of meetings, “{_UNTIL_NEEDED}” or “{_NEVER}”.", Setting.REST)
        asked["rest"] = int(args.rest)
    return asked
