"""What an evaluation is asked to do."""

from dataclasses import dataclass, field
from enum import StrEnum

from core.aggregation import METHODS, UL_PRESETS, UlWeights
from core.data import STARS, Groups, Scale
from core.errors import InputError, Setting
from core.grouping import GroupingSettings
from core.lists import ListSettings
from core.metrics import METRICS, Needs
from core.reranking import FEATURED, RERANKERS, Variety

TUNED_UL = "UL-tuned"
# Those that need the time of each rating make every list five more times.
QUICK_METRICS = tuple(metric.key for metric in METRICS if Needs.TIMES not in metric.needs)


class Protocol(StrEnum):
    HELD_OUT = "held-out"
    PUBLISHED = "published"


class Split(StrEnum):
    RANDOM = "random"
    TIME = "time"


@dataclass(frozen=True)
class EvaluationSettings:
    protocol: Protocol = Protocol.HELD_OUT
    counts: tuple[int, ...] = ()  # numbers of groups; none means as on the Groups page
    tops: tuple[int, ...] = (5, 10, 20)
    repeats: int = 10
    split: Split = Split.RANDOM
    metrics: tuple[str, ...] = QUICK_METRICS
    with_tuned_ul: bool = False
    tune_metric: str = "ndcg"
    tune_steps: int = 10  # along each side of the triangle
    search_weights: bool = False  # replay the paper's search, in the published protocol
    sweep_method: str = "UL"
    sweep_approaches: tuple[str, ...] = FEATURED

    def __post_init__(self) -> None:
        if self.repeats < 1:
            raise InputError("An evaluation needs at least one repeat.", Setting.REPEATS)
        if not self.tops or min(self.tops) < 1:
            raise InputError("A list needs room for at least one item.", Setting.TOP)
        if self.counts and min(self.counts) < 1:
            raise InputError("The number of groups must be 1 or more.", Setting.GROUP_COUNT)
        if not 4 <= self.tune_steps <= 100:
            raise InputError(
                "The search takes from 4 to 100 steps along each side of the triangle.", Setting.TUNE_STEPS
            )
        for key in (*self.metrics, self.tune_metric):
            METRICS[key]


@dataclass(frozen=True)
class Plan:
    """With the data, all that decides an evaluation's numbers."""

    settings: EvaluationSettings = field(default_factory=EvaluationSettings)
    grouping: GroupingSettings = field(default_factory=GroupingSettings)
    lists: ListSettings = field(default_factory=ListSettings)
    seed: int = 0
    groups: Groups | None = field(default=None, compare=False)  # the user's own; otherwise made from the kept ratings
    replace_ul: bool = False  # UL's weights came from the Tune button, so UL-tuned stands in for it
    optimistic: tuple[str, ...] = ()  # the settings that were picked from earlier results
    scale: Scale = STARS  # the data's at the time, as the user can change it

    def matches(self, other: "Plan") -> bool:
        if self.groups is None or other.groups is None:
            return self == other and self.groups is other.groups
        return self == other and self.groups.has_members_of(other.groups)


@dataclass(frozen=True)
class Entrant:
    """One row of the results: a method, perhaps with its own weights or variety."""

    key: str
    method: str
    ul: UlWeights | None = None
    variety: Variety | None = None

    @property
    def name(self) -> str:
        if self.variety:
            return f"{RERANKERS[self.variety.key].name}, strength {self.variety.strength:g}"
        if self.key == TUNED_UL:
            return "Upward leveling, tuned"
        return f"UL, {UL_PRESETS[self.key][0].lower()}" if self.key in UL_PRESETS else METHODS[self.method].name

    @property
    def explanation(self) -> str:
        if self.key == TUNED_UL:
            return "Upward leveling with the weights that do best on the kept ratings, searched afresh in each repeat."
        return (RERANKERS[self.variety.key] if self.variety else METHODS[self.method]).explanation
