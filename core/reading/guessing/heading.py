"""Where a table begins: the titles above it, its header rows, and so its columns."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.errors import InputError
from core.reading.cells import count_filled, is_date, is_no_answer, is_ordinal, number
from core.reading.guessing.fields import Field
from core.reading.names import VALUE_ROLES, Role, is_total, role_of
from core.reading.options import ReadOptions
from core.reading.sources.table import Row, SourceTable

_MOST_TITLES = 30
_MOST_HEADERS = 3
_VALUE = r"(?:rating|score|rank|vote|stars|points|grade)s?(?: ?\(.*\))?"
_UNIT = re.compile(
    r"[(\[]?(in |per )?([$€£¥₹%#]|eur(os?)?|usd|gbp|chf|[ac][au]d|[sdn][eko]k|pln|czk|currency|pcs?|pieces?|units?|each"
    r"|ea|qty|count|st(ü?c?k)|k?g|lbs?|m?l|m?s|sec(ond)?s?|min(ute)?s?|h(ou)?rs?|h|days?|stars|points|int(eger)?\d*"
    r"|float\d*|decimal|num(ber|eric)|date(time)?|timestamp|utc|[ymdtj]{2,4}([-./][ymdtj]{2,4}){2}.*)\.?[)\]]?",
    re.IGNORECASE,
)
_GRIDS = [
    re.compile(pattern, re.DOTALL | re.IGNORECASE)
    for pattern in (
        r"(?P<shared>.*?) ?\[(?P<short>[^\[]+)\]",  # Google Forms
        r"(?P<shared>.+?[?.:)]|\S+(?: \S+){3,}?|(?:please|ra[tn][ek]|how) .+?) [-–—] (?P<short>.+)",  # Qualtrics
        r"(?P<shared>(?:\S+ ){2,}\S+?[?:])[. ]+(?P<short>.+)",
        r"(?P<shared>how \w+ (?:do|did|would) you (?:like|enjoy|rate)|(?:how .*|please |)rate) (?P<short>.+?)\??",
        r"(?P<short>.+?) ?\((?P<shared>(?:\d\d? ?(?:[-–=]|to|is|best)|out of )[^()]*)\)",
        rf"(?P<short>.+?)(?:['’]s)?[-_ :]+(?P<shared>{_VALUE})",
        rf"(?P<shared>{_VALUE})(?: by| for| from)?[-_ :]+(?P<short>.+)",
    )
]


@dataclass(frozen=True, eq=False)
class TableHead:
    titles: list[Row]
    headers: list[Row]
    body: list[Row]  # the sample's rows of data
    fields: list[Field]


def heading_of(table: SourceTable, options: ReadOptions) -> TableHead:
    rows = table.sample
    if not rows:
        raise InputError(f"“{table.name}” is empty. Choose a file that holds ratings.")
    skip, count = (0, 1) if table.has_header else _guess(rows, options.skip_rows)
    if options.header_rows is not None and not table.has_header:
        count = options.header_rows
    if min(skip, count) < 0:
        raise InputError("The number of title rows or header rows cannot be negative.", "skip_rows")
    titles, headers, body = rows[:skip], rows[skip : skip + count], rows[skip + count :]
    if not body:
        raise InputError(f"“{table.name}” has no rows of data below its heading. Choose a file that holds ratings.")
    is_ragged = bool(options.layout and options.layout.is_ballots)
    if table.listing:
        width = max(_reach(headers[0].cells), min(_reach(row.cells) for row in body))
        return TableHead(titles, headers, body, plain_fields(headers[0].cells, body, width))
    naming = headers[:1] + [row for above, row in pairwise(headers) if not _holds_units(row.cells, above.cells, body)]
    return TableHead(titles, headers, body, _fields([row.cells for row in naming], body, is_ragged=is_ragged))


def _guess(rows: list[Row], skip: int | None) -> tuple[int, int]:
    """The numbers of title rows and of header rows."""
    top = [row.cells for row in rows[: (skip or 0) + _MOST_TITLES]]
    for row, cells in enumerate(top):
        roles = set(map(role_of, cells))
        names_both = Role.USER in roles and roles & {Role.ITEM, Role.TITLE} and not _is_remark(cells)
        if names_both and skip in (None, row) and not (row and any(map(_is_value, cells))):
            return row, 2 if top[row + 1 :] and _holds_units(top[row + 1], cells, rows[row + 2 :]) else 1
    full = min(3, max(map(count_filled, top)))
    first = skip or 0
    if skip is None:
        first = next((row for row, cells in enumerate(top) if _spans(cells, full) and not _is_remark(cells)), 0)
    if not 0 <= first < len(rows) or not _is_header(top[first], rows[first + 1 :]):
        sparse = (row for row, cells in enumerate(top) if not _is_title(cells))
        return next(sparse, 0) if skip is None else skip, 0
    end = first + 1
    while end - first < _MOST_HEADERS and end < len(top) - 1 and _is_subheader(top[end], top[end - 1], rows[end + 1 :]):
        end += 1
    # A survey's first row may hold no more than the id's name and one question.
    has_heading_above = first and count_filled(top[first - 1]) > 1 and not _is_remark(top[first - 1])
    if skip is None and has_heading_above and not top[first][0]:
        first -= 1
    return first, end - first


def _is_header(cells: list[str], below: list[Row]) -> bool:
    columns = _columns(below, len(cells))
    names = [cell for cell in cells if cell]
    if not any(map(_is_value, names)) and any(map(role_of, names)) and not _recurs(cells, columns):
        return True
    if _is_numbered(cells[: _reach(cells)], columns):
        return True
    foreign, native = _contrast(cells, columns)
    if foreign or native:
        return foreign >= native and (foreign > 1 or not _recurs(cells, columns))
    repeating = sum(len(set(column)) < len(column) for column in columns)
    return repeating >= len(names) - 1 > 1 and not _recurs(cells, columns)


def _is_numbered(cells: list[str], columns: list[list[str]]) -> bool:
    """Whether this is a header whose names may be numbers, as those of a wide table's items often are."""
    if len(cells) < 3 or not all(cells[1:]) or len(set(cells)) < len(cells):
        return False
    if role_of(cells[0]) in (Role.USER, Role.ITEM, Role.ID, Role.TITLE, Role.NAME):
        return cells[0] not in columns[0]
    if not cells[0]:
        return all(columns[0][:-1]) and any(columns[0])
    numbers = list(map(number, cells))
    if numbers == list(range(len(cells))) and not any(map(_is_value, columns[0])):  # as pandas numbers its columns
        return True
    rising = len(cells) > 4 and all(a < b for a, b in pairwise(numbers[1:]))
    if rising and numbers[0] in (0, 1) and numbers[-1] == numbers[0] + len(cells) - 1:
        return not all(len(set(row)) == len(row) for row in zip(*columns, strict=True))  # unless all are rankings
    values = (number(cell) for column in columns[1:] for cell in set(column) if _is_value(cell))
    return rising and numbers[-2] > max(values, default=0)


