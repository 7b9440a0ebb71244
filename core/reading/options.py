"""What the user can say about a file, and the questions that ask them to."""

from dataclasses import dataclass
from enum import StrEnum

from core.data import Scale
from core.errors import InputError, Setting


class Layout(StrEnum):
    LONG = "long"  # a rating a row
    WIDE = "wide"  # a person a row, an item a column
    WIDE_BY_ITEM = "wide-by-item"  # an item a row, a person a column


class Values(StrEnum):
    RATINGS = "ratings"
    COUNTS = "counts"
    RANKS = "ranks"


class Rows(StrEnum):
    TIDIED = "tidied"  # totals go, a block's first name is filled down, and last names and years complete the ids
    AS_WRITTEN = "as-written"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


@dataclass(frozen=True)
class ReadOptions:
    """None means "guess". A column goes by its name or its number from 1. An empty text means "there is none"."""

    items_file: str | None = None
    group_column: str | None = None
    user: str | None = None
    item: str | None = None
    rating: str | None = None
    time: str | None = None
    layout: Layout | None = None
    columns: str | None = None  # the block of a wide table that holds ratings, such as "2-101"
    answers: tuple[str, ...] | None = None  # answers in words, worst first
    missing: tuple[str, ...] | None = None  # the values that mean "not rated"; () says that there are none
    scale: Scale | None = None
    values: Values | None = None
    encoding: str | None = None
    part: str | None = None  # the file to read in a folder or a zip
    sheet: str | None = None
    separator: str | None = None
    skip_rows: int | None = None  # filled rows above the table
    header_rows: int | None = None
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    rows: Rows | None = None


GUESS = ReadOptions()


@dataclass(frozen=True)
class Choice:
    """One answer to a question: its wording, and the options to read with if it is taken."""

    label: str
    options: ReadOptions


class OpenQuestion(InputError):
    """The file can be read in more than one way, and only the user knows which is right."""

    def __init__(
        self, message: str, settings: Setting | tuple[Setting, ...] = (), choices: tuple[Choice, ...] = ()
    ) -> None:
        super().__init__(message, settings)
        self.choices = choices
