"""What the present groups have chosen: in the user's file, and at their meetings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from core.data import ChoiceHistory, Choices, Groups, Labels
from core.data.roster import NO_GROUP
from core.meetings import MeetingSeries
from core.meetings.history import series_of

_MOST_SEARCHED = 32  # groups


def groups_that_meet(
    users: Labels, groups: Groups, series: tuple[MeetingSeries, ...]
) -> Iterator[tuple[str, MeetingSeries]]:
    """The key of each present group that has meetings, with its series of them."""
    near = {*groups.keys.positions(kept.group for kept in series).tolist(), *range(min(len(groups), _MOST_SEARCHED))}
    for group in (groups[at] for at in sorted(near) if series and at >= 0):
        if found := series_of(series, group.key, set(group.ids(users)), groups.keys):
            yield group.key, found


def series_by_group(users: Labels, groups: Groups, series: tuple[MeetingSeries, ...]) -> tuple[MeetingSeries, ...]:
    """The meetings of the present groups, each under its group's present key."""
    return tuple(replace(found, group=key) for key, found in groups_that_meet(users, groups, series))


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
