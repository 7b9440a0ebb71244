"""Starting without a file, and changing the ratings by hand."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from core.data import STARS, Basis, Catalogue, Dataset, Groups, Labels, Provenance, Ratings, Roster
from core.data.editing import edited
from core.data.edits import Edits, IdEdits
from core.grouping import GroupSource
from core.lists.purpose import Purpose
from core.reading.account import TYPED
from core.rules import Vetoes
from core.session.moving import Move, asking_for
from core.session.session import Session
from core.session.settings import Settings
from core.views.grid_changes import Change

_FIRST_KEY = "1"
# As a detected group does, it takes in the newcomers of a newer file.
_EVERYONE = Provenance(Basis.TASTE, "Everyone")


def blank() -> Session:
    nobody, none = Labels.of(()), np.empty(0, np.int32)
    ratings = Ratings(nobody, nobody, np.zeros(1, np.int64), none, np.empty(0), STARS)
    settings = Settings().with_purpose(Purpose.KNOWN).changed("grouping", source=GroupSource.LISTED)
    groups = everyone(nobody)
    return Session(Dataset(ratings, Catalogue.of(nobody)), TYPED, settings, groups, (), uuid.uuid4().hex, None, groups)


def everyone(users: Labels, others: Sequence[str] = ()) -> Groups:
    roster = Roster.of((_FIRST_KEY, user, 1.0) for user in dict.fromkeys((*users, *others)))
    return Groups.among(users, roster, _EVERYONE)


def changed(session: Session, change: Change, position: int = 0) -> Session:
    """A person who is added joins the group at that position."""
    edits, before = change.edits, session.dataset
    if change.scale is not None:
        before = replace(before, ratings=replace(before.ratings, scale=change.scale))
    dataset, all_edits = edited(before, edits), session.edits.then(edits)
    lifted = set(change.lifted)
    rules = session.rules.without_vetoes(
        before, lambda user, item: (user, item) in lifted or user in edits.people.removed or item in edits.items.removed
    )
    move = Move.by_edits(before.ratings, dataset, edits)
    series = tuple(own.with_ids(_making_way(edits.people), _making_way(edits.items)) for own in session.series)
    after = move.work(replace(session, settings=session.settings.changed("lists", rules=rules), series=series))
    rules = after.rules.adding(Vetoes(change.vetoes)) if change.vetoes else after.rules
    after = replace(
        after,
        account=session.account.with_edits(all_edits.in_words),
        edits=all_edits,
        settings=after.settings.changed("lists", rules=rules),
    )
    return _with_groups(session, after, move, edits, position).with_turnover(session)


def _making_way(edits: IdEdits) -> Callable[[str], str]:
    """A new name may be that of someone who has left, and is still in the history."""
    taken = {new for _, new in edits.renamed}
    return lambda name: f"{name} (earlier)" if name in taken else name


def _with_groups(before: Session, after: Session, move: Move, edits: Edits, position: int) -> Session:
    users, groups, own = move.after.users, before.groups, before.own_groups
    if users is not move.before.users or edits.people or edits.items.renamed:
        key = groups.keys[position] if groups else _FIRST_KEY
        members = set(groups[position].ids(move.before.users)) if groups else ()
        added = [(key, user, 1.0) for user in edits.people.added if user not in members]
        groups, own = move.staying(groups, Roster.of(added)), own and move.staying(own)
    if not groups or not (after.has_ratings or before.uses_own_groups):
        groups = everyone(users, list(groups.unrated.members))
        return after.with_groups(groups, after.settings.changed("grouping", source=GroupSource.LISTED, count=None))
    if before.uses_own_groups:
        # A column of the file no longer says who belongs where.
        groups = groups.noting(origin="") if edits.people.added else groups
        return replace(after, groups=groups, own_groups=groups)
    settings = asking_for(after.settings, len(groups), len(users))
    return replace(
        after, groups=groups.noting(origin=before.origin_of_groups), own_groups=own or None, settings=settings
    )
