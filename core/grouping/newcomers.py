"""Where people who have come since the groups were found belong."""

import numpy as np

from core.arrays import Indices
from core.data import Basis, Groups, Ratings
from core.grouping.clustering import nearest_centres
from core.grouping.rows import dense, membership, some_of, star_rows
from core.grouping.taste import taste
from core.parallel import one_thread

_MOST_CONSULTED = 6_000  # members, over all groups
_FEWEST_OF_A_GROUP = 30


def nearest_groups(ratings: Ratings, groups: Groups, newcomers: Indices, seed: int) -> Indices:
    """For each newcomer, the position of the group whose centre is nearest. Large groups go by a sample."""
    most = max(_MOST_CONSULTED // len(groups), _FEWEST_OF_A_GROUP)
    samples = [group.members[some_of(len(group), most, seed)] for group in groups]
    sizes, members = np.array([len(sample) for sample in samples]), np.concatenate(samples)
    stars = star_rows(ratings)[np.concatenate((members, newcomers))]
    with one_thread():
        points = stars if groups.provenance.basis is Basis.RAW else taste(stars, seed)
        group_of = np.repeat(np.arange(len(groups)), sizes)
        sums = dense(membership(group_of, np.arange(len(members)), (len(groups), stars.shape[0])) @ points)
        return nearest_centres(points[len(members) :], (sums / sizes[:, None]).astype(np.float32))
