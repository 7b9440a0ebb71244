"""The columns of a table that has a rating a row."""

from dataclasses import replace

from core.errors import InputError, Setting
from core.reading.cells import quoted
from core.reading.guessing.arrangement import LAYOUTS, Arrangement
from core.reading.guessing.fields import Field, find, labels_of, named
from core.reading.names import VALUE_ROLES, Role, role_of, says_id, words_of
from core.reading.options import Choice, Layout, OpenQuestion, ReadOptions, Values

_KINDS: dict[Role | None, Values] = {Role.COUNT: Values.COUNTS, Role.RANK: Values.RANKS}


def long_arrangement(fields: list[Field], group: Field | None, options: ReadOptions) -> Arrangement:
    user, item = find(fields, options.user, Setting.USER), find(fields, options.item, Setting.ITEM)
    value, time = find(fields, options.rating, Setting.RATING), find(fields, options.time, Setting.TIME)
    if "" in (options.user, options.item):
        raise InputError("With a rating a row, one column must hold the users and one the items.", Setting.LAYOUT)

    def free() -> list[Field]:
        taken = (user, item, value, time, group)
        return [field for field in fields if field not in taken and (field.name or any(field.cells))]

    headed = any(field.name for field in fields)
    user = user or _best(named(free(), Role.USER), "user", options)
    item = item or _best(named(free(), Role.ITEM) or _titles(free()), "item", options)
    if not headed and not (user or item) and _is_in_usual_order(free()):
        user, item = free()[:2]
    user = user or _other_id(free(), "user", options, settled=item is not None, valued=value is not None)
    item = item or _other_id(free(), "item", options, settled=True, valued=value is not None)
    if options.item is None and item.role is Role.TITLE:
        item = _title_or_rival(item, user, free(), options)
    if options.time is None:
        dated = [field for field in named(free(), Role.TIME) if field.is_dates or field.is_numeric]
        unnamed = [field for field in free() if field.is_dates or (field.is_times and not headed)]
        unread = [field for field in named(free(), Role.TIME) if not field.is_empty and not field.is_worded]
        time = next(iter([field for field in dated if field.is_times] or dated or unnamed or unread), None)
    if options.rating is None:
        value = _value(free(), options)
    if options.rating is None and value and value.name and fields[-2] is value and _holds_decimals(fields[-1]):
        raise InputError(
            f"Every row has one cell more than the header, as if {value.label} had decimal commas between commas. "
            "Save the file with semicolons or decimal points, or choose that column to read it as it stands.",
            Setting.RATING,
        )
    titles = [field for field in named(free(), Role.TITLE) + named(free(), Role.ITEM) if not field.is_numeric]
    return Arrangement(
        Layout.LONG,
        fields,
        [value] if value else [],
        options.values or _KINDS.get(value.role if value else None, Values.RATINGS),
        user=user,
        item=item,
        time=time,
        group=group,
        title=next((field for field in titles if _describes(field, item)), None),
        genres=next((field for field in named(free(), Role.GENRES) if _describes(field, item)), None),
    )


def _holds_decimals(field: Field) -> bool:
    return not field.name and all(cell.isdigit() and len(cell) < 3 for cell in field.cells)


def _best(fields: list[Field], what: str, options: ReadOptions) -> Field | None:
    """Of the columns whose names fit: an id before a name, and the first of those that come to the same."""
    fields = [field for field in fields if any(field.cells)] or fields
    fields = [field for field in fields if says_id(field.name)] or fields
    if all(_describes(other, fields[0]) and _describes(fields[0], other) for other in fields[1:]):
        return next(iter(fields), None)
    raise _which(fields, what, options)


def _titles(fields: list[Field]) -> list[Field]:
    """`Product name` comes before a bare `Title`, which may be a review's."""
    titles = named(fields, Role.TITLE)
    return [field for field in titles if any(role_of(word) is Role.ITEM for word in words_of(field.name))] or titles


def _title_or_rival(title: Field, user: Field, free: list[Field], options: ReadOptions) -> Field:
    """A title may be a review's headline. Another column then tells each user's rows apart at least as well."""

    def told_apart(field: Field) -> int:
        return len(set(zip(user.cells, field.cells, strict=True)))

    def is_rival(field: Field) -> bool:
        if not field.is_complete or field.is_dates or len(field.counts) > 0.75 * len(field.cells):
            return False
        if field.role is Role.ID:
            return told_apart(field) >= told_apart(title) + _describes(title, field)
        is_words = field.role is None and not field.is_numeric and not field.is_worded
        better = told_apart(field) + title.is_distinct > told_apart(title)
        return is_words and better and not _describes(field, user)

    rivals = [field for field in free if is_rival(field)]
    if not rivals:
        return title
    if len(ids := named(rivals, Role.ID)) == 1 and told_apart(ids[0]) > told_apart(title):
        return ids[0]
    raise _which([*rivals, title], "item", options)


