"""One group's lists for the Compare page."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core import progress
from core.aggregation import FAIR_METHODS, METHODS, Input, MethodSettings, UlParts, UlWeights
from core.arrays import Floats, Indices
from core.data import Dataset, Group
from core.lists import GroupLists, ItemList, ListSettings
from core.metrics.diversity import list_diversity
from core.prediction import PredictionError, prediction_error
from core.reports.charts import Bars
from core.reports.content.lists import genre_mix_chart
from core.reports.satisfaction import Satisfaction, satisfaction
from core.reranking import Variety
from core.session.workbench import workbench

# Only a few columns are in view at once, so those that differ most come first.
_FIRST_COLUMNS = ("UL", "FC", *FAIR_METHODS, "AV", "LM", "Avg")


@dataclass(frozen=True)
class ModelsNeeded:
    dataset: Dataset
    settings: ListSettings  # only what decides which models are fitted
    seed: int


@dataclass(frozen=True)
class Request:
    dataset: Dataset
    group: Group
    settings: ListSettings
    seed: int

    def lists(self) -> GroupLists:
        return workbench(self.dataset, self.seed).lists(self.group, self.settings)

    def without_weights(self) -> "Request":
        return replace(self, settings=self.settings.with_ul(UlWeights()))

    def only_reweights(self, other: "Request") -> bool:
        """Whether the other's comparison can be brought up to date at once, by `Comparison.with_ul`."""
        return self != other and self.settings.variety is None and self.without_weights() == other.without_weights()

    def models_needed(self) -> ModelsNeeded:
        own = self.settings
        methods = ("Avg", *(key for key in own.methods if METHODS[key].input is not Input.CHOSEN))
        variety = own.variety and Variety(own.variety.key)
        settings = ListSettings(
            methods, 2, MethodSettings(own.tuning.approval), predictor=own.predictor, variety=variety
        )
        return ModelsNeeded(self.dataset, settings, self.seed)

    def predictor_in_use(self) -> str | None:
        return next(filter(None, map(self.settings.predictor_of, ("UL", *self.settings.methods))), None)


@dataclass(frozen=True, eq=False)
class Measured:
    """A list with its diversity, and the mean number of people in the whole file who rated its items."""

    made: ItemList
    diversity: float = math.nan
    popularity: float = math.nan
    is_predicted: bool = False
    is_pending: bool = False  # it has not been measured yet


@dataclass(frozen=True, eq=False)
class Comparison:
    lists: dict[str, Measured]  # UL first
    bases: dict[str, Measured]  # the same before any re-ranking
    members: int
    min_raters: int
    notes: tuple[str, ...]
    ul_items: Indices  # UL's candidates
    ul_raters: Indices
    ul_parts: UlParts

    @property
    def uses_predictions(self) -> bool:
        return any(own.is_predicted for own in self.lists.values())

    def changes(self, key: str) -> tuple[set[int], set[int]]:
        """The items that variety brought into a list, and those that it pushed out."""
        varied, base = (set(lists[key].made.items.tolist()) for lists in (self.lists, self.bases))
        return varied - base, base - varied

    def with_ul(self, weights: UlWeights, k: int) -> "Comparison":
        """UL's list for other weights, at once. Its diversity waits for the next full comparison."""
        ranking, old = self.ul_parts.rank(weights, k), self.lists["UL"]
        picks = ranking.picks
        made = replace(
            old.made, items=self.ul_items[picks], raters=self.ul_raters[picks], scores=ranking.scores, tied=ranking.tied
        )
        new = (
            replace(old, made=made)
            if set(made.items) == set(old.made.items)
            else Measured(made, is_predicted=old.is_predicted, is_pending=True)
        )
        return replace(self, lists=self.lists | {"UL": new}, bases=self.bases | {"UL": new})

    def ul_contributions(self, item: int, weights: UlWeights) -> tuple[Floats, Floats] | None:
        """An item's three parts, and what each adds to its score. None if it is no candidate."""
        places = np.flatnonzero(self.ul_items == item)
        if not len(places):
            return None
        parts = self.ul_parts.values[:, places[0]]
        return parts, parts * weights.values


def compare(request: Request) -> Comparison:
    lists, settings = request.lists(), request.settings
    wanted = ("UL", *(METHODS[key].key for key in settings.methods))
    keys = list(dict.fromkeys((*(key for key in _FIRST_COLUMNS if key in wanted), *wanted)))
    made = [(lists.of(key), lists.base(key)) for key in progress.counted(keys, "Making the lists")]
    items = np.unique(np.concatenate([own.items for pair in made for own in pair]))
    distances, popularity = request.dataset.distances(items, items), request.dataset.ratings.popularity

    def measured(own: ItemList) -> Measured:
        places = items.searchsorted(own.items)
        diversity = float(list_diversity(distances[np.ix_(places, places)]))
        fame = float(popularity[own.items].mean()) if len(own) else math.nan
        return Measured(own, diversity, fame, settings.predictor_of(own.method) is not None)

    candidates = lists.candidates("UL")
    return Comparison(
        {varied.method: measured(varied) for varied, _ in made},
        {base.method: measured(base) for _, base in made},
        len(request.group),
        candidates.min_raters,
        tuple(filter(None, dict.fromkeys(lists.candidates(key).note for key in keys))),
        candidates.ballots.items,
        candidates.ballots.raters,
        UlParts.of(candidates.ballots, settings.tuning.approval),
    )


def fit_models(needed: ModelsNeeded) -> None:
    """Done apart from comparing, so that a comparison which is superseded meanwhile wastes no fitting."""
    workbench(needed.dataset, needed.seed).recommender.for_group(Group.of("", [0]), needed.settings).all()


def check_predictor(dataset: Dataset, key: str, seed: int) -> PredictionError:
    return workbench(dataset, seed).recommender.models.once(prediction_error, key, seed)


def who_gets_what(request: Request, key: str) -> Satisfaction:
    return satisfaction(request.lists(), key)


def genre_mix(request: Request, key: str) -> Bars:
    return genre_mix_chart(request.lists(), key)
