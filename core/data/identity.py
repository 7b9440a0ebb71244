"""Who is who in two files where some people go by the order of their rows: `7`, `Anonymous (2)`, `Ann (column 4)`."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable

import numpy as np

from core.arrays import Indices
from core.data.labels import Labels
from core.data.ratings import Ratings

MOSTLY = 0.75  # the share of equal answers by which someone is recognised
_NUMBER = re.compile(r" ?\((column )?\d+\)$")

_Answers = frozenset[tuple[int, float]]


def same_people(before: Ratings, after: Ratings) -> Indices:
    """For each earlier user, their position now, or -1. Rows may have moved, so namesakes are known by their answers.

    One whose answers were partly corrected is recognised only if their id is still the same.
    """
    names, new_names = unnumbered(before.users), unnumbered(after.users)
    earlier = _answers(before, after.items.positions(before.items))
    later = _answers(after, np.where(before.items.positions(after.items) >= 0, np.arange(len(after.items)), -1))
    by_id, places = after.users.positions(before.users), np.full(len(earlier), -1)
    for user, place in enumerate(by_id):
        if place >= 0 and (names[user] == before.users[user] or earlier[user] == later[place]):
            places[user] = place
    free: defaultdict[tuple[str, _Answers], deque[int]] = defaultdict(deque)
    for place in np.setdiff1d(np.arange(len(later)), places).tolist():
        free[new_names[place], later[place]].append(place)
    for user in np.flatnonzero(places < 0).tolist():
        if earlier[user] and (alike := free[names[user], earlier[user]]):
            places[user] = alike.popleft()
    for user in np.flatnonzero((places < 0) & (by_id >= 0) & ~np.isin(by_id, places)).tolist():
        if len(earlier[user] & later[by_id[user]]) > MOSTLY * len(earlier[user]):
            places[user] = by_id[user]
    return places


def familiar_names(users: Iterable[str]) -> dict[str, str]:
    """A short name for each e-mail address among the ids: its first part, if nobody else shares that."""
    parts = {user: user.partition("@") for user in users}
    uses = Counter(first.casefold() for first, _, _ in parts.values())
    return {
        user: first.title()
        for user, (first, _, host) in parts.items()
        if first and "." in host and uses[first.casefold()] == 1
    }


def unnumbered(users: Labels) -> list[str]:
    """The ids without what the order of the rows gave them."""
    are_rows = all(user.isdigit() for user in users)
    return ["" if are_rows else _NUMBER.sub("", user) for user in users]


def _answers(ratings: Ratings, item_places: Indices) -> list[_Answers]:
    """Each user's ratings of the items that have a place."""
    items = np.split(item_places[ratings.item_of], ratings.starts[1:-1])
    values = np.split(ratings.values, ratings.starts[1:-1])
    return [
        frozenset(zip(places[places >= 0].tolist(), given[places >= 0].tolist(), strict=True))
        for places, given in zip(items, values, strict=True)
    ]
