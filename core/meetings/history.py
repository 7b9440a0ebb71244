"""What a group has picked so far. People and items go by id."""

import datetime
import pickle
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any
from weakref import WeakValueDictionary

from core.data import Labels
from core.data.ids import ItemId, PersonId, PlainText
from core.errors import InputError, Setting

MOST_PICKS = 10
NEVER = -1  # as a rest: a pick does not come back
_WEEK = 7


@dataclass(frozen=True)
class Seat:
    """One person at one meeting. Their enjoyment is kept as it was, so that a later edit does not rewrite it."""

    user: PersonId
    enjoyment: tuple[float, ...]  # of each pick, or of their own table's; empty for someone without ratings
    most: float  # the most enjoyment that as many items could have given them
    table: int | None = None  # the place among the picks of their own one, if the group split up
    guessed: tuple[int, ...] = ()  # the places in `enjoyment` of what they had not rated


@dataclass(frozen=True)
class Meeting:
    date: PlainText  # as 2027-01-31
    picks: tuple[ItemId, ...]
    seats: tuple[Seat, ...]  # of those present, in id order
    starts_round: bool = False  # no other item was free, so the rests of earlier picks ended here

    def __post_init__(self) -> None:
        count, tables = (1, range(len(self.picks))) if self.has_tables else (len(self.picks), [None])
        if not self.picks or any(len(seat.enjoyment) not in (0, count) for seat in self.seats):
            raise ValueError("a meeting has picks, and an enjoyment of each")
        if any(seat.table not in tables or any(not 0 <= at < count for at in seat.guessed) for seat in self.seats):
            raise ValueError("a seat refers to the picks of its meeting")
        datetime.date.fromisoformat(self.date)

    def __hash__(self) -> int:
        # A history is a key of several caches, and may have a million seats.
        return hash((self.date, self.picks))

    def __reduce__(self) -> tuple[object, ...]:
        # Every request takes the whole history to a worker, which so rebuilds only the meetings that it lacks.
        return _unpacked, (self._packed,), None

    @cached_property
    def _packed(self) -> bytes:
        seats = [(seat.user, seat.enjoyment, seat.most, seat.table, seat.guessed) for seat in self.seats]
        packed = zlib.compress(pickle.dumps((self.date, self.picks, seats, self.starts_round)), level=1)
        _PACKED[packed] = self
        return packed

    @cached_property
    def people(self) -> frozenset[str]:
        return frozenset(seat.user for seat in self.seats)

    @property
    def has_tables(self) -> bool:
        return bool(self.seats) and self.seats[0].table is not None

    @property
    def seating(self) -> dict[str, str]:
        """Each person's item, if the group split over tables."""
        return {seat.user: self.picks[seat.table] for seat in self.seats if seat.table is not None}

    @property
    def day(self) -> datetime.date:
        return datetime.date.fromisoformat(self.date)


_PACKED: WeakValueDictionary[bytes, Meeting] = WeakValueDictionary()


def _unpacked(packed: bytes) -> Meeting:
    if (meeting := _PACKED.get(packed)) is None:
        date, picks, seats, starts_round = pickle.loads(zlib.decompress(packed))
        meeting = _PACKED[packed] = Meeting(date, picks, tuple(Seat(*seat) for seat in seats), starts_round)
    return meeting


@dataclass(frozen=True)
class MeetingSettings:
    rule: PlainText = "catch-up"
    picks: int = 1
    rest: int | None = None  # meetings, or NEVER; None is until no other item is free
    # The facts with an item's fewest and most people. Either may be empty, and None finds them by their names.
    fits: tuple[PlainText, PlainText] | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.picks <= MOST_PICKS:
            raise InputError(f"A meeting has from 1 to {MOST_PICKS} picks.", Setting.PICKS)
        if self.rest is not None and self.rest < NEVER:
            raise InputError("A pick rests for 0 meetings or more.", Setting.REST)


@dataclass(frozen=True)
class MeetingSeries:
    """One group's meetings, in order of date."""

    group: PlainText  # its key
    members: tuple[PersonId, ...]  # at its last change; they identify the group after a regrouping
    meetings: tuple[Meeting, ...] = ()
    settings: MeetingSettings = MeetingSettings()

    def adding(self, meeting: Meeting) -> "MeetingSeries":
        return self.replacing(len(self.meetings), meeting)

    def with_meetings(self, meetings: Iterable[Meeting]) -> "MeetingSeries":
        return replace(self, meetings=tuple(sorted(meetings, key=lambda held: held.date)))

    def replacing(self, place: int, meeting: Meeting | None) -> "MeetingSeries":
        """The series with another meeting in that place, or with that meeting removed if none is given."""
        return self.with_meetings((*self.meetings[:place], *filter(None, [meeting]), *self.meetings[place + 1 :]))

    def count_until(self, day: datetime.date) -> int:
        """The number of meetings up to that day, which is the place of one that is added on it."""
        return sum(meeting.date <= day.isoformat() for meeting in self.meetings)

    def under(self, **settings: Any) -> "MeetingSeries":
        return replace(self, settings=replace(self.settings, **settings))

    def before(self, place: int) -> "MeetingSeries":
        return replace(self, meetings=self.meetings[:place])

    def resting(self) -> list[tuple[str, ...]]:
        """The picks of each meeting whose picks still rest, the earliest first."""
        if self.settings.rest is None:
            start = max((place for place, meeting in enumerate(self.meetings) if meeting.starts_round), default=0)
        else:
            start = 0 if self.settings.rest == NEVER else max(len(self.meetings) - self.settings.rest, 0)
        return [meeting.picks for meeting in self.meetings[start:]]

    @property
    def usual_gap(self) -> int:
        """The commonest number of days between meetings."""
        gaps = Counter((later.day - earlier.day).days for earlier, later in pairwise(self.meetings))
        return next((gap for gap, _ in gaps.most_common() if gap), _WEEK)

    def next_day(self, today: datetime.date) -> datetime.date:
        if not self.meetings or self.meetings[-1].day < today:
            return today
        return self.meetings[-1].day + datetime.timedelta(self.usual_gap)


def series_of(kept: Sequence[MeetingSeries], key: str, members: Collection[str], keys: Labels) -> MeetingSeries | None:
    """A group's series: the one under its key if the people still overlap, or else one of nearly the same people."""

    def shared(series: MeetingSeries) -> int:
        return sum(user in members for user in series.members)

    is_only = len(kept) == len(keys) == 1
    for series in kept:
        if series.group == key and (is_only or 2 * shared(series) > min(len(series.members), len(members))):
            return series
    for series in kept:
        # Where the key is in use, that may be another club with many of the same members.
        share_needed = 0.6 if keys.position(series.group) is None else 1.0
        if shared(series) >= share_needed * max(len(series.members), len(members)):
            return series
    return None
