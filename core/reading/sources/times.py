"""When a rating was given, in milliseconds since 1970."""

import re
import warnings
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, Indices
from core.reading.cells import clean, has_year, is_date, is_no_answer, number
from core.reading.options import DateOrder
from core.reading.sources.table import Batch

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

UNKNOWN = np.iinfo(np.int64).min  # sorts before every time
_DAY = 86_400_000
_SPREADSHEET_EPOCH = 25_569  # 1 January 1970, as a spreadsheet counts days
_EITHER_ORDER = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)\b,?(.*)")
_TWELVE_HOURS = re.compile(r" (\d\d?)(:[\d:]+)\s?([ap])m", re.IGNORECASE)
_LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"]
_MOST_MISSES = 20


class Times:
    """A column of times, collected batch by batch under both orders of day and month until all of it has been seen."""

    def __init__(self) -> None:
        self._pieces: list[tuple[int, dict[DateOrder, Indices]]] = []
        self.unread = ""  # an example of a time that cannot be read
        self.example = ""  # of a date that differs between the orders
        self._typical: float | None = None  # of the file's numbers, which tells their unit

    def begin_file(self) -> None:
        self._typical = None

    def parse(self, batch: Batch, position: int) -> dict[DateOrder, Indices]:
        """The time of each row."""
        if batch.numbers is not None:
            return dict.fromkeys(DateOrder, self._from_numbers(batch.numbers))
        column = batch.columns[position]
        try:
            numbers = np.array(column.texts, dtype=np.float64)
        except ValueError:
            numbers = np.array([np.nan if is_date(text) else number(text) for text in map(clean, column.texts)])
        times = self._from_numbers(numbers)
        if not len(worded := np.flatnonzero(times == UNKNOWN)):
            return dict.fromkeys(DateOrder, times[column.codes])
        texts = [clean(column.texts[place]) for place in worded.tolist()]
        if not any(map(_EITHER_ORDER.match, texts)):
            times[worded] = _from_texts(texts)
            self._note_unread(texts, times[worded])
            return dict.fromkeys(DateOrder, times[column.codes])
        both = {order: times.copy() for order in DateOrder}
        for order, ordered_times in both.items():
            ordered_times[worded] = _from_texts([_year_first(text, order) for text in texts])
        self._note_unread(texts, np.maximum(*both.values())[worded])
        if len(differing := np.flatnonzero(np.not_equal(*both.values()))):
            self.example = self.example or column.texts[differing[0]]
        return {order: both[order][column.codes] for order in DateOrder}

    def add(self, parsed: dict[DateOrder, Indices], rows: Indices, start: int) -> None:
        """Keep the times of these rows for the records from `start` on."""
        taken = {id(times): times[rows] for times in parsed.values()}  # the two orders mostly share one array
        self._pieces.append((start, {order: taken[id(times)] for order, times in parsed.items()}))

    def orders(self, count: int) -> dict[DateOrder, Indices]:
        """The times of all `count` records: under both orders of day and month if they differ, or else day first."""
        whole = {order: np.full(count, UNKNOWN) for order in (DateOrder if self.example else [DateOrder.DAY_FIRST])}
        for start, piece in self._pieces:
            for order, times in whole.items():
                times[start : start + len(piece[order])] = piece[order]
        self._pieces.clear()
        return whole

    def _note_unread(self, texts: list[str], times: Indices) -> None:
        unread = (texts[place] for place in np.flatnonzero(times == UNKNOWN) if not is_no_answer(texts[place]))
        self.unread = self.unread or next(unread, "")

    def _from_numbers(self, numbers: Floats) -> Indices:
        known = np.abs(numbers) < 1e19
        if self._typical is None and known.any():
            self._typical = float(np.median(numbers[known]))
        typical = self._typical or 0
        numbers = np.where(known, numbers, 0)
        if 20_000 < typical < 80_000:
            numbers = (numbers - _SPREADSHEET_EPOCH) * _DAY
        else:
            numbers *= 1e3 if typical < 1e11 else 1 if typical < 1e14 else 1e-3 if typical < 1e17 else 1e-6
        return np.where(known, np.round(numbers.clip(-9e18, 9e18)).astype(np.int64), UNKNOWN)


def _year_first(text: str, order: DateOrder) -> str:
    if not (match := _EITHER_ORDER.match(text)):
        return text
    day, month = (match[1], match[3]) if order is DateOrder.DAY_FIRST else (match[3], match[1])
    year = match[4] if len(match[4]) == 4 else ("19" if match[4] >= "69" else "20") + match[4]
    clock = match[5]
    if twelve := _TWELVE_HOURS.fullmatch(clock):  # pandas reads the 24-hour clock far faster
        clock = f" {int(twelve[1]) % 12 + (12 if twelve[3] in 'pP' else 0):02}{twelve[2]}"
    return f"{year}-{month:0>2}-{day:0>2}{clock}" if int(month) <= 12 else ""


def _from_texts(texts: Sequence[str]) -> Indices:
    import pandas as pd

    times = np.full(len(texts), UNKNOWN)
    cells = np.array(texts, dtype=object)
    # Only texts with a digit are parsed, as pandas reads "now" off the clock.
    with_digit = np.flatnonzero([bool(re.search(r"\d", text)) for text in texts])
    parsed = pd.to_datetime(cells[with_digit], format="ISO8601", utc=True, errors="coerce")
    times[with_digit] = parsed.tz_localize(None).to_numpy().astype("datetime64[ms]").view(np.int64)
    unread = with_digit[times[with_digit] == UNKNOWN]
    if worded := [place for place in unread if is_date(texts[place]) or has_year(texts[place])]:
        times[worded] = _from_words([texts[place] for place in worded])
    return times


def _from_words(texts: list[str]) -> Indices:
    """The times of dates in words. pandas knows English months, and the far slower dateparser knows the others."""
    import pandas as pd

    with warnings.catch_warnings(action="ignore"):
        parsed = pd.to_datetime(texts, format="mixed", utc=True, errors="coerce")
    times: Indices = parsed.tz_localize(None).to_numpy().astype("datetime64[ms]").view(np.int64).copy()
    misses = 0
    for place in np.flatnonzero(times == UNKNOWN):
        moment = _foreign_dates().get_date_data(texts[place]).date_obj
        times[place] = np.datetime64(moment, "ms").astype(np.int64)
        misses = 0 if moment else misses + 1
        if misses == _MOST_MISSES:  # these are no dates, and failing is slow
            break
    return times


@cache
def _foreign_dates() -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        _LANGUAGES,
        settings={
            "PARSERS": ["absolute-time"],
            "REQUIRE_PARTS": ["month", "year"],
            "PREFER_DAY_OF_MONTH": "first",
            "TIMEZONE": "UTC",
            "RETURN_AS_TIMEZONE_AWARE": False,
        },
    )
