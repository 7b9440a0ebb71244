"""How a kind of side table is declared: its columns, and what an unknown id means."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from core.reading.limits import MAX_RATINGS
from core.reading.names import Role, role_of, words_of


class Unknown(Enum):
    """What an id means that matches none of ours."""

    NEW = auto()  # a person or an item without ratings, so `41` need not be `0041`, and may be asked about
    KEPT = auto()  # it stays as written, for the user to be told, and may match newer data
    REFUSED = auto()


@dataclass(frozen=True)
class ColumnKind:
    roles: tuple[Role, ...] = ()  # what its name may say, the most telling first
    other_names: str = ""  # a pattern for the words of any other name
    holds: Role | None = None  # the ids of users, items or groups
    unknown: Unknown = Unknown.KEPT
    is_key: bool = False  # each id has one row

    def fit_of(self, name: str) -> int:
        """How well a column's name fits. It is 0 if not at all."""
        if (role := role_of(name)) in self.roles:
            return 1 + len(self.roles) - self.roles.index(role)
        return int(bool(self.other_names and re.fullmatch(self.other_names, " ".join(words_of(name)))))


@dataclass(frozen=True)
class TableKind:
    noun: str  # completes "It cannot be read as"
    setting: str  # the option that names such a file
    columns: tuple[ColumnKind, ...]
    is_its_sheet: Callable[[str], object] = lambda _: False  # by the name of a sheet, in small letters
    reads_every_sheet: bool = False
    expects_header: bool = True  # a first row of words, with no id that is known, is a header whatever the words
    most_rows: int = MAX_RATINGS

    @property
    def is_list(self) -> bool:
        """Whether a row needs only one cell, so that a line of words may be an entry rather than a title."""
        return len(self.columns) == 1

    def names_a_column(self, cell: str) -> bool:
        return any(column.fit_of(cell) for column in self.columns)
