"""Starting without a file, and changing the ratings by hand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.data import STARS, Basis, Catalogue, Dataset, Groups, Labels, Provenance, Ratings, Roster
from core.data.editing import edited
from core.data.edits import Edits, IdEdits
from core.data.id_remap import IdRemap
from core.editing.changes import Change
from core.grouping import GroupSource
from core.lists.purpose import Purpose
from core.reading.import_report import TYPED
from core.rules import Vetoes
from core.session.building import read_from
from core.session.carrying import asking_for, carried_over, keeping_method
from core.session.meetings import with_turnover
from core.session.session import Session
from core.session.settings import Settings

_FIRST_KEY = "1"
# As a detected group does, it takes in the newcomers of a newer file.
_EVERYONE = Provenance(Basis.TASTE, "Everyone")


def blank() -> Session:
    nobody, none = Labels.of(()), np.empty(0, np.int32)
    ratings = Ratings(nobody, nobody, np.zeros(1, np.int64), none, np.empty(0), STARS)
    settings = Settings().with_purpose(Purpose.KNOWN).changed("grouping", source=GroupSource.LISTED)
    dataset, groups = Dataset(ratings, Catalogue.of(nobody)), everyone(nobody)
    return read_from(Session(dataset=dataset, account=TYPED, settings=settings, groups=groups, own_groups=groups), ())


def everyone(users: Labels, others: Sequence[str] = ()) -> Groups:
    roster = Roster.of((_FIRST_KEY, user, 1.0) for user in dict.fromkeys((*users, *others)))
    return Groups.among(users, roster, _EVERYONE)


def changed(session: Session, change: Change, position: int = 0) -> Session:
    """The session after a change in the grid. A person who is added joins the group at that position."""
    edits, before = change.edits, session.dataset
    if change.scale is not None:
        before = replace(before, ratings=replace(before.ratings, scale=change.scale))
    dataset, all_edits = edited(before, edits), session.edits.then(edits)
    after = _making_way(_without_removed(session, change), edits)
    after = carried_over(after, IdRemap(before.ratings, dataset, dict(edits.people.renamed), dict(edits.items.renamed)))
    rules = after.rules.adding(Vetoes(change.vetoes)) if change.vetoes else after.rules
    after = replace(
        after,
        account=session.account.with_edits(all_edits.in_words),
        edits=all_edits,
        settings=after.settings.changed("lists", rules=rules),
    )
    key = session.groups.keys[position] if session.groups else _FIRST_KEY
    after = with_turnover(_with_groups(session, after, edits.people.added, key), session)
    differ = any(edit.value != before.ratings.value_of(edit.user, edit.item) for edit in edits.ratings)
    return keeping_method(session, after, are_known_to_differ=differ)


def _without_removed(session: Session, change: Change) -> Session:
    """The session without the lifted vetoes, and without the seats, vetoes and facts of removed people."""
    people, items = set(change.edits.people.removed), set(change.edits.items.removed)
    lifted, users = set(change.lifted), session.dataset.ratings.users
    if lifted or people or items:
        rules = session.rules.without_vetoes(
            session.dataset, lambda user, item: (user, item) in lifted or user in people or item in items
        )
        session = replace(session, settings=session.settings.changed("lists", rules=rules))
    if not people:
        return session
    removal = IdEdits(removed=change.edits.people.removed)

    def without(groups: Groups) -> Groups:
        return groups.with_roster(users, groups.roster(users).edited(removal))

    own_groups = None if session.own_groups is None else without(session.own_groups)
    staying = session.people.edited(removal)
    return replace(session, groups=without(session.groups), own_groups=own_groups, people=staying)


def _making_way(session: Session, edits: Edits) -> Session:
    """The session in which whatever refers to someone who has gone does not pass to a new namesake."""
    if not (edits.people.renamed or edits.items.renamed):
        return session
    meetings = [meeting for series in session.series for meeting in series.meetings]
    seated = (seat.user for meeting in meetings for seat in meeting.seats)
    picked = (item for meeting in meetings for item in meeting.picks)
    people = _marked_as_earlier(edits.people, {*session.edits.people.removed, *session.leavers.ids, *seated})
    items = _marked_as_earlier(edits.items, {*session.edits.items.removed, *picked})
    return carried_over(session, IdRemap(session.dataset.ratings, session.dataset, people, items))


def _marked_as_earlier(edits: IdEdits, gone: set[str]) -> dict[str, str]:
    return {name: f"{name} (earlier)" for _, name in edits.renamed if name in gone}


def _with_groups(before: Session, after: Session, added: Sequence[str], key: str) -> Session:
    users, groups = after.dataset.ratings.users, after.groups
    if added:
        roster = groups.roster(users)
        members = set(roster.members_of(key))
        joining = Roster.of((key, user, 1.0) for user in added if user not in members)
        groups = groups.with_roster(users, roster + joining)
    if not groups or not (after.has_ratings or before.uses_own_groups):
        settings = after.settings.changed("grouping", source=GroupSource.LISTED, count=None)
        return after.with_groups(everyone(users, list(groups.unrated.members)), settings)
    if before.uses_own_groups:
        # A column of the file no longer says who belongs where.
        groups = groups.noting(origin="") if added else groups
        return replace(after, groups=groups, own_groups=groups)
    settings = asking_for(after.settings, len(groups), len(users))
    return replace(after, groups=groups.noting(origin=before.origin_of_groups), settings=settings)
