"""Re-rankers that spread a list over the members: the survey's other approaches."""

import numpy as np

from core.arrays import Floats, Indices
from core.data.scale import TOLERANCE
from core.reranking.group_taste import GroupTaste
from core.reranking.pool import Pool
from core.reranking.reranker import Family, Variety, by_order, reranker
from core.reranking.selection import greedy, standardised, traded


@reranker(
    "portfolio",
    "Even out who is pleased",
    "Avoids items that divide the members, and offsets an item that some dislike with one that they like.",
    Family.OTHER,
    predicts=True,
)
def portfolio(pool: Pool, variety: Variety, k: int) -> Indices:
    covariance = pool.once(_covariance)
    # Standard scores make it needless to scale the weights.
    weights = 1 / np.log2(np.arange(min(k, len(pool))) + 2)

    def value(chosen: Indices, left: Indices) -> Floats:
        risk = weights[len(chosen)] * covariance.diagonal() + 2 * weights[: len(chosen)] @ covariance[chosen]
        return standardised(pool.relevance[left]) - 2 * variety.strength * standardised(risk[left])

    return greedy(len(pool), k, value)


def _covariance(pool: Pool) -> Floats:
    stars = pool.group_taste.per_item(GroupTaste.stars, pool.items)
    centred = stars - stars.mean(axis=1, keepdims=True)
    # Rounded, so that where the members agree no noise is left to be standardised.
    covariance: Floats = (centred @ centred.T / stars.shape[1]).round(12)
    return covariance


@reranker(
    "cover",
    "Something for everyone",
    "Favours items that would please the members for whom the list holds little so far.",
    Family.OTHER,
    predicts=True,
)
def cover(pool: Pool, variety: Variety, k: int) -> Indices:
    pleases = pool.once(_chance_to_please)

    def gain(chosen: Indices, left: Indices) -> Floats:
        return standardised((pleases @ (1 - pleases[chosen]).prod(0))[left])

    return traded(pool, variety.strength, k, gain)


def _chance_to_please(pool: Pool) -> Floats:
    """Items x members: from 0 for a member's worst item in the pool to a half for their best."""
    stars = pool.group_taste.per_item(GroupTaste.stars, pool.items)
    spread = np.ptp(stars, axis=0)
    chances: Floats = (stars - stars.min(axis=0)) / np.where(spread > TOLERANCE, 2 * spread, np.inf)
    return chances


@reranker(
    "preference-tree",
    "Draw genres by lot",
    "For each place, draws a genre as often as the members like it, and takes that genre's best remaining item.",
    Family.OTHER,
    is_our_reading=True,
    needs_genres=True,
)
@by_order
def preference_tree(pool: Pool) -> Indices:
    random = np.random.default_rng(pool.group_taste.models.seed)

    def is_in_drawn_genre(chosen: Indices, left: Indices) -> Floats:
        # To draw a member and then one of their genres is to draw from the members' mean shares.
        odds = pool.group_taste.genre_shares * pool.in_genre[left].any(axis=0)
        return pool.in_genre[left, random.choice(len(odds), p=odds / odds.sum())] if odds.any() else np.zeros(len(left))

    return greedy(len(pool), len(pool), is_in_drawn_genre)
