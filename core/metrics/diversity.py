"""How much do a list's items differ from each other?"""

from itertools import pairwise

import numpy as np

from core.arrays import Floats, Mask, runs, starts_of
from core.metrics.metric import Aspect, Needs, Shares, Unit, metric, of_scored
from core.metrics.panel import Panel
from core.metrics.trial import Trial, discount, ratio

# Alpha-NDCG's alpha is 0.5: each earlier hit with a genre halves what that genre is worth.
_WORTH_LEFT = 0.5


def list_diversity(distances: Floats) -> Floats:
    """For each k x k table, the mean distance of distinct pairs (Seo et al., Eq. 7-9)."""
    total, items = _pair_sums(distances)
    return ratio(total, items * (items - 1))


def _pair_sums(distances: Floats) -> tuple[Floats, Floats]:
    return np.nansum(distances, axis=(-2, -1)), (~np.isnan(distances.diagonal(0, -2, -1))).sum(axis=-1)


@metric(
    "diversity",
    "Diversity",
    "How different the listed items are from each other; 0 is all alike, 1 is nothing in common.",
    Aspect.DIVERSITY,
    Unit.GROUP,
    uses_distance=True,
)
def diversity(trial: Trial) -> Shares:
    return Shares.of(list_diversity(trial.distances))


@metric(
    "ild",
    "Intra-list distance",
    "Diversity as Han and Yamana define it, which also pairs each item with itself and so runs a little lower.",
    Aspect.DIVERSITY,
    Unit.GROUP,
    uses_distance=True,
)
def ild(trial: Trial) -> Shares:
    total, items = _pair_sums(trial.distances)
    return Shares.of(ratio(total, items**2))


@metric(
    "s_recall",
    "Genre coverage",
    "The share of all genres that the list covers.",
    Aspect.DIVERSITY,
    Unit.GROUP,
    needs=Needs.GENRES,
)
def s_recall(trial: Trial) -> Shares:
    return Shares.of(_covered(trial).mean(axis=1))


@metric(
    "s_recall_profile",
    "Own-genre coverage",
    "The share of the genres that a member likes that the list covers.",
    Aspect.DIVERSITY,
    Unit.MEMBER,
    needs=Needs.GENRES,
)
def s_recall_profile(trial: Trial) -> Shares:
    liked = trial.panel.once(_liked_genres)
    return Shares.of(ratio((liked & _covered(trial)[trial.panel.group_of]).sum(axis=1), liked.sum(axis=1)))


def _covered(trial: Trial) -> Mask:
    covered: Mask = np.asarray((trial.panel.holdout.in_genre[trial.lists] & trial.is_listed[..., None]).any(axis=1))
    return covered


def _liked_genres(panel: Panel) -> Mask:
    likes = panel.holdout.kept_likes[panel.user_of]
    liked: Mask = likes @ panel.holdout.in_genre[: likes.shape[1]] > 0
    return liked


@metric(
    "temporal_diversity",
    "Change over time",
    "The share of a group's list that is new each time another tenth of the ratings comes in.",
    Aspect.DIVERSITY,
    Unit.GROUP,
    needs=Needs.TIMES,
)
def temporal_diversity(trial: Trial) -> Shares:
    changes = []
    for before, after in pairwise((*trial.earlier, trial.lists)):
        is_new = (after >= 0) & (after[:, :, None] != before[:, None, :]).all(axis=2)
        changes.append(ratio(is_new.sum(axis=1), (after >= 0).sum(axis=1) * (before[:, 0] >= 0)))
    return Shares.of(ratio(np.nansum(changes, axis=0), (~np.isnan(changes)).sum(axis=0)))


@metric(
    "alpha_ndcg",
    "Varied hits (alpha-NDCG)",
    "NDCG in which a hit counts for less when earlier hits already covered its genres.",
    Aspect.DIVERSITY,
    Unit.MEMBER,
    needs=Needs.GENRES,
)
def alpha_ndcg(trial: Trial) -> Shares:
    """Clarke et al. 2008. The ideal list is greedy, and so can be beaten: the value is capped at 1."""
    in_genre = trial.panel.holdout.in_genre
    worth = np.ones((len(trial.hits), in_genre.shape[1]))
    gained = np.zeros(len(trial.hits))
    for place in range(trial.k):
        seats = np.flatnonzero(trial.hits[:, place])
        genres = in_genre[trial.offered[seats, place]]
        gained[seats] += (worth[seats] * genres).sum(axis=1) * trial.discounts[place]
        worth[seats] *= np.where(genres, _WORTH_LEFT, 1)
    return Shares.of(np.minimum(ratio(gained, trial.panel.once(_ideal_varied_gain, trial.k)[trial.panel.user_of]), 1))


def _ideal_varied_gain(panel: Panel, k: int) -> Floats:
    holdout = panel.holdout
    user_of, item_of = holdout.user_of[holdout.is_wanted], holdout.item_of[holdout.is_wanted]
    genre_starts = starts_of(holdout.in_genre.sum(axis=1))
    pairs, lengths = runs(genre_starts, item_of)
    genre_of, rating_of = holdout.in_genre.nonzero()[1][pairs], np.repeat(np.arange(len(item_of)), lengths)
    worth = np.ones((len(holdout.wanted), holdout.in_genre.shape[1]))
    ideal = np.zeros(len(worth))
    is_free = np.ones(len(item_of), dtype=bool)
    for weight in discount(np.arange(1, k + 1)):
        gains = np.bincount(rating_of, worth[user_of[rating_of], genre_of], len(item_of)) * is_free
        best = np.zeros(len(worth))
        np.maximum.at(best, user_of, gains)
        leaders = np.flatnonzero((gains > 0) & (gains == best[user_of]))
        taken = leaders[np.diff(user_of[leaders], prepend=-1) > 0]
        is_free[taken] = False
        worth[user_of[taken]] *= np.where(holdout.in_genre[item_of[taken]], _WORTH_LEFT, 1)
        ideal += weight * best
    return ideal


@metric(
    "eild",
    "Distance between hits (EILD)",
    "Rewards lists whose hits differ from each other, the more so near the top.",
    Aspect.DIVERSITY,
    Unit.MEMBER,
    uses_distance=True,
)
def eild(trial: Trial) -> Shares:
    places = np.arange(trial.k)
    reach = discount(np.maximum(places - places[:, None], 1)) * (places != places[:, None])
    seat, place = trial.hits.nonzero()
    distances = trial.distances[trial.panel.group_of[seat], place]
    weights = trial.hits[seat] * reach[place] * ~np.isnan(distances)
    novelty = np.zeros(trial.hits.shape)
    novelty[seat, place] = ratio(np.nansum(weights * distances, axis=1), weights.sum(axis=1))
    return of_scored(trial, trial.expected(novelty))
