"""Every entrant's lists for every group of one split, ready to be measured."""

from collections.abc import Iterator, Sequence

import numpy as np

from core import progress
from core.aggregation import BASELINE, METHODS, ScoreKind
from core.arrays import Floats, Indices, runs
from core.data import Groups
from core.data.hiding import later_than
from core.evaluation.splitting import Fold, among
from core.lists import Entrant, GroupLists, ListSettings, Recommender
from core.metrics import Estimates, Holdout, JudgedLists, Judges, Metric, Needs
from core.words import listing

# The shares of the kept ratings from which earlier lists are made, to see how lists change.
_EARLIER_SHARES = (0.5, 0.6, 0.7, 0.8, 0.9)
_MOST_PAIRS_FOR_COVERAGE = 200_000
_MOST_NAMED = 3


class EntrantLists:
    def __init__(
        self, fold: Fold, groups: Groups, entrants: Sequence[Entrant], tops: Sequence[int], metrics: Sequence[Metric]
    ) -> None:
        self._holdout, self._entrants, self._tops = fold.holdout, entrants, tops
        self._lists = self._blank(len(groups))
        self._size_note = ""
        self._why_empty: dict[str, str] = {}  # by the entrant's name
        estimates: list[list[tuple[Floats, float, float]]] = [[] for _ in entrants]
        wants_estimates = any(Needs.ESTIMATES in metric.needs for metric in metrics)
        for place in progress.counted(range(len(groups)), "Making lists"):
            lists = fold.recommender.for_group(groups[place], fold.plan.lists)
            self._fill(self._lists, place, lists)
            self._take_notes(place, lists)
            if wants_estimates:
                estimator = _Estimator(fold.holdout, lists)
                for own, entrant in zip(estimates, entrants, strict=True):
                    own.append(estimator.of(entrant))
        self._estimates = [_joined(own) if own else None for own in estimates]
        self._earlier = []
        if any(Needs.TIMES in metric.needs for metric in metrics):
            self._earlier = [self._at(share, fold.plan.lists, fold.plan.seed, groups) for share in _EARLIER_SHARES]
        self.judges = Judges(fold.holdout, groups, [table for tables in self._lists.values() for table in tables])

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader of the figures should know about the lists."""
        notes = [f"For size, in some groups: {self._size_note}"] if self._size_note else []
        if self._why_empty:
            names = listing(list(self._why_empty), _MOST_NAMED)
            notes.append(f"For some or all groups, {names} had nothing to list. {next(iter(self._why_empty.values()))}")
        return tuple(notes)

    def judged_lists(self, k: int) -> Iterator[JudgedLists]:
        """One for each entrant."""
        obvious = self._holdout.most_rated(k)
        for place, estimates in enumerate(self._estimates):
            earlier = tuple(lists[k][place] for lists in self._earlier)
            yield JudgedLists(self.judges, self._lists[k][place], obvious, estimates, earlier)

    def _blank(self, groups: int) -> dict[int, Indices]:
        """For each list length, entrants x groups x length."""
        return {k: np.full((len(self._entrants), groups, k), -1) for k in self._tops}

    def _fill(self, tables: dict[int, Indices], group: int, lists: GroupLists) -> None:
        rated = len(lists.dataset.ratings.items)
        for place, entrant in enumerate(self._entrants):
            is_nested = not (entrant.variety or lists.settings.variety or METHODS[entrant.method].plans_for_length)
            for k in self._tops:
                made = lists.of(entrant, max(self._tops) if is_nested else k)
                # A pinned item that has no kept rating takes up its place, and earns nothing.
                tables[k][place, group, : len(made)] = np.where(made.items < rated, made.items, -1)[:k]

    def _take_notes(self, group: int, lists: GroupLists) -> None:
        for entrant, table in zip(self._entrants, self._lists[self._tops[0]], strict=True):
            self._size_note = self._size_note or lists.candidates(entrant).note
            if table[group].max() < 0 and entrant.name not in self._why_empty:
                self._why_empty[entrant.name] = " ".join(lists.base(entrant).notes)

    def _at(self, share: float, settings: ListSettings, seed: int, groups: Groups) -> dict[int, Indices]:
        """The lists that the same groups would have had when only this share of the kept ratings was in."""
        kept = self._holdout.kept
        earlier, users, items = kept.subset(~later_than(kept.ratings, share))
        recommender = Recommender(earlier, seed)
        tables = self._blank(len(groups))
        for group, place in zip(*among(groups, users), strict=True):
            self._fill(tables, place, recommender.for_group(group, settings))
        return {k: np.where(table >= 0, items[table], -1) for k, table in tables.items()}


class _Estimator:
    """What each method says of one group's hidden ratings, and how many (member, item) pairs it can score."""

    def __init__(self, holdout: Holdout, lists: GroupLists) -> None:
        self._lists, self._scale, self._items = lists, holdout.kept.ratings.scale, len(holdout.in_genre)
        positions, _ = runs(holdout.starts, lists.group.members)
        self._user_of, self._item_of = holdout.user_of[positions], holdout.item_of[positions]
        self._open = len(lists.group) * len(lists.candidates(BASELINE).ballots.items)
        self._predicted: dict[str | None, tuple[Floats, float]] = {None: (np.full(len(positions), np.nan), 1.0)}
        self._made: dict[tuple[str, bool], tuple[Floats, float, float]] = {}

    def of(self, entrant: Entrant) -> tuple[Floats, float, float]:
        if (key := (entrant.method, entrant.only_new)) not in self._made:
            items = self._lists.candidates(entrant).ballots.items
            stars, covered = self._by_predictor(self._lists.settings.predictor_of(entrant), items)
            if METHODS[entrant.method].score_kind is ScoreKind.RATING and len(items):
                whole = self._lists.unpinned(entrant, len(items))
                assert whole.scores is not None
                by_item = np.full(self._items, np.nan)
                by_item[whole.items] = self._scale.to_stars(whole.scores)
                stars, items = by_item[self._item_of], whole.items
            self._made[key] = stars, covered * len(self._lists.group) * len(items), self._open
        return self._made[key]

    def _by_predictor(self, predictor: str | None, items: Indices) -> tuple[Floats, float]:
        if predictor is not None and predictor not in self._predicted:
            model, ratings = self._lists.models.predictor(predictor), self._lists.dataset.ratings
            stars = np.full(len(self._item_of), np.nan)
            known = np.flatnonzero(self._item_of < len(ratings.items))
            known = known[model.covers_pairs(self._user_of[known], self._item_of[known])]
            stars[known] = model.predict_pairs(self._user_of[known], self._item_of[known])
            members = self._lists.group.members
            spaced = members[:: len(members) * len(items) // _MOST_PAIRS_FOR_COVERAGE + 1]
            self._predicted[predictor] = stars, float(model.covers(spaced, items).mean()) if len(items) else 0.0
        return self._predicted[predictor]


def _joined(by_group: Sequence[tuple[Floats, float, float]]) -> Estimates:
    stars, scored, open_pairs = zip(*by_group, strict=True)
    return Estimates(np.concatenate(stars), np.array(scored), np.array(open_pairs))
