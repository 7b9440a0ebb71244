"""From a group and settings to its lists."""

from copy import copy
from dataclasses import replace

import numpy as np

from core.aggregation import BASELINE, METHODS, Input, Method, Ranking, ScoreKind
from core.data import Dataset, Group, ValueKind
from core.errors import InputError, Setting
from core.lists.candidates import Candidates, GroupRatings
from core.lists.item_list import ItemList
from core.lists.settings import DEFAULT_PREDICTOR, ListSettings
from core.prediction import Models
from core.reranking import RERANKERS, Audience, Pool, Variety, pool_size
from core.words import count_of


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
        self.group, self.settings, self._recommender = group, settings, recommender
        self._ratings = GroupRatings(self.models, group, settings.filters)
        predictor = settings.predictor or DEFAULT_PREDICTOR
        self._audience = Audience(self.dataset, self.models, group, settings.tuning.approval, predictor)
        self._rankings: dict[tuple[str, int], Ranking] = {}
        self._pools: dict[tuple[str, bytes], Pool] = {}

    def all(self) -> dict[str, ItemList]:
        return {key: self.of(key) for key in self.settings.methods}

    def of(self, key: str, k: int | None = None) -> ItemList:
        """A method's list. A shorter list is not always the start of a longer one, so ask for the length needed."""
        variety = self.settings.variety
        return self.varied(key, variety, k) if variety and METHODS[key].key != BASELINE else self.base(key, k)

    def base(self, key: str, k: int | None = None) -> ItemList:
        """A method's own list, whatever variety the settings ask for."""
        k = k or self.settings.top
        return self.listed(key, self._ranking(METHODS[key].key, k), k)

    def varied(self, key: str, variety: Variety, k: int | None = None) -> ItemList:
        """A method's list, re-ranked. Its entries keep the method's scores."""
        key, reranker, k = METHODS[key].key, RERANKERS[variety.key], k or self.settings.top
        if missing := reranker.missing(self.dataset):
            raise InputError(missing, Setting.ITEMS_FILE)
        base = self._ranking(key, k)
        if not variety.strength or not len(base.picks):
            return self.listed(key, base, k)
        longer, pool = self._pool(key, k)
        # A list that is longer than the largest pool ends in the base order.
        places = np.concatenate(
            (reranker.rerank(pool, variety, len(base.picks)), np.arange(len(pool), len(base.picks)))
        )
        picks, scores = longer.picks[places], None if longer.scores is None else longer.scores[places]
        tied = base.tied if np.array_equal(picks, base.picks) else 0
        note = f"{base.note} {reranker.note(self._audience)}".strip()
        return self.listed(key, replace(base, picks=picks, scores=scores, tied=tied, note=note), k)

    def under(self, settings: ListSettings) -> "GroupLists":
        """The same group's lists under other settings. A new weighting, length or variety reuses the work done."""
        own = self.settings
        tuning = replace(settings.tuning, ul=own.tuning.ul)
        if (settings.filters, settings.predictor, tuning) != (own.filters, own.predictor, own.tuning):
            return self._recommender.for_group(self.group, settings)
        other = copy(self)
        other.settings = settings
        if settings.tuning.ul != own.tuning.ul:
            other._rankings = {(key, k): made for (key, k), made in self._rankings.items() if key != "UL"}
            other._pools = {(key, picks): made for (key, picks), made in self._pools.items() if key != "UL"}
        return other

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
            return self._ratings.once(GroupRatings.over_every_item, False)
        if method.input is Input.EVERY_ITEM:
            return self._ratings.once(GroupRatings.over_every_item, True)
        if predictor := self.settings.predictor_of(key):
            return self._ratings.once(
                GroupRatings.completed, self.models.predictor(predictor), self.settings.tuning.respected
            )
        return self._ratings.once(GroupRatings.observed)

    def _ranking(self, key: str, k: int) -> Ranking:
        if (key, k) not in self._rankings:
            ballots = self.candidates(key).ballots
            self._rankings[key, k] = (
                METHODS[key].rank(ballots, self.settings.tuning, k)
                if len(ballots.items)
                else Ranking(np.empty(0, np.int64))
            )
        return self._rankings[key, k]

    def _pool(self, key: str, k: int) -> tuple[Ranking, Pool]:
        """The base list followed by the next best candidates, and the pool that is made of them."""
        size = pool_size(k)
        longer = _continued(self._ranking(key, k), self._ranking(key, max(size, k)))
        picks = longer.picks[:size]
        identity = key, picks.tobytes()
        if identity not in self._pools:
            scores = None if longer.scores is None else longer.scores[:size]
            self._pools[identity] = Pool(self._audience, self.candidates(key).ballots.items[picks], scores)
        return longer, self._pools[identity]

    def _why_short(self, method: Method, candidates: Candidates, listed: int) -> str:
        count = len(candidates.ballots.items)
        if listed < count:
            return method.leaves_out
        if count:
            return f"There {'is' if count == 1 else 'are'} only {count_of(count, 'item')} to choose from."
        if not self.candidates(BASELINE).ballots.items.size:
            return "Members have already rated every item, so the filter for that leaves nothing."
        if candidates.min_raters and self.settings.filters.hide_seen * len(self.group) < 100:
            return "Ranking what no member has rated needs predicted ratings."
        return "No item passes the filters."

    def _why_undecided(self, ranking: Ranking) -> str:
        if self.dataset.ratings.kind is not ValueKind.PRESENCE or ranking.scores is None or len(ranking.scores) < 2:
            return ""
        if np.ptp(ranking.scores) > 1e-9:
            return ""
        return "The data holds no ratings, so this method cannot tell these items apart."


def _continued(short: Ranking, long: Ranking) -> Ranking:
    """The short ranking, and then the rest of the long one."""
    if np.array_equal(short.picks, long.picks[: len(short.picks)]):
        return long
    rest = ~np.isin(long.picks, short.picks)
    picks = np.concatenate((short.picks, long.picks[rest]))
    if short.scores is None or long.scores is None:
        return Ranking(picks)
    return Ranking(picks, np.concatenate((short.scores, long.scores[rest])))
