"""A newer file either takes the place of the ratings or adds to them. Where most would go, the user says which."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np

from core.data import Catalogue, Dataset, Groups, Ratings, ValueKind
from core.data.extending import extended
from core.data.id_remap import IdRemap
from core.errors import InputError, Setting
from core.reading import Duplicates, Reading
from core.session.session import Session
from core.words import count_of

_UNNAMED = "Rows cannot be added where people go by the order of the rows. Put all the rows in one file."


class Intent(Enum):
    ADD = auto()
    REPLACE = auto()


class MostWouldGo(InputError):
    """Replacing the ratings would drop most of them, so the newer file may hold only the new rows."""

    def __init__(self, message: str, can_add: bool = True) -> None:
        super().__init__(message, (Setting.ADD, Setting.REPLACE) if can_add else Setting.REPLACE)


def check_most_stays(session: Session, remap: IdRemap, earlier: Ratings, can_add: bool) -> None:
    """`earlier` has what the files said, without what was typed. Rows that were added are never dropped unasked."""
    newer = remap.after
    users = newer.users.positions(map(remap.user_id, earlier.users))
    items = newer.items.positions(map(remap.item_id, earlier.items))
    user_of, item_of = np.repeat(users, earlier.activity), items[earlier.item_of]
    cells = (user_of * len(newer.items) + item_of)[(user_of >= 0) & (item_of >= 0)]
    newer_cells = np.repeat(np.arange(len(newer.users)) * len(newer.items), newer.activity) + newer.item_of
    staying = np.append(newer_cells, -1)[np.searchsorted(newer_cells, cells)] == cells
    lost, gone = len(earlier) - int(staying.sum()), int((users < 0).sum())
    if 2 * lost > len(earlier) or 2 * gone > len(users) or (lost and session.account.is_extended):
        people = f", and {gone:,} of the {count_of(len(users), 'person', 'people')}" if gone else ""
        loss = f"The newer file lacks {lost:,} of the {count_of(len(earlier), 'rating')}{people}."
        question = "Should its rows be added to the ratings, or take their place?" if can_add else _UNNAMED
        raise MostWouldGo(f"{loss} {question}", can_add)


def added_to(session: Session, earlier: Ratings, reading: Reading) -> Reading:
    """The reading as if its files also held all the earlier rows. Both go by the session's ids."""
    read, account = reading.dataset.ratings, reading.account
    if session.account.numbered_people or account.numbered_people:
        raise InputError(_UNNAMED, Setting.ADD)
    if len(earlier) and read.kind is not earlier.kind:
        raise InputError(f"The newer file holds {read.kind}, which cannot be added to {earlier.kind}.", Setting.ADD)
    # A file that has been read before holds the same events again.
    is_unseen = not (account.checksums & session.account.checksums)
    adds_up = read.kind is ValueKind.COUNTS and is_unseen and account.settled.duplicates is not Duplicates.LATEST
    is_repeat = read.kind is ValueKind.COUNTS and account.checksums <= session.account.checksums
    ratings = earlier if is_repeat else extended(earlier, read, adds_up) if len(earlier) else read
    typed_over = ((edit.user, edit.item) for edit in session.edits.ratings if edit.was_veto)
    vetoes = (cell for cell in (*session.rules.vetoes_of_file, *typed_over) if read.value_of(*cell) is None)
    catalogue = reading.dataset.catalogue
    return replace(
        reading,
        dataset=Dataset(ratings, Catalogue.of(ratings.items, *catalogue.by_id(read.items), catalogue.attributes)),
        groups=_with_earlier_members(session, reading, ratings),
        people=session.people.updated(reading.people),
        vetoes=(*vetoes, *reading.vetoes),
    )


def _with_earlier_members(session: Session, reading: Reading, ratings: Ratings) -> Groups | None:
    """Whoever has no new row stays in the group that the column gave them before."""
    if (newer := reading.groups) is None:
        return None
    roster, groups = newer.roster(reading.dataset.ratings.users), session.own_groups
    if groups is not None and groups.provenance.attribute == newer.provenance.attribute:
        earlier = groups.roster(session.dataset.ratings.users)
        roster = earlier.only(roster.members.positions(earlier.members) < 0) + roster
    return Groups.among(ratings.users, roster, newer.provenance)
