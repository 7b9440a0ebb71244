"""Carrying the analyst's work over to other ratings: a newer file, or the same one read another way."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core import progress
from core.arrays import Indices
from core.data import Attributes, Basis, Catalogue, Dataset, Groups, Labels, Ratings, Roster, Scale, ValueKind
from core.data.identity import same_people, unnumbered
from core.errors import InputError
from core.grouping import GroupSource
from core.grouping.people import groups_by
from core.lists import ADJUSTABLE
from core.reading import Account, Reading, ReadOptions, read
from core.session.building import column_groups, make_groups, read_from
from core.session.session import Session
from core.session.settings import Settings
from core.views.cache import grouper_for
from core.views.changes import Changes, Transition, changes_in


@dataclass(frozen=True, eq=False)
class Rebound:
    session: Session
    changes: Changes
    is_newer: bool  # the files hold other ratings, rather than being read another way


def settled_options(session: Session) -> ReadOptions:
    """To read a newer file with. An items file that is not to be found is done without, as its titles are kept."""
    items_file = session.account.options.items_file
    is_lost = items_file and not (Path(items_file).is_absolute() and Path(items_file).exists())
    return replace(session.account.settled, items_file=None if is_lost else items_file)


def refresh(session: Session, paths: Sequence[Path], options: ReadOptions) -> Rebound:
    with progress.stage(0, 0.8):
        reading = read(paths, options)
    with progress.stage(0.8, 1):
        return _rebind(session, reading, paths, is_newer=True)


def rebind(session: Session, reading: Reading, paths: Sequence[Path]) -> Rebound:
    """With a reading whose options the user has gone over."""
    return _rebind(session, reading, paths, is_newer=_checksums(reading.account) != _checksums(session.account))


def _rebind(session: Session, reading: Reading, paths: Sequence[Path], is_newer: bool) -> Rebound:
    """Results stay, as each knows the data that it is about."""
    progress.report("Carrying your work over", 0)
    dataset = _dataset(session, reading, is_newer)
    move = _Move(session.dataset.ratings, dataset, session.account.numbered_people or reading.account.numbered_people)
    settings, people = (
        _settings(session.settings, session.dataset, move),
        move.people(session.people).updated(reading.people),
    )
    account = reading.account.following(session.account) if is_newer else reading.account
    carried = read_from(replace(session, dataset=dataset, account=account, settings=settings, people=people), paths)
    own, is_new_column = _own_groups(session, reading, move, people)
    carried = replace(carried, own_groups=own, chosen_scale=_if_same(session.chosen_scale, dataset.ratings.scale))
    if own and is_new_column:
        carried, earlier = carried.with_own_groups(own), None
    elif groups := own if session.uses_own_groups else _made_groups(session, carried, move, is_newer):
        counted = settings if session.uses_own_groups else _asking_for(settings, len(groups), len(move.after.users))
        carried, earlier = replace(carried, groups=groups, settings=counted), session.groups
    else:
        carried, earlier = _with_new_groups(carried), None
    with progress.stage(0.5, 1):
        transition = Transition(session.dataset, earlier, dataset, carried.groups, move.places)
        entrant = settings.lists.entrant(settings.chosen or ADJUSTABLE)
        changes = changes_in(transition, settings.lists, entrant, settings.seed)
    changes = replace(changes, sentences=(*_newly_left_out(session.account, account), *changes.sentences))
    return Rebound(carried, changes, is_newer)


def _newly_left_out(before: Account, after: Account) -> list[str]:
    counts = {part.reason: part.count for part in before.left_out}
    grown = (part for part in after.left_out if part.count > counts.get(part.reason, 0))
    return [f"Left out ({part.count:,}): {part.reason}; {part.where}." for part in grown]


def _checksums(account: Account) -> set[str]:
    return {source.sha256 for source in account.sources}


class _Move:
    """From the people of one set of ratings to those of another."""

    def __init__(self, before: Ratings, dataset: Dataset, are_numbered: bool) -> None:
        self.dataset, after = dataset, dataset.ratings
        self.before, self.after = before, after
        self.places = same_people(before, after) if are_numbered else after.users.positions(before.users)
        self._new_ids = self._renumbered() if are_numbered else {}
        self.newcomers: Indices = np.setdiff1d(np.arange(len(after.users)), self.places)

    def _renumbered(self) -> dict[str, str]:
        """The number of someone who has gone may be another's now, so it is marked."""
        users = self.before.users
        return {
            user: self.after.users[place] if place >= 0 else f"{user} (of an earlier file)"
            for user, name, place in zip(users, unnumbered(users), self.places.tolist(), strict=True)
            if place >= 0 or name != user
        }

    def id_of(self, user: str) -> str:
        return self._new_ids.get(user, user)

    def roster(self, groups: Groups) -> Roster:
        roster = groups.roster(self.before.users)
        return replace(roster, members=Labels.of(map(self.id_of, roster.members))) if self._new_ids else roster

    def people(self, people: Attributes) -> Attributes:
        return replace(people, ids=Labels.of(map(self.id_of, people.ids))) if self._new_ids else people

    def carried(self, groups: Groups, settings: Settings, by_column: Groups | None) -> Groups:
        """Everyone stays in their groups, and a newcomer joins by whatever made the groups."""
        roster, users, basis = self.roster(groups), self.after.users, groups.provenance.basis
        staying = Groups.among(users, roster, groups.provenance)
        newcomers = np.setdiff1d(self.newcomers, staying.members)
        if basis is Basis.COLUMN and by_column is not None:
            joining = by_column.roster(users).only(np.isin(by_column.members, newcomers))
        elif basis.is_ratings and staying and len(newcomers):
            keys = staying.keys.take(
                grouper_for(self.dataset, settings.seed, settings.lists.rules).best_fitting(staying, newcomers)
            )
            joining = Roster.of(zip(keys, users.take(newcomers), [1.0] * len(newcomers), strict=True))
        else:
            return staying
        return Groups.among(users, roster + joining, groups.provenance)