def _is_subheader(cells: list[str], above: list[str], below: list[Row]) -> bool:
    columns = _columns(below, len(cells))
    foreign, native = _contrast(cells, columns)
    new = sum(bool(cell) and cell not in column for cell, column in zip(cells, columns, strict=True))
    under_the_id = not cells[0] and columns[0].count("") <= len(columns[0]) / 10
    filled = count_filled(cells)
    names_more = (foreign > 1 and new == filled) or (under_the_id and new > filled / 2)
    return (names_more and not native) or _holds_units(cells, above, below)


def _holds_units(cells: list[str], above: list[str], below: list[Row]) -> bool:
    """Whether a row gives the units or the types of the columns that are named above it, such as `pcs` and `EUR`."""
    columns = _columns(below, len(cells))
    foreign, native = _contrast(cells, columns)
    units, _ = _contrast([cell if _UNIT.fullmatch(cell) else "" for cell in cells], columns)
    are_named = all(name for name, cell in zip(above, cells, strict=False) if cell)
    return are_named and not native and 2 * units >= foreign > 0


def _contrast(cells: list[str], columns: list[list[str]]) -> tuple[int, int]:
    """How many of the cells above columns of numbers or dates are words, and how many are numbers or dates too."""
    foreign = native = 0
    for cell, column in zip(cells, columns, strict=True):
        given = [text for text in column if text and not is_no_answer(text)]
        if given and not is_no_answer(cell) and sum(map(_is_value, given)) >= len(given) / 2:
            native += _is_value(cell)
            foreign += not _is_value(cell)
    return foreign, native


def _recurs(cells: list[str], columns: list[list[str]]) -> bool:
    """Whether a cell comes again below, other than in a repeat of the whole row."""
    again = [column.count(cell) for cell, column in zip(cells, columns, strict=False) if cell]
    repeats = min(again, default=0) if len(again) > 1 and not any(map(_is_value, cells)) else 0
    return any(again) and not (len(set(again)) == 1 and repeats and any(map(role_of, cells)))


def plain_fields(header: list[str], body: list[Row], width: int) -> list[Field]:
    """The columns, named exactly as the header has it."""
    names, seen = (header + [""] * width)[:width], Counter(header)
    return [
        Field(position, name, (name,), "", name, seen[name] == 1, cells)
        for position, (name, cells) in enumerate(zip(names, _columns(body, width, len(body)), strict=True))
    ]


