"""Who took what and when, on a clock that counts events. A busy week thus ages things more than a quiet one."""

import math
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Indices, Mask, mean_ranks, sorted_with_positions, starts_of
from core.data import Ratings, is_liked
from core.data.events import Events
from core.data.period import DAY
from core.errors import InputError, Setting
from core.prediction.predictor import Models

T = TypeVar("T", bound=np.generic)

LENGTH = 10  # of the lists that are aimed at
DISCOUNTS = (1 / np.log2(np.arange(LENGTH) + 2)).astype(np.float32)
_USUAL_PERIODS = 8  # in the data, where the length of one is not given
_FEWEST_PERIODS, _MOST_PERIODS = 5, 24
_PERIODS_FOR_PACE = 3
_FAINTEST = -40 * math.log(2)  # forty halvings
_SURE = 4  # standard deviations
_DAY = DAY // 1000  # seconds


class Timeline:
    """The events, in the order of their ratings and then of time. A person counts once for an item and a day."""

    def __init__(self, ratings: Ratings, events: Events | None, approval: float) -> None:
        self.ratings = ratings
        rows, seconds, is_act = _dated_rows(ratings, events)
        day_count = int(seconds.max()) // _DAY + 1
        keys, order = sorted_with_positions(rows.astype(np.int64) * day_count + seconds // _DAY)
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        del keys
        rows, seconds = rows[order[firsts]], np.minimum.reduceat(seconds[order], firsts)
        self.is_liked: Mask = np.logical_or.reduceat(is_act[order], firsts) & is_liked(ratings.stars, approval)[rows]
        del order, firsts
        self.starts = starts_of(np.bincount(rows)).astype(np.int32)  # of each rating's events
        self.days = (seconds // _DAY).astype(np.int32)  # since the first
        # An event's tick is the number of earlier ones. Those of one second share theirs, so no cut parts them.
        self.ticks: Floats = mean_ranks(seconds).astype(np.float32)
        del seconds
        # For each event, the number of the person's events on that day.
        self.visit_sizes = _times_seen(ratings.user_of[rows].astype(np.int64) * day_count + self.days)

    def __len__(self) -> int:
        return len(self.ticks)

    @cached_property
    def has_trends(self) -> bool:
        """Whether the items' mean dates lie further apart than shuffled dates would (the Kruskal-Wallis test)."""
        item_of, ticks = self.ratings.item_of, self.ticks - np.float32((len(self) - 1) / 2)
        sums, counts = np.bincount(item_of, self.by_rating(ticks)), np.bincount(item_of, np.diff(self.starts))
        by_chance, variance = len(counts) - 1, float(np.mean(ticks**2, dtype=np.float64))
        return bool((sums**2 / counts).sum() > variance * (by_chance + _SURE * math.sqrt(2 * by_chance)))

    def period(self, days: int | None) -> float:
        """The number of events in a period. It is held to a length that the past can teach something about."""
        if days is None:
            return len(self) / _USUAL_PERIODS
        lately = np.count_nonzero(self.days > self.days.max() - _PERIODS_FOR_PACE * days)
        return float(np.clip(lately / _PERIODS_FOR_PACE, len(self) / _MOST_PERIODS, len(self) / _FEWEST_PERIODS))

    def faded(self, cut: float, half_life: float) -> Floats:
        """What is left of each event at the tick `cut`. Later events give 0."""
        return what_is_left(np.float32(cut) - self.ticks, half_life, self.ticks < cut)

    def of_first_events(self, values: NDArray[T]) -> NDArray[T]:
        """For each rating, the value of its first event."""
        return values if len(self) == len(self.ratings) else values.take(self.starts[:-1])

    def by_rating(self, values: Floats) -> Floats:
        """The sum over each rating's events."""
        return values if len(self) == len(self.ratings) else np.add.reduceat(values, self.starts[:-1])

    def had_by(self, cut: float) -> Mask:
        """The ratings that have an event before the tick `cut`."""
        had: Mask = self.of_first_events(self.ticks) < cut
        return had

    def liked_between(self, start: float, end: float) -> Mask:
        """The ratings that have a liked event from the one tick until the other."""
        is_inside = self.is_liked & (self.ticks >= start) & (self.ticks < end)
        return np.logical_or.reduceat(is_inside, self.starts[:-1])


def timeline_of(models: Models, approval: float) -> Timeline:
    return models.once(Timeline, models.events, approval)


def what_is_left(ages: Floats, half_life: float, weights: Floats | Mask) -> Floats:
    """The weights, halved for each half-life of their ages."""
    left: Floats = ages * np.float32(-math.log(2) / half_life)
    # Without the floor, the oldest would become subnormal numbers, which are very slow.
    np.exp(left.clip(_FAINTEST, 0, out=left), out=left)
    left *= weights
    return left


def worth_of_a_hit(wanted: Indices) -> Floats:
    """What a hit at the top of a list adds to the NDCG of people who want so many items."""
    worth: Floats = 1 / np.cumsum(DISCOUNTS)[wanted.clip(1, LENGTH) - 1]
    return worth


def _dated_rows(ratings: Ratings, events: Events | None) -> tuple[Indices, Indices, Mask]:
    """For each event, its rating, its second, and whether it is more than a view. Returns are no events."""
    if ratings.times is None:
        raise InputError("Ahead and the trending lists go by dates, and the data has none.", Setting.METHODS)
    if events is None or events.times is None:
        return np.arange(len(ratings), dtype=np.int32), _seconds(ratings.times), np.ones(len(ratings), dtype=bool)
    rows = events.rows_in(ratings)
    counts = (rows >= 0) & (events.quantities > 0)
    is_act = counts if events.strengths is None else events.strengths == 1
    has_event = np.zeros(len(ratings), dtype=bool)
    has_event[rows[counts]] = True
    # A typed cell has no event. It counts as had from the start, which makes no trend of it.
    typed = np.flatnonzero(~has_event).astype(np.int32)
    times = np.append(events.times[counts], np.full(len(typed), events.span[0]))
    return np.append(rows[counts], typed), _seconds(times), np.append(is_act[counts], np.ones(len(typed), dtype=bool))


def _seconds(times: Indices) -> Indices:
    """The seconds since the first day began."""
    seconds: Indices = times // 1000 - int(times.min()) // DAY * _DAY
    return seconds


def _times_seen(keys: Indices) -> Floats:
    """For each key, how often it occurs. It overwrites `keys`."""
    keys, order = sorted_with_positions(keys)
    lengths = np.diff(np.flatnonzero(np.diff(keys, prepend=-1)), append=len(keys))
    counts = np.empty(len(keys), dtype=np.float32)
    counts[order] = np.repeat(lengths.astype(np.float32), lengths)
    return counts
