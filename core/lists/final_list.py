"""The one list that a group is sent, and the part of its ranking that each member is sent."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Indices
from core.data import Dataset, ListEdits
from core.lists.entrant import Entrant
from core.lists.placing import arranged
from core.lists.recommender import GroupLists

_CELLS_AT_ONCE = 4_000_000  # members x places
_FIRST_DEPTHS = 100, 1000
_DEEPENING = 8


@dataclass(frozen=True, eq=False)
class FinalList:
    entrant: Entrant
    items: list[int]
    reserve: list[int]  # what would come next
    pinned: dict[int, int]  # by item, its place from 0
    placed: frozenset[int]  # by hand
    notes: tuple[str, ...]  # on why it is short


def final_list(lists: GroupLists, entrant: Entrant, edits: ListEdits, spare: int = 0) -> FinalList:
    """The rules go before the analyst's hand. With `spare`, as many more entries are ranked, if there are any."""
    k, ids = lists.settings.top, lists.dataset.item_ids
    deep = lists.unpinned(entrant, k + len(edits.removed) + spare)
    head = deep if lists.settings.is_nested(entrant) else lists.of(entrant)
    pinned, removed = lists.pins.within(k), set(ids.positions(edits.removed).tolist())
    ranking = [item for item in dict.fromkeys((*head.items.tolist(), *deep.items.tolist())) if item not in removed]
    by_hand = ((ids.position(item), place - 1) for item, place in edits.placed)
    placed = {item: at for item, at in by_hand if item is not None and lists.allowed[item] and item not in pinned}
    items = arranged(ranking, pinned | placed, k)
    listed = set(items)
    reserve = [item for item in ranking if item not in listed]
    return FinalList(entrant, items, reserve, pinned, frozenset(placed), deep.notes if len(items) < k else ())


def member_lists(lists: GroupLists, entrant: Entrant, edits: ListEdits) -> tuple[FinalList, Indices]:
    """Also members x places: the group's ranking less what each has rated. -1 pads, and a pin stands for everyone."""
    members, k = lists.group.members, lists.settings.top
    enough = int(lists.dataset.ratings.activity[members].max(initial=0))
    # A deep ranking is slow for some methods, and ranking twice is slow for a large group.
    spare = min(enough, int(np.clip(len(members), *_FIRST_DEPTHS)))
    while True:
        final = final_list(lists, entrant, edits, spare)
        ranking = np.array(
            [item for item in (*final.items, *final.reserve) if item not in final.pinned], dtype=np.int32
        )
        batches = np.array_split(members, len(members) * len(ranking) // _CELLS_AT_ONCE + 1)
        places = min(k - len(final.pinned), len(ranking))
        fresh = np.concatenate([_unrated(lists.dataset, batch, ranking, places) for batch in batches])
        if spare == enough or len(final.items) + len(final.reserve) < k + spare or (fresh >= 0).all():
            return final, _with_pins(fresh, final, k)
        spare = min(enough, spare * _DEEPENING)


def _unrated(dataset: Dataset, members: Indices, ranking: Indices, count: int) -> Indices:
    place_of = np.full(len(dataset.item_ids), len(ranking))
    place_of[ranking] = np.arange(len(ranking))
    positions, rows = dataset.ratings.of_users(members)
    depth = min(len(ranking), count + int(dataset.ratings.activity[members].max(initial=0)))
    is_new = np.ones((len(members), depth + 1), dtype=bool)
    is_new[rows, place_of[dataset.ratings.item_of[positions]].clip(max=depth)] = False
    ranks = is_new[:, :depth].cumsum(axis=1, dtype=np.int32)
    rows, places = np.nonzero(is_new[:, :depth] & (ranks <= count))
    fresh = np.full((len(members), count), -1, dtype=np.int32)
    fresh[rows, ranks[rows, places] - 1] = ranking[places]
    return fresh


def _with_pins(fresh: Indices, final: FinalList, k: int) -> Indices:
    """Other entries stand as negative numbers while the pins are placed among them."""
    pattern = np.array(arranged(range(-1, -1 - fresh.shape[1], -1), final.pinned, k))
    table = np.tile(pattern.astype(np.int32), (len(fresh), 1))
    table[:, pattern < 0] = fresh
    closed_up: Indices = np.take_along_axis(table, np.argsort(table < 0, axis=1, kind="stable"), axis=1)
    return closed_up
