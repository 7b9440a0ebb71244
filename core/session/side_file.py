"""A file that a session has read besides its ratings."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from core.data import Roster
from core.data.ids import Holds
from core.data.roster import NOBODY
from core.reading import ReadOptions, Source


class SideKind(StrEnum):
    MEMBERS = "members"
    PEOPLE = "people"
    CHOICES = "choices"
    TEST_CHOICES = "test-choices"
    EXCLUSION = "exclusion"
    VETOES = "vetoes"


@dataclass(frozen=True)
class SideFile:
    kind: SideKind
    source: Annotated[Source, Holds.NO_IDS]
    options: Annotated[ReadOptions, Holds.NO_IDS]  # the answers to its questions
    listed: Roster = NOBODY  # what a members file said, by which the changes made by hand are told from it
