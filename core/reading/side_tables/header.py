"""Where a side table begins: its title rows, and its header if it has one."""

import re
from collections.abc import Callable

from core.reading.cells import count_filled
from core.reading.names import is_plain, role_of, words_of
from core.reading.side_tables.kinds import TableKind

ROWS_SEARCHED = 30
_CODE = re.compile(r"\S*[\d@]\S*")


def find_header(rows: list[list[str]], kind: TableKind, is_known: Callable[[str], object]) -> tuple[list[str], int]:
    """The names of the columns, if there are any, and the place of the first row of data."""
    rows = rows[:ROWS_SEARCHED]
    names = [_count_names(cells, rows[place + 1 :], kind, is_known) for place, cells in enumerate(rows)]
    ids = [
        [] if count else list(filter(is_known, (*cells, ", ".join(cells))))
        for cells, count in zip(rows, names, strict=True)
    ]
    first_id = next((place for place, known in enumerate(ids) if known), len(rows))
    # A title may hold a number that passes for an id, so a header that is beyond doubt may follow one.
    first_word = next((place for place, known in enumerate(ids) if not all(map(str.isdecimal, known))), len(rows))
    headers = [
        place
        for place, cells in enumerate(rows[:first_word])
        if names[place] and cells not in rows[:place] and _may_be_header(cells, place, kind)
        if place < first_id or names[place] > 1 or any(is_plain(cell) and " " not in cell for cell in cells)
    ]
    if headers:
        header = max(headers, key=lambda place: (names[place], count_filled(rows[place]), place))
        return rows[header], header + 1
    wide = [place for place, cells in enumerate(rows) if count_filled(cells) > 1]
    if kind.is_list or not wide:
        return [], 0
    start = wide[0]
    if start < first_id and _is_header_of_other_words(rows[start], rows[start + 1 :], kind):
        return rows[start], start + 1
    return [], start


def _count_names(cells: list[str], below: list[list[str]], kind: TableKind, is_known: Callable[[str], object]) -> int:
    """How many cells name a column, or 0 for a row of data. `guest` and `Family` could be either."""
    names = [cell for cell in cells if role_of(cell) or kind.names_a_column(cell)]
    sure = [name for name in names if not is_known(name)]
    if not sure or _comes_again(cells, below) or is_known(", ".join(cells)):
        return 0
    if any(map(is_plain, sure)):
        return len(names)
    if _CODE.fullmatch(cells[0]):
        return 0
    if len(sure) > 1:
        return len(names)
    has_ids = any(is_known(cell) for cell in cells if cell not in names)
    names_ids = any(column.holds and column.fit_of(sure[0]) for column in kind.columns)
    return len(names) if (kind.expects_header or names_ids) and not has_ids else 0


def _may_be_header(cells: list[str], place: int, kind: TableKind) -> bool:
    """A cell alone in its row heads only a list. Past the first row, `No Such Film` is more likely an entry."""
    return count_filled(cells) > 1 or (kind.is_list and (place == 0 or len(words_of(" ".join(cells))) < 2))


def _is_header_of_other_words(cells: list[str], below: list[list[str]], kind: TableKind) -> bool:
    if not below or any(map(_CODE.fullmatch, cells)) or _comes_again(cells, below):
        return False
    stands_over_numbers = all("".join(row[1:2]).isdigit() for row in below)
    return kind.expects_header or stands_over_numbers


def _comes_again(cells: list[str], below: list[list[str]]) -> bool:
    """Whether its first cell starts the next row too, as a group's does. A header may be repeated whole."""
    return bool(cells[0]) and any(row[0] == cells[0] and row != cells and count_filled(cells) > 1 for row in below[:1])
