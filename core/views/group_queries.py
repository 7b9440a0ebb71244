"""What the pages ask a worker about all the groups."""

from dataclasses import replace

from core.arrays import Floats
from core.data import Dataset, Group, Groups
from core.deciding.advice import Advice, cost_as_rated, from_given_ratings
from core.grouping import Description, GroupingSettings, Profile, Suggestion, UserMap
from core.lists import ListSettings
from core.lists.cache import cache_for, grouper_for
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


def advice_from_given(dataset: Dataset, groups: Groups, settings: ListSettings, seed: int) -> Advice | None:
    """With what the rules cost."""
    recommender = cache_for(dataset, seed).recommender
    advice = from_given_ratings(recommender, groups, settings)
    cost = advice and cost_as_rated(recommender, groups, settings, advice.entrant)
    return replace(advice, rule=f"{advice.rule} {cost}") if advice and cost else advice
