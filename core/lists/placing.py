"""Putting items at fixed places in a ranking."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.aggregation.ballots import DECIMALS
from core.lists.item_list import ItemList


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
    items = [item for item in ranking if item not in slots.values()][: k - len(slots)]
    for place in sorted(slots):
        items.insert(place, slots[place])
    return items


@dataclass(frozen=True)
class Pins:
    """As they hold for one group."""

    places: Mapping[int, int]  # by item, from 0
    raters: Mapping[int, int]

    def within(self, k: int) -> dict[int, int]:
        return {item: place for item, place in self.places.items() if place < k}

    def into(self, made: ItemList, k: int) -> ItemList:
        """A pinned entry has no score, as that is not why it stands there."""
        if not (places := self.within(k)):
            return made
        was_at = {item: place for place, item in enumerate(made.items.tolist()) if item not in places}
        items = arranged(was_at, places, k)
        rows = np.array([was_at.get(item, -1) for item in items], dtype=np.int64)
        return replace(
            made,
            items=np.array(items, dtype=np.int64),
            raters=np.array([self.raters[item] if item in places else made.raters[was_at[item]] for item in items]),
            scores=None if made.scores is None else np.append(made.scores, np.nan)[rows],
            tied=_tied(made, int(rows.max()), [place for item, place in was_at.items() if item not in items]),
            added=tuple(item for item in made.added if item in items and item not in places),
            pinned=tuple(item for item in items if item in places),
        )


def _tied(made: ItemList, last: int, pushed_off: list[int]) -> int:
    if made.scores is None or last < 0:
        return 0
    is_level = made.scores.round(DECIMALS) == made.scores[last].round(DECIMALS)
    return int(is_level[pushed_off].sum() + made.tied * is_level[-1])
