"""The one way from ratings and settings to groups."""

import numpy as np

from core.arrays import Floats, starts_of
from core.data import Groups, Labels, Ratings
from core.grouping.clustering import clusters
from core.grouping.settings import Description, GroupingSettings, GroupSource, largest_count
from core.grouping.suggestion import Suggestion, suggest
from core.grouping.taste import taste
from core.grouping.user_map import MOST_MAPPED, UserMap


class Grouper:
    def __init__(self, ratings: Ratings, seed: int) -> None:
        self._ratings = ratings
        self._seed = seed
        self._taste: Floats | None = None

    def _points(self) -> Floats:
        if self._taste is None:
            self._taste = taste(self._ratings, self._seed)
        return self._taste

    def groups(self, settings: GroupingSettings) -> Groups:
        users = len(self._ratings.users)
        count = settings.count_for(users)
        if settings.source is GroupSource.SAMPLED:
            drawn = np.random.default_rng(self._seed).permutation(users)[: count * settings.size]
            members, sizes = np.sort(drawn.reshape(count, -1)).ravel(), np.full(count, settings.size)
        else:
            by_taste = settings.description is Description.TASTE
            points = self._points() if by_taste else self._ratings.matrix()
            labels = clusters(points, count, settings.min_size, self._seed, careful=by_taste)
            members, sizes = np.argsort(labels, kind="stable"), np.bincount(labels)
        keys = Labels.of(str(number + 1) for number in range(count))
        return Groups(keys, Labels.of([""] * count), starts_of(sizes), members, np.ones(len(members)))

    def suggestion(self, settings: GroupingSettings) -> Suggestion:
        return suggest(self._points(), largest_count(len(self._ratings.users), settings.min_size), self._seed)

    def map(self, description: Description, groups: Groups | None = None) -> UserMap:
        users = np.sort(np.random.default_rng(self._seed).permutation(len(self._ratings.users))[:MOST_MAPPED])
        points = self._points()[users] - self._points().mean(axis=0)
        return UserMap(users, points @ np.linalg.eigh(points.T @ points)[1][:, -2:])

    def cohesion(self, groups: Groups) -> Floats:
        """0 when members differ as much as any two users, 1 when they are the same; NaN for a group of one."""
        points = self._points()
        overall = max(points.var(axis=0, ddof=1).sum(), 1e-12)
        return np.array(
            [1 - points[g.members].var(axis=0, ddof=1).sum() / overall if len(g) > 1 else np.nan for g in groups]
        )
