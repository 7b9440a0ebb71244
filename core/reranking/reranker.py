"""What a re-ranker is, how one is defined, and what the user can set."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from core.arrays import Floats, Indices
from core.data import Dataset
from core.data.ids import PlainText
from core.errors import InputError, Setting
from core.registry import Component, Registry
from core.reranking.group_taste import GroupTaste
from core.reranking.pool import Pool
from core.reranking.selection import standardised, traded

_FUSION_OFFSET = 60


class Family(StrEnum):
    MULTI_OBJECTIVE = "Multi-objective"
    CLUSTERING = "Clustering"
    GRAPH = "Graph"
    HYBRID = "Hybrid"
    OTHER = "Other"


@dataclass(frozen=True)
class Variety:
    key: PlainText
    strength: float = 0.5  # 0 leaves a list as it is
    balance: float = 0.5  # for `mmr`: 1 seeks items unlike each other, 0 little-known ones

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", RERANKERS[self.key].key)
        for name, value in (("strength", self.strength), ("balance", self.balance)):
            if not 0 <= value <= 1:
                raise InputError(f"The {name} is a number from 0 to 1, not {value:g}.", Setting(name))


# The places in the pool of the k items to list, in order.
Rerank = Callable[[Pool, Variety, int], Indices]


@dataclass(frozen=True)
class Reranker(Component):
    family: Family
    rerank: Rerank
    is_our_reading: bool = False  # the survey gives only an outline, and the rule is ours
    needs_genres: bool = False
    predicts: bool = False  # it fits a predictor on first use

    def missing(self, dataset: Dataset) -> str:
        """Why this data cannot support it. Empty if it can."""
        if self.needs_genres and not dataset.has_genres:
            return f"“{self.name}” needs genres. Add an items file that has them, or choose another approach."
        return ""

    def note(self, group_taste: GroupTaste) -> str:
        sampled, members = len(group_taste.sample), len(group_taste.group)
        is_partial = self.predicts and sampled < members
        return f"The re-ranking is for a random {sampled:,} of the {members:,} members." if is_partial else ""


RERANKERS: Registry[Reranker] = Registry("approach to variety", Setting.VARIETY)


def reranker(key: str, name: str, explanation: str, family: Family, **traits: bool) -> Callable[[Rerank], Rerank]:
    return lambda rerank: RERANKERS.add(Reranker(key, name, explanation, family, rerank, **traits)).rerank


def by_score(score: Callable[[GroupTaste], Floats]) -> Rerank:
    """Re-rank by a score for every item of the catalogue, traded against relevance. Minus infinity is last."""

    def in_pool(pool: Pool) -> Floats:
        scores = pool.group_taste.once(score)[pool.items]
        finite = scores[scores > -np.inf]
        # A step below the worst: any further, and the differences among the rest would vanish in standard scores.
        return np.maximum(scores, finite.min() - (finite.std().round(12) or 1)) if len(finite) else np.zeros(len(pool))

    def rerank(pool: Pool, variety: Variety, k: int) -> Indices:
        scores = pool.once(in_pool)
        return traded(pool, variety.strength, k, lambda chosen, left: standardised(scores[left]))

    return rerank


def by_order(order: Callable[[Pool], Indices]) -> Rerank:
    """Re-rank by another order of the whole pool, in reciprocal rank fusion with the base order, which wins ties."""

    def rerank(pool: Pool, variety: Variety, k: int) -> Indices:
        ranks = _FUSION_OFFSET + 1 + np.arange(len(pool))
        scores = (1 - variety.strength) / ranks
        scores[pool.once(order)] += variety.strength / ranks
        return np.argsort(-scores.round(12), kind="stable")[:k]

    return rerank
