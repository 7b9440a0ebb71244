"""Fresh Consensus: what the most members have not rated yet, and will like.

An item's appeal to a member is their interest in it times the chance that they will like it, and 0 if they have
rated it. Its score is the weighted sum of its appeal to the members.
"""

from dataclasses import replace

import numpy as np

from core import progress
from core.aggregation.ballots import DECIMALS, Ballots
from core.aggregation.method import Input, method
from core.aggregation.ranking import Ranking, top
from core.aggregation.settings import MethodSettings
from core.arrays import Floats, Indices
from core.prediction import Interest, Models, stand_ins

STEEPNESS = 1.5  # of the log-odds of liking, per predicted star above the approval threshold
CURIOSITY = 0.001  # anyone's interest in the most rated item, which orders what the model has no view on
MOST_MEMBERS = 10_000
_BATCH = 500_000  # members x items


@method(
    "FC",
    "Fresh Consensus",
    "Lists what the most members have not rated yet, and are likely both to choose and to enjoy.",
    input=Input.EVERY_ITEM,
)
def fresh_consensus(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    models, approval = ballots.models, settings.approval
    interest = fitted_interest(models, approval)
    rows, weights = stand_ins(ballots.weights, MOST_MEMBERS, models.seed)
    members = ballots.members[rows]

    scores = np.full(len(ballots.items), -np.inf)
    is_linked = np.isin(ballots.items, interest.items)
    with progress.stage(0.9, 0.98):
        scores[is_linked] = _scores(models, members, weights, ballots.items[is_linked], approval)
    # Curiosity alone bounds the score of any other item, so nearly all of a long tail can be passed over.
    needed = np.partition(scores, -k)[-k] if len(scores) > k else -np.inf
    may_reach = ~is_linked & (weights.sum() * _curiosity(models, ballots.items) >= needed - 10.0**-DECIMALS)
    with progress.stage(0.98, 1):
        scores[may_reach] = _scores(models, members, weights, ballots.items[may_reach], approval)

    is_stale = ballots.raters == len(ballots.members)
    ranking = top(scores, ballots.precedence + len(scores) * is_stale, k)
    notes = []
    if len(members) < len(ballots.members):
        notes.append(f"Scores are estimated from a random {len(members):,} of the {len(ballots.members):,} members.")
    if not is_linked[ranking.picks].all():
        notes.append(
            f"Items outside the {len(interest.items):,} most rated are judged by popularity and predicted rating alone."
        )
    if is_stale[ranking.picks].any():
        notes.append("Every member has already rated the items that score 0, but nothing else is left.")
    return replace(ranking, note=" ".join(notes))


def member_appeal(models: Models, members: Indices, item: int, approval: float) -> Floats:
    """What each member adds to an item's score, before their weight. It is 0 for one who has rated the item."""
    items = np.array([item])
    step = _BATCH // len(fitted_interest(models, approval).items)
    starts = progress.counted(range(0, len(members), step), "Weighing the item for each member")
    return np.concatenate([appeal_of(models, members[start : start + step], items, approval)[:, 0] for start in starts])


def fitted_interest(models: Models, approval: float) -> Interest:
    with progress.stage(0, 0.6):
        models.predictor("mf")
    with progress.stage(0.6, 0.9):
        return models.once(Interest, approval)


def _scores(models: Models, members: Indices, weights: Floats, items: Indices, approval: float) -> Floats:
    scores = np.zeros(len(items))
    step = max(_BATCH // max(len(items), len(models.once(Interest, approval).items)), 1)
    for start in progress.counted(range(0, len(members) if len(items) else 0, step), "Finding something new"):
        batch = slice(start, start + step)
        scores += weights[batch] @ appeal_of(models, members[batch], items, approval)
    return scores


def appeal_of(models: Models, members: Indices, items: Indices, approval: float, only_these: bool = False) -> Floats:
    """Members x items; the items ascend. Sharing all interest over `only_these` is far quicker for a few items."""
    ratings, interest = models.ratings, models.once(Interest, approval)
    appeal = np.tile(_curiosity(models, items), (len(members), 1))
    _, columns, linked = np.intersect1d(items, interest.items, assume_unique=True, return_indices=True)
    if len(columns):
        appeal[:, columns] += interest.of(members, linked) if only_these else interest.of(members)[:, linked]
    appeal /= 1 + np.exp(STEEPNESS * (approval - models.predictor("mf").predict(members, items)))

    positions, rows = ratings.of_users(members)
    rated = ratings.item_of[positions]
    places = np.searchsorted(items, rated).clip(max=len(items) - 1)
    is_asked = items[places] == rated
    appeal[rows[is_asked], places[is_asked]] = 0
    return appeal


def _curiosity(models: Models, items: Indices) -> Floats:
    popularity = models.ratings.popularity
    curiosity: Floats = CURIOSITY * popularity[items] / popularity.max()
    return curiosity
