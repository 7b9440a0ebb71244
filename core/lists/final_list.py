"""The one list that a group is sent, and the part of its ranking that each member is sent."""

from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from core.arrays import Indices, Mask
from core.data import Dataset, ListEdits
from core.lists.entrant import Entrant
from core.lists.placing import Placing
from core.lists.recommender import GroupLists

_CELLS_AT_ONCE = 4_000_000  # members x places
_FIRST_DEPTHS = 100, 1000
_DEEPENING = 8


@dataclass(frozen=True, eq=False)
class FinalList:
    entrant: Entrant
    items: list[int]
    ranking: list[int]  # from which it was filled, less what was removed by hand
    pinned: dict[int, int]  # by item, its place from 0
    placed: frozenset[int]  # by hand
    notes: tuple[str, ...]  # on why it is short


def final_list(lists: GroupLists, entrant: Entrant, edits: ListEdits, spare: int = 0) -> FinalList:
    """The group's list with the changes by hand. With `spare`, as many more items are ranked, if there are any."""
    k, placing = lists.settings.top, _with_edits(lists, edits)
    ranked = lists.ranked(entrant, lists.settings.variety_of(entrant), placing, k, len(edits.removed) + spare)
    ranking = [item for item in ranked.items.tolist() if item not in placing.removed]
    items, pinned = placing.filled(ranking, k), placing.pinned(k)
    notes = () if len(items) == k else (placing.why_short,) if set(ranking) - set(items) else ranked.notes
    return FinalList(entrant, items, ranking, pinned, frozenset(placing.fixed(k).keys() - pinned), notes)


def member_lists(lists: GroupLists, entrant: Entrant, edits: ListEdits) -> tuple[FinalList, Indices]:
    """The final list, and members x places: its ranking less what each has rated, with the pins. -1 pads."""
    dataset, members, k, placing = lists.dataset, lists.group.members, lists.settings.top, _with_edits(lists, edits)
    # A member passes over what they have rated and, under a limit, any number of other items.
    enough = len(dataset.item_ids) if placing.book.caps else int(dataset.ratings.activity[members].max(initial=0))
    # A deep ranking is slow for some methods, and ranking twice is slow for a large group.
    spare = min(enough, int(np.clip(len(members), *_FIRST_DEPTHS)))
    while True:
        final = final_list(lists, entrant, edits, spare)
        ranking = _as_listed(final)
        batches = np.array_split(members, len(members) * len(ranking) // _CELLS_AT_ONCE + 1)
        table = np.concatenate([placing.for_members(ranking, _is_new(dataset, batch, ranking), k) for batch in batches])
        if spare == enough or len(final.ranking) < k + spare or (table >= 0).all():
            return final, table
        spare = min(enough, spare * _DEEPENING)


def _with_edits(lists: GroupLists, edits: ListEdits) -> Placing:
    """The rules go before the analyst's hand."""
    ids, pinned = lists.dataset.item_ids, lists.placing.pinned(lists.settings.top)
    wanted = ((ids.position(item), place - 1) for item, place in edits.placed)
    by_hand = {item: place for item, place in wanted if item is not None and lists.allowed[item] and item not in pinned}
    removed = frozenset(ids.positions(edits.removed).tolist())
    return replace(lists.placing, pins=pinned, by_hand=by_hand, removed=removed)


def _as_listed(final: FinalList) -> list[int]:
    """The ranking without the pins, and with each hand-placed item after the entry that it follows on the list."""
    ranks = {item: rank for rank, item in enumerate(final.ranking) if item not in final.pinned}
    entries = [item for item in final.items if item not in final.pinned]
    reached = accumulate((-1 if item in final.placed else ranks[item] for item in entries), max)
    ranks |= zip(entries, reached, strict=True)
    return sorted(dict.fromkeys((*entries, *ranks)), key=ranks.__getitem__)


def _is_new(dataset: Dataset, members: Indices, ranking: list[int]) -> Mask:
    """Members x the ranking's places: whether the member has not rated that item."""
    place_of = np.full(len(dataset.item_ids), len(ranking))
    place_of[ranking] = np.arange(len(ranking))
    positions, rows = dataset.ratings.of_users(members)
    is_new = np.ones((len(members), len(ranking) + 1), dtype=bool)
    is_new[rows, place_of[dataset.ratings.item_of[positions]]] = False
    return is_new[:, :-1]
