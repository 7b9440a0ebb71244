"""The columns of a table that has a rating or an event a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from core.errors import InputError
from core.reading.event_words import LogRole, strength_of
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.columns import Columns
from core.reading.guessing.direction import direction_of
from core.reading.guessing.fields import Field, find, named
from core.reading.guessing.guess import Guess, Sureness, weigh
from core.reading.guessing.keys import keys_of
from core.reading.guessing.logs import with_log_columns
from core.reading.names import VALUE_ROLES, Role, is_about, is_plain, noun_of, role_of, says_id, words_of
from core.reading.options import Answer, Layout, ReadOptions, Values

_Value = tuple[Field | None, bool]  # the column of values, and whether they are counts
_MOST_OFFERED = 5
_ROWS_THAT_WOULD_VARY = 20
_NAMED_ONLY = Sureness.STRONG + Sureness.DOUBTFUL  # the points of what the names say and the cells do not confirm
_LONG_TAIL = 10  # times the median, which one count in fifty reaches
_NOT_THE_ROWS_TIME = re.compile(r"ship|deliver|due|return|releas|sign ?up|join", re.IGNORECASE)
ONE_PERSON = "If each person has a file of their own, open all of the files at once, or their folder."


def long_arrangement(columns: Columns, options: ReadOptions) -> Arrangement:
    """The columns' uses. With a file for each person, or for each item, no column is needed for those."""
    fields, layout = columns.all, options.layout or Layout.LONG
    needed = layout is not Layout.PER_PERSON, layout is not Layout.PER_ITEM
    user = find(fields, options.user, "user") if needed[0] else None
    item = find(fields, options.item, "item") if needed[1] else None
    value, time = find(fields, options.rating, "rating"), find(fields, options.time, "time")
    if (needed[0] and options.user == "") or (needed[1] and options.item == ""):
        raise InputError("With a rating a row, one column must hold the people and one the items.", "layout")

    def free() -> list[Field]:
        taken = (user, item, value, time)
        return [field for field in columns.free if field not in taken and (field.name or any(field.cells))]

    user, item = keys_of(free(), (user, item), needed, columns, options)
    if not (user or item):
        raise InputError(
            "No columns were found for the people and the items. A table needs a person and an item in each row, "
            f"or a row for each person and a column for each item. {ONE_PERSON}",
            ("user", "item"),
        )
    if options.time is None:
        time = weigh((clue for field in free() for clue in _time_clues(field, columns)), None).value
    is_log = value is None and bool(columns.log_signs)
    if options.rating is None:
        candidates = [field for field in free() if field not in columns.written_by_program]
        value, is_log = _value(_varying(candidates, user, item), columns, options, time is not None)
        ends_in_digits = not fields[-1].name and all(cell.isdigit() and len(cell) < 3 for cell in fields[-1].cells)
        if value and value.name and fields[-2] is value and ends_in_digits:
            raise InputError(
                f"Every row has one cell more than the header, as if {value.label} had decimal commas between commas. "
                "Save the file with semicolons or decimal points, or choose that column to read it as it stands.",
                "rating",
            )
    kind, best = options.values or (Values.COUNTS if is_log else Values.RATINGS), None
    if value and value.role in (Role.COUNT, Role.RANK):
        kind = options.values or (Values.COUNTS if value.role is Role.COUNT else Values.RANKS)
    elif value and kind is not Values.COUNTS:
        people = defaultdict(list)
        for row, cell in enumerate(value.cells if layout is not Layout.PER_ITEM else ()):
            people[user.cells[row] if user else ""].append(cell)
        kind, best = direction_of([value], list(people.values()), columns, options)
    about = [field for field in free() + columns.about_item if item and field.follows(item)]
    if item and kind is Values.COUNTS:  # a shop may reword a product's title now and then
        about += [field for field in named(free(), Role.TITLE) if field.pairs_with(item) < 2 * len(item.counts)]
    has_no_title = not item or (item.role is Role.TITLE and kind is Values.COUNTS)
    title, genres = None if has_no_title else _title(about, item), next(iter(named(about, Role.GENRES)), None)
    values = [value] if value else []
    arrangement = Arrangement(layout, fields, values, kind, best, user, item, time, title=title, genres=genres)
    return with_log_columns(arrangement, columns, options) if kind is Values.COUNTS else arrangement


def _title(about: list[Field], item: Field | None) -> Field | None:
    """Which of the columns about the item holds its title."""
    titles = by_plainness(named(about, Role.TITLE))
    titles += [field for field in named(about, Role.ITEM) if not field.holds_codes]
    titles += [field for field in about if field.log_role is LogRole.DESCRIPTION and item and item.holds_codes]
    return next((field for field in titles if not field.is_numeric and noun_of(field.name) != "artist"), None)


def by_plainness(titles: list[Field]) -> list[Field]:
    """The columns of titles, the plainest first: `title`, then `primary_title`, then `original_title`."""

    def remoteness(field: Field) -> tuple[bool, bool]:
        is_other = bool(re.search("orig|alt|sort|sub|native", field.name, re.IGNORECASE))
        return is_other, any(role_of(word) is None for word in words_of(field.name))

    return sorted(titles, key=remoteness)


