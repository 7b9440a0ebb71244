"""A group's ranking from its members' chances: an item's score is the weighted sum of its appeal to them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core import progress
from core.aggregation.ballots import Ballots
from core.aggregation.ranking import Ranking, top
from core.aggregation.settings import MethodSettings
from core.arrays import DECIMALS, Floats, Indices, Mask
from core.parallel import one_thread, sum_on_threads
from core.prediction import Models, stand_ins
from core.prediction.chances import Chances

ChancesOf = Callable[[Models, MethodSettings], Chances]

MOST_STAND_INS = 10_000
_BATCH = 200_000  # members x items


def by_chances(chances_of: ChancesOf, ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    models = ballots.models
    with progress.stage(0, 0.9):
        chances = chances_of(models, settings)
    with progress.stage(0.9, 0.98):
        members, weights, is_linked, linked_scores = ballots.once(_of_linked_items, chances_of, settings)
    scores = np.full(len(ballots.items), -np.inf)
    scores[is_linked] = linked_scores
    # The score of any other item has a bound, so nearly all of a long tail can be passed over.
    needed = np.partition(scores, -k)[-k] if len(scores) > k else -np.inf
    bounds = weights.sum() * chances.ceilings + (0 if chances.repeats is None else weights @ chances.repeats[members])
    may_reach = ~is_linked & (bounds[ballots.items] >= needed - 10.0**-DECIMALS)
    with progress.stage(0.98, 1):
        scores[may_reach] = _scores(models, chances, members, weights, ballots.items[may_reach])

    is_stale = (ballots.raters == len(ballots.members)) & (chances.repeats is None)
    ranking = top(scores, ballots.precedence + len(scores) * is_stale, k)
    notes = []
    if len(members) < len(ballots.members):
        notes.append(f"Scores are estimated from a random {len(members):,} of the {len(ballots.members):,} members.")
    if chances.repeats is None and not is_linked[ranking.picks].all():
        notes.append(f"Items outside the {len(chances.items):,} most rated are judged mostly by their popularity.")
    if is_stale[ranking.picks].any():
        notes.append("Every member has already rated the items that score 0, but nothing else is left.")
    return replace(ranking, note=models.ratings.words.fit(" ".join(notes)))


def member_appeal(chances: Chances, members: Indices, item: int) -> Floats:
    """What each member adds to an item's score, before their weight."""
    items, step = np.array([item]), _BATCH // len(chances.items)
    starts = progress.counted(range(0, len(members), step), "Weighing the item for each member")
    return np.concatenate([chances.appeal(members[start : start + step], items)[:, 0] for start in starts])


def _of_linked_items(
    ballots: Ballots, chances_of: ChancesOf, settings: MethodSettings
) -> tuple[Indices, Floats, Mask, Floats]:
    """The members who stand in, their weights, the candidates that the model links, and their scores."""
    models = ballots.models
    chances = chances_of(models, settings)
    rows, weights = stand_ins(ballots.weights, MOST_STAND_INS, models.seed)
    members, is_linked = ballots.members[rows], np.isin(ballots.items, chances.items)
    return members, weights, is_linked, _scores(models, chances, members, weights, ballots.items[is_linked])


def _scores(models: Models, chances: Chances, members: Indices, weights: Floats, items: Indices) -> Floats:
    if not len(items):
        return np.zeros(0)
    step = max(_BATCH // max(len(items), len(chances.items)), 1)

    def of_batch(start: int) -> Floats:
        appeal = chances.appeal(members[start : start + step], items)
        return weights[start : start + step].astype(appeal.dtype) @ appeal

    with one_thread():
        sums = sum_on_threads(of_batch, range(0, len(members), step), len(models.ratings), "Weighing the items")
    return sums.astype(np.float64, copy=False)
