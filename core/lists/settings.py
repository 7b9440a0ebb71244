"""All that shapes a group's lists."""

from dataclasses import dataclass, field

from core.aggregation import METHODS, PAPER_METHODS, MethodSettings
from core.errors import InputError
from core.prediction import PREDICTORS
from core.reranking import Variety


@dataclass(frozen=True)
class Filters:
    hide_seen: float = 100  # hide what more than this percentage of the members has rated
    min_raters: int | None = None  # None is automatic

    def __post_init__(self) -> None:
        if not 0 <= self.hide_seen <= 100:
            raise InputError(
                f"The share of members is a percentage from 0 to 100, not {self.hide_seen:g}.", "--hide-seen"
            )
        if self.min_raters is not None and self.min_raters < 0:
            raise InputError("The minimum number of raters cannot be negative.", "--min-raters")


@dataclass(frozen=True)
class ListSettings:
    methods: tuple[str, ...] = PAPER_METHODS
    top: int = 10
    tuning: MethodSettings = field(default_factory=MethodSettings)
    filters: Filters = field(default_factory=Filters)
    predictor: str | None = None  # None uses observed ratings only
    variety: Variety | None = None  # None leaves the methods' lists as they are

    def __post_init__(self) -> None:
        if self.top < 1:
            raise InputError("A list needs room for at least one item.", "--top")
        for key in self.methods:
            METHODS[key]
        if self.predictor is not None:
            PREDICTORS[self.predictor]
