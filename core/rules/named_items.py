"""What exclusions and vetoes share: both name items by lines of text, and must not lose one that is renamed."""

from collections.abc import Iterable, Iterator

from core.data import Dataset
from core.data.id_remap import IdRemap
from core.words import listing

Meanings = list[tuple[str, list[int]]]  # each text, with the positions of the items that it could mean

_MOST_NAMED = 3


def doubts_about_lines(dataset: Dataset, meanings: Meanings, fate: str) -> Iterator[str]:
    for line, items in meanings:
        if not items:
            yield f"“{line}” matches no item."
        elif len(items) > 1:
            meant = listing([f"“{dataset.titles[item]}” (id {dataset.item_ids[item]})" for item in items], _MOST_NAMED)
            yield f"“{line}” matches {len(items):,} items, and all are {fate}: {meant}."


def spellings(remap: IdRemap, item: str) -> tuple[str, ...]:
    """The item's new id, and also its old one while that is known, as its ratings may come back."""
    new = remap.item_id(item)
    return (new,) if new == item or remap.dataset.item_ids.position(item) is None else (item, new)


def with_losses(remarks: tuple[str, ...], items: Iterable[str], remap: IdRemap) -> tuple[str, ...]:
    """The remarks, and one more for each of the items that may have been renamed."""
    return tuple(dict.fromkeys((*remarks, *(loss_of(item) for item in items if remap.item_ids.get(item) == ""))))


def loss_of(item: str) -> str:
    return f"“{item}” has no ratings in the newer file. If it was renamed, add the new name to the rules."
