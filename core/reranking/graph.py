"""The graph that links each user to the items that they liked."""

from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices
from core.data import Ratings, is_liked
from core.reranking.group_taste import GroupTaste

_SWEEPS = 15


class LikeGraph:
    def __init__(self, ratings: Ratings, approval: float) -> None:
        # A copy, as dropping the zeros would otherwise rewrite the ratings' own arrays.
        self._stars = ratings.matrix(ratings.stars * is_liked(ratings.stars, approval)).copy()
        self._stars.eliminate_zeros()
        self._links = self._stars.sign()
        # Nothing flows through a node without links, so any divisor will do for it.
        self._user_degree, self._item_degree = (np.maximum(self._links.sum(axis), 1) for axis in (1, 0))
        self._user_stars, self._item_stars = (np.maximum(self._stars.sum(axis), 1) for axis in (1, 0))

    @classmethod
    def of(cls, group_taste: GroupTaste) -> "LikeGraph":
        return group_taste.models.once(cls, group_taste.approval)

    def spread(self, amounts: Floats, leaving: float, arriving: float) -> Floats:
        """What each item gets when amounts flow from items to their users, who share them out among their items.

        An amount is divided by an item's degree to the power `leaving` on its way out, and `arriving` on its way in.
        """
        at_users = self._links @ (amounts / self._item_degree**leaving)
        at_items: Floats = self._links.T @ (at_users / self._user_degree) / self._item_degree**arriving
        return at_items

    def cost_to_reach(self, members: Indices, user_cost: Floats | float, item_cost: float) -> Floats:
        """From each item, the mean cost of the nodes that a walk enters until it meets a member; infinite if none."""
        chance = self._walk(members, 1, 0, 0)
        return np.where(chance > 0, self._walk(members, 0, user_cost, item_cost), np.inf)

    @cached_property
    def user_entropy(self) -> Floats:
        """How uncertain a walk's next step from each user is."""
        steps = self._stars.copy()
        steps.data /= np.repeat(self._user_stars, np.diff(steps.indptr))
        steps.data *= -np.log(steps.data)
        entropy: Floats = steps.sum(axis=1)
        return entropy

    @cached_property
    def mean_entropy(self) -> float:
        """The mean entropy of the users who have links."""
        return float(self.user_entropy.sum() / max(np.count_nonzero(np.diff(self._stars.indptr)), 1))

    def _walk(self, members: Indices, on_arrival: float, user_cost: Floats | float, item_cost: float) -> Floats:
        """From each item, the expected total of a short walk that follows links in proportion to their stars."""
        users, items = np.zeros(len(self._user_stars)), np.zeros(len(self._item_stars))
        # Steps alternate between the two sides, so each sweep needs only the side that the next one reads.
        for remaining in reversed(range(_SWEEPS)):
            if remaining % 2:
                users = self._stars @ (item_cost + items) / self._user_stars
            else:
                users[members] = on_arrival
                items = self._stars.T @ (user_cost + users) / self._item_stars
        return items
