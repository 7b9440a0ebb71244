"""A list for each person, from their own chances rather than their group's."""

from itertools import compress

import numpy as np

from core import progress
from core.aggregation import METHODS
from core.arrays import Floats, Indices
from core.data import Dataset
from core.lists.aim import Aim
from core.lists.entrant import Entrant
from core.lists.placing import Placing
from core.lists.recipients import Recipients
from core.lists.recommender import Recommender
from core.lists.settings import ListSettings
from core.parallel import map_on_threads, one_thread
from core.prediction.chances import Chances
from core.rules import RuleBook

_PEOPLE_AT_ONCE = 128
_DEEPENING = 8


def personal_entrant(dataset: Dataset, settings: ListSettings, entrant: Entrant) -> Entrant:
    """The entrant that makes people's own lists. Most methods only combine members' views, so another stands in."""
    has_chances = METHODS[entrant.method].chances is not None
    return Entrant.of(entrant.method if has_chances else Aim.on(dataset, settings).method)


def personal_lists(
    recommender: Recommender,
    users: Indices,
    settings: ListSettings,
    entrant: Entrant,
    k: int,
    sent: Indices | None = None,
    group: str = "",
) -> Indices:
    """People x places, padded with -1. What someone has had is left out, unless the lists are for taking it again.

    So is each person's row of `sent`. The pins are those of the group with this key.
    """
    people = Recipients.of(users) if sent is None else Recipients(users, sent)
    chances_of = METHODS[personal_entrant(recommender.dataset, settings, entrant).method].chances
    assert chances_of is not None
    with progress.stage(0, 0.5):
        chances = chances_of(recommender.models, settings.method_settings)
    maker = _ListMaker(chances, recommender.rule_book(settings.rules), settings.method_settings.again, k, group)
    batches = [people.take(slice(start, start + _PEOPLE_AT_ONCE)) for start in range(0, len(users), _PEOPLE_AT_ONCE)]
    with one_thread(), progress.stage(0.5, 1):
        tables = map_on_threads(maker.lists, batches, len(recommender.dataset.ratings), "Making each person's list")
        return np.concatenate([np.empty((0, k), dtype=np.int32), *tables])


class _ListMaker:
    def __init__(self, chances: Chances, book: RuleBook, again: bool, k: int, group: str) -> None:
        self._chances, self._book, self._again, self._k = chances, book, again, k
        self._ratings = ratings = book.dataset.ratings
        self._pins = {item: place for item, place in book.pins_for(group).items() if book.allowed[item]}
        self._if_new = book.pinned_if_new(group)
        vetoers = ratings.users.positions(book.vetoed).tolist()
        self._vetoed = dict(zip(vetoers, book.vetoed.values(), strict=True))
        others = np.setdiff1d(np.flatnonzero(book.allowed[: len(ratings.items)]), chances.items)
        self._others = others[np.argsort(-chances.ceilings[others], kind="stable")]  # the most promising first

    def lists(self, people: Recipients) -> Indices:
        users = people.users
        table = np.full((len(users), self._k), -1, dtype=np.int32)
        waiting, depth = np.arange(len(users)), 2 * self._k + people.sent.shape[1]
        while len(waiting):
            rankings = self._rankings(users[waiting], depth)
            table[waiting] = self._placed(people.take(waiting), rankings)
            if depth >= len(self._ratings.items):
                break
            waiting, depth = waiting[table[waiting, -1] < 0], depth * _DEEPENING
        return table

    def _rankings(self, users: Indices, depth: int) -> Indices:
        """People x at most `depth` places: the best of the items that each may have, padded with -1."""
        ratings = self._ratings
        positions, rows = ratings.of_users(users)
        had = ratings.item_of[positions]
        is_contender = np.zeros(len(ratings.items), dtype=bool)
        is_contender[self._chances.items] = True
        is_contender[self._others[: depth + int(ratings.activity[users].max())]] = True
        if self._chances.repeats is not None:
            is_contender[had] = True
        is_contender &= self._book.allowed[: len(is_contender)]
        if not len(items := np.flatnonzero(is_contender)):
            return np.empty((len(users), 0), dtype=np.int64)
        appeal = self._chances.appeal(users, items)
        if not self._again:
            appeal[rows[is_contender[had]], items.searchsorted(had[is_contender[had]])] = -np.inf
        for row, user in enumerate(users.tolist()):
            if user in self._vetoed:
                appeal[row, np.isin(items, self._vetoed[user])] = -np.inf
        return np.append(items, -1)[_best_columns(appeal, min(depth, len(items)))]

    def _placed(self, people: Recipients, rankings: Indices) -> Indices:
        table = np.full((len(people), self._k), -1, dtype=np.int32)
        if not (self._pins or self._book.caps or people.sent.size):
            table[:, : rankings.shape[1]] = rankings[:, : self._k]
            return table
        have_had = people.have_had(self._book.dataset, self._if_new)
        for row, (user, ranking) in enumerate(zip(people.users.tolist(), rankings.tolist(), strict=True)):
            skipped = {*self._vetoed.get(user, ()), *compress(self._if_new, have_had[row])}
            pins = {item: place for item, place in self._pins.items() if item not in skipped}
            removed = frozenset((-1, *skipped, *people.sent[row].tolist()))
            items = Placing(self._book, pins, {}, removed=removed).filled(ranking, self._k)
            table[row, : len(items)] = items
        return table


def _best_columns(table: Floats, count: int) -> Indices:
    """Each row's best columns, of which the earlier wins a tie. Minus infinity gives -1."""
    lowest = np.partition(table, -count, axis=1)[:, -count, None]
    rows, columns = np.divmod(np.flatnonzero(table >= lowest.clip(np.finfo(table.dtype).min)), table.shape[1])
    columns = columns[np.lexsort((-table[rows, columns], rows))]
    places = np.arange(len(rows)) - rows.searchsorted(rows)
    best = np.full((len(table), count), -1)
    best[rows[places < count], places[places < count]] = columns[places < count]
    return best
