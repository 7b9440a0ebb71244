"""Small made-up data for tests."""

import numpy as np

from core.data import STARS, Catalogue, Dataset, Group, Ratings
from core.lists import ListSettings, Recommender


def dataset_of(table, scale=STARS):
    """From {user: {item: rating}}."""
    rows = [(user, item, rating) for user, own in table.items() for item, rating in own.items()]
    return Dataset.untitled(Ratings.from_rows(rows, scale))


def everyone(dataset, weights=None):
    return Group.of("all", range(len(dataset.ratings.users)), weights)


def lists_of(dataset, group=None, **settings):
    return Recommender(dataset).for_group(group or everyone(dataset), ListSettings(**settings))


def ids(dataset, made):
    return list(dataset.ratings.items.take(made.items))


def taste_rows(users=60, items=40, each=15, seed=0):
    """(user, item, rating, time) for three tastes that differ in what they rate and in what they like."""
    rng = np.random.default_rng(seed)
    liking = rng.normal(3.3, 1, (3, items))
    chances = np.exp(liking) / np.exp(liking).sum(axis=1, keepdims=True)
    return [
        (f"u{user}", f"i{item}", float(np.clip(round(rng.normal(liking[user % 3, item], 0.8)), 1, 5)), int(time))
        for user in range(users)
        for item, time in zip(
            rng.choice(items, each, replace=False, p=chances[user % 3]),
            rng.integers(10**9, 11 * 10**8, each),
            strict=True,
        )
    ]


def taste_dataset(**sizes):
    ratings = Ratings.from_rows(row[:3] for row in taste_rows(**sizes))
    genres = {item: [f"g{place % 4}", f"g{place % 7}"] for place, item in enumerate(ratings.items)}
    return Dataset(ratings, Catalogue.of(ratings.items, genres=genres))


def write_ratings(path, rows, header="user,item,rating,timestamp"):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n", encoding="utf-8")
    return path
