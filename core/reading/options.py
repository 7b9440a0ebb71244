"""What the user can say about a file, and the questions that ask them to."""

# ruff: noqa: RUF009 (`_option` returns a dataclass field, not a shared default)

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

from core.data import Scale
from core.data.acts import Act
from core.errors import InputError
from core.reading.option_spec import Kind, OptionSpec, Worded, words_for


class Layout(Worded):
    LONG = "long", "A rating or an event a row"
    WIDE = "wide", "A person a row, an item a column"
    WIDE_BY_ITEM = "wide-by-item", "An item a row, a person a column"
    RANKING = "ranking", "A person a row, naming items from the best down"
    TICKS = "ticks", "A person a row, naming the items that they like"
    PER_PERSON = "per-person", "A file or a sheet for each person"
    PER_ITEM = "per-item", "A file or a sheet for each item"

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


MIXED_ENCODING = "utf_8+cp1252"
ENCODINGS = {
    "utf_8": "UTF-8",
    MIXED_ENCODING: "UTF-8, with stray Windows-1252",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac Roman",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
    "utf_16_le": "UTF-16 LE, with no byte-order mark",
}
SEPARATORS = {",": "Commas", ";": "Semicolons", "\t": "Tabs", "|": "Bars", " ": "Spaces", "::": "Double colons"}
ALL_PARTS = "*"  # as `part` or `sheet`: every one, as parts of one table


class Values(Worded):
    RATINGS = "ratings"
    COUNTS = "counts", "Quantities"
    RANKS = "ranks"


class Rows(Worded):
    TIDIED = "tidied"
    AS_WRITTEN = "as-written"


class DateOrder(Worded):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class DecimalMark(Worded):
    POINT = "point", "Point: 4.5"
    COMMA = "comma", "Comma: 4,5"


class End(Worded):
    LOWEST = "lowest"
    HIGHEST = "highest"


class Blanks(Worded):
    UNRATED = "unrated", "Not rated"
    LOWEST = "lowest", "The lowest rating"


class Unnamed(Worded):
    KEEP = "keep", "A person each"
    LEAVE_OUT = "leave-out", "Left out"


class Sameness(Worded):
    MERGE = "merge", "One and the same"
    APART = "apart", "Kept apart"


class Commas(Worded):
    IN_TITLES = "in-titles", "Part of a title"  # where the pieces on both sides only ever come together
    BETWEEN_ITEMS = "between-items"


class Scales(Worded):
    SHARED = "shared", "All the same"
    OWN = "own", "Out of 5 or of 10"


class OtherAnswers(Worded):
    LEAVE_OUT = "leave-out", "Left out"
    ASK = "ask", "Asked about"


class Duplicates(Worded):
    LATEST = "latest", "The latest counts"
    SUM = "sum", "Added up"


class Picking(Worded):
    ASK = "ask", "Yes"


class Fractions(Worded):
    RESTORE = "restore", "Read as ratings"  # 10 August was typed as 8/10
    DATES = "dates", "Real dates"


def _option(kind: Kind, label: str, explanation: str, words: Any = None) -> Any:
    """A field of `ReadOptions`. `words` holds the words for its values, or is an enum of them."""
    return field(default=None, metadata={"spec": OptionSpec(kind, label, explanation, words_for(words or {}))})


