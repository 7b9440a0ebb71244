"""Which column names the rows of a table with a person or an item a row, and which of the two they are."""

import math
import re
from collections.abc import Collection, Iterator
from itertools import product

from core.reading.cells import folded, is_anonymous, quoted
from core.reading.guessing.columns import Columns
from core.reading.guessing.fields import Field, find, named
from core.reading.guessing.guess import Guess, Sureness, weigh
from core.reading.guessing.looks import SIDES, looks_of
from core.reading.names import Role, is_about, is_year, name_columns, role_of, words_of
from core.reading.options import Layout, ReadOptions

_POINTS_BY_ROLE = {
    Role.USER: Sureness.STATED,
    **dict.fromkeys((Role.ITEM, Role.TITLE), Sureness.VERY_STRONG),
    **dict.fromkeys((Role.NAME, Role.ID), Sureness.STRONG),
}


def labels_and_time(free: list[Field], columns: Columns, options: ReadOptions) -> tuple[Field | None, Field | None]:
    time = find(columns.all, options.time, "time")
    if options.time is None:
        time = next((field for field in free if field.is_dates), None)
    by_item = options.layout is Layout.WIDE_BY_ITEM or (options.layout is None and bool(options.item))
    chosen, setting = (options.item, "item") if by_item else (options.user, "user")
    if chosen is not None:
        return find(columns.all, chosen, setting), time
    anonymous = {field for field in free if field.counts and all(map(is_anonymous, field.counts))}
    free = [field for field in free if field is not time and field not in anonymous]
    names = [field for field in named(free, Role.USER, Role.NAME) if field not in columns.written_by_program]
    if any(field.is_text and field.is_varied and field.is_complete for field in names):
        # A form numbers its responses, so that somebody who answers twice has two numbers.
        free = [field for field in free if field not in columns.written_by_program]
    other_side = named(free, Role.USER) if by_item else named(free, Role.ITEM, Role.TITLE) if options.layout else []
    return row_labels(free, other_side).value, time


def row_labels(fields: list[Field], other_side: Collection[Field] = ()) -> Guess[Field | None]:
    """The column with the strongest clue that it names the rows. It has no points if names are missing or repeated.

    `other_side` holds the columns of people where the rows are items, such as who picked the film, or the reverse.
    """
    filled = [field for field in fields if not field.is_empty and not field.is_dates]
    rated = [field for field in filled if field.is_rated]
    pickers = [field for field in named(filled[1:], Role.USER) if names_columns(field, rated)]
    likely = [field for field in filled if field not in pickers and field not in other_side]
    clues = [*_labels_by_name(likely), *_labels_in_two_parts(likely), *_labels_by_place(likely)]
    clues += [Guess(field, "", Sureness.FAINT) for field in other_side if field.is_distinct and field not in pickers]
    may_name = [field for field in named(fields, *SIDES, Role.NAME) if field.counts and not field.is_rated]
    texts = [field for field in named(fields, None) if field.is_text and field.is_varied]
    may_name += [field for field in texts if field is fields[0] or _may_name_rows(field, rated)]
    may_name += [field for field in filled if field.is_index and field.is_distinct]
    clues += [Guess(field, "", 0) for field in may_name if field not in other_side]
    return max(clues, key=lambda clue: clue.points, default=Guess(None, "", 0))


def _may_name_rows(field: Field, rated: list[Field]) -> bool:
    """Whether a column can name the rows from any place: it has no heading, or people head the ratings."""
    if not (field.headers and field.is_distinct and field.is_complete):
        return False
    clues = looks_of([column.short for column in rated], "The columns")
    return not field.name or any(clue.value is Role.USER and not clue.is_in_doubt for clue in clues)


def _labels_by_name(filled: list[Field]) -> Iterator[Guess[Field | None]]:
    """The columns that are named for people, items or ids. Of equals, the one with the most texts is the first."""
    for field in sorted(named(filled, *_POINTS_BY_ROLE), key=lambda field: -len(field.counts)):
        is_no_rating = field is filled[0] or not field.is_rated or field.is_serial
        if field.role and field.is_distinct and is_no_rating and not field.is_index:
            yield Guess(field, "", _POINTS_BY_ROLE[field.role] + (Sureness.STATED if field.is_complete else 0))


def _labels_in_two_parts(filled: list[Field]) -> Iterator[Guess[Field | None]]:
    """A first name with a last name, or a title with its year."""
    titles, years = named(filled[:1], Role.ITEM, Role.TITLE), [field for field in filled if is_year(field.name)]
    names = name_columns([field.name for field in filled])
    for first, second in [(filled[names[0]], filled[names[1]])] if names else product(titles, years):
        if first.pairs_with(second) >= 0.9 * len(first.cells):
            yield Guess(first, "", Sureness.FIRM)


