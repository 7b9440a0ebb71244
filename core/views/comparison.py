"""One group's lists for the Compare page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core import progress
from core.aggregation import FAIR_METHODS, FRESH_CONSENSUS, HISTORY, METHODS, Input, MethodSettings, UlParts, UlWeights
from core.arrays import Floats, Indices
from core.data import Dataset, Group
from core.data.ids import PlainText
from core.lists import ADJUSTABLE, Entrant, GroupLists, ItemList, ListSettings
from core.lists.cache import cache_for
from core.lists.placing import Pins
from core.metrics.diversity import list_diversity
from core.prediction import PredictionError, prediction_error
from core.reranking import Variety
from core.views.charts import Bars
from core.views.lists import genre_mix_chart
from core.views.satisfaction import Satisfaction, satisfaction

# Only a few columns are in view at once, so those that differ most come first.
_FIRST_COLUMNS = (ADJUSTABLE.method, HISTORY, FRESH_CONSENSUS, *FAIR_METHODS, "AV", "LM", "Avg")
AWAITED = "This list follows once its method has learnt from the data."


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
    chosen: str = ""  # the key of the entrant that the user has settled on

    def lists(self) -> GroupLists:
        return cache_for(self.dataset, self.seed).lists(self.group, self.settings)

    def without_weights(self) -> "Request":
        return replace(self, settings=self.settings.with_ul(UlWeights()))

    def only_reweights(self, other: "Request") -> bool:
        """Whether the other's comparison can be brought up to date at once, by `Comparison.with_ul`."""
        return self != other and self.settings.variety is None and self.without_weights() == other.without_weights()

    def with_own_models(self) -> list[Entrant]:
        """The entrants that need more than the models which all of them share."""
        learning = (own for own in self.settings.entrants if METHODS[own.method].input is not Input.CHOSEN)
        return [own for own in learning if not own.is_baseline]

    def models_needed(self, only_shared: bool = False) -> ModelsNeeded:
        own = self.settings
        methods = ("Avg", *(each.method for each in self.with_own_models() if not only_shared))
        variety = own.variety and Variety(own.variety.key)
        settings = ListSettings(
            methods,
            2,
            MethodSettings(own.method_settings.approval),
            predictor=own.predictor,
            variety=variety,
            past=own.past,
        )
        return ModelsNeeded(self.dataset, settings, self.seed)

    def columns(self) -> list[Entrant]:
        """The adjustable entrant is always the first, and the chosen one is next."""
        order = {method: place for place, method in enumerate(_FIRST_COLUMNS)}
        entrants = dict.fromkeys((ADJUSTABLE, *self.settings.entrants))
        return sorted(
            entrants, key=lambda own: (own != ADJUSTABLE, own.key != self.chosen, order.get(own.method, len(order)))
        )

    def predictor_in_use(self) -> str | None:
        return next(filter(None, map(self.settings.predictor_of, self.columns())), None)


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
    lists: dict[str, Measured]  # by entrant
    bases: dict[str, Measured]  # the same before any re-ranking
    members: int
    min_raters: int
    notes: tuple[str, ...]
    ul_items: Indices  # UL's candidates
    ul_raters: Indices
    ul_parts: UlParts
    pins: Pins
    is_whole: bool  # no column waits for its model

    @property
    def uses_predictions(self) -> bool:
        return any(own.is_predicted for own in self.lists.values())

    def changes(self, key: str) -> tuple[set[int], set[int]]:
        """The items that variety brought into a list, and those that it pushed out."""
        varied, base = (set(lists[key].made.items.tolist()) for lists in (self.lists, self.bases))
        return varied - base, base - varied

    def with_ul(self, weights: UlWeights, k: int) -> "Comparison":
        """The adjustable list for other weights, at once. Its diversity waits for the next full comparison."""
        ranking, old = self.ul_parts.rank(weights, k), self.lists[ADJUSTABLE.key]
        picks = ranking.picks
        ranked = replace(old.made, items=self.ul_items[picks], raters=self.ul_raters[picks], scores=ranking.scores)
        made = self.pins.into(replace(ranked, tied=ranking.tied, pinned=()), k)
        new = (
            replace(old, made=made)
            if set(made.items) == set(old.made.items)
            else Measured(made, is_predicted=old.is_predicted, is_pending=True)
        )
        return replace(self, lists=self.lists | {ADJUSTABLE.key: new}, bases=self.bases | {ADJUSTABLE.key: new})

    def ul_contributions(self, item: int, weights: UlWeights) -> tuple[Floats, Floats] | None:
        """An item's three parts, and what each adds to its score. None if it is no candidate."""
        places = np.flatnonzero(self.ul_items == item)
        if not len(places):
            return None
        parts = self.ul_parts.values[:, places[0]]
        return parts, parts * weights.values


