"""Lists of items to exclude and of vetoes, from a file or pasted."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from core.data import Dataset
from core.data.item_search import with_id, with_title
from core.errors import InputError, Setting
from core.reading.cells import clean
from core.reading.guessing.sheets import filled_sheets
from core.reading.names import Role, role_of
from core.reading.options import GUESS, OpenQuestion, ReadOptions
from core.reading.sources.containers import File
from core.reading.sources.formats import tables_in, unwrapped

MOST_LINES = 200_000
_NO_SEPARATOR = "\x1e"  # no text holds it
_OF_ITEMS = (Role.ITEM, Role.ID, Role.TITLE, Role.NAME)

T = TypeVar("T")
Grid = Sequence[Sequence[str]]


def read_item_lines(path: Path, dataset: Dataset, options: ReadOptions = GUESS) -> tuple[str, ...]:
    """Ids or titles, one a line or in a column."""
    grids = _grids(path, options, Setting.EXCLUDE)
    whole_lines = _grids(path, options, Setting.EXCLUDE, _NO_SEPARATOR)
    found = (_item_lines(dataset, grid, whole) for grid, whole in zip(grids, whole_lines, strict=True))
    return _required(tuple(dict.fromkeys(line for lines in found for line in lines)), path, Setting.EXCLUDE)


def pasted_item_lines(text: str, dataset: Dataset) -> tuple[str, ...]:
    """A block from a spreadsheet has tabs between its cells."""
    grid = [list(map(clean, line.split("\t"))) for line in text.splitlines() if line.strip()]
    _check_length(grid, Setting.EXCLUDE)
    return tuple(dict.fromkeys(_item_lines(dataset, grid, grid))) if grid else ()


def read_veto_lines(path: Path, dataset: Dataset, options: ReadOptions = GUESS) -> tuple[tuple[str, str], ...]:
    """Rows of a user and an item's id or title."""
    pairs = []
    for grid in _grids(path, options, Setting.VETOES):
        roles = [role_of(cell) for cell in grid[0]]
        has_header = any(roles) and dataset.ratings.users.position(grid[0][0]) is None
        user = next(
            (at for role in (Role.USER, Role.NAME) for at, own in enumerate(roles) if own is role and has_header), 0
        )
        others = [at for at in range(len(roles)) if at != user]
        item = next((at for at in others if has_header and roles[at] in _OF_ITEMS), others[0] if others else 1)
        for cells in grid[has_header:]:
            # A title's own comma, without quotes round it, spills into the next cell.
            spills = item == 1 and len(cells) > 2 and (not has_header or len(roles) == 2)
            text = "".join(cells[item : item + 1])
            text = whole if spills and with_title(dataset, whole := ", ".join(filter(None, cells[1:]))) else text
            if not (text and "".join(cells[user : user + 1])):
                raise InputError(
                    f"A row of “{path.name}” lacks a user or an item: “{' '.join(cells)}”.", Setting.VETOES
                )
            pairs.append((cells[user], text))
    return _required(tuple(dict.fromkeys(pairs)), path, Setting.VETOES)


def _grids(path: Path, options: ReadOptions, setting: Setting, separator: str | None = None) -> list[Grid]:
    own = ReadOptions(encoding=options.encoding, separator=separator)
    try:
        tables = filled_sheets(tables_in(File(path), own), path.name)
        grids: list[Grid] = [
            [row.cells for row in (table if separator else unwrapped(table, own)).filled_rows()] for table in tables
        ]
    except OpenQuestion as question:
        raise InputError(f"{question} Saving it as “CSV UTF-8” settles that.", question.settings) from question
    except InputError as error:
        raise InputError(str(error), setting) from error
    _check_length([row for grid in grids for row in grid], setting)
    return grids


def _check_length(grid: Grid, setting: Setting) -> None:
    if len(grid) > MOST_LINES:
        raise InputError(f"A rule takes at most {MOST_LINES:,} lines, and this has {len(grid):,}.", setting)


def _required(lines: tuple[T, ...], path: Path, setting: Setting) -> tuple[T, ...]:
    if not lines:
        raise InputError(f"“{path.name}” has nothing below its heading.", setting)
    return lines


def _item_lines(dataset: Dataset, grid: Grid, whole_lines: Grid) -> list[str]:
    """A title may hold the separator, so whole lines compete with the columns. No row is passed over."""
    columns = [["".join(cells[at : at + 1]) for cells in grid] for at in range(max(map(len, grid)))]
    whole = [_unquoted(" ".join(cells).strip()) for cells in whole_lines]
    by_title = max(
        [whole, *columns],
        key=lambda texts: sum(bool(with_title(dataset, text)) for text in texts if not text.isdigit()),
    )
    by_id = max(
        columns,
        key=lambda texts: (role_of(texts[0]) is Role.ITEM and _known(dataset, texts) > 0, _known(dataset, texts)),
    )
    best = by_id if _ids_decide(dataset, by_id, by_title, len(whole) == len(grid)) else by_title
    lines = best if best is whole else [text or " ".join(cells).strip() for text, cells in zip(best, grid, strict=True)]
    if (
        len(grid) == 1
        and best is not whole
        and all(with_id(dataset, cell) or with_title(dataset, cell) for cell in grid[0] if cell)
    ):
        return list(filter(None, grid[0]))
    has_header = role_of(lines[0]) in _OF_ITEMS and not (with_id(dataset, lines[0]) or with_title(dataset, lines[0]))
    return lines[has_header:]


def _known(dataset: Dataset, texts: Sequence[str]) -> int:
    return sum(bool(with_id(dataset, text)) for text in set(texts) if text)


def _ids_decide(dataset: Dataset, ids: Sequence[str], titles: Sequence[str], are_aligned: bool) -> bool:
    """Beside titles, numbers may be a row count or a licensor's ids. They are ours if they agree with the titles."""
    named = [
        (at, items) for at, text in enumerate(titles) if not text.isdigit() and (items := with_title(dataset, text))
    ]
    if not named or not are_aligned:
        return not named and _known(dataset, ids) > 0
    return sum(any(item in items for item in with_id(dataset, ids[at])) for at, items in named) > 0.9 * len(named)


def _unquoted(line: str) -> str:
    cells = next(csv.reader([line]), []) if line.startswith('"') else []
    return cells[0] if len(cells) == 1 else line
