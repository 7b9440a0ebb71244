"""What evaluations and searches give back. These are stored in sessions, statistics and all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.aggregation import UlWeights
from core.arrays import Floats, Indices
from core.data import Labels
from core.errors import InputError, Setting
from core.evaluation.plan import EvaluationPlan
from core.evaluation.statistics import SIGNIFICANCE, PairedTests
from core.lists import ADJUSTABLE, TUNED, Entrant
from core.metrics import MetricFacts, metric_for

COST_METRICS = ("ndcg", "served")
LORENZ_SHARES = 1 - np.linspace(1, 0, 101) ** 3  # denser where the few listed items are


@dataclass(frozen=True, eq=False)
class Tuning:
    """A metric over a grid of UL's weights."""

    plan: EvaluationPlan
    metric: str
    k: int
    counts: tuple[int, ...]  # numbers of groups
    weights: tuple[UlWeights, ...]
    values: Floats  # counts x weights
    check: "Figure | None" = None  # the best weighting against the default, on ratings that the search did not see

    @property
    def has_real_gain(self) -> bool:
        return self.check is not None and self.check.is_win

    def best(self, row: int = 0, among: Sequence[bool] | None = None) -> int:
        """The best weighting's place. Of equally good ones, the nearest to the default."""
        merit = np.where(True if among is None else among, metric_for(self.metric).merit(self.values[row]), np.nan)
        leaders = np.flatnonzero(merit.round(12) == np.nanmax(merit.round(12)))
        offsets = np.array([self.weights[place].values for place in leaders]) - UlWeights().values
        return int(leaders[np.square(offsets).sum(axis=1).argmin()])

    def heat(self) -> Floats:
        """For each weighting, from 0 for the worst to 1 for the best."""
        merit = metric_for(self.metric).merit(self.values[0])
        defined = merit[np.isfinite(merit)]
        heat: Floats = ((merit - defined.min()) / (np.ptp(defined) or 1)).clip(0, 1)
        return heat

    def by_agreement(self) -> tuple[Floats, Floats]:
        """Each gamma, and counts x gammas of the mean over the weightings with every weight at least 0.1."""
        grid = np.array([weights.values for weights in self.weights]).round(6)
        inside = grid.min(axis=1) >= 0.1
        gammas = np.unique(grid[inside, 2])
        return gammas, np.array([self.values[:, inside & (grid[:, 2] == gamma)].mean(axis=1) for gamma in gammas]).T


@dataclass(frozen=True)
class View:
    """Which of an evaluation's numbers are wanted."""

    count: int
    k: int
    metric: str
    reference: str


@dataclass(frozen=True)
class Figure:
    mean: float
    interval: float
    gap: float  # from the reference
    gap_interval: float
    p: float
    is_better: bool  # than the reference, whether or not the difference is real

    @classmethod
    def of(cls, tests: PairedTests, metric: MetricFacts, place: int, reference: int) -> "Figure":
        means, pair = tests.mean, (reference, place)
        merit = metric.merit(means)
        return cls(
            float(means[place]),
            float(tests.interval[place]),
            float(means[place] - means[reference]),
            float(tests.gap_interval[pair]),
            float(tests.p[pair]),
            bool(merit[place] > merit[reference]),
        )

    @property
    def differs(self) -> bool:
        return self.p < SIGNIFICANCE

    @property
    def is_win(self) -> bool:
        return self.differs and self.is_better


@dataclass(frozen=True, eq=False)
class GroupResults:
    """Over all repeats where the groups stay the same; otherwise for those of the first repeat."""

    titles: Labels
    sizes: Indices
    values: Floats  # metrics x list lengths x entrants x groups
    all_repeats: bool


@dataclass(frozen=True, eq=False)
class CountResults:
    """The results for one number of groups. Arrays start with metrics x list lengths x entrants."""

    count: int
    mean: Floats
    interval: Floats
    gap_interval: Floats
    p: Floats
    members: float  # these three are means over the repeats
    scored: float
    items: float
    by_group: GroupResults | None = None
    lorenz: Floats | None = None  # list lengths x entrants x LORENZ_SHARES
    tuned_weights: tuple[UlWeights, ...] = ()  # UL-tuned's, in each repeat
    notes: tuple[str, ...] = ()  # on the first repeat's lists
    without_rules: Floats | None = None  # the means of `COST_METRICS` on the same splits

    @staticmethod
    def arrays(comparisons: Sequence[Sequence[PairedTests]]) -> tuple[Floats, Floats, Floats, Floats]:
        """The four arrays, from one comparison for each metric and list length."""
        mean, interval, gap_interval, p = (
            np.array([[getattr(cell, name) for cell in row] for row in comparisons])
            for name in ("mean", "interval", "gap_interval", "p")
        )
        return mean, interval, gap_interval, p