def _describes(field: Field, key: Field) -> bool:
    """Whether a column says the same wherever the key does."""
    pairs = {pair for pair in zip(key.cells, field.cells, strict=True) if all(pair)}
    return len(pairs) <= 1.02 * len({first for first, _ in pairs})


def _is_in_usual_order(fields: list[Field]) -> bool:
    """Whether a table with no header can be user, item and then the rest, as data sets are published."""
    if len(fields) < 2 or any(field.is_dates or (field.numbers % 1).any() for field in fields[:2] if field.is_rated):
        return False
    rest = [field for field in fields[2:] if not field.is_times]
    numbered = len(rest) > 1 and fields[0].is_serial
    scored_first = rest and not any(field.is_rated for field in rest) and fields[0].is_rated and fields[0].top <= 10
    return not (numbered or (scored_first and fields[0].top > 2 and len(fields[0].cells) > 20) or fields[0].is_dates)


def _other_id(free: list[Field], what: str, options: ReadOptions, *, settled: bool, valued: bool) -> Field:
    """The column of users or items when no name tells. It is certain once it is the only one left."""
    possible = [field for field in free if field.role in (None, Role.NAME, Role.ID) and not field.is_dates]
    if not valued and options.rating != "" and not named(free, *VALUE_ROLES):
        scores = [field for field in possible if field.is_rated and not field.top > 10]
        if len(scores) == 1 < len(possible):
            possible.remove(scores[0])
    possible = [field for field in possible if not field.is_serial and field.is_complete] or possible
    if not possible or (not settled and len(possible) < 2):
        raise InputError(
            f"No column was found for the {what}s. A table of ratings needs a user, an item and a rating in each row, "
            "or a row for each person and a column for each item.",
            Setting(what),
        )
    if settled and len(names := named(possible, Role.NAME) or possible) == 1:
        return names[0]
    raise _which(possible, what, options)


def _value(free: list[Field], options: ReadOptions) -> Field | None:
    fitting = named(free, *VALUE_ROLES)
    fitting = [field for field in fitting if field.is_numeric or field.is_worded] or fitting
    if len(fitting) == 1:
        return fitting[0]
    others = [field for field in free if field.role is None and not field.is_empty and not field.is_times]
    rated = [field for field in others if field.is_rated]
    if not fitting and len(others) == 1 and _needs_no_name(others[0], options):
        return others[0]
    if not fitting and len(rated) == 1 and not rated[0].name:
        return rated[0]
    if not (possible := fitting or others):
        return None
    choices = [Choice(_with_examples(field), replace(options, rating=field.option)) for field in possible]
    if not fitting and options.values is None:
        choices += [
            Choice(f"{field.name}, as counts", replace(options, rating=field.option, values=Values.COUNTS))
            for field in possible
            if field.name and field.is_numeric and field.top > 10
        ]
    if not fitting:
        choices.append(Choice("None: every row is something liked", replace(options, rating="")))
    raise OpenQuestion(
        f"Which column holds the ratings to use? It could be {labels_of(possible).replace(' and ', ' or ')}.",
        Setting.RATING,
        tuple(choices),
    )


def _needs_no_name(field: Field, options: ReadOptions) -> bool:
    """Whether the only column left is surely the values. One of prices or ages is not."""
    described = options.values or options.scale or options.answers
    return bool(not field.name or described or field.is_worded or (field.is_numeric and field.top <= 10))


def _which(fields: list[Field], what: str, options: ReadOptions) -> OpenQuestion:
    choices = [
        Choice(
            _with_examples(field),
            replace(options, user=field.option) if what == "user" else replace(options, item=field.option),
        )
        for field in fields
    ]
    if options.layout is None and not named(fields, Role.USER, Role.ITEM):
        choices.append(Choice(f"None: {LAYOUTS[Layout.WIDE].lower()}", replace(options, layout=Layout.WIDE)))
    return OpenQuestion(
        f"Which column holds the {what}s? It could be {labels_of(fields).replace(' and ', ' or ')}.",
        Setting(what),
        tuple(choices),
    )


def _with_examples(field: Field) -> str:
    examples = quoted(list(field.counts)[:2])
    return f"{field.name or field.label.capitalize()}{f', such as {examples}' if examples else ''}"
