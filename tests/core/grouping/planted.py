"""Made-up ratings whose groups are known."""

from dataclasses import replace

import numpy as np

from core.arrays import starts_of
from core.data import STARS, Attributes, Dataset, Group, Groups, Labels, Ratings

KINDS = ("different items", "same items", "only liking")


def ratings_of(stars, rated):
    rated = rated[:, (used := rated.any(axis=0))]
    users, items = (Labels.of(map(str, range(length))) for length in rated.shape)
    values = np.clip(np.round(stars[:, used][rated]), 1, 5)
    return Ratings(users, items, starts_of(rated.sum(axis=1)), np.nonzero(rated)[1].astype(np.int32), values, STARS)


def drawn(rng, appeal, counts):
    """Each user rates so many items, drawn in proportion to their appeal."""
    waits = rng.exponential(size=appeal.shape) / appeal
    return waits.argsort(axis=1).argsort(axis=1) < np.reshape(counts, (-1, 1))


def planted(kind, seed=0, groups=4, size=100, each=40, items=200):
    """The ratings, and each user's true group."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(groups), size))
    items = each if kind == "same items" else items
    appeal, liking = np.ones((groups, items)), rng.normal(0, 1, (groups, items))
    if kind == "different items":
        appeal[np.arange(items) % groups, np.arange(items)], liking = 8, 0 * liking
    stars = 3.2 + liking[truth] + rng.normal(0, 0.3, (len(truth), 1)) + rng.normal(0, 0.7, (len(truth), items))
    return ratings_of(stars, drawn(rng, appeal[truth], each)), truth


def noise(seed=0, users=400, items=200, each=40, tail=0.0, unevenness=0.0, biases=0.0):
    """Ratings without tastes. Items may differ in fame and quality, and users in activity and generosity."""
    rng = np.random.default_rng(seed)
    appeal = np.tile((np.arange(items) + 2.0) ** -tail, (users, 1))
    counts = np.maximum(each * rng.lognormal(0, unevenness, users), 2).astype(int)
    stars = 3.5 + rng.normal(0, biases, (users, 1)) + rng.normal(0, biases, items) + rng.normal(0, 0.9, appeal.shape)
    return ratings_of(stars, drawn(rng, appeal, counts))


def labels_of(groups):
    """Each user's group, where everyone is in exactly one."""
    assert sorted(groups.members) == list(range(len(groups.members)))
    return np.repeat(np.arange(len(groups)), groups.sizes)[np.argsort(groups.members)]


def random_columns(rng, popularity):
    """Columns that say nothing about taste. Stock goes with popularity, and half of the rows have no supplier."""
    rows = len(popularity)
    columns = {
        "Margin": rng.integers(1, 60, rows),
        "Colour": rng.choice(list("abcdef"), rows),
        "Sale": rng.choice(["yes", "no"], rows, p=[0.1, 0.9]),
        "Supplier": rng.choice(["x", "y", "z", ""], rows, p=[0.3, 0.1, 0.1, 0.5]),
        "Stock": (10 * popularity * rng.lognormal(0, 0.5, rows)).astype(int),
    }
    return {name: cells.astype(str).tolist() for name, cells in columns.items()}


def with_columns(dataset, columns):
    attributes = dataset.catalogue.attributes.updated(Attributes.of(list(dataset.ratings.items), columns))
    return Dataset(dataset.ratings, replace(dataset.catalogue, attributes=attributes))


def random_groups(seed, users, count):
    parts = np.array_split(np.random.default_rng([seed, count]).permutation(users), count)
    return Groups.of([Group.of(str(number), members) for number, members in enumerate(parts, 1)])
