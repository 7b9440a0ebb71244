"""Re-rankers that weigh relevance against what an item adds to the list so far."""

import math

import numpy as np

from core.arrays import Floats, Indices, defined_mean
from core.reranking.group_taste import GroupTaste
from core.reranking.pool import Pool
from core.reranking.reranker import Family, Variety, reranker
from core.reranking.selection import standardised, traded


@reranker(
    "mmr",
    "Less alike, less known",
    "Favours items that differ from those already on the list, and that fewer people have rated.",
    Family.MULTI_OBJECTIVE,
)
def maximal_marginal_relevance(pool: Pool, variety: Variety, k: int) -> Indices:
    def gain(chosen: Indices, left: Indices) -> Floats:
        distance = defined_mean(pool.distances[chosen], axis=0)[left]
        return variety.balance * standardised(distance) + (1 - variety.balance) * standardised(pool.novelty[left])

    return traded(pool, variety.strength, k, gain)


@reranker(
    "xquad",
    "Cover the group's genres",
    "Favours good items from the genres that the members like and that the list still lacks.",
    Family.MULTI_OBJECTIVE,
    needs_genres=True,
)
def xquad(pool: Pool, variety: Variety, k: int) -> Indices:
    satisfies, wanted = pool.once(_genre_satisfaction), pool.group_taste.genre_shares

    def gain(chosen: Indices, left: Indices) -> Floats:
        return standardised(satisfies[left] @ (wanted * (1 - satisfies[chosen]).prod(0)))

    return traded(pool, variety.strength, k, gain)


def _genre_satisfaction(pool: Pool) -> Floats:
    """Items x genres: the chance that the item satisfies a wish for the genre, at most a half."""
    relevance = pool.relevance[:, None] * pool.in_genre
    best = relevance.max(axis=0)
    chances: Floats = (2 ** (relevance / np.where(best > 0, best, 1)) - 1) / 2
    return chances


@reranker(
    "adaptive",
    "As varied as the group's taste",
    "Favours items that differ from those already on the list, the more so the more genres each member likes.",
    Family.MULTI_OBJECTIVE,
    is_our_reading=True,
    needs_genres=True,
)
def adaptive(pool: Pool, variety: Variety, k: int) -> Indices:
    strength = variety.strength * pool.group_taste.once(_breadth_of_taste)
    return maximal_marginal_relevance(pool, Variety("mmr", strength, balance=1), k)


def _breadth_of_taste(group_taste: GroupTaste) -> float:
    """The members' mean genre entropy, from 0 to 1."""
    shares = group_taste.member_genres
    entropy = -(shares * np.log(np.where(shares > 0, shares, 1))).sum() / max(len(shares), 1)
    return min(float(entropy) / math.log(max(shares.shape[1], 2)), 1)
