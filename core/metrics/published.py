"""The NDCG of Seo et al., which only their protocol uses."""

import numpy as np

from core.arrays import Floats
from core.metrics.judged_lists import ratio
from core.metrics.metric import Aspect, MetricFacts, Unit


def published_ndcg(stars: Floats) -> Floats:
    """The NDCG of each row of a member's stars for the listed items, which are 0 where not rated.

    The rated items close ranks, and are compared with their own best order. That a member who rated all k scores 0
    is inferred from the fit to the paper's Table 9.
    """
    k = stars.shape[-1]
    discounts = 1 / np.log2(np.maximum(np.arange(k + 1), 2))
    places = (stars > 0).cumsum(axis=-1)
    gained = (stars * discounts[places]).sum(axis=-1)
    ideal = (np.sort(stars, axis=-1) * discounts[:0:-1]).sum(axis=-1)
    return np.where(places[..., -1] < k, np.nan_to_num(ratio(gained, ideal)), 0)


# It is not registered, so that nobody can judge or tune by it.
PUBLISHED_NDCG = MetricFacts(
    "ndcg_published",
    "Published NDCG",
    "Whether the listed items that a member rated stand in that member's own order, as Seo et al. measure it.",
    Aspect.ACCURACY,
    Unit.MEMBER,
)