@dataclass(frozen=True)
class ColumnLayout:
    """How the user has arranged the columns, by their keys. A hidden one is still evaluated and reported."""

    order: tuple[PlainText, ...] = ()
    hidden: tuple[PlainText, ...] = ()

    def arranged(self, keys: Sequence[str]) -> list[str]:
        """One always shows."""
        ordered = list(dict.fromkeys((*(key for key in self.order if key in keys), *keys)))
        return [key for key in ordered if key not in self.hidden] or ordered[:1]

    def moving(self, keys: Sequence[str], key: str, place: int) -> "ColumnLayout":
        others = [own for own in self.arranged(keys) if own != key]
        return replace(self, order=(*others[:place], key, *others[place:]))

    def showing(self, key: str, is_shown: bool = True) -> "ColumnLayout":
        return replace(self, hidden=(*(own for own in self.hidden if own != key), *[key] * (not is_shown)))


def compare_at_once(request: Request) -> Comparison:
    """Without the lists whose own models `fit_models` has yet to fit."""
    is_fitted = cache_for(request.dataset, request.seed).fitted == request.models_needed().settings
    return compare(request, () if is_fitted else request.with_own_models())


def compare(request: Request, awaited: Sequence[Entrant] = ()) -> Comparison:
    lists, settings, entrants = request.lists(), request.settings, request.columns()
    made = []
    for place, entrant in enumerate(entrants):
        with progress.stage(place / len(entrants), (place + 1) / len(entrants), "Making the lists"):
            is_made = entrant not in awaited
            made.append((lists.of(entrant), lists.base(entrant)) if is_made else (_place_holder(entrant),) * 2)
    items = request.dataset.rated(np.unique(np.concatenate([own.items for pair in made for own in pair])))
    distances, popularity = request.dataset.distances(items, items), request.dataset.ratings.popularity

    def measured(own: ItemList) -> Measured:
        places = items.searchsorted(rated := request.dataset.rated(own.items))
        diversity = float(list_diversity(distances[np.ix_(places, places)]))
        fame = float(popularity[rated].mean()) if len(rated) else math.nan
        return Measured(own, diversity, fame, settings.predictor_of(own.entrant) is not None)

    candidates = lists.candidates(ADJUSTABLE)
    return Comparison(
        {varied.entrant.key: measured(varied) for varied, _ in made},
        {base.entrant.key: measured(base) for _, base in made},
        len(request.group),
        candidates.min_raters,
        tuple(filter(None, dict.fromkeys(lists.candidates(own).note for own in entrants if own not in awaited))),
        candidates.ballots.items,
        candidates.ballots.raters,
        UlParts.of(candidates.ballots, settings.method_settings.approval),
        lists.pins,
        not awaited,
    )


def _place_holder(entrant: Entrant) -> ItemList:
    nothing = np.empty(0, dtype=np.int64)
    return ItemList(entrant, nothing, nothing, None, notes=(AWAITED,))


def fit_models(needed: ModelsNeeded) -> None:
    """Done apart from comparing, so that a comparison which is superseded meanwhile wastes no fitting."""
    key = needed.settings.past.roster.keys[0] if needed.settings.past else ""
    cache = cache_for(needed.dataset, needed.seed)
    cache.recommender.for_group(Group.of(key, [0]), needed.settings).all()
    cache.fitted = needed.settings


def check_predictor(dataset: Dataset, key: str, seed: int) -> PredictionError:
    return cache_for(dataset, seed).recommender.models.once(prediction_error, key, seed)


def who_gets_what(request: Request, key: str) -> Satisfaction:
    return satisfaction(request.lists(), key)


def genre_mix(request: Request, key: str) -> Bars:
    return genre_mix_chart(request.lists(), key)
