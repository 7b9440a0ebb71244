"""Small made-up data for tests."""

import numpy as np

from core.arrays import starts_of
from core.data import STARS, Catalogue, Dataset, Group, Labels, Ratings, natural_order
from core.lists import ListSettings, Recommender


def ratings_from(rows, scale=STARS):
    """From (user, item, rating) rows, without the reader. Of several for one user and item, the last wins."""
    latest = {(user, item): value for user, item, value in rows}
    (users, user_of), (items, item_of) = (_in_id_order([pair[side] for pair in latest]) for side in (0, 1))
    order, values = np.lexsort((item_of, user_of)), np.array(list(latest.values()), dtype=np.float64)
    return Ratings(users, items, starts_of(np.bincount(user_of)), item_of[order], values[order], scale)


def _in_id_order(ids):
    distinct = list(dict.fromkeys(ids))
    positions = {distinct[old]: new for new, old in enumerate(natural_order(distinct))}
    return Labels.of(positions), np.array([positions[text] for text in ids], dtype=np.int32)


def untitled(ratings):
    return Dataset(ratings, Catalogue.of(ratings.items))


def dataset_of(table, scale=STARS):
    """From {user: {item: rating}}."""
    rows = [(user, item, rating) for user, own in table.items() for item, rating in own.items()]
    return untitled(ratings_from(rows, scale))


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


def noise_rows(users=400, items=200, each=40, seed=0):
    rng = np.random.default_rng(seed)
    return [
        (f"u{user}", f"i{item}", int(rng.integers(1, 6)))
        for user in range(users)
        for item in rng.choice(items, each, replace=False)
    ]


def taste_dataset(**sizes):
    ratings = ratings_from(row[:3] for row in taste_rows(**sizes))
    genres = {item: [f"g{place % 4}", f"g{place % 7}"] for place, item in enumerate(ratings.items)}
    return Dataset(ratings, Catalogue.of(ratings.items, genres=genres))


def write_ratings(path, rows, header="user,item,rating,timestamp"):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n", encoding="utf-8")
    return path
