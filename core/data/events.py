"""A log of purchases, plays or loans. It keeps every event, and the table of people x items is derived from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import call
from typing import Any

import numpy as np

from core.arrays import Floats, Indices, Mask, sorted_with_positions
from core.data.acts import Act
from core.data.labels import Labels
from core.data.period import DAY
from core.data.ratings import Ratings, ValueKind
from core.data.scale import STARS, TOLERANCE
from core.parallel import map_on_threads

_COLUMNS = ("user_of", "item_of", "quantities", "times", "amounts", "strengths", "parts")


@dataclass(frozen=True)
class EventTotals:
    """The events that count: not returns, what was wholly sent back, or mere steps such as views."""

    count: int
    span: tuple[int, int] | None  # the times of the first and the last
    money: float
    returns: int
    has_quantities: bool
    are_totals: bool  # each row is already a person's total for an item


@dataclass(frozen=True, eq=False)
class Events:
    """The events are sorted by person and then item. Some people and items may have only returns, or no event."""

    users: Labels
    items: Labels
    user_of: Indices
    item_of: Indices
    quantities: Floats  # a return is below 0
    act: Act
    times: Indices | None = None
    amounts: Floats | None = None  # the money of the whole line; NaN where the file gives none
    strengths: Floats | None = None  # 1 for the act itself, and less for a step towards it, such as a view
    parts: Indices | None = None  # the number of the export that each came from, where there were several

    @classmethod
    def of_table(cls, ratings: Ratings) -> "Events":
        """One event for each count or tick of a table that has no log behind it."""
        quantities = ratings.values if ratings.kind.is_counted else np.ones(len(ratings))
        columns = ratings.user_of, ratings.item_of, quantities
        return cls(ratings.users, ratings.items, *columns, ratings.act, ratings.times)

    @classmethod
    def joined(cls, logs: Sequence["Events"], users: Labels, items: Labels) -> "Events":
        """All the events of these people and items in logs that have the same columns."""
        columns = [
            log.columns
            | {"user_of": users.positions(log.users)[log.user_of], "item_of": items.positions(log.items)[log.item_of]}
            for log in logs
        ]
        whole = {name: np.concatenate([of_log[name] for of_log in columns]) for name in columns[0]}
        user_of, item_of = whole.pop("user_of"), whole.pop("item_of")
        keys = np.where((user_of >= 0) & (item_of >= 0), user_of * len(items) + item_of, -1)
        keys, order = sorted_with_positions(keys)
        order = order[keys >= 0]
        whole |= {"user_of": user_of.astype(np.int32), "item_of": item_of.astype(np.int32)}
        return cls(users, items, act=logs[0].act, **{name: column[order] for name, column in whole.items()})

    def __len__(self) -> int:
        return len(self.user_of)

    def __getstate__(self) -> dict[str, Any]:
        # The arrays that are derived are cheaper to make again than to send. The tally spares the window that work.
        return {"users": self.users, "items": self.items, "act": self.act, "tally": self.tally, **self.columns}

    @property
    def columns(self) -> dict[str, Any]:
        """The arrays that have an entry for each event, by name."""
        return {name: column for name in _COLUMNS if (column := getattr(self, name)) is not None}

    @property
    def part_of(self) -> Indices:
        return np.zeros(len(self), dtype=np.int32) if self.parts is None else self.parts

    @property
    def span(self) -> tuple[int, int]:
        """The times of the first and the last event. Without any, it ends before it begins."""
        return (0, -1) if self.times is None or not len(self) else (int(self.times.min()), int(self.times.max()))

    def take(self, events: Mask | Indices) -> "Events":
        return replace(self, **{name: column[events] for name, column in self.columns.items()})

    def of_part(self, part: int) -> "Events":
        return self.take(self.part_of == part)

    def cells_among(self, other: "Events") -> Indices:
        """For each event, the number of its cell among the other log's people and items, or -1 if it has none."""
        rows, columns = other.users.positions(self.users)[self.user_of], other.items.positions(self.items)[self.item_of]
        return np.where((rows >= 0) & (columns >= 0), rows * len(other.items) + columns, -1)

    def rows_in(self, ratings: Ratings) -> Indices:
        """For each event, the position of the rating that its person and item have, or -1."""
        firsts = self.pair_starts
        users = ratings.users.positions(self.users)[self.user_of[firsts]]
        items = ratings.items.positions(self.items)[self.item_of[firsts]]
        cells = np.where((users >= 0) & (items >= 0), users * len(ratings.items) + items, -2)
        rated = np.append(ratings.user_of.astype(np.int64) * len(ratings.items) + ratings.item_of, -1)
        rows = rated[:-1].searchsorted(cells)
        return np.repeat(np.where(rated[rows] == cells, rows, -1).astype(np.int32), np.diff(firsts, append=len(self)))

    @cached_property
    def pair_starts(self) -> Indices:
        """Where the events of each person and item begin."""
        is_first = np.ones(len(self), dtype=bool)
        is_first[1:] = (self.user_of[1:] != self.user_of[:-1]) | (self.item_of[1:] != self.item_of[:-1])
        return np.flatnonzero(is_first)

    @cached_property
    def totals(self) -> Floats:
        """For each person and item, the quantity after returns. Only the strongest kind of event counts."""
        if self.strengths is None:
            return np.add.reduceat(self.quantities, self.pair_starts)
        strongest = np.maximum.reduceat(self.strengths, self.pair_starts)
        of_the_act = np.add.reduceat(np.where(self.strengths == 1, self.quantities, 0), self.pair_starts)
        return np.where(strongest == 1, of_the_act, strongest)

    @property
    def are_undone(self) -> Mask:
        """The events of people who sent back all that they had of the item."""
        switches = np.zeros(len(self), dtype=bool)  # from kept to undone, or back
        switches[self.pair_starts] = np.diff(self.totals <= TOLERANCE, prepend=False)
        return np.logical_xor.accumulate(switches)

    @cached_property
    def tally(self) -> EventTotals:
        is_kept = ~self.are_undone if self.strengths is None else ~self.are_undone & (self.strengths == 1)
        counts, has_quantities = is_kept & (self.quantities > 0), bool((self.quantities != 1).any())
        times = self.times[counts] if self.times is not None and counts.any() else None
        return EventTotals(
            int(counts.sum()),
            None if times is None else (int(times.min()), int(times.max())),
            0.0 if self.amounts is None else float(np.nansum(self.amounts[is_kept])),
            int((self.quantities < 0).sum()),
            has_quantities,
            has_quantities and self.times is None and len(self.pair_starts) == len(self),
        )

    @cached_property
    def share_of_repeats(self) -> float:
        """Of the latest fifth of the events, the share in which someone took what they had had on an earlier day."""
        if self.times is None or not len(self):
            return 0.0
        firsts = np.minimum.reduceat(self.times, self.pair_starts).repeat(np.diff(self.pair_starts, append=len(self)))
        is_late = self.times >= np.quantile(self.times, 0.8)
        return float(((self.times // DAY > firsts // DAY) & (self.quantities > 0))[is_late].mean())

    def table(self) -> Ratings:
        """What each person has kept of each item, with the time of the latest event."""
        starts = self.pair_starts
        sums: list[Callable[[], Any]] = [
            lambda: self.totals,
            lambda: None if self.times is None else np.maximum.reduceat(self.times, starts),
        ]
        totals, times = map_on_threads(call, sums, len(self))
        is_kept = totals > TOLERANCE
        firsts = np.zeros(len(self), dtype=bool)  # a mask takes an eighth of the memory of positions
        firsts[starts] = is_kept
        columns: list[Callable[[], Any]] = [
            lambda: self.user_of[firsts],
            lambda: self.item_of[firsts],
            lambda: totals[is_kept],
            lambda: None if times is None else times[is_kept],
        ]
        none = np.empty(0, dtype=np.int32)
        empty = Ratings(self.users, self.items, none, none, np.empty(0), STARS, ValueKind.EVENTS, act=self.act)
        ratings, _, _ = empty.with_rows(*map_on_threads(call, columns, len(self)))
        return ratings
