"""Groups of users, detected or sampled, and what sets each apart."""

from core.grouping.contrast import Profile
from core.grouping.grouper import Grouper
from core.grouping.names import with_work_from
from core.grouping.settings import Description, GroupingSettings, GroupSource, Sampling, largest_count
from core.grouping.suggestion import Suggestion
from core.grouping.user_map import UserMap

__all__ = [
    "Description",
    "GroupSource",
    "Grouper",
    "GroupingSettings",
    "Profile",
    "Sampling",
    "Suggestion",
    "UserMap",
    "largest_count",
    "with_work_from",
]
