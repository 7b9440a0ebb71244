"""Ratings with their catalogue, and how far apart two items are."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Indices, Mask, Sparse
from core.data.catalogue import Catalogue, UnratedItems
from core.data.events import Events
from core.data.labels import Labels
from core.data.ratings import Ratings
from core.memo import Remembering


@dataclass(frozen=True, eq=False)
class Dataset(Remembering):
    """Ratings with their catalogue. The items that nobody has rated have the positions after the others."""

    ratings: Ratings
    catalogue: Catalogue
    events: Events | None = None  # of a log, whose table `ratings` is, with any typed cells laid over

    def __getstate__(self) -> dict[str, Any]:
        # These travel along, so that the window does not have to go through the ratings for them.
        found = {"fingerprint": self.fingerprint, "known_periods": self.known_periods}
        return {field.name: getattr(self, field.name) for field in fields(self)} | found

    @cached_property
    def known_periods(self) -> dict[int | None, tuple[Any, ...]]:
        """The later periods that `cut_offs` has found so far, by their length in days."""
        return {}

    @cached_property
    def fingerprint(self) -> str:
        """A checksum of all that a result depends on, but for the scale. Titles and the order of rows are left out."""
        ratings = self.ratings
        ids = ratings.users.utf8, ratings.users.starts, ratings.items.utf8, ratings.items.starts
        cells = ratings.starts, ratings.item_of, ratings.values, ratings.times
        return fingerprint_of(ratings.kind, *ids, *cells, self.catalogue.in_genre)

    @property
    def has_genres(self) -> bool:
        return bool(self.catalogue.genres)

    @cached_property
    def item_ids(self) -> Labels:
        return self.ratings.items + self.catalogue.unrated.ids

    @cached_property
    def titles(self) -> Labels:
        return self.catalogue.titles + self.catalogue.unrated.titles

    def rated(self, items: Indices) -> Indices:
        return items[items < len(self.ratings.items)]

    def with_items(self, ids: Iterable[str]) -> "Dataset":
        """The data set with these items. Those that are not known yet join the unrated ones."""
        if not (new := [item for item in dict.fromkeys(ids) if self.item_ids.position(item) is None]):
            return self
        unrated = self.catalogue.unrated + UnratedItems.of(new, {}, {})
        return replace(self, catalogue=replace(self.catalogue, unrated=unrated.in_id_order()))

    def without_items(self, ids: Collection[str]) -> "Dataset":
        """The data set without those of these items that are unrated and have neither a title nor a genre."""
        unrated = self.catalogue.unrated
        rows = zip(unrated.ids, unrated.titles, unrated.genres, strict=True)
        kept = np.flatnonzero([item not in ids or item != title or bool(genres) for item, title, genres in rows])
        if len(kept) == len(unrated.ids):
            return self
        return replace(self, catalogue=replace(self.catalogue, unrated=unrated.take(kept)))

    def subset(self, keep: Mask) -> tuple["Dataset", Indices, Indices]:
        """The data set as if the file held only the kept ratings, and the positions here of its users and items."""
        ratings, users, items = self.ratings.subset(keep)
        events = self.events and self.events.take(self.events.rows_in(ratings) >= 0)
        return Dataset(ratings, self.catalogue.take(items, self.ratings.items), events), users, items

    def between(self, start: float, end: float) -> "Dataset":
        """The data set as if the file held only the rows from one time until just before another."""
        if self.events is None:
            assert self.ratings.times is not None
            return self.subset((self.ratings.times >= start) & (self.ratings.times < end))[0]
        assert self.events.times is not None
        events = self.events.take((self.events.times >= start) & (self.events.times < end) & ~self._are_cleared)
        ratings, known = events.table(), self.catalogue.by_id(self.ratings.items)
        return Dataset(ratings, Catalogue.of(ratings.items, *known, self.catalogue.attributes), events)

    @cached_property
    def _are_cleared(self) -> Mask:
        """The events whose cell was emptied by hand. A purchase that was only returned later is not one of them."""
        assert self.events is not None
        return (self.events.rows_in(self.ratings) < 0) & ~self.events.are_undone

    def title_of(self, item_id: str) -> str:
        """The title of the item with this id, or the id itself if the item is not known."""
        position = self.item_ids.position(item_id)
        return item_id if position is None else self.titles[position]

    def name_of(self, item: int | np.integer) -> str:
        """The item's title. A bare number would pass for a figure, so an item with only that is called `Item 36`."""
        title = self.titles[item]
        is_bare = title.isdigit() and title == self.item_ids[item]
        return f"Item {title}" if is_bare and self._are_ids_numbers else title

    @cached_property
    def _are_ids_numbers(self) -> bool:
        """Whether most item ids are numbers. Where they are titles, 1917 is a title too."""
        ids = self.ratings.items
        initials = ids.utf8[ids.starts[:-1][np.diff(ids.starts) > 0]]
        return bool(2 * np.isin(initials, list(b"0123456789")).sum() > len(ids))

    def distances(self, items: Indices, others: Indices) -> Floats:
        """Items x others: 1 - Jaccard similarity of genres, NaN where either has none.

        For a data set without genres, 1 - cosine of the rated/not-rated vectors.
        """
        if self.has_genres:
            left, right = (self.catalogue.in_genre[side].astype(np.float64) for side in (items, others))
            shared = left @ right.T
            sizes, other_sizes = left.sum(axis=1)[:, None], right.sum(axis=1)
            defined = (sizes > 0) & (other_sizes > 0)
            in_either = sizes + other_sizes - shared
            similarity = np.divide(shared, in_either, out=np.full_like(shared, np.nan), where=defined)
        else:
            popularity = self.ratings.popularity.clip(1).astype(np.float64)
            similarity = np.outer(popularity[items], popularity[others])
            shared = (self._raters[items] @ self._raters[others].T).toarray()
            np.divide(shared, np.sqrt(similarity, out=similarity), out=similarity)
        distances: Floats = np.subtract(1, similarity, out=similarity)
        return distances

    @cached_property
    def _raters(self) -> Sparse:
        return self.ratings.matrix(np.ones(len(self.ratings), dtype=np.float32)).T.tocsr()


def fingerprint_of(kind: str, *arrays: np.ndarray | None) -> str:
    digest = hashlib.sha256(kind.encode())
    for array in arrays:
        if array is not None:
            digest.update(f"{array.dtype}{array.shape}".encode())
            digest.update(np.ascontiguousarray(array).ravel().data)
    return digest.hexdigest()
