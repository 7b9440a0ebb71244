"""How much longer some work will take, going by its reports of progress."""

import math
from collections import deque

from core.words import count_of

_LONG_WORK = 10.0  # seconds
_WATCHED_FIRST = 2.0


class TimeLeft:
    """Estimates the time left from the later half of the time so far, as a start is often unlike the rest."""

    def __init__(self, now: float) -> None:
        self._started = now
        self._is_long = False
        self._reports = deque([(now, 0.0)])

    def in_words(self, now: float, fraction: float) -> str:
        """A phrase such as "about 2 minutes left". It is empty for short work, and until the pace is known."""
        reports, elapsed = self._reports, now - self._started
        reports.append((now, fraction := max(fraction, reports[-1][1])))
        while len(reports) > 2 and reports[1][0] <= self._started + elapsed / 2:
            reports.popleft()
        then, done_then = reports[0]
        if elapsed < _WATCHED_FIRST or fraction <= done_then:
            return ""
        left = (1 - fraction) * (now - then) / (fraction - done_then)
        self._is_long |= elapsed + left > _LONG_WORK
        return f"about {_rounded(left)} left" if self._is_long else ""


def _rounded(seconds: float) -> str:
    if seconds <= 55:
        return f"{5 * max(math.ceil(seconds / 5), 1)} seconds"
    return count_of(round(seconds / 60), "minute") if seconds < 5400 else f"{round(seconds / 3600)} hours"
