"""What the user can say about a file, and the questions that ask them to."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from core.data import Scale
from core.errors import InputError


class Layout(StrEnum):
    LONG = "long"  # a rating a row
    WIDE = "wide"  # a person a row, an item a column
    WIDE_BY_ITEM = "wide-by-item"  # an item a row, a person a column
    RANKING = "ranking"  # a person a row, whose cells name items from the best down
    TICKS = "ticks"  # a person a row, whose cells name the items that they like
    PER_PERSON = "per-person"  # a file or a sheet for each person, with a rating a row
    PER_ITEM = "per-item"  # a file or a sheet for each item, with a rating a row

    @property
    def is_wide(self) -> bool:
        return self in (Layout.WIDE, Layout.WIDE_BY_ITEM)

    @property
    def is_ballots(self) -> bool:
        return self in (Layout.RANKING, Layout.TICKS)

    @property
    def is_split(self) -> bool:
        return self in (Layout.PER_PERSON, Layout.PER_ITEM)

    @property
    def has_a_rating_a_row(self) -> bool:
        return self is Layout.LONG or self.is_split

    @property
    def has_a_person_a_row(self) -> bool:
        return self is Layout.WIDE or self.is_ballots


LAYOUTS = {
    Layout.LONG: "A rating a row",
    Layout.WIDE: "A person a row, an item a column",
    Layout.WIDE_BY_ITEM: "An item a row, a person a column",
    Layout.RANKING: "A person a row, naming items from the best down",
    Layout.TICKS: "A person a row, naming the items that they like",
    Layout.PER_PERSON: "A file or a sheet for each person",
    Layout.PER_ITEM: "A file or a sheet for each item",
}
ALL_PARTS = "*"  # as `part` or `sheet`: every one, as parts of one table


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


class End(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"


class Blanks(StrEnum):
    UNRATED = "unrated"
    LOWEST = "lowest"  # as in a poll, where what is not ticked is a No


class Unnamed(StrEnum):
    KEEP = "keep"
    LEAVE_OUT = "leave-out"


class Sameness(StrEnum):
    MERGE = "merge"
    APART = "apart"


class Commas(StrEnum):
    IN_TITLES = "in-titles"  # where the pieces on both sides only ever come together
    BETWEEN_ITEMS = "between-items"


class Scales(StrEnum):
    SHARED = "shared"
    OWN = "own"  # some people rate out of 5, and others out of 10


class OtherAnswers(StrEnum):
    LEAVE_OUT = "leave-out"
    ASK = "ask"


class Duplicates(StrEnum):
    LATEST = "latest"
    SUM = "sum"


class Fractions(StrEnum):
    RESTORE = "restore"  # 10 August was typed as 8/10
    DATES = "dates"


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
    best: End | None = None  # which of the file's numbers is the best
    ignore: tuple[str, ...] | None = None  # columns that are not used
    include: tuple[str, ...] | None = None  # columns that hold ratings, whatever speaks against them
    about_person: tuple[str, ...] | None = None  # columns that tell people of one name apart
    about_item: tuple[str, ...] | None = None
    as_lowest: tuple[str, ...] | None = None  # words among numbers that count as the lowest rating
    as_highest: tuple[str, ...] | None = None
    blanks: Blanks | None = None  # the empty cells of a wide table, and what a ballot leaves out
    unnamed: Unnamed | None = None  # a person's row without a name
    same_names: Sameness | None = None
    same_titles: Sameness | None = None
    zeros: Sameness | None = None  # 0042 in one file and 42 in another
    duplicates: Duplicates | None = None  # of counts
    fractions: Fractions | None = None
    commas: Commas | None = None  # in a cell of a ballot
    scales: Scales | None = None  # of a file or a sheet for each person
    other_answers: OtherAnswers | None = None  # than those in `answers`

    def over(self, defaults: "ReadOptions") -> "ReadOptions":
        """With the defaults wherever nothing is said here."""
        return replace(defaults, **self.given)

    @property
    def given(self) -> dict[str, Any]:
        return {field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None}

    def adding(self, name: str, *texts: str) -> "ReadOptions":
        """With more entries in one of the options that are lists."""
        longer: dict[str, Any] = {name: tuple(dict.fromkeys((*(getattr(self, name) or ()), *texts)))}
        return replace(self, **longer)


GUESS = ReadOptions()


@dataclass(frozen=True)
class Answer:
    """One answer to a question: its wording, and the options to read with if it is taken."""

    label: str
    options: ReadOptions


class OpenQuestion(InputError):
    """The file can be read in more than one way, and only the user knows which is right. The likeliest is first."""

    def __init__(self, message: str, settings: str | tuple[str, ...] = (), choices: tuple[Answer, ...] = ()) -> None:
        super().__init__(message, settings)
        self.choices = choices


def layout_choices(options: ReadOptions, *layouts: Layout) -> tuple[Answer, ...]:
    return tuple(Answer(LAYOUTS[layout], replace(options, layout=layout)) for layout in dict.fromkeys(layouts))
