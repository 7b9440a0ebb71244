"""Groups of users, detected or sampled, and what sets each apart."""

from core.grouping.clustering import clusters
from core.grouping.contrast import ItemShare, KindShare
from core.grouping.grouper import Grouper
from core.grouping.names import with_work_from
from core.grouping.profiles import Profile
from core.grouping.settings import Description, GroupingSettings, GroupSource, Sampling, default_count, largest_count
from core.grouping.suggestion import Suggestion
from core.grouping.user_map import UserMap

__all__ = [
    "Description",
    "GroupSource",
    "Grouper",
    "GroupingSettings",
    "ItemShare",
    "KindShare",
    "Profile",
    "Sampling",
    "Suggestion",
    "UserMap",
    "clusters",
    "default_count",
    "largest_count",
    "with_work_from",
]
