"""Whether a table is long or wide, and from that its arrangement."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from core.errors import InputError, Setting
from core.reading.guessing.arrangement import LAYOUTS, Arrangement
from core.reading.guessing.fields import Field, find, named
from core.reading.guessing.heading import Heading
from core.reading.guessing.long_tables import long_arrangement
from core.reading.guessing.sides import check_sides
from core.reading.guessing.wide_tables import alike, row_labels, wide_arrangement
from core.reading.names import VALUE_ROLES, Role, is_plain, is_year, name_columns, says_id
from core.reading.options import Choice, Layout, OpenQuestion, ReadOptions, Rows
from core.reading.sources.table import Table


def arrangement_of(table: Table, heading: Heading, options: ReadOptions) -> Arrangement:
    fields = heading.fields
    if sum(bool(field.name or any(field.cells)) for field in fields) < 2:
        raise InputError(
            f"“{table.name}” has only one column, and ratings need at least a user and an item. "
            "If its cells are set apart in another way, choose the separator.",
            Setting.SEPARATOR,
        )
    group = find(fields, options.group_column, Setting.GROUP_COLUMN)
    if _is_long([field for field in fields if field is not group], options):
        arrangement = long_arrangement(fields, group, options)
        # JSON of the form {a: {b: rating}} has no names of its own.
        check_sides(
            arrangement, options, are_named=bool(arrangement.user and arrangement.user.name) and table.format != "JSON"
        )
    else:
        if table.hides_gaps and len({len(row.cells) for row in heading.body}) > 1:
            raise InputError(
                f"The rows of “{table.name}” differ in length, and spaces do not show which cells are empty. "
                "Save it with commas or tabs between the cells."
            )
        arrangement = wide_arrangement(fields, group, options)
    taken = [field for field in (arrangement.user, arrangement.item, arrangement.time, *arrangement.values) if field]
    if len(set(taken)) < len(taken):
        twice = next(field for field in taken if taken.count(field) > 1)
        raise InputError(f"The same column, {twice.label}, is chosen for two things. Choose another for one of them.")
    return arrangement if options.rows is Rows.AS_WRITTEN else _with_whole_ids(arrangement)


def _with_whole_ids(arrangement: Arrangement) -> Arrangement:
    """A first name needs its last name, and a title may need its year."""
    names = name_columns([field.name for field in arrangement.fields])
    if names and arrangement.user and arrangement.user.position in names and len(arrangement.roles.keys() & names) == 1:
        arrangement = replace(arrangement, user=arrangement.fields[names[0]], last_name=arrangement.fields[names[1]])
    unused = (field for field in arrangement.fields if field.position not in arrangement.roles and field.is_numeric)
    year = next((field for field in unused if is_year(field.name)), None)
    if year and arrangement.item and not arrangement.item.is_numeric and not says_id(arrangement.item.name):
        # The year of a rating differs for most titles, and that of a release for few.
        years = Counter(title for title, _ in set(zip(arrangement.item.cells, year.cells, strict=True)))
        repeated = [title for title, count in arrangement.item.counts.items() if count > 1]
        if arrangement.layout is not Layout.LONG or sum(years[title] > 1 for title in repeated) <= max(
            1, len(repeated) / 3
        ):
            arrangement = replace(arrangement, year=year)
    return arrangement


def _is_long(fields: list[Field], options: ReadOptions) -> bool:
    if options.layout or options.columns is not None:
        return options.layout is Layout.LONG
    if options.rating is not None or (options.user and options.item):
        return True
    if _only_sounds_long(fields, options):
        return False
    items, values = named(fields, Role.ITEM, Role.TITLE), named(fields, *VALUE_ROLES)
    if named(fields, Role.USER) and items and (values or len(items) == 1 or not all(f.is_rated for f in items)):
        return True
    data = [field for field in fields if not field.is_empty and not _is_time(field, fields)]
    headed = any(field.name for field in fields)
    labels = row_labels(data)
    block = alike([field for field in data if field is not labels], options)
    if len(block) < 2 or (len(data) == 2 and not headed) or (len(values) == 1 and len(data) == 3):
        return True
    if labels:
        if not headed and len(data) == 3 and data[1].is_complete:
            if data[1].numbers.max(initial=0) > 10 >= data[2].top:
                return True
            raise _which_layout(options)
        return False
    keys = [pair for pair in combinations(data[:3], 2) if _is_key(*pair, 0.9 if headed else 0.6)]
    beside = [pair for pair in keys if not any(f in block or f.is_worded or f.role is Role.ASIDE for f in pair)]
    if beside and len(block) <= (2 if headed else 5):
        return True
    if not headed and len(data) <= 4 and tuple(data[:2]) in keys and (len(data) == 3 or len(block) < 4):
        return True
    if len(data) <= 4 and all(field.is_complete for field in data) and (not headed or (len(data) == 3 and keys)):
        if named(data, Role.USER, Role.ITEM):
            return True
        raise _which_layout(options)
    return False


def _only_sounds_long(fields: list[Field], options: ReadOptions) -> bool:
    """`Movie,Ann,Mark`: no row repeats a label, and what sounds like a user or a rating is like its neighbours."""
    sounding = named(fields, Role.USER, *VALUE_ROLES)
    if not sounding or any(is_plain(field.name) for field in sounding) or not (labels := row_labels(fields)):
        return False
    block = alike([field for field in fields if field is not labels], options)
    rated = all(field in block and not field.top > 10 for field in sounding)
    of_items = labels.role not in (Role.USER, Role.NAME, Role.ID)
    return of_items and rated and any(field.role is None for field in block) and not named(block, Role.ITEM)


def _is_time(field: Field, fields: list[Field]) -> bool:
    return field.is_dates or (field.is_times and (field.role is Role.TIME or field not in fields[:2]))


def _is_key(first: Field, second: Field, share: float) -> bool:
    """Whether two columns together tell this share of the rows apart, as a user and an item do."""
    pairs = set(zip(first.cells, second.cells, strict=True))
    return first.is_complete and second.is_complete and len(pairs) >= share * len(first.cells)


def _which_layout(options: ReadOptions) -> OpenQuestion:
    return OpenQuestion(
        "Nothing tells whether each row is one rating (user, item, rating) or all the ratings of one person. "
        "What is in a row?",
        Setting.LAYOUT,
        tuple(Choice(label, replace(options, layout=layout)) for layout, label in LAYOUTS.items()),
    )
