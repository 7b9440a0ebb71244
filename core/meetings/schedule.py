"""What a group should do at a meeting, at one table or at several, and a run of such meetings."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core import progress
from core.arrays import Indices, Mask
from core.errors import InputError, Setting
from core.meetings.history import NEVER, Meeting
from core.meetings.planner import MeetingPlanner, Proposal
from core.meetings.tables import (
    MOST_SEATED,
    MOST_TABLES,
    Seating,
    check_seatable,
    possible_at_tables,
    seated,
    seated_by_hand,
)
from core.meetings.tonight import FEWEST_TABLES, Tonight
from core.words import count_of

Outcome = Proposal | Seating

_MOST_ASKED_ABOUT = 2  # items
# Each gap is tried by working the answer out again, so these bound people x items, and the items that are tried.
_CELLS_FOR_GAPS, _CELLS_FOR_GAPS_AT_TABLES = 100_000, 600
_GAPS_TRIED, _GAPS_TRIED_AT_TABLES = 12, 4


def outcome_for(planner: MeetingPlanner, tonight: Tonight) -> Outcome:
    """The picks for everybody together, or a seating. Raises an InputError that says why if there is neither."""
    if not len(planner.present(tonight)):
        raise planner.why_nothing(tonight)
    if tonight.by_hand and (seating := seated_by_hand(planner, tonight)):
        return seating
    count = tonight.tables if tonight.tables is not None else FEWEST_TABLES if planner.head_counts else 1
    if count == 1:
        return planner.propose(tonight)
    heads, is_fresh = len(planner.heads(tonight)), planner.last_picked() < 0
    is_open = possible_at_tables(planner, tonight) & (is_fresh if planner.series.settings.rest == NEVER else True)
    if count:
        outcome = _at(planner, tonight, count, is_open & is_fresh) or _at(planner, tonight, count, is_open)
    else:
        outcome = _at_tables_needed(planner, tonight, is_open)
    if outcome:
        return outcome
    if not count and (error := planner.why_nothing(tonight)).settings != (Setting.TABLES,):
        raise error
    check_seatable(heads)
    tables_in_words = count_of(count, "table") if count else "any number of tables"
    people = count_of(heads, "person", "people")
    raise InputError(f"The items that can be picked cannot seat {people} at {tables_in_words}.", Setting.TABLES)


def _at_tables_needed(planner: MeetingPlanner, tonight: Tonight, among: Mask) -> Outcome | None:
    """The well-known items set the number of tables, if they can seat everyone. The others compete for those tables."""
    is_little_known = among & planner.little_known(tonight)
    if not is_little_known.any() or not (known := _at_fewest_tables(planner, tonight, among & ~is_little_known)):
        return _at_fewest_tables(planner, tonight, among)
    last_picked = planner.last_picked()
    has_rested_as_long = last_picked <= last_picked[known.picks].max()
    return _at(planner, tonight, _tables_of(known), among & has_rested_as_long) or known


def _at_fewest_tables(planner: MeetingPlanner, tonight: Tonight, among: Mask) -> Outcome | None:
    """One table is added to the fewest if that avoids a repeat, or gives a turn to items that have waited longer."""
    last_picked = planner.last_picked()
    for count in range(1, min(len(planner.heads(tonight)), MOST_TABLES) + 1):
        if fresh := _at(planner, tonight, count, among & (last_picked < 0)):
            return fresh
        if repeated := _at(planner, tonight, count, among):
            for place in np.unique(last_picked[among]):
                older = among & (last_picked <= place)
                if place >= 0 and _at(planner, tonight, count, older, is_aside=True):
                    break
                if more := _at(planner, tonight, count + 1, older):
                    return more
            return repeated
    return None


def _at(planner: MeetingPlanner, tonight: Tonight, count: int, among: Mask, is_aside: bool = False) -> Outcome | None:
    """The outcome at so many tables, if the items `among` can fill them. For a single table, all free items compete."""
    if count == 1:
        return planner.propose(tonight) if (planner.allowed(tonight) & among).any() else None
    return seated(planner, tonight, count, among, is_aside) if len(planner.heads(tonight)) <= MOST_SEATED else None


def _tables_of(outcome: Outcome) -> int:
    return len(outcome.picks) if isinstance(outcome, Seating) else 1


def with_one_more_table(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome) -> Seating | None:
    """The seating at one more table, if that is possible without further repeats."""
    is_fresh = planner.last_picked() < 0
    among = is_fresh if is_fresh[outcome.picks].all() else np.ones_like(is_fresh)
    try:
        return seated(planner, replace(tonight, by_hand=()), _tables_of(outcome) + 1, among, is_aside=True)
    except InputError:
        return None


def mean_enjoyment(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome) -> float:
    table, present = planner.table, planner.present(tonight)
    if isinstance(outcome, Proposal):
        return float(table.enjoyment[:, outcome.picks][present].mean())
    return float(table.enjoyment[present, [outcome.item_of[user] for user in table.people.take(present)]].mean())


def gaps_that_matter(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome) -> list[tuple[int, Indices]]:
    """A few items, each with those present whose missing ratings of it could change what is picked."""
    table, present, is_split = planner.table, planner.present(tonight), isinstance(outcome, Seating)
    if tonight.by_hand or table.enjoyment.size > (_CELLS_FOR_GAPS_AT_TABLES if is_split else _CELLS_FOR_GAPS):
        return []
    is_open = possible_at_tables(planner, tonight) | planner.unwanted(tonight) if is_split else planner.allowed(tonight)
    is_open = (is_open & (planner.last_picked() < 0)) | np.isin(np.arange(len(is_open)), outcome.picks)
    items = np.flatnonzero(is_open & table.is_filled[present].any(axis=0))
    likeliest = items[np.argsort(-table.enjoyment[np.ix_(present, items)].mean(axis=0), kind="stable")]
    gaps = []
    for item in likeliest[: _GAPS_TRIED_AT_TABLES if is_split else _GAPS_TRIED].tolist():
        rows = present[table.is_filled[present, item]]
        trial = MeetingPlanner(table.answered(rows, item, is_favourite=item not in outcome.picks), planner.series)
        try:
            is_changed = set(outcome_for(trial, tonight).picks) != set(outcome.picks)
        except InputError:  # nobody would want the pick
            is_changed = True
        if is_changed:
            gaps.append((item, rows))
    return sorted(gaps, key=lambda gap: len(gap[1]))[:_MOST_ASKED_ABOUT]


def hold(planner: MeetingPlanner, tonight: Tonight, outcome: Outcome, day: datetime.date) -> Meeting:
    """Adds the outcome to the planner's history, as the meeting of that day."""
    ids = planner.table.items
    seating = {user: ids[item] for user, item in outcome.item_of.items()} if isinstance(outcome, Seating) else None
    planner.hold(meeting := planner.meeting(day, [ids[item] for item in outcome.picks], tonight.away, seating))
    return meeting


def planned(
    planner: MeetingPlanner, evenings: Sequence[Tonight], first_day: datetime.date, gap: int
) -> Iterator[Meeting]:
    """Holds a meeting on each of the evenings, and takes what is proposed."""
    for place in progress.counted(range(len(evenings)), "Planning the meetings"):
        tonight, day = evenings[place], first_day + datetime.timedelta(place * gap)
        yield hold(planner, tonight, outcome_for(planner, tonight), day)
