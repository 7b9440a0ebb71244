"""Groups of users, detected or sampled, and what sets each apart."""

from core.grouping.contrast import Profile
from core.grouping.grouper import Grouper
from core.grouping.settings import Description, GroupingSettings, GroupSource, Sampling
from core.grouping.suggestion import Suggestion
from core.grouping.user_map import UserMap

__all__ = ["Description", "GroupSource", "Grouper", "GroupingSettings", "Profile", "Sampling", "Suggestion", "UserMap"]
