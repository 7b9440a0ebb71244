"""Groups of users, detected or sampled, and what sets each apart."""

from core.grouping.clustering import clusters
from core.grouping.contrast import ItemShare
from core.grouping.grouper import Grouper
from core.grouping.names import with_work_from
from core.grouping.profiles import Profile
from core.grouping.settings import Description, GroupingSettings, GroupSource, Sampling, largest_count
from core.grouping.suggestion import Suggestion
from core.grouping.user_map import UserMap

__all__ = [
    "Description",
    "GroupSource",
    "Grouper",
    "GroupingSettings",
    "ItemShare",
    "Profile",
    "Sampling",
    "Suggestion",
    "UserMap",
    "clusters",
    "largest_count",
    "with_work_from",
]
