"""Did the list hold what the group really chose?"""

import numpy as np

from core.arrays import Floats
from core.metrics.metric import Aspect, MetricFacts, Unit

# It is not registered, as hidden ratings cannot give it.
HIT_RATE = MetricFacts(
    "hit_rate",
    "Hit rate",
    "The share of the groups' hidden choices that are on their lists.",
    Aspect.ACCURACY,
    Unit.GROUP,
)
CHOICE_METRICS = (HIT_RATE.key, "ndcg")


def of_places(places: Floats, k: int) -> Floats:
    """The values of `CHOICE_METRICS` x choices, from each choice's place on its list, counted from 1."""
    is_hit = places <= k
    return np.array([is_hit, is_hit / np.log2(places + 1)])
