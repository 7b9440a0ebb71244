"""Every setting, composed of those that the other packages own."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.aggregation import FAIR_METHODS, FRESH_CONSENSUS, PAPER_METHODS
from core.data import Groups
from core.errors import InputError, Setting
from core.evaluation import EvaluationSettings, Protocol, paper
from core.evaluation.plan import QUICK_METRICS
from core.grouping import GroupingSettings, GroupSource
from core.lists import DEFAULT_PREDICTOR, Filters, ListSettings
from core.metrics import HEADLINE_METRICS, METRICS
from core.reports.findings import Section
from core.reranking import Variety

LARGEST_SEED = 2**31 - 1
SMALL_GROUP_METHODS = (FRESH_CONSENSUS, *FAIR_METHODS, *PAPER_METHODS)
_LARGEST_SMALL_GROUP = 12


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    grouping: GroupingSettings = field(default_factory=GroupingSettings)
    lists: ListSettings = field(default_factory=ListSettings)
    held_out: EvaluationSettings = field(default_factory=EvaluationSettings)
    published: EvaluationSettings = field(
        default_factory=lambda: EvaluationSettings(Protocol.PUBLISHED, repeats=paper.REPEATS)
    )
    shown_metrics: tuple[str, ...] = HEADLINE_METRICS  # the verdict goes by the first
    reference: str = ""  # what significance is marked against; empty for UL
    picked_variety: Variety | None = None  # the last that was taken from the trade-off chart
    sections: tuple[Section, ...] = tuple(Section)

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(f"The seed is a whole number from 0 to {LARGEST_SEED:,}.", Setting.SEED)

    def changed(self, part: str, **changes: Any) -> "Settings":
        """With some fields of one part replaced. A dot reaches further in: `changed("lists.filters", hide_seen=0)`."""
        settings: Settings = _changed(self, part.split(".") if part else [], changes)
        return settings

    def with_only_new_items(self, only_new: bool) -> "Settings":
        """What nobody has rated can be ranked only on predictions, so those are switched on with it."""
        if not only_new:
            return self.changed("lists.filters", hide_seen=100.0)
        predictor = self.lists.predictor or DEFAULT_PREDICTOR
        return self.changed("lists", filters=Filters(hide_seen=0.0), predictor=predictor)

    def with_shown_metrics(self, keys: tuple[str, ...]) -> "Settings":
        """A slow metric is measured only once it has been asked for."""
        measured = self.held_out.metrics
        if any(key not in measured for key in keys):
            measured = tuple(metric.key for metric in METRICS if metric.key in (*QUICK_METRICS, *keys))
        return replace(self, shown_metrics=keys).changed("held_out", metrics=measured)

    def suited_to(self, groups: Groups) -> "Settings":
        """Unless the user has chosen the methods, small chosen groups start with those that are made for them."""
        if self.lists.methods not in (PAPER_METHODS, SMALL_GROUP_METHODS):
            return self
        are_chosen = self.grouping.source is not GroupSource.DETECTED
        are_small = are_chosen and np.median(groups.sizes) <= _LARGEST_SMALL_GROUP
        return self.changed("lists", methods=SMALL_GROUP_METHODS if are_small else PAPER_METHODS)


def _changed(value: Any, path: list[str], changes: dict[str, Any]) -> Any:
    if not path:
        return replace(value, **changes)
    return replace(value, **{path[0]: _changed(getattr(value, path[0]), path[1:], changes)})