@dataclass(frozen=True, eq=False)
class Evaluation:
    plan: EvaluationPlan
    entrants: tuple[Entrant, ...]
    metrics: tuple[str, ...]
    tops: tuple[int, ...]
    repeats: int
    by_count: tuple[CountResults, ...]
    has_genres: bool
    dropped_users: int = 0  # who had no rating before the cut-off
    search: tuple[Tuning, ...] = ()  # the published protocol's, for each list length
    on_papers_data: bool = False

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(counted.count for counted in self.by_count)

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(entrant.key for entrant in self.entrants)

    @property
    def is_sweep(self) -> bool:
        return self.entrants[0].variety is not None

    def entrant(self, key: str) -> Entrant:
        return self.entrants[self.keys.index(key)]

    def view(self, count: int | None = None, k: int | None = None, metric: str = "", reference: str = "") -> View:
        """The nearest view that this evaluation has."""
        weighted = [entrant.key for entrant in self.entrants if entrant.has_weights and not entrant.variety]
        references = (reference, ADJUSTABLE.key, TUNED.key, *weighted[-1:], self.keys[0])
        return View(
            count if count is not None and count in self.counts else self.counts[0],
            next(top for top in (k, 10, self.tops[0]) if top is not None and top in self.tops),
            next(key for key in (metric, "ndcg", self.metrics[0]) if key in self.metrics),
            next(key for key in references if key in self.keys),
        )

    def for_count(self, view: View) -> CountResults:
        return self.by_count[self.counts.index(view.count)]

    def cell(self, view: View) -> tuple[int, int]:
        """The view's place on the first two axes of the arrays of `CountResults`."""
        return self.metrics.index(view.metric), self.tops.index(view.k)

    def figures(self, view: View) -> dict[str, Figure]:
        """By entrant."""
        if view.reference not in self.keys:
            raise InputError(f"{view.reference} is not one of the methods that were evaluated.", Setting.REFERENCE)
        counted, cell, base = self.for_count(view), self.cell(view), self.keys.index(view.reference)
        tests = PairedTests(counted.mean[cell], counted.interval[cell], counted.gap_interval[cell], counted.p[cell])
        return {key: Figure.of(tests, metric_for(view.metric), place, base) for place, key in enumerate(self.keys)}

    def ranked(self, view: View) -> list[Entrant]:
        """Best first."""
        merit = metric_for(view.metric).merit(self.for_count(view).mean[self.cell(view)])
        return [self.entrants[place] for place in np.argsort(-merit, kind="stable")]

    def ranked_methods(self, view: View) -> list[Entrant]:
        """Best first, without the baselines and those whose figure is undefined."""
        figures = self.figures(view)
        return [own for own in self.ranked(view) if not own.is_baseline and not np.isnan(figures[own.key].mean)]

    def baseline(self, view: View) -> Entrant | None:
        """The stronger of those that have a figure."""
        figures = self.figures(view)
        return next((own for own in self.ranked(view) if own.is_baseline and not np.isnan(figures[own.key].mean)), None)

    def leaders(self, view: View) -> list[Entrant]:
        """The best method, and those that are not shown to be worse."""
        methods = self.ranked_methods(view)
        against_best = self.figures(replace(view, reference=methods[0].key)) if methods else {}
        return [own for own in methods if not against_best[own.key].differs]

    def winners(self, view: View) -> list[Entrant]:
        """The methods that are shown to beat every baseline, best first."""
        own = self.figures(view)
        baselines = [each.key for each in self.entrants if each.is_baseline and not np.isnan(own[each.key].mean)]
        against = [self.figures(replace(view, reference=key)) for key in baselines]
        return [each for each in self.ranked_methods(view) if all(figures[each.key].is_win for figures in against)]

    def best_possible(self, view: View) -> float | None:
        """Where the number of list places puts a bound on the metric."""
        metric, counted = metric_for(view.metric), self.for_count(view)
        if metric.best_possible is None:
            return None
        # Lists may be short, so with more places than items every item can be listed just once.
        bound = metric.best_possible(min(view.count * view.k, round(counted.items)), round(counted.items))
        # The repeats keep different numbers of items, so a bound from their mean can be a hair short.
        figures = np.append(counted.mean[self.cell(view)], bound)
        return float(figures[metric.merit(figures).argmax()])

    def pareto_front(self, view: View, other: str) -> list[str]:
        """The entrants that no other beats on both the view's metric and another, along the first."""
        means, top = self.for_count(view).mean, self.tops.index(view.k)
        first, second = (metric_for(key).merit(means[self.metrics.index(key), top]) for key in (view.metric, other))
        front, best = [], -np.inf
        for place in np.lexsort((-second, -first)):
            if second[place] > best and first[place] > -np.inf:
                front.append(self.keys[place])
                best = second[place]
        return front
