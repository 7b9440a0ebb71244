"""How often a group is described by what is only luck, and how often a real difference is found."""

import argparse

import numpy as np

from core.data import Attributes, Group, Groups
from core.grouping import Description, GroupingSettings
from core.grouping.people import Census
from core.lists import Recommender
from core.reading import read
from resources import SAMPLE_RATINGS
from tests.benchmarks.markdown import print_table
from tests.core.grouping.planted import noise, planted, random_columns, random_groups, with_columns
from tests.made_up import untitled
from tests.support import SHARED

APPROVAL = 4.0
GROUPINGS = {
    "2 by taste": GroupingSettings(count=2),
    "8 by taste": GroupingSettings(count=8),
    "32 by taste": GroupingSettings(count=32),
    "8 for their lists": GroupingSettings(count=8, description=Description.BEST_LISTS),
}
REGIONS = {"2 random regions": 2, "8 random regions": 8, "60 random households": 60}


def data_sets():
    return {
        "MovieLens 100K": read([SHARED / "data/ml-100k/u.data"]).dataset,
        "The sample": read([SAMPLE_RATINGS]).dataset,
        "Made up": untitled(planted("different items")[0]),
    }


def tastes(grouper, dataset, groups):
    """For each group, the labels of its kinds and its items."""
    contrast = grouper.contrast(dataset, groups, APPROVAL)
    found = (contrast.of(group.members, 100) for group in groups)
    return [([kind.label for kind in kinds], items) for kinds, items in found]


def has_false_claim(grouper, dataset, groups, seed, are_random):
    """Whether random columns describe any group, or anything at all describes a random one."""
    rng, users = np.random.default_rng([seed, 1]), dataset.ratings.users
    columns = random_columns(rng, dataset.ratings.popularity)
    people = Attributes.of(list(users), random_columns(rng, np.ones(len(users))))
    census = Census(people, users, groups)
    return any(census.traits(group) for group in groups) or any(
        (kinds or items) if are_random else any(label.split(":")[0] in columns for label in kinds)
        for kinds, items in tastes(grouper, with_columns(dataset, columns), groups)
    )


def false_claims(dataset, seeds):
    """The share of runs with one, for each kind of group. Ten runs share a detected grouping."""
    counts = dict.fromkeys([*GROUPINGS, *REGIONS], 0)
    for first in range(0, len(seeds), 10):
        grouper = Recommender(dataset, seeds[first]).grouper
        detected = {name: grouper.groups(settings) for name, settings in GROUPINGS.items()}
        for seed in seeds[first : first + 10]:
            drawn = {name: random_groups(seed, len(dataset.ratings.users), count) for name, count in REGIONS.items()}
            for name, groups in (detected | drawn).items():
                counts[name] += has_false_claim(grouper, dataset, groups, seed, name in drawn)
    return [f"{count / len(seeds):.1%}" for count in counts.values()]


def named_in_noise(seeds):
    """The share of runs in which a group that was detected in ratings without tastes is named by one."""
    count = 0
    for seed in seeds:
        dataset = untitled(noise(seed, users=200, items=100, each=15, tail=0.8, unevenness=0.5, biases=0.4))
        grouper = Recommender(dataset, seed).grouper
        groups = grouper.named(dataset, grouper.groups(GROUPINGS["8 for their lists" if seed % 2 else "8 by taste"]))
        count += any(group.name != f"Group {group.key}" for group in groups)
    return f"{count / len(seeds):.1%}"


def described_by_activity(seeds):
    """The share of runs in which people without tastes get one when they are grouped by how much they rate."""
    count = 0
    for seed in seeds:
        dataset = untitled(noise(seed, users=1000, each=20, tail=0.8, unevenness=0.7, biases=0.4))
        dataset = with_columns(
            dataset, random_columns(np.random.default_rng([seed, 3]), np.ones(len(dataset.item_ids)))
        )
        quarters = np.array_split(np.argsort(dataset.ratings.activity), 4)
        groups = Groups.of([Group.of(str(number), members) for number, members in enumerate(quarters)])
        count += any(kinds or items for kinds, items in tastes(Recommender(dataset).grouper, dataset, groups))
    return f"{count / len(seeds):.1%}"


def described(dataset, seeds):
    """The shares of 8 taste groups that have a kind, and that have a kind or an item."""
    found = []
    for seed in seeds:
        grouper = Recommender(dataset, seed).grouper
        groups = grouper.groups(GROUPINGS["8 by taste"])
        found += [(bool(kinds), bool(kinds or items)) for kinds, items in tastes(grouper, dataset, groups)]
    return [f"{share:.0%}" for share in np.mean(found, axis=0)]


def planted_found(seeds, size, purity):
    """The share of four own groups whose shelf is found, where the column is right for `purity` of the items."""
    found = []
    for seed in seeds:
        rng, (ratings, truth) = np.random.default_rng([seed, 2]), planted("different items", seed, each=20)
        items = len(ratings.items)
        shelves = np.where(
            rng.random(items) < purity, np.array(list(ratings.items), int) % 4, rng.integers(4, size=items)
        )
        columns = random_columns(rng, ratings.popularity) | {"Shelf": shelves.astype(str)}
        dataset = with_columns(untitled(ratings), columns)
        groups = Groups.of([Group.of(str(shelf), np.flatnonzero(truth == shelf)[:size]) for shelf in range(4)])
        kinds = tastes(Recommender(dataset).grouper, dataset, groups)
        found += [f"Shelf: {shelf}" in kinds[shelf][0] for shelf in range(4)]
    return f"{np.mean(found):.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument("--runs", type=int, default=200)
    options = parser.parse_args()
    seeds, data = range(options.first, options.first + options.runs), data_sets()
    rates = zip(*(false_claims(dataset, seeds) for dataset in data.values()), strict=True)
    print_table(["Groups", *data], [(name, *row) for name, row in zip([*GROUPINGS, *REGIONS], rates, strict=True)])
    few = seeds[: len(seeds) // 5]
    print(f"Runs with a name in ratings without tastes: {named_in_noise(few)}")
    print(f"Runs with a taste for groups that differ in activity alone: {described_by_activity(seeds)}\n")
    print_table(["Data", "A kind", "A kind or an item"], [(name, *described(data[name], few)) for name in data])
    rows = [(size, *(planted_found(few, size, purity) for purity in (1, 0.6, 0.3))) for size in (5, 10, 25, 100)]
    print_table(["Members", "All items", "60%", "30%"], rows)


if __name__ == "__main__":
    main()
