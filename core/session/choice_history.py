"""What the present groups have chosen: in the user's file, and at their meetings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from core.data import ChoiceHistory, Choices, Group, Groups, Labels
from core.data.roster import NO_GROUP
from core.meetings import MeetingSeries
from core.meetings.history import series_of

_MOST_SEARCHED = 32  # groups


def _likely_to_meet(groups: Groups, series: tuple[MeetingSeries, ...]) -> Iterator[Group]:
    near = {*groups.keys.positions(kept.group for kept in series).tolist(), *range(min(len(groups), _MOST_SEARCHED))}
    return (groups[at] for at in sorted(near) if series and at >= 0)


def groups_that_meet(
    users: Labels, groups: Groups, series: tuple[MeetingSeries, ...]
) -> Iterator[tuple[str, MeetingSeries]]:
    """The key of each present group that has a series of meetings of its own, with that series."""
    for group in _likely_to_meet(groups, series):
        if found := series_of(series, group.key, set(group.ids(users)), groups.keys):
            yield group.key, found


def history_of(users: Labels, groups: Groups, series: tuple[MeetingSeries, ...], group: Group) -> MeetingSeries | None:
    """The group's own meetings, with those that its members had in a group that has since been split or merged."""
    if not series:
        return None
    members = set(group.ids(users))
    found = series_of(series, group.key, members, groups.keys)
    if all(kept is found for kept in series):
        return found
    # A club that still meets keeps its history to itself, although a few of its members belong to another too.
    earlier = [
        kept
        for kept, outsiders, still_meets in _outsiders(users, groups, series)
        if kept != found and len(outsiders & members) > (len(members) / 2 if still_meets else 0)
    ]
    shared = [meeting for kept in earlier for meeting in kept.meetings if not members.isdisjoint(meeting.people)]
    if not shared:
        return found
    found = found or MeetingSeries(group.key, group.ids(users), settings=earlier[-1].settings)
    return found.with_meetings((*shared, *found.meetings))


@lru_cache(maxsize=2)
def _outsiders(
    users: Labels, groups: Groups, series: tuple[MeetingSeries, ...]
) -> list[tuple[MeetingSeries, set[str], bool]]:
    """Each series with those who came to it and are not in its group now, if any, and whether it has a group."""
    members: dict[MeetingSeries, set[str]] = {}
    for key, kept in groups_that_meet(users, groups, series):
        members.setdefault(kept, set()).update(groups[groups.keys.positions([key])[0]].ids(users))
    came = (set[str]().union(*(meeting.people for meeting in kept.meetings)) for kept in series)
    return [
        (kept, outsiders, kept in members)
        for kept, people in zip(series, came, strict=True)
        if (outsiders := people - members.get(kept, set()))
    ]


def series_by_group(users: Labels, groups: Groups, series: tuple[MeetingSeries, ...]) -> tuple[MeetingSeries, ...]:
    """The meetings of the present groups, each under its group's present key."""
    histories = ((group.key, history_of(users, groups, series, group)) for group in _likely_to_meet(groups, series))
    return tuple(replace(found, group=key) for key, found in histories if found)


# Every step of a drag makes a new session, and none of them changes this.
@lru_cache(maxsize=2)
def past_of(users: Labels, groups: Groups, from_file: Choices, series: tuple[MeetingSeries, ...]) -> ChoiceHistory:
    picks = (
        (key, item, int(np.datetime64(held.date, "ms").astype(np.int64)))
        for key, group_series in groups_that_meet(users, groups, series)
        for held in group_series.meetings
        for item in held.picks
    )
    roster = groups.roster(users)
    return ChoiceHistory(roster.only(roster.group_of != roster.keys.position(NO_GROUP)), from_file + Choices.of(picks))