def _dataset(session: Session, reading: Reading, is_newer: bool) -> Dataset:
    """On the scale that was settled, as long as it holds the ratings. A newer file loses no titles."""
    old, ratings, catalogue = session.dataset, reading.dataset.ratings, reading.dataset.catalogue
    settled = old.ratings.scale if is_newer and old.ratings.kind is ValueKind.RATINGS else session.chosen_scale
    if settled is not None and reading.account.options.scale == session.account.options.scale:
        with suppress(InputError):
            ratings = ratings.with_scale(settled)
    if is_newer:
        (titles, genres), (new_titles, new_genres) = (
            old.catalogue.by_id(old.ratings.items),
            catalogue.by_id(ratings.items),
        )
        titles |= {item: title for item, title in new_titles.items() if title != item or item not in titles}
        catalogue = Catalogue.of(
            ratings.items, titles, genres | new_genres, old.catalogue.attributes.updated(catalogue.attributes)
        )
    return Dataset(ratings, catalogue)


def _if_same(chosen: Scale | None, scale: Scale) -> Scale | None:
    return chosen if chosen == scale else None


def _settings(settings: Settings, before: Dataset, move: _Move) -> Settings:
    respected = tuple(map(move.id_of, settings.lists.method_settings.respected))
    rules = settings.lists.rules.carried(before, move.dataset, move.id_of)
    return settings.changed("lists.method_settings", respected=respected).changed("lists", rules=rules)


def _own_groups(session: Session, reading: Reading, move: _Move, people: Attributes) -> tuple[Groups | None, bool]:
    """Also whether they come from a column that has just been chosen."""
    own, by_column = session.own_groups, column_groups(reading)
    is_new_column = (
        by_column is not None and reading.account.options.group_column != session.account.options.group_column
    )
    if own is None or is_new_column:
        return by_column, is_new_column
    if own.provenance.attribute not in ("", by_column and by_column.provenance.attribute):
        by_column = None
        with suppress(InputError):
            by_column = groups_by(people, move.after.users, own.provenance.attribute)
        # Bands of numbers may have shifted, so nobody is moved. Only newcomers go by the column.
        return move.carried(own, session.settings, by_column), False
    if by_column is not None and own.provenance.basis is Basis.COLUMN and own.provenance.origin:
        # The user has not edited them, so the file still says who belongs where.
        names = dict(zip(own.keys, own.names, strict=True))
        named = by_column.renamed({at: names[key] for at, key in enumerate(by_column.keys) if names.get(key)})
        return named.with_edits(*own.provenance.edits), False
    return move.carried(own, session.settings, by_column), False


def _made_groups(session: Session, carried: Session, move: _Move, is_newer: bool) -> Groups | None:
    """None for groups that came from a misreading and are better found again."""
    old, provenance = session.groups, session.groups.provenance
    if session.dataset.fingerprint == carried.dataset.fingerprint and move.before.scale == move.after.scale:
        return old
    is_worked_on = provenance.named_by_user or provenance.edits or provenance.origin
    if not (is_newer or (is_worked_on and _has_the_same_side(session.account.settled, carried.account.settled))):
        return None
    return move.carried(old, session.settings, None).noting(origin=session.origin_of_groups)


def _has_the_same_side(before: ReadOptions, after: ReadOptions) -> bool:
    """Once people and items have been swapped, user 7 is no longer who they were."""
    return before.layout in (None, after.layout) and before.user in (None, after.user)


def _with_new_groups(session: Session) -> Session:
    source = GroupSource.DETECTED if session.uses_own_groups else session.settings.grouping.source
    settings = session.settings.changed("grouping", source=source)
    settings = _asking_for(settings, settings.grouping.count, len(session.dataset.ratings.users))
    return replace(session, groups=make_groups(session.dataset, settings), settings=settings)


def _asking_for(settings: Settings, count: int | None, users: int) -> Settings:
    """With the least change that gives so many groups of these users, or else with what they allow."""
    own = settings.grouping
    for grouping in (own, replace(own, count=count)):
        with suppress(InputError):
            if grouping.count_for(users) == count or count is None:
                return replace(settings, grouping=grouping)
    return replace(settings, grouping=replace(own, count=None, size=min(own.size, users)))