_NONE, _NUMBERED = {"": "None"}, {"": "None: number the rows"}
_ALL_PARTS = {ALL_PARTS: "All, as parts of one table"}
_choice, _column = partial(_option, Kind.CHOICE), partial(_option, Kind.COLUMN, words=_NONE)
_columns, _words = partial(_option, Kind.COLUMNS), partial(_option, Kind.WORDS)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. A field here is all that the commands and the reports need of an option.

    None means "guess", and an empty value means "there is none". A column goes by its name or its number from 1.
    """

    items_file: str | None = _option(
        Kind.FILE, "Items file", "A table of the items' titles and genres, or none.", _NONE
    )
    group_column: str | None = _option(Kind.COLUMN, "Group", "A column that says which group each person is in.")
    user: str | None = _column(
        "Person", "The column that names the people. With none, the rows of a wide table are numbered.", words=_NUMBERED
    )
    item: str | None = _column("Item", "The column that names the items.", words=_NUMBERED)
    rating: str | None = _column("Rating", "The column of ratings or quantities. With none, every row is a like.")
    time: str | None = _column(
        "Time", "When a row happened, or none. Where one row replaces another, the later counts."
    )
    layout: Layout | None = _choice("Layout", "What one row, file or sheet holds.", Layout)
    columns: str | None = _option(
        Kind.SPAN, "Ratings in", "The columns that hold ratings, by number, such as 2-101 or 2,5-9."
    )
    answers: tuple[str, ...] | None = _option(Kind.ORDER, "Answers, worst first", "The answers in words, in order.")
    missing: tuple[str, ...] | None = _words(
        "Not rated", "Values that mean “not rated”, such as 99. Type none if every number is a rating.", {(): "None"}
    )
    scale: Scale | None = _option(Kind.SCALE, "Scale", "The lowest and the highest possible rating.")
    values: Values | None = _choice(
        "Values are", "What the numbers are. Quantities, such as purchases, are all likes. Rank 1 is the best.", Values
    )
    encoding: str | None = _option(
        Kind.ENCODING, "Encoding", "The text's encoding, such as cp1250. Change it if letters look wrong.", ENCODINGS
    )
    part: str | None = _option(Kind.PART, "File", "Which table of the folder or zip to read.", _ALL_PARTS)
    sheet: str | None = _option(Kind.PART, "Sheet", "Which sheet to read, by name or number.", _ALL_PARTS)
    separator: str | None = _choice("Separator", "What stands between the cells.", SEPARATORS)
    skip_rows: int | None = _option(
        Kind.NUMBER, "Title rows", "Rows above the table, which are not read. Empty rows do not count.", range(31)
    )
    header_rows: int | None = _choice("Header rows", "Rows that name the columns. Surveys often have two.", range(4))
    dates: DateOrder | None = _choice("Dates", "Whether 01/02/2024 is in February or in January.", DateOrder)
    decimal: DecimalMark | None = _choice("Decimal mark", "Whether 1,234 is about one or a thousand.", DecimalMark)
    rows: Rows | None = _choice(
        "Rows", "Tidying leaves out totals, fills in names down a block, and adds last names and years.", Rows
    )
    best: End | None = _choice("Best number", "Which number is the best.", End)
    ignore: tuple[str, ...] | None = _columns("Columns not used", "A column not to use.")
    include: tuple[str, ...] | None = _columns("Further rating columns", "A column that does hold ratings.")
    about_person: tuple[str, ...] | None = _columns("Columns about the person", "A column that tells namesakes apart.")
    about_item: tuple[str, ...] | None = _columns("Columns about the item", "A column that tells like titles apart.")
    as_lowest: tuple[str, ...] | None = _words("Words for the lowest rating", "A word that counts as the lowest.")
    as_highest: tuple[str, ...] | None = _words("Words for the highest rating", "A word that counts as the highest.")
    blanks: Blanks | None = _choice(
        "Empty cells", "What an empty cell means, or being left off a ballot. In a poll, it is often a No.", Blanks
    )
    unnamed: Unnamed | None = _choice("No name", "Whether a row of ratings without a name is a person.", Unnamed)
    same_names: Sameness | None = _choice("Same names", "Whether one name, however spelled, is one person.", Sameness)
    same_titles: Sameness | None = _choice("Same titles", "Whether one title, however spelled, is one item.", Sameness)
    zeros: Sameness | None = _choice("Leading zeros", "Whether 0042 in one file is 42 in another.", Sameness)
    duplicates: Duplicates | None = _choice("Repeats", "Whether a person's quantities of an item add up.", Duplicates)
    fractions: Fractions | None = _choice("Dates as ratings", "A spreadsheet turns a typed 8/10 to a date.", Fractions)
    commas: Commas | None = _choice("Commas", "Whether pieces that always come together are one title.", Commas)
    scales: Scales | None = _choice("People's scales", "Whether some files are out of 5, and others of 10.", Scales)
    other_answers: OtherAnswers | None = _choice(
        "Other answers", "What to do with a word that is not a listed answer. By default it is left out.", OtherAnswers
    )
    leave_out: tuple[str, ...] | None = _option(
        Kind.FILTERS, "Rows left out", "Rows that are no likes, as Status=cancelled|refunded. none drops the proposed."
    )
    since: str | None = _option(Kind.DATE, "First day", "Use only the rows from this day on, such as 2025-01-31.")
    until: str | None = _option(Kind.DATE, "Last day", "Use only the rows up to and including this day.")
    act: Act | None = _choice("People have", "What the rows of a log record. It decides the words that are used.", Act)
    price: str | None = _column("Price of one", "In a log, the column with the price of one.")
    amount: str | None = _column("Amount", "In a log, the column with the money of the whole line.")
    order: str | None = _column("Order", "In a log, the order's number. Its first line fills the gaps in its others.")
    pick_columns: Picking | None = _choice("Columns named by hand", "Ask for person, item, value and date.", Picking)

    def over(self, defaults: "ReadOptions") -> "ReadOptions":
        """These options, with the defaults wherever they say nothing."""
        return replace(defaults, **self.given)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name in OPTIONS if (value := getattr(self, name)) is not None}

    def adding(self, name: str, *texts: str) -> "ReadOptions":
        """These options, with more entries in one that is a list."""
        longer: dict[str, Any] = {name: tuple(dict.fromkeys((*(getattr(self, name) or ()), *texts)))}
        return replace(self, **longer)

    def question_on(self, name: str, text: str, values: Iterable[Any], likeliest: object = None) -> "OpenQuestion":
        """The question of which of the values one option is to have. A mapping gives each its own wording."""
        labels = words_for(values)
        values = sorted(labels, key=lambda value: value is not likeliest)
        choices = tuple(Answer(labels[value], replace(self, **{name: value})) for value in values)
        return OpenQuestion(text, name, choices)


OPTIONS: dict[str, OptionSpec] = {option.name: option.metadata["spec"] for option in fields(ReadOptions)}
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
