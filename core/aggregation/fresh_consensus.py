"""Fresh Consensus: what the most members have not rated yet, and will like."""

import numpy as np

from core.aggregation.ballots import Ballots
from core.aggregation.method import Input, method
from core.aggregation.ranking import Ranking, top
from core.aggregation.settings import MethodSettings
from core.arrays import Floats, Indices
from core.prediction import Models
from core.prediction.interest import Interest


@method(
    "FC",
    "Fresh Consensus",
    "Lists what the most members have not rated yet and are likely to choose and enjoy.",
    input=Input.EVERY_ITEM,
)
def fresh_consensus(ballots: Ballots, settings: MethodSettings, k: int) -> Ranking:
    scores = np.zeros(len(ballots.models.ratings.items))
    for start in range(0, len(ballots.members), 500):
        batch = slice(start, start + 500)
        items, appeal = _appeal(ballots.models, ballots.members[batch], settings.approval)
        scores[items] += ballots.weights[batch] @ appeal
    is_stale = ballots.raters == len(ballots.members)
    return top(scores[ballots.items], ballots.precedence + len(is_stale) * is_stale, k)


def member_appeal(models: Models, members: Indices, item: int, approval: float) -> Floats:
    """What each member adds to an item's score, before their weight. It is 0 for one who has rated the item."""
    items, appeal = _appeal(models, members, approval)
    return appeal[:, items == item].sum(axis=1)


def _appeal(models: Models, members: Indices, approval: float) -> tuple[Indices, Floats]:
    interest = models.once(Interest, approval)
    stars = models.predictor("mf").predict(members, interest.items)
    return interest.items, interest.of(members) ** 3 * np.exp(stars - 4)