def _time_clues(field: Field, columns: Columns) -> Iterator[Guess[Field | None]]:
    is_named = field.role is Role.TIME and not (field.is_empty or field.is_worded or field.is_clock)
    holds_times = field.is_dates or (field.is_times and (is_named or not columns.is_headed))
    if (is_named or holds_times) and not re.search(r"birth|dob\b", field.name, re.IGNORECASE):
        yield Guess(field, "", Sureness.STRONG if holds_times else 0)
        yield Guess(field, "", 0 if _NOT_THE_ROWS_TIME.search(field.name) else Sureness.LIKELY)
        yield Guess(field, "", Sureness.DOUBTFUL if is_named and (holds_times or field.is_numeric) else 0)
        yield Guess(field, "", Sureness.DOUBTFUL if field.is_complete else 0)


def _varying(fields: list[Field], *keys: Field | None) -> list[Field]:
    """The columns that do not just describe the user or the item, or all if none of those could be a rating."""
    repeating = [key for key in keys if key and len(key.cells) >= max(12, 2 * len(key.counts))]
    rest = [field for field in fields if field.role in VALUE_ROLES or not any(map(field.follows, repeating))]
    return rest if any(field.is_rated for field in rest) else fields


def _value(free: list[Field], columns: Columns, options: ReadOptions, is_dated: bool) -> _Value:
    """The winner among each column as ratings, each as counts, and none. Dated rows with no value are a log."""
    has_signs = bool(columns.log_signs)
    no_value = None, (options.values is Values.COUNTS if options.values else has_signs or is_dated)
    clues = [clue for field in free for clue in _value_clues(field, free, has_signs, options)]
    if options.values:
        clues = [Guess((clue.value[0], options.values is Values.COUNTS), "", clue.points) for clue in clues]
    if not clues:
        return no_value
    if has_signs or not any(field and field.role in VALUE_ROLES for field, _ in (clue.value for clue in clues)):
        clues.append(Guess(no_value, "", _NAMED_ONLY if has_signs else Sureness.DOUBTFUL))
    answers = {clue.value: _value_answer(*clue.value, options) for clue in clues}
    return columns.evidence.choose(clues, answers, "Which column holds the ratings to use?", ("rating",), _MOST_OFFERED)


def _value_answer(field: Field | None, is_counted: bool, options: ReadOptions) -> Answer:
    kind = Values.COUNTS if is_counted else options.values
    chosen = replace(options, rating=field.option if field else "", values=kind)
    if field is None:
        return Answer("None: every row is something liked", chosen)
    name = field.name or field.label.capitalize()
    if is_counted:
        return Answer(f"{name}, as counts", chosen)
    return Answer(f"{name}, such as {field.examples}" if field.counts else name, chosen)


def _value_clues(field: Field, free: list[Field], has_signs: bool, options: ReadOptions) -> Iterator[Guess[_Value]]:
    as_ratings, as_counts = (field, False), (field, True)
    is_constant = field.name and len(field.counts) == 1 and field.counts.total() > _ROWS_THAT_WOULD_VARY
    if field.log_role and (has_signs or field.log_role is LogRole.STATUS) and not field.is_worded:
        return
    if field.is_numeric and set(field.numbers) <= {0, 1} and (strength := strength_of(field.name)):
        points = Sureness.STRONG + strength * Sureness.STATED
        yield Guess(as_counts, f"{field.label} is the strongest of the actions.", points)
    elif field.role in VALUE_ROLES:
        points = Sureness.STATED if field.is_numeric or field.is_worded else _NAMED_ONLY
        yield Guess(as_counts if field.role is Role.COUNT else as_ratings, "", points)
        if field.role is Role.RATING and not is_plain(field.name) and _has_long_tail(field) and not options.scale:
            evidence = f"A few of the numbers in {field.label} are far above the rest."
            yield Guess(as_counts, evidence, points + Sureness.DOUBTFUL)
    elif field.is_empty or field.is_times or field.is_clock or says_id(field.name) or is_constant:
        return
    elif field.role is None or (field.role is Role.ITEM and field.is_rated):
        is_small = field.is_numeric and field.top <= 10 and not (is_about(field.name) or field.role or field.log_role)
        is_customary = not field.name and (field.is_rated or len(free) == 1)
        if field.is_worded or is_small or is_customary or options.values or options.scale or options.answers:
            yield Guess(as_ratings, "", Sureness.FIRM)
        else:
            yield Guess(as_ratings, "", Sureness.DOUBTFUL if field.is_numeric else Sureness.FAINT)
        if field.name and field.is_numeric and not options.values:
            yield Guess(as_counts, "", Sureness.FAINT + (Sureness.DOUBTFUL if _has_long_tail(field) else 0))


def _has_long_tail(field: Field) -> bool:
    numbers = sorted(field.ordinary)
    if len(set(numbers)) <= 20 or numbers[0] < 0:
        return False
    return bool(numbers[-2 - len(numbers) // 50] > max(_LONG_TAIL * field.middle, 20))
