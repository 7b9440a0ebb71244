"""From a group and settings to its lists."""

from functools import cached_property

import numpy as np

from core.aggregation import BASELINE, METHODS, Input, Method, Ranking, ScoreKind
from core.data import Dataset, Group, ValueKind
from core.lists.candidates import Candidates, GroupRatings
from core.lists.item_list import ItemList
from core.lists.settings import ListSettings
from core.prediction import Models
from core.words import count_of

_DEFAULT_PREDICTOR = "mf"


class Recommender:
    """Makes lists from one data set, and keeps the models that it fits on the way."""

    def __init__(self, dataset: Dataset, seed: int = 0) -> None:
        self.dataset = dataset
        self.models = Models(dataset.ratings, seed)

    def for_group(self, group: Group, settings: ListSettings) -> "GroupLists":
        return GroupLists(self, group, settings)


class GroupLists:
    """One group's lists under one set of settings. The methods share their candidates and sums."""

    def __init__(self, recommender: Recommender, group: Group, settings: ListSettings) -> None:
        self.dataset, self.models = recommender.dataset, recommender.models
        self.group, self.settings = group, settings
        self._ratings = GroupRatings(self.models, group, settings.filters)

    def all(self) -> dict[str, ItemList]:
        return {key: self.of(key) for key in self.settings.methods}

    def of(self, key: str, k: int | None = None) -> ItemList:
        """A method's list. A shorter list is not always the start of a longer one, so ask for the length needed."""
        method, k = METHODS[key], k or self.settings.top
        candidates = self.candidates(key)
        ballots = candidates.ballots
        ranking = (
            method.rank(ballots, self.settings.tuning, k) if len(ballots.items) else Ranking(np.empty(0, np.int64))
        )
        return self.listed(key, ranking, k)

    def listed(self, key: str, ranking: Ranking, k: int) -> ItemList:
        """A ranking of a method's candidates, as the user sees it."""
        method, candidates = METHODS[key], self.candidates(key)
        scores = ranking.scores
        if scores is not None and method.score_kind is ScoreKind.RATING:
            scores = self.dataset.ratings.scale.from_stars(scores)
        notes = (
            ranking.note,
            self._why_short(method, candidates, len(ranking.picks)) if len(ranking.picks) < k else "",
            self._why_undecided(ranking),
        )
        items, raters = candidates.ballots.items[ranking.picks], candidates.ballots.raters[ranking.picks]
        return ItemList(method.key, items, raters, scores, ranking.tied, tuple(filter(None, notes)))

    def candidates(self, key: str) -> Candidates:
        method = METHODS[key]
        if method.key == BASELINE:
            return self._ratings.over_every_item(filtered=False)
        if method.input is Input.EVERY_ITEM:
            return self._over_every_item
        return self._completed if self.settings.predictor or method.input is Input.COMPLETE else self._observed

    @cached_property
    def _observed(self) -> Candidates:
        return self._ratings.observed()

    @cached_property
    def _over_every_item(self) -> Candidates:
        return self._ratings.over_every_item()

    @cached_property
    def _completed(self) -> Candidates:
        return self._ratings.completed(self.models.predictor(self.settings.predictor or _DEFAULT_PREDICTOR))

    def _why_short(self, method: Method, candidates: Candidates, listed: int) -> str:
        count = len(candidates.ballots.items)
        if listed < count:
            return method.leaves_out
        if count:
            return f"There {'is' if count == 1 else 'are'} only {count_of(count, 'item')} to choose from."
        if candidates.min_raters and self.settings.filters.hide_seen * len(self.group) < 100:
            return "Ranking what no member has rated needs predicted ratings."
        return "No item passes the filters."

    def _why_undecided(self, ranking: Ranking) -> str:
        if self.dataset.ratings.kind is not ValueKind.PRESENCE or ranking.scores is None or len(ranking.scores) < 2:
            return ""
        if np.ptp(ranking.scores) > 1e-9:
            return ""
        return "The data holds no ratings, so this method cannot tell these items apart."
