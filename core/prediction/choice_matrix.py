"""What groups chose, as sparse tables over one data set."""

from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices, Sparse
from core.data import ChoiceHistory, Dataset, Labels
from core.memo import Remembering

_SHARED_MEMBER = -0.25  # a member counts as their number of groups to this power


class ChoiceMatrix(Remembering):
    """Groups x items: what each group chose. The columns are the rated items, then the unrated that were chosen.

    An item that is neither has no column, so whether it is known at all cannot move a score.
    """

    def __init__(self, dataset: Dataset, past: ChoiceHistory, seed: int) -> None:
        self.ratings, self.past, self.seed = dataset.ratings, past, seed
        rows, items = past.positions(dataset.item_ids)
        is_known = (rows >= 0) & (items >= 0)
        self.items: Indices = np.union1d(np.arange(len(self.ratings.items)), items[is_known])
        shape = len(past.roster.keys), len(self.items)
        self.table = marks(rows[is_known], self.items.searchsorted(items[is_known]), shape)

    def by(self, row: int) -> Indices:
        """The columns of what a group chose."""
        columns: Indices = self.table.indices[self.table.indptr[row] : self.table.indptr[row + 1]]
        return columns

    @cached_property
    def counts(self) -> Indices:
        """How many groups chose each item."""
        return np.bincount(self.table.indices, minlength=len(self.items))

    @cached_property
    def rated(self) -> Sparse:
        """Users x items: 1 for a rating of any value."""
        rated = self.ratings.matrix(np.ones(len(self.ratings)))
        rated.resize((rated.shape[0], len(self.items)))
        return rated

    def shares(self, rows: Indices) -> Sparse:
        """Rows x items: the share of all members who have rated it."""
        return self._seats[rows] @ self.rated

    def kinship(self, rows: Indices) -> Sparse:
        """Rows x groups: the squared cosine of the two memberships, and 0 for the group itself."""
        memberships, by_person = self._memberships
        kinship = memberships[rows] @ by_person
        kinship.data *= kinship.data * (kinship.indices != np.repeat(rows, np.diff(kinship.indptr)))
        return kinship

    @cached_property
    def _seats(self) -> Sparse:
        roster = self.past.roster
        users = self.ratings.users.positions(roster.members)
        seats = marks(roster.group_of[users >= 0], users[users >= 0], (len(roster.keys), len(self.ratings.users)))
        return scaled(seats, 1 / np.diff(roster.starts))

    @cached_property
    def _memberships(self) -> tuple[Sparse, Sparse]:
        """Groups x people in rows of length 1, and its transpose."""
        roster = self.past.roster
        people = Labels.of(dict.fromkeys(roster.members))
        table = marks(roster.group_of, people.positions(roster.members), (len(roster.keys), len(people)))
        table.data *= np.bincount(table.indices)[table.indices] ** _SHARED_MEMBER
        table = scaled(table, (table * table).sum(axis=1) ** -0.5)
        return table, table.T.tocsr()


def marks(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Sparse:
    """A table with 1 wherever a (row, column) pair is given, however often."""
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape).sign()


def scaled(table: Sparse, factors: Floats) -> Sparse:
    """A copy with each row times its factor."""
    product = table.copy()
    product.data *= np.repeat(factors, np.diff(table.indptr))
    return product
