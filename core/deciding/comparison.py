"""One group's lists by every method, as the Compare page needs them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core import progress
from core.aggregation import (
    AHEAD,
    FAIR_METHODS,
    FRESH_CONSENSUS,
    HISTORY,
    METHODS,
    Input,
    MethodSettings,
    UlParts,
    UlWeights,
)
from core.arrays import Floats, Indices
from core.data import Dataset, Group
from core.lists import ADJUSTABLE, Entrant, GroupLists, ItemList, ListSettings
from core.lists.cache import cache_for
from core.lists.placing import Placing
from core.metrics.diversity import list_diversity
from core.prediction.error import PredictionError, prediction_error
from core.reranking import RERANKERS, Variety

# Only a few columns are in view at once, so those that differ most come first.
_FIRST_COLUMNS = (ADJUSTABLE.method, HISTORY, AHEAD, FRESH_CONSENSUS, *FAIR_METHODS, "AV", "LM", "Avg")
AWAITED = "This list follows once its method has learnt from the data."


@dataclass(frozen=True)
class ModelsNeeded:
    dataset: Dataset
    settings: ListSettings  # only what decides which models are fitted
    seed: int
    names: frozenset[object]  # of the models

    def overlaps(self, other: "ModelsNeeded") -> bool:
        """Whether fitting these does some of the work for the others."""
        return self.dataset is other.dataset and self.seed == other.seed and bool(self.names & other.names)


@dataclass(frozen=True)
class Request:
    """All that one group's lists depend on."""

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

    def slow_entrants(self) -> list[Entrant]:
        """The entrants that need more than the models which all of them share."""
        return [
            entrant
            for entrant in self.settings.entrants
            if not entrant.is_baseline
            and (METHODS[entrant.method].input is not Input.CHOSEN or entrant.only_new or _predicts(entrant.variety))
        ]

    def needs_model(self, key: str) -> bool:
        is_shared = self.settings.predictor is not None or _predicts(self.settings.variety)
        return is_shared or self.settings.entrant(key) in self.slow_entrants()

    def models_needed(self, only_shared: bool = False) -> ModelsNeeded:
        settings, shared = self.settings, self.settings.method_settings
        slow = [] if only_shared else self.slow_entrants()
        variety = settings.variety and Variety(settings.variety.key)
        fitting = ListSettings(
            ("Avg",),
            2,
            MethodSettings(shared.approval, again=shared.again, days=shared.days),
            predictor=settings.predictor,
            variety=variety,
            variants=tuple(slow),
            past=settings.past,
        )
        dated = [(entrant.method, shared.again, shared.days) for entrant in slow if entrant.needs_dates]
        others = [settings.predictor_of(entrant) or entrant.method for entrant in slow if not entrant.needs_dates]
        names = filter(None, (settings.predictor, variety) if only_shared else (*dated, *others))
        return ModelsNeeded(self.dataset, fitting, self.seed, frozenset(names))

    def columns(self) -> list[Entrant]:
        """The entrants in the order of their columns: the adjustable one first, and the chosen one next."""
        order = {method: place for place, method in enumerate(_FIRST_COLUMNS)}

        def standing(entrant: Entrant) -> tuple[bool, bool, int]:
            return entrant != ADJUSTABLE, entrant.key != self.chosen, order.get(entrant.method, len(order))

        return sorted(dict.fromkeys((ADJUSTABLE, *self.settings.entrants)), key=standing)

    def predictor_in_use(self) -> str | None:
        return next(filter(None, map(self.settings.predictor_of, self.columns())), None)


def _predicts(variety: Variety | None) -> bool:
    return variety is not None and RERANKERS[variety.key].predicts


