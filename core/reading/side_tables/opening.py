"""From a file to its side tables: the encoding, the separator, the sheets and the limits."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice, pairwise

from core.errors import InputError
from core.reading import limits
from core.reading.cells import folded, quoted
from core.reading.guessing.sheets import filled_sheets
from core.reading.options import OpenQuestion, ReadOptions
from core.reading.side_tables.header import ROWS_SEARCHED, find_header
from core.reading.side_tables.kinds import TableKind
from core.reading.side_tables.table import Matchers, SideTable
from core.reading.sources.containers import File, sources_of
from core.reading.sources.formats import tables_in, unwrapped
from core.reading.sources.table import Row, SourceTable

ENOUGH_MATCHED = 0.8  # of the rated people or items, for a file that nobody chose
# MovieLens keeps the separator of these files, and the names of their columns, in its README.
_MOVIELENS_NAMES = {
    "u.user": ["user", "age", "gender", "occupation", "zip code"],
    "u.item": ["item", "title", "release date"],
}
# A workbook that we exported repeats its lists on other sheets, among figures that pass for ids.
_OUR_SHEETS_OF_LISTS = ("Final lists", "Lists")
_OUR_COLUMNS = {"Group", "Rank", "Item"}


@contextmanager
def side_tables(kind: TableKind, file: File, matchers: Matchers, options: ReadOptions) -> Iterator[list[SideTable]]:
    """The sheets to read, or the one table of another file. An error that is raised meanwhile names the file."""
    try:
        with limits.memory_explained():
            yield _Opener(kind, file, matchers, options).tables()
    except InputError as error:
        if file.name not in str(error):
            lead = "is in doubt" if isinstance(error, OpenQuestion) else f"cannot be read as {kind.noun}"
            error.args = (f"“{file.name}” {lead}. {error}",)
        error.settings = error.settings or (kind.setting,)
        raise


def pasted_table(kind: TableKind, rows: list[Row], matchers: Matchers) -> SideTable:
    if len(rows) > kind.most_rows:
        raise InputError(f"That is past the limit of {kind.most_rows:,} lines.", kind.setting)
    names, start = find_header([row.cells for row in rows], kind, lambda text: _is_known(matchers, text))
    return SideTable(names, rows[start:], matchers)


def origin_of(file: File) -> str:
    (source,) = sources_of([file])
    return f"{source.name} (SHA-256 {source.sha256})"


def _is_known(matchers: Matchers, text: str) -> bool:
    return any(matcher.find(text) for matcher in matchers.values())


def _lists_of_our_report(rows: list[Row]) -> list[Row]:
    """The header and rows of the lists in a CSV report of ours, where each table has a name, and ends at a gap."""
    for place, (title, header) in enumerate(pairwise(rows)):
        if title.cells[0] in _OUR_SHEETS_OF_LISTS and set(header.cells) >= _OUR_COLUMNS:
            below = enumerate(rows[place + 2 :], header.line + 1)
            return [header, *(row for line, row in below if row.line == line)]
    return []


class _Opener:
    def __init__(self, kind: TableKind, file: File, matchers: Matchers, options: ReadOptions) -> None:
        self._kind, self._file, self._matchers, self._options = kind, file, matchers, options

    def tables(self) -> list[SideTable]:
        sheets = self._sheets("|" if self._file.plain_name in _MOVIELENS_NAMES else None)
        if len(sheets) == 1:
            return [self._read(self._with_best_separator(sheets[0]))]
        chosen = self._chosen_among(sheets)
        tables = list(map(self._read, chosen))
        self._check_length(sum(len(table.rows) for table in tables))
        if len(chosen) > 1:
            names = quoted((sheet.sheet for sheet in sheets), 6)
            tables[0].remarks.append(f"All {len(sheets)} sheets were read: {names}.")
        elif not self._kind.reads_every_sheet:
            tables[0].remarks.append(f"Of its {len(sheets)} sheets, “{chosen[0].sheet}” was read.")
        return tables

    def _sheets(self, separator: str | None) -> list[SourceTable]:
        """An encoding may have been given for the ratings, so it does not count where Unicode tells the files apart."""
        options, tables = replace(self._options, separator=separator), None
        with suppress(OpenQuestion):
            tables = tables_in(self._file, replace(options, encoding=None))
        encodings = [options.encoding or "utf", *(table.encoding for table in tables or ())]
        if tables is None or not any(encoding.casefold().startswith("utf") for encoding in encodings):
            tables = tables_in(self._file, options)
        return [unwrapped(sheet, options) for sheet in filled_sheets(tables, self._file.name)]

    def _with_best_separator(self, table: SourceTable) -> SourceTable:
        """Title rows, and spaces within names, mislead a guess that does not know the ids."""
        top = "".join(cell for row in table.sample[:ROWS_SEARCHED] for cell in row.cells) if table.separator else ""
        marks = [mark for mark in ",;\t|" if mark in top and mark != table.separator]
        if not marks or (table.separator != " " and self._promise(table)[0] > 1):
            return table
        if table.separator == " " and not self._kind.is_list:
            return max([*(self._sheets(mark)[0] for mark in marks), table], key=self._promise)
        with_header = [other for mark in marks if self._promise(other := self._sheets(mark)[0])[0] > 1]
        return next(iter(with_header), table)

    def _chosen_among(self, sheets: list[SourceTable]) -> list[SourceTable]:
        if self._kind.reads_every_sheet:
            ours = {sheet.sheet: sheet for sheet in sheets if {*self._start(sheet)[0]} >= _OUR_COLUMNS}
            return [ours[name] for name in _OUR_SHEETS_OF_LISTS if name in ours][:1] or sheets

        def merit(sheet: SourceTable) -> tuple[bool, bool, int, float]:
            names, known = self._promise(sheet)
            return known > 0, bool(self._kind.is_its_sheet(folded(sheet.sheet))), names, known

        best = max(sheets, key=merit)
        header, fit = self._start(best)[0], merit(best)[:2]
        twins = [
            sheet.sheet for sheet in sheets if header and (self._start(sheet)[0], merit(sheet)[:2]) == (header, fit)
        ]
        if len(twins) > 1:
            raise InputError(f"Its sheets {quoted(twins)} have the same columns. Put the rows to use on one sheet.")
        return [best]

    def _promise(self, table: SourceTable) -> tuple[int, float]:
        """How many of the declared columns the header names, and the share of rows that hold each kind of id."""
        names, start = self._start(table)
        rows = [row.cells for row in table.sample[start : start + 10 * ROWS_SEARCHED]]
        with_ids = sum(all(any(map(matcher.find, cells)) for matcher in self._matchers.values()) for cells in rows)
        is_parted = sum(map(bool, names)) > 1
        named = sum(any(map(column.fit_of, names)) for column in self._kind.columns)
        return named + is_parted if named else 0, with_ids / max(1, len(rows))

    def _start(self, table: SourceTable) -> tuple[list[str], int]:
        if table.has_header:
            return table.sample[0].cells, 1
        top = [row.cells for row in self._rows(table, table.sample[:ROWS_SEARCHED])]
        names, start = find_header(top, self._kind, lambda text: _is_known(self._matchers, text))
        return names or _MOVIELENS_NAMES.get(self._file.plain_name, []), start

    def _rows(self, table: SourceTable, rows: list[Row]) -> list[Row]:
        """In a list, spaces part the words of a title."""
        if self._kind.is_list and table.separator == " ":
            return [Row(line, [" ".join(cells).strip()]) for line, cells in rows]
        return rows

    def _read(self, table: SourceTable) -> SideTable:
        for lines in filter(None, table.unread.values()):
            raise InputError(f"Line {lines[0]} is not valid JSON. Correct it.")
        names, start = self._start(table)
        rows = list(islice(table.filled_rows(), start + self._kind.most_rows + 1))
        if self._kind.reads_every_sheet and (lists := _lists_of_our_report(rows)):
            names, start, rows = lists[0].cells, 1, lists
        rows = self._rows(table, rows[start:])
        self._check_length(len(rows))
        if names and self._kind.columns[0].is_key and {len(cells) for _, cells in rows} == {len(names) + 1}:
            names = ["", *names] if all(cells[-1] for _, cells in rows) else names  # R does not name its row names
        return SideTable(
            names, rows, self._matchers, self._options, table.sheet, table.unit, table.separator, table.encoding
        )

    def _check_length(self, rows: int) -> None:
        if rows > self._kind.most_rows:
            raise limits.too_large(self._file.name, f"{self._kind.most_rows:,} rows of {self._kind.noun}")
