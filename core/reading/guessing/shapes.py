"""Whether a table is long, wide or a set of ballots. The three compete on the same evidence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from core.errors import InputError
from core.reading.exports import Export
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.ballots import ballots_arrangement, ballots_in
from core.reading.guessing.by_hand import ask_for_columns
from core.reading.guessing.columns import Columns
from core.reading.guessing.fields import Field, labels_of, named
from core.reading.guessing.guess import Guess, Sureness, weigh
from core.reading.guessing.heading import TableHead
from core.reading.guessing.labels import names_columns, row_labels
from core.reading.guessing.long_tables import long_arrangement
from core.reading.guessing.wide_tables import alike, wide_arrangement
from core.reading.import_log import ImportLog
from core.reading.names import VALUE_ROLES, Role, is_about, is_plain, is_year, name_columns, noun_of, says_id
from core.reading.options import Layout, ReadOptions, Rows

_SHAPES = Layout.LONG, Layout.WIDE, Layout.WIDE_BY_ITEM
_BALLOTS = Layout.RANKING  # in this contest it stands for ticks too, as WIDE does for an item a row
_MOST_PAIRED = 6
_MANY = 4  # columns of ratings, which outweigh one that sounds like an order's


def arrangement_of(export: Export, heading: TableHead, options: ReadOptions, log: ImportLog) -> Arrangement:
    columns = Columns(export, heading, options, log)
    if options.pick_columns:
        ask_for_columns(columns.all, options)
    arrangement = _winner(export, heading, columns, options)
    taken = Counter(filter(None, (arrangement.user, arrangement.item, arrangement.time, *arrangement.values)))
    if twice := [field for field, count in taken.items() if count > 1]:
        raise InputError(
            f"The same column, {twice[0].label}, is chosen for two things. Choose another for one of them.", "layout"
        )
    statuses = list(dict.fromkeys((*arrangement.statuses, *columns.filtered)))
    arrangement = replace(arrangement, group=columns.group, statuses=statuses, has_exact_ids=bool(export.table.listing))
    arrangement = replace(arrangement, about_person=columns.about_person, about_item=columns.about_item)
    if not export.table.listing and options.rows is not Rows.AS_WRITTEN:
        arrangement = _with_marks(_with_whole_ids(arrangement, columns, export), columns)
    return arrangement


def _winner(export: Export, heading: TableHead, columns: Columns, options: ReadOptions) -> Arrangement:
    ballots = ballots_in(columns, options)
    if options.layout and options.layout.is_ballots:
        return ballots_arrangement(ballots, columns, options)
    clues = list(_clues(columns, options))
    if ballots:
        is_plain_ballot = not ballots[0].is_in_doubt or (ballots[0].value.mark and not columns.log_signs)
        clues.append(Guess(_BALLOTS, "", Sureness.STATED + (Sureness.DECISIVE if is_plain_ballot else 0)))
    guess = weigh(clues, Layout.LONG)
    if guess.value is _BALLOTS:
        return ballots_arrangement(ballots, columns, options)
    if sum(bool(field.name or any(field.cells)) for field in heading.fields) < 2:
        raise InputError(
            f"“{export.table.name}” has only one column, and ratings need at least a person and an item. "
            "If its cells are set apart in another way, choose the separator.",
            "separator",
        )
    question = options.question_on("layout", "What is in a row?", _SHAPES, guess.value)
    if columns.evidence.accept(guess, question) is Layout.LONG:
        return long_arrangement(columns, options)
    if export.table.hides_gaps and len({len(row.cells) for row in heading.body}) > 1:
        raise InputError(
            f"The rows of “{export.table.name}” differ in length, and spaces do not show which cells are empty. "
            "Save it with commas or tabs between the cells."
        )
    return wide_arrangement(columns, options)


def _clues(columns: Columns, options: ReadOptions) -> Iterator[Guess[Layout]]:
    if options.layout or options.columns is not None or options.rating is not None or (options.user and options.item):
        is_long = options.layout.has_a_rating_a_row if options.layout else options.columns is None
        yield Guess(Layout.LONG if is_long else Layout.WIDE, "", Sureness.STATED)
        return
    passed_over = [field for field in columns.written_by_program if field.role not in (Role.USER, Role.ID)]
    fields = [field for field in columns.free if field not in passed_over or field.is_index]
    data = [field for field in fields if not field.is_empty and not _is_time(field, fields)]
    naming, signs = row_labels(data), columns.log_signs
    labels = naming.value if naming.points else None
    # Prices, taxes and quantities are several columns of numbers too, so a log's are no evidence of a survey.
    of_a_log = [field for field in data if field.log_role or field in signs] if signs else []
    block = alike([field for field in data if field is not labels and field not in of_a_log], options)
    yield from _clues_in_names(fields, labels, block, signs)
    yield from _clues_in_cells(data, labels, block, columns.is_headed)


def _clues_in_names(
    fields: list[Field], labels: Field | None, block: list[Field], signs: list[Field]
) -> Iterator[Guess[Layout]]:
    users, items, values = named(fields, Role.USER), named(fields, Role.ITEM, Role.TITLE), named(fields, *VALUE_ROLES)
    unnamed = [field for field in block if field.role is None and not is_about(field.name)]
    people = users or (named(fields, Role.NAME) if values else [])
    if people and items and (values or len(items) == 1 or not all(field.is_rated for field in items)):
        evidence = f"The columns are named for a person and an item: {labels_of([people[0], items[0]])}."
        yield Guess(Layout.LONG, evidence, Sureness.STATED)
        never_repeats = any(len(field.counts) == field.counts.total() for field in (people[0], items[0]))
        if never_repeats and len(unnamed) > (2 if values else 1):
            against = f"But one never repeats, and several other columns look like ratings: {labels_of(unnamed, 2)}."
            yield Guess(Layout.WIDE, against, Sureness.STRONG + (-Sureness.FAINT if values else Sureness.FAINT))
    if signs and labels and sum(len(field.counts) > 2 for field in unnamed) >= _MANY:
        yield Guess(Layout.WIDE, "", Sureness.STRONG)
    keys = [field for field in fields if (field.is_text or says_id(field.name)) and not field.is_distinct]
    is_only_value = len(values) == 1 and not any(field.is_rated for field in unnamed)
    if is_only_value and _has_key(keys[:_MOST_PAIRED], 0.9) and (labels is None or labels.role is Role.ID):
        evidence = f"One column is named for the value, {values[0].label}, and two others tell the rows apart."
        yield Guess(Layout.LONG, evidence, Sureness.STATED + Sureness.LIKELY)
    if signs and (len(signs) > 1 or items or any(field.log_role and field not in signs for field in fields)):
        points = Sureness.VERY_STRONG if items else Sureness.STRONG
        yield Guess(Layout.LONG, f"A log has such columns as {labels_of(signs, 2)}.", points)
    if labels and labels.role not in (Role.USER, Role.NAME, Role.ID) and unnamed and not named(block, Role.ITEM):
        # In `Movie,Ann,Mark`, what sounds like a user or a rating is like its neighbours.
        sounding = users + values
        if sounding and all(field in block and not is_plain(field.name) and not field.top > 10 for field in sounding):
            yield Guess(Layout.WIDE, "No row repeats a label, and the other columns are all alike.", Sureness.DECISIVE)
    if len(block) > 1 and items and any(names_columns(user, block) for user in users + named(fields, Role.NAME)):
        yield Guess(Layout.WIDE, f"Several columns hold ratings: {labels_of(block, 2)}.", Sureness.DECISIVE)


def _clues_in_cells(
    data: list[Field], labels: Field | None, block: list[Field], headed: bool
) -> Iterator[Guess[Layout]]:
    has_one_named_value = len(named(data, *VALUE_ROLES)) == 1 and len(data) == 3
    if len(block) < 2 or (len(data) == 2 and not headed) or has_one_named_value:
        yield Guess(Layout.LONG, "No more than one column can hold ratings.", Sureness.STRONG)
        return
    yield Guess(Layout.WIDE, "Several columns hold ratings on one scale.")
    are_complete = all(field.is_complete for field in data)
    if labels is None:
        if _has_person_and_item(data, block, headed):
            evidence = "Two columns together tell the rows apart, as a person and an item do."
            yield Guess(Layout.LONG, evidence, Sureness.STRONG)
        if len(data) <= 4 and are_complete and (not headed or (len(data) == 3 and _has_key(data, 0.9))):
            points = Sureness.STRONG if named(data, Role.ITEM) else Sureness.FIRM
            yield Guess(Layout.LONG, "So few columns, all filled, may be a person, an item and a rating.", points)
        return
    yield Guess(Layout.WIDE, "Each row has a label of its own.")
    just_ahead = Sureness.STRONG + Sureness.DOUBTFUL  # of those two clues, so that the user is asked
    rest = [field for field in data if field is not labels]
    if not headed and len(data) == 3 and data[1].is_complete:
        if data[1].numbers.max(initial=0) > 10 >= data[2].top:
            yield Guess(Layout.LONG, "Only the last column keeps to a scale.", Sureness.VERY_STRONG)
        else:
            yield Guess(Layout.LONG, "A person, an item and a rating are three columns.", just_ahead)
    elif len(rest) == 3 and are_complete and rest[-1] in block and len(labels.cells) > 7:
        both_repeat = not (rest[0].is_distinct or rest[1].is_distinct)
        if both_repeat and _has_key(rest[:2], 1) and (not headed or rest[0] not in block):
            yield Guess(Layout.LONG, "After the row's own id, no pair of the next two cells comes twice.", just_ahead)


def _has_person_and_item(data: list[Field], block: list[Field], headed: bool) -> bool:
    """Whether two columns that hold no ratings tell the rows apart. Without a header, less is enough."""
    others = [field for field in data[:3] if field not in block and not field.is_worded]
    others = [field for field in others if field.role not in (Role.ASIDE, Role.GROUP)]
    if headed:
        return len(block) <= 2 and _has_key(others, 0.9)
    texts = [field for field in data[:_MOST_PAIRED] if field.is_text and field not in block and not field.is_distinct]
    are_in_front = len(data) <= 4 and len(block) < 4 and _has_key(data[:2], 0.6)
    return are_in_front or (len(block) <= 5 and _has_key(others, 0.6)) or _has_key(texts, 0.9)


def _is_time(field: Field, fields: list[Field]) -> bool:
    return field.is_dates or field.is_clock or (field.is_times and (field.role is Role.TIME or field not in fields[:2]))


def _has_key(fields: list[Field], share: float) -> bool:
    """Whether two of the columns together tell this share of the rows apart, as a user and an item do."""
    pairs = combinations([field for field in fields if field.is_complete], 2)
    return any(first.pairs_with(second) >= share * len(first.cells) for first, second in pairs)


def _with_whole_ids(arrangement: Arrangement, columns: Columns, export: Export) -> Arrangement:
    """The arrangement with the columns that complete an id: a last name, and perhaps a title's year."""
    fields, item = arrangement.fields, arrangement.item
    names = name_columns([field.name for field in fields])
    if names and arrangement.user and arrangement.user.position in names and len(arrangement.uses.keys() & names) == 1:
        arrangement = replace(arrangement, user=fields[names[0]], last_name=fields[names[1]])
    years_named = [field for field in columns.free if is_year(field.name) and field.is_numeric]
    year = next((field for field in years_named if field.position not in arrangement.uses), None)
    if not (year and item) or item.holds_codes:
        return arrangement
    if arrangement.layout.is_split and not export.program:  # one person's list does not show what the year is of
        return replace(arrangement, about_item=[*arrangement.about_item, year])
    # The year of a rating differs for most titles, and that of a release for few.
    years = Counter(title for title, _ in set(zip(item.cells, year.cells, strict=True)))
    repeated = [title for title, count in item.counts.items() if count > 1]
    is_release = sum(years[title] > 1 for title in repeated) <= max(1, len(repeated) / 3)
    return replace(arrangement, year=year) if is_release or arrangement.layout is not Layout.LONG else arrangement


def _with_marks(arrangement: Arrangement, columns: Columns) -> Arrangement:
    """The arrangement with the columns that may tell namesakes apart, such as a household or an author."""
    uses, user, item = arrangement.uses, arrangement.user, arrangement.item
    unused = [field for field in columns.free if field.position not in uses and not field.is_empty]
    if user and not user.holds_codes and not arrangement.about_person:
        homes = [arrangement.group] if arrangement.group else named(unused, Role.GROUP)
        facts = [field for field in unused if is_about(field.name) is Role.USER and field.is_text]
        arrangement = replace(arrangement, about_person=(homes or facts)[:1])
    if item and not item.holds_codes and not columns.about_item:
        makers = [field for field in unused if field.role is Role.CREATOR or noun_of(field.name) == "artist"]
        arrangement = replace(arrangement, about_item=makers[:1] or arrangement.about_item)
    return arrangement