@dataclass(frozen=True, eq=False)
class Measured:
    """A list with its diversity, and the mean number of people in the whole file who rated its items."""

    made: ItemList  # the list itself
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
    placing: Placing
    is_whole: bool  # no column waits for its model

    def changes(self, key: str) -> tuple[set[int], set[int]]:
        """The items that variety brought into a list, and those that it pushed out."""
        varied, base = (set(lists[key].made.items.tolist()) for lists in (self.lists, self.bases))
        return varied - base, base - varied

    def with_ul(self, weights: UlWeights, k: int) -> "Comparison":
        """The comparison with its adjustable list re-weighted at once. The list is measured by the next `compare`."""
        old = self.lists[ADJUSTABLE.key]
        ranking = self.placing.deep_enough(partial(self.ul_parts.rank, weights), self.ul_items, k, k)
        notes = tuple(note for note in old.made.notes if note != self.placing.why_short)
        items, raters = self.ul_items[ranking.picks], self.ul_raters[ranking.picks]
        ranked = ItemList(old.made.entrant, items, raters, ranking.scores, ranking.tied, notes)
        made = self.placing.applied_to(ranked, k)
        if set(made.items) == set(old.made.items):
            new = replace(old, made=made)
        else:
            new = Measured(made, is_predicted=old.is_predicted, is_pending=True)
        return replace(self, lists=self.lists | {ADJUSTABLE.key: new}, bases=self.bases | {ADJUSTABLE.key: new})

    def ul_contributions(self, item: int, weights: UlWeights) -> tuple[Floats, Floats] | None:
        """An item's three parts, and what each adds to its score. None if it is no candidate."""
        places = np.flatnonzero(self.ul_items == item)
        if not len(places):
            return None
        parts = self.ul_parts.values[:, places[0]]
        return parts, parts * weights.values


def compare_at_once(request: Request) -> Comparison:
    """The comparison, without the lists whose models `fit_models` has yet to fit."""
    is_fitted = cache_for(request.dataset, request.seed).fitted == request.models_needed().settings
    return compare(request, () if is_fitted else request.slow_entrants())


def compare(request: Request, awaited: Sequence[Entrant] = ()) -> Comparison:
    """The group's lists, measured. The `awaited` entrants get empty place holders."""
    dataset, settings = request.dataset, request.settings
    lists = request.lists()
    entrants = request.columns()
    nothing = np.empty(0, dtype=np.int64)
    varied, bases = [], []
    for place, entrant in enumerate(entrants):
        place_holder = ItemList(entrant, nothing, nothing, None, notes=(AWAITED,))
        with progress.stage_of_step(place, len(entrants), "Making the lists"):
            varied.append(place_holder if entrant in awaited else lists.of(entrant))
            bases.append(place_holder if entrant in awaited else lists.base(entrant))
    items = dataset.rated(np.unique(np.concatenate([item_list.items for item_list in varied + bases])))
    distances = dataset.distances(items, items)

    def measured(item_list: ItemList) -> Measured:
        places = items.searchsorted(rated := dataset.rated(item_list.items))
        diversity = float(list_diversity(distances[np.ix_(places, places)]))
        popularity = float(dataset.ratings.popularity[rated].mean()) if len(rated) else math.nan
        return Measured(item_list, diversity, popularity, settings.predictor_of(item_list.entrant) is not None)

    candidates = lists.candidates(ADJUSTABLE)
    notes = (lists.candidates(entrant).note for entrant in entrants if entrant not in awaited)
    return Comparison(
        {item_list.entrant.key: measured(item_list) for item_list in varied},
        {item_list.entrant.key: measured(item_list) for item_list in bases},
        len(request.group),
        candidates.min_raters,
        tuple(filter(None, dict.fromkeys(notes))),
        candidates.ballots.items,
        candidates.ballots.raters,
        UlParts.of(candidates.ballots, settings.method_settings.approval),
        lists.placing,
        not awaited,
    )


def fit_models(needed: ModelsNeeded) -> None:
    """Fit the models apart from comparing, so that a comparison which is superseded meanwhile wastes no fitting."""
    key = needed.settings.past.roster.keys[0] if needed.settings.past else ""
    cache = cache_for(needed.dataset, needed.seed)
    cache.recommender.for_group(Group.of(key, [0]), needed.settings).all()
    cache.fitted = needed.settings


def check_predictor(dataset: Dataset, key: str, seed: int) -> PredictionError:
    return cache_for(dataset, seed).recommender.models.once(prediction_error, key, seed)