def _fields(headers: list[list[str]], body: list[Row], *, is_ragged: bool) -> list[Field]:
    reaches = Counter(_reach(row.cells) for row in body)
    named = max(map(_reach, headers), default=0)
    if headers and min(reaches) == named + 1 and _starts_with_row_names(headers[-1], named, body):
        headers = [["", *cells] for cells in headers]  # R writes no name for its column of row names
    if headers and headers[-1][0] in ("#", "%") and max(reaches) == named - 1:
        headers, named = [cells[1:] for cells in headers], named - 1  # the header is written as a comment
    lengths = Counter(len(row.cells) for row in body)
    usual = max(reaches)
    if headers or (max(lengths) < 6 and not is_ragged):
        usual = min(lengths.most_common(1)[0][0], usual)
    width = max(named, min(reaches)) if headers and all(headers[-1][1:]) and len(headers) == 1 else max(named, usual)
    headers = [(cells + [""] * width)[:width] for cells in headers]
    # A totals row would pass for one more rating, far off the scale.
    data = body[:-3] + [row for row in body[-3:] if not is_total(next(filter(None, row.cells)))]
    repeats = [Counter(cells) for cells in headers]
    stacks = [tuple(cells[position] for cells in headers) for position in range(width)]
    names, above, question = [], [], ""
    for stack in stacks:
        given = [(text, seen[text]) for text, seen in zip(stack, repeats, strict=True) if text and text[0] != "{"]
        # The lowest row names a column, unless it says the same of others, as a survey's "Response" does.
        telling = [text for text, times in given if times == 1] or [text for text, _ in given] or [""]
        is_of_the_row = stack and role_of(stack[0]) in (Role.USER, Role.NAME, Role.ID, Role.TIME)
        names.append(stack[0] if is_of_the_row else telling[-1])
        question = stack[0] or question if len(stack) > 1 else ""
        above.append(question)
    seen, under = Counter(names), Counter(above)
    columns, fields = _columns(data or body, width, len(body)), []
    for position, (name, (shared, short)) in enumerate(zip(names, _parted(names), strict=True)):
        question = shared or (above[position] if under[above[position]] > 1 else "")
        fields.append(Field(position, name, stacks[position], question, short, seen[name] == 1, columns[position]))
    return fields


def _starts_with_row_names(header: list[str], named: int, body: list[Row]) -> bool:
    """Whether the first column is the one that lacks a name. Under an empty last cell, words may name the rows."""
    firsts, *_, lasts = _columns(body, named + 1, len(body))
    are_ratings = any(a > b for a, b in pairwise(map(number, firsts)))
    return len(set(firsts)) == len(body) and not (are_ratings and not header[-1] and not any(map(_is_value, lasts)))


def _parted(names: list[str]) -> list[tuple[str, str]]:
    """What each name shares with others, and the part that differs."""
    parted = [("", name) for name in names]
    for pattern in _GRIDS:
        unparted = [position for position, (shared, _) in enumerate(parted) if not shared]
        matches = {position: match for position in unparted if (match := pattern.fullmatch(names[position]))}
        sizes = Counter(match["shared"] for match in matches.values())
        for position, match in matches.items():
            # In `rating_date`, the date is no item that was rated.
            is_a_part = role_of(match["shared"]) in VALUE_ROLES and role_of(names[position]) not in (None, *VALUE_ROLES)
            if sizes[match["shared"]] > 1 and not is_a_part:
                parted[position] = match["shared"].strip(), match["short"].strip()
    return parted


def _columns(rows: list[Row], width: int, most: int = 200) -> list[list[str]]:
    padded = [(row.cells + [""] * (width - len(row.cells)))[:width] for row in rows[:most]]
    return [list(column) for column in zip(*padded, strict=True)] if padded else [[] for _ in range(width)]


def _is_value(cell: str) -> bool:
    """Whether a cell is a number or a date. `First choice` is not, as it heads a column as often as it fills one."""
    return (not math.isnan(number(cell)) and not is_ordinal(cell)) or is_date(cell)


def _spans(cells: list[str], count: int) -> bool:
    """Whether so many cells are filled, counting the corner that a wide table may leave empty."""
    return count_filled(cells) >= count or (not cells[0] and count_filled(cells) >= max(2, count - 1))


def _is_title(cells: list[str]) -> bool:
    lone_rating = len(cells) > 1 and abs(number("".join(cells))) <= 100
    return _is_remark(cells) or (count_filled(cells) == 1 and not lone_rating)


def _is_remark(cells: list[str]) -> bool:
    """Whether a row is like `# exported today` or `Source:,survey`, which a separator may have cut in pieces."""
    first = next(filter(None, cells))
    commented = first.startswith(("# ", "% ", "//")) or (first in ("#", "%") and not any(map(role_of, cells[1:])))
    return first.endswith(":") or (commented and role_of(first) is not Role.USER)


def _reach(cells: list[str]) -> int:
    """The number of cells up to the last filled one."""
    return next((count for count in range(len(cells), 0, -1) if cells[count - 1]), 0)
