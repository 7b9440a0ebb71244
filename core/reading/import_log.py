"""The running account of one reading."""

from itertools import zip_longest

import numpy as np

from core.arrays import Indices, Mask
from core.reading.guessing.guess import Evidence
from core.reading.import_report import LeftOut
from core.words import listing

_LINES_NAMED = 8


class ImportLog:
    """A *place* is a line's number, counted on through all the files."""

    def __init__(self) -> None:
        self.rows = 0
        self.facts: list[tuple[str, str]] = []
        self.warnings: list[str] = []
        self.grounds = Evidence()
        self._left_out: dict[str, list[Indices]] = {}
        self._files: list[tuple[int, str, str]] = []  # the place before its first line, its name and its unit
        self._last = 0

    def begin(self, name: str, unit: str) -> None:
        self._files.append((self._last, name, unit))

    @property
    def file_count(self) -> int:
        return len(self._files)

    def files_of(self, places: Indices) -> Indices:
        files: Indices = (np.searchsorted([start for start, _, _ in self._files], places) - 1).clip(0)
        return files

    def places(self, lines: Indices) -> Indices:
        """Of lines of the file begun last."""
        places: Indices = lines + self._files[-1][0]
        self._last = int(places.max(initial=self._last))
        return places

    def leave_out(self, reason: str, places: Indices) -> None:
        if len(places):
            self._left_out.setdefault(reason, []).append(places)

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        joined = {reason: np.concatenate(pieces) for reason, pieces in self._left_out.items()}
        return tuple(LeftOut(reason, len(places), self.where(places)) for reason, places in joined.items())

    def where(self, places: Indices) -> str:
        """`lines 4, 9 and 12 more`."""
        hit = np.zeros(self._last + 1, dtype=bool)
        hit[places] = True
        distinct = np.flatnonzero(hit)
        shown = distinct[:_LINES_NAMED]
        files = [self._files[at] for at in self.files_of(shown)]
        named = [
            f"{place - file[0]} of {file[1]}" if len(self._files) > 1 and file != following else str(place - file[0])
            for place, file, following in zip_longest(shown, files, files[1:])
        ]
        if len(distinct) > _LINES_NAMED:
            named.append(f"{len(distinct) - _LINES_NAMED:,} more")
        return f"{self._files[0][2]}{'s' * (len(distinct) > 1)} {listing(named)}"


class RowFilter:
    """Which records are still in. One that is left out is counted once, under the first reason found."""

    def __init__(self, places: Indices, log: ImportLog) -> None:
        self.places, self.log = places, log
        self.kept = np.ones(len(places), dtype=bool)

    def drop(self, reason: str, records: Mask, *, whole_rows: bool = False) -> None:
        if records.any():
            places = self.places[records & self.kept]
            self.log.leave_out(reason, np.unique(places) if whole_rows else places)
            self.kept &= ~records

    def where(self, records: Mask) -> str:
        return self.log.where(self.places[records & self.kept])
