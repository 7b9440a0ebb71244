"""Exclusions and vetoes, from a file or pasted."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from core.data import Dataset
from core.data.item_search import with_id, with_title
from core.errors import InputError, Setting
from core.reading.cells import clean, is_no_answer, quoted
from core.reading.guessing.sheets import filled_sheets
from core.reading.item_columns import OF_ITEMS, Grid, Listed, listed_in
from core.reading.names import Role, role_of
from core.reading.options import GUESS, OpenQuestion, ReadOptions
from core.reading.sources.containers import File
from core.reading.sources.formats import tables_in, unwrapped
from core.rules import Exclusion, Vetoes

MOST_LINES = 200_000
_NO_SEPARATOR = "\x1e"  # no text holds it


def read_exclusion(path: Path, dataset: Dataset, options: ReadOptions = GUESS) -> Exclusion:
    """Ids or titles, one a line or in a column."""
    sheets, unparted = (grids_in(path, options, Setting.EXCLUDE, mark) for mark in (None, _NO_SEPARATOR))
    parts = [listed_in(dataset, grid, list(map(_whole, unparted[name]))) for name, grid in sheets.items()]
    parts.append(Listed(remarks=list(_about_sheets(sheets))))
    if not any(part.lines or part.titles for part in parts):
        raise InputError(f"“{path.name}” has nothing below its heading.", Setting.EXCLUDE)
    return _exclusion(dataset, parts, path.name)


def pasted_exclusion(text: str, dataset: Dataset) -> Exclusion:
    """A block from a spreadsheet has tabs between its cells."""
    grid = [list(map(clean, line.split("\t"))) for line in text.splitlines() if line.strip()]
    _check_length(len(grid), Setting.EXCLUDE)
    listed = listed_in(dataset, grid, list(map(_whole, grid))) if grid else Listed()
    if not (listed.lines or listed.titles):
        raise InputError("There is nothing to exclude yet.", Setting.EXCLUDE)
    return _exclusion(dataset, [listed], "")


def read_vetoes(path: Path, dataset: Dataset, options: ReadOptions = GUESS) -> Vetoes:
    """Rows of a user and one or more items, by id or title."""
    sheets = grids_in(path, options, Setting.VETOES)
    if not (lines := tuple(dict.fromkeys(pair for grid in sheets.values() for pair in _vetoes_in(dataset, grid)))):
        raise InputError(f"“{path.name}” has no row with a user and an item.", Setting.VETOES)
    return Vetoes((), lines, path.name, tuple(_about_sheets(sheets))).matched(dataset)


def _exclusion(dataset: Dataset, parts: Sequence[Listed], origin: str) -> Exclusion:
    lines, titles, remarks = (
        tuple(dict.fromkeys(text for part in parts for text in getattr(part, name)))
        for name in ("lines", "titles", "remarks")
    )
    return Exclusion((), lines, origin, titles, remarks).matched(dataset)


def _vetoes_in(dataset: Dataset, grid: Grid) -> Iterator[tuple[str, str]]:
    def is_item(text: str) -> bool:
        return bool(with_id(dataset, text) or with_title(dataset, text))

    has_header = any(map(role_of, grid[0])) and dataset.ratings.users.position(grid[0][0]) is None
    names, body = grid[0] if has_header else [], grid[has_header:]
    user = next((at for role in (Role.USER, Role.NAME) for at, name in enumerate(names) if role_of(name) is role), 0)
    others = [at for at in range(len(names)) if at != user]
    named = [at for at in others if role_of(names[at]) in OF_ITEMS or "veto" in names[at].casefold()]
    holding = [at for at in others if any(is_item(text) for cells in body for text in cells[at : at + 1] if text)]
    aside = {user, *others} - set(named or holding or others)
    for cells in body:
        texts = [text for at, text in enumerate(cells) if at not in aside and (is_item(text) or not is_no_answer(text))]
        if texts and not "".join(cells[user : user + 1]):
            raise InputError(f"A veto has no user: {quoted(texts)}. Fill that in, or delete the row.", Setting.VETOES)
        # A title's own comma, without quotes round it, spills into the next cell.
        whole = ", ".join(texts)
        yield from ((cells[user], text) for text in ([whole] if with_title(dataset, whole) else texts))


def _about_sheets(sheets: dict[str, Grid]) -> Iterator[str]:
    if len(sheets) > 1:
        yield f"All {len(sheets)} sheets were read: {quoted(sheets, 6)}."


def grids_in(path: Path, options: ReadOptions, setting: Setting, separator: str | None = None) -> dict[str, Grid]:
    """By sheet. In a list of items, spaces part the words of a title."""
    own, grids = ReadOptions(encoding=options.encoding, separator=separator), dict[str, Grid]()
    try:
        for table in filled_sheets(tables_in(File(path), own), path.name):
            parted = table if separator else unwrapped(table, own)
            is_title = parted.separator == " " and setting is Setting.EXCLUDE
            grids[table.sheet] = [[" ".join(row.cells)] if is_title else row.cells for row in parted.filled_rows()]
    except OpenQuestion as question:
        raise InputError(f"{question} Saving it as “CSV UTF-8” settles that.", question.settings) from question
    except InputError as error:
        raise InputError(str(error), setting) from error
    _check_length(sum(map(len, grids.values())), setting)
    return grids


def _check_length(lines: int, setting: Setting) -> None:
    if lines > MOST_LINES:
        raise InputError(f"A rule takes at most {MOST_LINES:,} lines, and this has {lines:,}.", setting)


def _whole(cells: Sequence[str]) -> str:
    line = " ".join(cells).strip()
    parsed = next(csv.reader([line]), []) if line.startswith('"') else []
    return clean(parsed[0]) if len(parsed) == 1 else line
