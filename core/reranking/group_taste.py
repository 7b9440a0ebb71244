"""What the re-rankers know about a group, whichever method made its list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices
from core.data import Dataset, Group, is_liked
from core.grouping.rows import some_of
from core.memo import Remembering
from core.prediction import Models

_MOST_MEMBERS = 2_000


@dataclass(frozen=True, eq=False)
class GroupTaste(Remembering):
    dataset: Dataset
    models: Models
    group: Group
    approval: float
    predictor: str

    def per_item(self, make: Callable[["GroupTaste", Indices], Floats], items: Indices) -> Floats:
        """`make(self, items)`, whose rows are remembered item by item, as the methods' pools overlap."""
        rows = self._remembered.setdefault(make, {})
        new = [item for item in items.tolist() if item not in rows]
        if new:
            rows.update(zip(new, make(self, np.array(new)), strict=True))
        return np.array([rows[item] for item in items.tolist()])

    @cached_property
    def taste(self) -> Floats:
        """Each item's mean vote, where each member spreads one vote evenly over what they liked."""
        row, item = self._likes
        votes = 1 / np.bincount(row)[row]
        return np.bincount(item, votes, len(self.dataset.ratings.items)) / len(self.group)

    @cached_property
    def member_genres(self) -> Floats:
        """Members x genres: shares of what each liked. Those who liked nothing with a genre are left out."""
        row, item = self._likes
        in_genre = self.dataset.catalogue.in_genre
        counts = np.column_stack([np.bincount(row[has[item]], minlength=len(self.group)) for has in in_genre.T])
        counts = counts[counts.any(axis=1)]
        shares: Floats = counts / counts.sum(axis=1, keepdims=True)
        return shares

    @cached_property
    def genre_shares(self) -> Floats:
        shares: Floats = self.member_genres.sum(axis=0) / max(len(self.member_genres), 1)
        return shares

    @cached_property
    def sample(self) -> Indices:
        """The members whose ratings are predicted: all, or a sample of a very large group."""
        return self.group.members[some_of(len(self.group), _MOST_MEMBERS, self.models.seed)]

    def stars(self, items: Indices) -> Floats:
        """Items x sample: a member's own rating, or else a predicted one."""
        predicted = self.models.predictor(self.predictor).predict(self.sample, items)
        given = self.dataset.ratings.matrix()[self.sample][:, items].toarray()
        return np.where(given > 0, given, predicted).T

    @cached_property
    def _likes(self) -> tuple[Indices, Indices]:
        """For each liked rating of a member: the member's place in the group, and the item."""
        ratings = self.dataset.ratings
        positions, row = ratings.of_users(self.group.members)
        liked = is_liked(ratings.stars[positions], self.approval)
        return row[liked], ratings.item_of[positions[liked]]
