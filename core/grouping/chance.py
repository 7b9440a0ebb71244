"""The one test of whether something stands out about a group: Fisher's, with Bonferroni's correction."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Mask

_FALSE_ALARMS = 0.05  # the chance that luck alone describes any of the groups in any way
_WAYS = 3  # by items, by kinds of item, and by facts about the people


def risk_for_each(groups: int) -> float:
    """The chance of a false description that is allowed for one group, in one of the ways."""
    return _FALSE_ALARMS / _WAYS / max(groups, 1)


def beyond_chance(hits: ArrayLike, drawn: ArrayLike, marked: ArrayLike, total: ArrayLike, risk: float) -> Mask:
    """Whether a blind draw from `total` things, of which some are `marked`, gets so many hits less often than `risk`.

    The terms of the hypergeometric tail fall faster than a geometric series does, so that series bounds their sum.
    The bound is close wherever the chance is small, and far quicker to work out than the sum.
    """
    from scipy.special import betaln

    hits, drawn, marked, total = np.broadcast_arrays(*(np.asarray(n, float) for n in (hits, drawn, marked, total)))
    result = np.asarray(hits * total > drawn * marked)
    if not result.any():
        return result
    hits, drawn, marked, total = (counts[result] for counts in (hits, drawn, marked, total))
    choices = np.array([marked, total - marked, total]), np.array([hits, drawn - hits, drawn])
    log_ways = -np.log1p(choices[0]) - betaln(choices[0] - choices[1] + 1, choices[1] + 1)
    first_term = np.exp(log_ways[0] + log_ways[1] - log_ways[2])
    ratio = (marked - hits) * (drawn - hits) / ((hits + 1) * (total - marked - drawn + hits + 1))
    result[result] = first_term < risk * (1 - ratio)
    return result
