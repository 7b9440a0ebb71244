"""Short names for groups."""

from dataclasses import replace

from core.data import Dataset, Groups, Labels
from core.grouping.profiles import profile


def named(dataset: Dataset, groups: Groups, approval: float = 4.0) -> Groups:
    profiles = (profile(dataset, group, approval) for group in groups)
    return replace(groups, names=Labels.of(", ".join(at.genre for at in made.genres[:2]) for made in profiles))
