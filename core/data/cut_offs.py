"""The dates at which the data can be cut, so that lists made before can be set against what came next."""

import datetime
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Indices
from core.data.dataset import Dataset
from core.data.period import DAY

MOST_PERIODS = 4
ENOUGH_PERIODS = 2
ENOUGH_RETURNING = 25  # people, in each period
_EPOCH = datetime.date(1970, 1, 1)
_PARTS = 10  # a period of no given length holds one of these parts of the events


@dataclass(frozen=True)
class LaterPeriod:
    """The time from a cut-off until just before the next, in milliseconds since 1970."""

    start: int
    end: int
    returning: int  # the people who have an event in it, and one before it

    @property
    def first_day(self) -> datetime.date:
        return _EPOCH + datetime.timedelta(self.start // DAY)

    @property
    def last_day(self) -> datetime.date:
        return _EPOCH + datetime.timedelta((self.end - 1) // DAY)

    @property
    def is_telling(self) -> bool:
        return self.returning >= ENOUGH_RETURNING and self.end - self.start >= DAY


def later_periods(dataset: Dataset, days: int | None = None) -> tuple[LaterPeriod, ...]:
    """The periods to test on, the latest first. Those that tell little count only if there are no others."""
    periods = _periods(dataset, days)
    telling = next((periods[:place] for place, period in enumerate(periods) if not period.is_telling), periods)
    return telling if len(telling) >= ENOUGH_PERIODS else tuple(period for period in periods if period.returning)


def can_look_ahead(dataset: Dataset, days: int | None = None) -> bool:
    """Whether the dates support lists for the coming period, and a test of them."""
    return not why_not_ahead(dataset, days)


def why_not_ahead(dataset: Dataset, days: int | None = None) -> str:
    """A clause on why the dates do not support that. It is empty if they do."""
    if dataset.ratings.times is None:
        return "the data has no dates"
    latest = _periods(dataset, days)[:ENOUGH_PERIODS]
    if len(latest) < ENOUGH_PERIODS or any(period.end - period.start < DAY for period in latest):
        return f"the dates span too little time{f' for periods of {days:,} days' if days else ''}"
    if not all(period.is_telling for period in latest):
        return f"fewer than {ENOUGH_RETURNING} people came back in one of the last {ENOUGH_PERIODS} periods"
    return ""


def _periods(dataset: Dataset, days: int | None) -> tuple[LaterPeriod, ...]:
    if days not in dataset.known_periods:
        dataset.known_periods[days] = _counted(dataset, days)
    return dataset.known_periods[days]


def _counted(dataset: Dataset, days: int | None) -> tuple[LaterPeriod, ...]:
    log = dataset.ratings if dataset.events is None else dataset.events
    if log.times is None or not len(log.times):
        return ()
    times, user_of = log.times, log.user_of
    ends = _boundaries(times, days)
    # A row's bit says how many periods back it lies. The rows are sorted by person.
    bits = np.ones(len(times), dtype=np.uint8)
    for start in ends[1:]:
        bits += bits * (times < start)
    by_person = np.bitwise_or.reduceat(bits, np.append(0, np.flatnonzero(user_of[1:] != user_of[:-1]) + 1))
    return tuple(
        LaterPeriod(start, end, int(np.count_nonzero((by_person >> back & 1) & (by_person >> back > 1))))
        for back, (end, start) in enumerate(pairwise(ends))
    )


def _boundaries(times: Indices, days: int | None) -> list[int]:
    """The end of the data, and then each cut-off that has some of the data before it."""
    end, backwards = int(times.max()) + 1, range(1, MOST_PERIODS + 1)
    if days is None:
        places = [len(times) * (_PARTS - back) // _PARTS for back in backwards]
        cuts = np.partition(times, places)[places].tolist()
    else:
        midnight = -(-end // DAY) * DAY
        end, cuts = midnight, [midnight - back * days * DAY for back in backwards]
    earliest = times.min()
    return [end, *(cut for cut in dict.fromkeys(cuts) if cut > earliest)]
