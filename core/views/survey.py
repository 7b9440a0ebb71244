"""What the Groups page asks a worker for."""

from core.arrays import Floats
from core.data import Dataset, Groups
from core.grouping import Description, GroupingSettings, Suggestion, UserMap
from core.views.cache import cache_for


def suggestion(dataset: Dataset, grouping: GroupingSettings, seed: int) -> Suggestion:
    return cache_for(dataset, seed).grouper.suggestion(grouping)


def survey_groups(dataset: Dataset, groups: Groups, description: Description, seed: int) -> tuple[Floats, UserMap]:
    """Each group's cohesion, and the map."""
    grouper = cache_for(dataset, seed).grouper
    return grouper.cohesion(groups), grouper.map(description, groups)