def _labels_by_place(filled: list[Field]) -> Iterator[Guess[Field | None]]:
    """The first column, unless it looks like ratings, or the one after a week or a row's number."""
    if not filled or not filled[0].is_distinct or filled[0].is_worded or filled[0].role is Role.ASIDE:
        return
    first, *others = filled
    if first.is_numeric and first.name and others and others[0].is_text and others[0].is_distinct:
        yield Guess(others[0], "", Sureness.LIKELY)
    counts_rows = first.is_serial and (len(first.cells) > 3 or not first.name)
    is_corner = first.is_index or (not first.name and any(field.name for field in others))
    top = max([5, *(field.top for field in others if not math.isnan(field.top))])
    are_ids = not (first.numbers % 1).any() and len(first.counts) == first.counts.total() and first.top > 2 * top
    if not first.is_numeric or counts_rows or is_corner or are_ids:
        yield Guess(first, "", Sureness.DOUBTFUL)


def rows_are(labels: Field, block: list[Field], columns: Columns, options: ReadOptions) -> Role:
    """Whether the rows are users or items."""
    guess = weigh(_row_clues(labels, block, columns), Role.USER)
    across = quoted([field.short or str(number) for number, field in enumerate(block, 1)])
    wordings = {Layout.WIDE: f"The rows: {quoted(labels.counts)}", Layout.WIDE_BY_ITEM: f"The columns: {across}"}
    likeliest = Layout.WIDE if guess.value is Role.USER else Layout.WIDE_BY_ITEM
    return columns.evidence.accept(guess, options.question_on("layout", "Who are the people?", wordings, likeliest))


def _row_clues(labels: Field, block: list[Field], columns: Columns) -> Iterator[Guess[Role]]:
    if side := SIDES.get(labels.role) or SIDES.get(role_of("".join(words_of(labels.name)[-1:]))):  # "Board game"
        sureness = Sureness.STATED if labels.role else Sureness.LIKELY
        yield Guess(side, f"The column that names the rows is headed {labels.label}.", sureness)
    if columns.is_form or columns.group:
        yield Guess(Role.USER, "Each row is one person's response.", Sureness.STATED)
    elif columns.all[0].is_dates and ":" in next(iter(columns.all[0].counts)):
        yield Guess(Role.USER, "Each row begins with a time, as a form's responses do.")
    elif any(field.question.endswith("?") for field in block):
        yield Guess(Role.USER, "The columns stand under a question.")
    names = [field.short for field in block]
    rows = labels if not labels.is_numeric else next(iter(named(columns.all, Role.NAME)), labels)
    row_clues = list(looks_of(rows.counts, "The rows"))
    yield from row_clues
    for clue in looks_of(names, "The columns"):
        yield Guess(Role.ITEM if clue.value is Role.USER else Role.USER, clue.evidence, clue.points)
    are_words = all(re.fullmatch(r"[^\W\d]+", name) for name in names)
    are_phrases = sum(" " in text and not text[-1].isdigit() for text in rows.counts) > len(rows.counts) / 2
    if are_words and are_phrases and not any(clue.value is Role.USER for clue in row_clues):
        evidence = "The columns have names of one word, as people do, and the rows do not"
        yield Guess(Role.ITEM, f"{evidence}: {quoted(rows.counts, 2)}.", Sureness.DOUBTFUL)
    used = {labels, *block}
    for field in columns.all:
        if field in used or field.is_empty:
            continue
        side = is_about(field.name)
        if side is Role.USER or (side is Role.ITEM and (field.is_years or not field.is_rated)):
            evidence = f"A column describes {'a person' if side is Role.USER else 'an item'}: {field.label}."
            may_be_either = side is Role.ITEM and field.is_numeric  # a year or a length may be a person's too
            yield Guess(side, evidence, Sureness.DOUBTFUL if may_be_either else Sureness.LIKELY)
        elif field.role is Role.USER and names_columns(field, block):
            yield Guess(Role.ITEM, f"The people who are named in one column head the others: {field.label}.")
    if labels.role in (Role.NAME, Role.ID) or labels.is_numeric or all(not name or name.isdigit() for name in names):
        yield Guess(Role.USER, "By custom, a row with a name or a number is a person.")
    elif any(field.question for field in block):
        yield Guess(Role.USER, "The columns stand under a common heading.", Sureness.DOUBTFUL)


def names_columns(field: Field, block: list[Field]) -> bool:
    """Whether a column's cells are the names of the columns of ratings, as in one that says who picked the film."""
    names = {folded(column.short) for column in block}
    matches = sum(text in names or text.partition(" ")[0] in names for text in map(folded, field.counts))
    return matches > len(field.counts) / 2
