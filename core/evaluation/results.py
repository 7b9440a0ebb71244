"""What evaluations and searches give back. These are stored in sessions, statistics and all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.aggregation import BASELINE, UlWeights
from core.arrays import Floats, Indices
from core.data import Labels
from core.errors import InputError, Setting
from core.evaluation.plan import TUNED_UL, Entrant, Plan
from core.evaluation.statistics import SIGNIFICANCE, Comparison
from core.metrics import metric_for

LORENZ_SHARES = 1 - np.linspace(1, 0, 101) ** 3  # denser where the few listed items are


@dataclass(frozen=True, eq=False)
class Tuning:
    """A metric over a grid of UL's weights."""

    plan: Plan
    metric: str
    k: int
    counts: tuple[int, ...]  # numbers of groups
    weights: tuple[UlWeights, ...]
    values: Floats  # counts x weights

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

    @property
    def differs(self) -> bool:
        return self.p < SIGNIFICANCE


@dataclass(frozen=True, eq=False)
class GroupResults:
    """Over all repeats where the groups stay the same; otherwise for those of the first repeat."""

    titles: Labels
    sizes: Indices
    values: Floats  # metrics x list lengths x entrants x groups
    all_repeats: bool


@dataclass(frozen=True, eq=False)
class Block:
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

    @staticmethod
    def arrays(comparisons: Sequence[Sequence[Comparison]]) -> tuple[Floats, Floats, Floats, Floats]:
        """The four arrays, from one comparison for each metric and list length."""
        mean, interval, gap_interval, p = (
            np.array([[getattr(cell, name) for cell in row] for row in comparisons])
            for name in ("mean", "interval", "gap_interval", "p")
        )
        return mean, interval, gap_interval, p


@dataclass(frozen=True, eq=False)
class Evaluation:
    plan: Plan
    entrants: tuple[Entrant, ...]
    metrics: tuple[str, ...]
    tops: tuple[int, ...]
    repeats: int
    blocks: tuple[Block, ...]
    has_genres: bool
    dropped_users: int = 0  # who had no rating before the cut-off
    search: tuple[Tuning, ...] = ()  # the published protocol's, for each list length
    on_papers_data: bool = False

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(block.count for block in self.blocks)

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
        references = (reference, "UL", TUNED_UL, "UL_All", self.keys[0])
        return View(
            count if count is not None and count in self.counts else self.counts[0],
            next(top for top in (k, self.plan.lists.top, 10, self.tops[0]) if top is not None and top in self.tops),
            next(key for key in (metric, "ndcg", self.metrics[0]) if key in self.metrics),
            next(key for key in references if key in self.keys),
        )

    def block(self, view: View) -> Block:
        return self.blocks[self.counts.index(view.count)]

    def cell(self, view: View) -> tuple[int, int]:
        """The view's place on the first two axes of a block's arrays."""
        return self.metrics.index(view.metric), self.tops.index(view.k)

    def figures(self, view: View) -> dict[str, Figure]:
        """By entrant."""
        if view.reference not in self.keys:
            raise InputError(f"{view.reference} is not one of the methods that were evaluated.", Setting.REFERENCE)
        block, cell, base = self.block(view), self.cell(view), self.keys.index(view.reference)
        means = block.mean[cell]
        merit = metric_for(view.metric).merit(means)
        return {
            key: Figure(
                float(means[place]),
                float(block.interval[cell][place]),
                float(means[place] - means[base]),
                float(block.gap_interval[cell][base, place]),
                float(block.p[cell][base, place]),
                bool(merit[place] > merit[base]),
            )
            for place, key in enumerate(self.keys)
        }

    def ranked(self, view: View) -> list[Entrant]:
        """Best first."""
        merit = metric_for(view.metric).merit(self.block(view).mean[self.cell(view)])
        return [self.entrants[place] for place in np.argsort(-merit, kind="stable")]

    def ranked_methods(self, view: View) -> list[Entrant]:
        """Best first, without the baseline and those whose figure is undefined."""
        figures = self.figures(view)
        return [own for own in self.ranked(view) if own.key != BASELINE and not np.isnan(figures[own.key].mean)]

    def best_possible(self, view: View) -> float | None:
        """Where the number of list places puts a bound on the metric."""
        bound = metric_for(view.metric).best_possible
        return None if bound is None else bound(view.count * view.k, round(self.block(view).items))

    def pareto_front(self, view: View, other: str) -> list[str]:
        """The entrants that no other beats on both the view's metric and another, along the first."""
        means, top = self.block(view).mean, self.tops.index(view.k)
        first, second = (metric_for(key).merit(means[self.metrics.index(key), top]) for key in (view.metric, other))
        front, best = [], -np.inf
        for place in np.lexsort((-second, -first)):
            if second[place] > best and first[place] > -np.inf:
                front.append(self.keys[place])
                best = second[place]
        return front
