"""From a ranking to a list: the one place where pins, changes by hand and limits on alike entries are applied."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from core.aggregation import Ranking
from core.arrays import DECIMALS, Indices, Mask
from core.lists.item_list import ItemList
from core.rules.rulebook import Cap, RuleBook, Tally
from core.words import listing

_DEEPENING = 4


@dataclass(frozen=True, eq=False)
class Placing:
    """How one group's lists are filled. A limit goes before a pin, and a pin before the analyst's hand."""

    book: RuleBook
    pins: Mapping[int, int]  # the place from 0 of each pinned item that this group may have
    raters: Mapping[int, int]  # how many members rated each of those
    by_hand: Mapping[int, int] = field(default_factory=dict)  # the places of further items
    removed: frozenset[int] = frozenset()  # by hand

    @property
    def why_short(self) -> str:
        return f"No other item keeps to the limit of {listing(self.book.limits)}."

    def fixed(self, k: int) -> dict[int, int]:
        """The places of the pinned and hand-placed items that get on a list of this length."""
        tally, wanted = Tally(self.book.caps), (*self.pins.items(), *self.by_hand.items())
        return dict(islice(((item, place) for item, place in wanted if place < k and tally.admit(item)), k))

    def pinned(self, k: int) -> dict[int, int]:
        return {item: place for item, place in self.fixed(k).items() if item in self.pins}

    def filled(self, ranking: Iterable[int], k: int) -> list[int]:
        """The list: the fixed items, and around them the best of the ranking for which the limits leave room."""
        fixed = self.fixed(k)
        tally = Tally(self.book.caps, fixed)
        return arranged(filter(tally.admit, self._others(ranking, fixed)), fixed, k)

    def deep_enough(self, rank: Callable[[int], Ranking], candidates: Indices, k: int, depth: int) -> Ranking:
        """`rank(depth)`, continued until it fills a list of `k`, or no further candidate keeps to the limits."""
        ranking = rank(depth)
        while self.book.caps and len(ranking.picks) >= depth:
            items = self.filled(candidates[ranking.picks].tolist(), k)
            unranked = self._others(np.delete(candidates, ranking.picks), items)
            if len(items) == k or not any(map(Tally(self.book.caps, items).has_room_for, unranked)):
                break
            depth *= _DEEPENING
            ranking = continued(ranking, rank(depth))
        return ranking

    def applied_to(self, ranked: ItemList, k: int) -> ItemList:
        """The list that is filled from `ranked`. A pinned entry has no score, as that is not why it stands there."""
        if not (pinned := self.pinned(k)) and not self.book.caps:
            return ranked
        row_of = {item: row for row, item in enumerate(ranked.items.tolist()) if item not in pinned}
        items = self.filled(row_of, k)
        rows = np.array([row_of.get(item, -1) for item in items], dtype=np.int64)
        left_off = [row_of[item] for item in row_of.keys() - items]
        raters = [self.raters[item] if item in pinned else ranked.raters[row_of[item]] for item in items]
        return replace(
            ranked,
            items=np.array(items, dtype=np.int64),
            raters=np.array(raters, dtype=np.int64),
            scores=None if ranked.scores is None else np.append(ranked.scores, np.nan)[rows],
            tied=_tied(ranked, int(rows.max(initial=-1)), left_off),
            notes=(*ranked.notes, self.why_short) if left_off and len(items) < k else ranked.notes,
            pinned=tuple(item for item in items if item in pinned),
        )

    def for_members(self, ranking: Sequence[int], is_open: Mask, k: int) -> Indices:
        """Members x places, padded with -1. Each gets the pins, and the best of the ranking that `is_open` to them."""
        pinned = self.pinned(k)
        count = min(k - len(pinned), len(ranking))
        is_taken = self._within_limits(ranking, is_open, k) if self.book.caps else is_open
        ranks = is_taken.cumsum(axis=1, dtype=np.int32)
        rows, places = np.nonzero(is_taken & (ranks <= count))
        entries = np.full((len(is_open), count), -1, dtype=np.int32)
        entries[rows, ranks[rows, places] - 1] = np.array(ranking)[places]
        # The other entries stand as -1 while the pins are placed among them.
        pattern = np.array(arranged([-1] * count, pinned, k), dtype=np.int32)
        table = np.tile(pattern, (len(entries), 1))
        table[:, pattern < 0] = entries
        closed_up: Indices = np.take_along_axis(table, np.argsort(table < 0, axis=1, kind="stable"), axis=1)
        return closed_up

    def _within_limits(self, ranking: Sequence[int], is_open: Mask, k: int) -> Mask:
        """What `filled` would take for each member, worked out for all of them at once."""
        fixed, pinned = self.fixed(k), self.pinned(k)
        of_pins, room = Tally(self.book.caps, pinned).counts, np.full(len(is_open), k - len(pinned))
        counts: dict[Cap, Indices] = defaultdict(lambda: np.zeros(len(is_open), dtype=np.int32))
        is_taken = np.zeros_like(is_open)
        for place in sorted(range(len(ranking)), key=lambda place: ranking[place] not in fixed):
            takes, caps = is_open[:, place] & (room > 0), self.book.caps.get(ranking[place], ())
            for cap in caps:
                takes &= counts[cap] < cap.most - of_pins[cap]
            for cap in caps:
                counts[cap] += takes
            is_taken[:, place] = takes
            room -= takes
            if not room.any():
                break
        return is_taken

    def _others(self, ranking: Iterable[int], listed: Iterable[int]) -> Iterable[int]:
        skipped = self.removed.union(listed)
        return (item for item in ranking if item not in skipped)


def arranged(ranking: Iterable[int], places: Mapping[int, int], k: int) -> list[int]:
    """Each item of `places` stands at its place from 0, or the nearest that is free; the earlier in it chooses first.

    The ranking fills the other places. Where it runs out, the list closes up.
    """
    slots: dict[int, int] = {}
    for item, wanted in places.items():
        if wanted < k and len(slots) < k:
            near = range(max(wanted - len(slots), 0), min(wanted + len(slots) + 1, k))
            free = (place for place in near if place not in slots)
            slots[min(free, key=lambda place: (abs(place - wanted), -place)) if wanted in slots else wanted] = item
    items = list(islice((item for item in ranking if item not in slots.values()), k - len(slots)))
    for place in sorted(slots):
        items.insert(place, slots[place])
    return items


def continued(short: Ranking, long: Ranking) -> Ranking:
    """The short ranking, and then the rest of the long one."""
    if np.array_equal(short.picks, long.picks[: len(short.picks)]):
        return long
    rest = ~np.isin(long.picks, short.picks)
    scores = None if short.scores is None or long.scores is None else np.append(short.scores, long.scores[rest])
    return replace(short, picks=np.append(short.picks, long.picks[rest]), scores=scores, tied=0)


def _tied(ranked: ItemList, last: int, left_off: list[int]) -> int:
    """How many items that are not listed tie with the last entry, which is row `last` of `ranked`."""
    if ranked.scores is None or last < 0:
        return 0
    is_level = ranked.scores.round(DECIMALS) == ranked.scores[last].round(DECIMALS)
    return int(is_level[left_off].sum()) + (ranked.tied if is_level[-1] else 0)
