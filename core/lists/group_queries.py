"""What the Groups page asks a worker about the groups. The worker keeps its grouper from one job to the next."""

from core.arrays import Floats
from core.data import Dataset, Group, Groups
from core.grouping import Description, GroupingSettings, Profile, Suggestion, UserMap
from core.lists.cache import grouper_for
from core.rules import Rules


def suggestion(dataset: Dataset, grouping: GroupingSettings, seed: int) -> Suggestion:
    return grouper_for(dataset, seed).suggestion(grouping)


def survey_groups(
    dataset: Dataset, groups: Groups, description: Description, seed: int, rules: Rules
) -> tuple[Floats, UserMap]:
    """Each group's cohesion, and the map."""
    grouper = grouper_for(dataset, seed, rules)
    return grouper.cohesion(groups), grouper.map(description, groups)


def describe(dataset: Dataset, group: Group, groups: Groups, approval: float, seed: int, rules: Rules) -> Profile:
    return grouper_for(dataset, seed, rules).profile(dataset, group, groups, approval)
