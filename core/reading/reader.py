"""One reading, from the paths to the data set."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from core import progress
from core.data import Catalogue, Dataset
from core.errors import InputError
from core.reading.account import Account, Reading
from core.reading.building.assembly import Assembly, assemble
from core.reading.building.collecting import Collector
from core.reading.cells import quoted
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.heading import Heading, heading_of
from core.reading.guessing.shapes import arrangement_of
from core.reading.guessing.sheets import rating_sheet
from core.reading.items import Descriptions, chosen_items, found_items, split_genres
from core.reading.ledger import Ledger
from core.reading.options import GUESS, ReadOptions
from core.reading.sources.containers import File, rating_files, sources_of
from core.reading.sources.formats import encoding_name, tables_in
from core.reading.sources.table import Row, Table
from core.words import count_of, listing


def read(paths: Sequence[Path], options: ReadOptions = GUESS) -> Reading:
    """Raises `OpenQuestion` where the files can be read in more than one way, and `InputError` where in none."""
    return Reader(paths, options).read()


class Reader:
    """Keeps what it has found out about the first file, so that a preview can show how far it came."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions) -> None:
        self._paths, self._options = paths, options
        self._ledger = Ledger()
        self.files: list[File] = []
        self.sheets: list[str] = []
        self.table: Table | None = None
        self.heading: Heading | None = None
        self.arrangement: Arrangement | None = None
        self.assembly: Assembly | None = None
        self.items = Descriptions()
        self.complete = True

    def read(self, enough: int | None = None) -> Reading:
        """With `enough`, stop soon after that many ratings."""
        with memory_explained():
            self.files, items_file = rating_files(self._paths, self._options)
            collector = Collector(self._ledger)
            for at, file in enumerate(self.files):
                with progress.stage(0.75 * at / len(self.files), 0.75 * (at + 1) / len(self.files)):
                    progress.report(f"Reading {file.name}", 0)
                    self.complete = self.complete and collector.add(*self._opened(file), enough)
            assert self.arrangement and self.table
            if enough is None:
                self.table = None  # it holds the whole file
            with progress.stage(0.75, 0.95):
                self.assembly = assemble(collector.records(), self.arrangement, self._ledger, self._options)
            ratings = self.assembly.ratings
            if len(ratings.users) < 2 and self.complete:
                raise InputError(
                    f"“{self.files[0].name}” has only one user, {quoted(ratings.users)}, and a group needs at least "
                    "two. Choose a file with the ratings of several people."
                )
            progress.report("Looking for titles", 0.95)
            self.items = self._item_list(items_file, self.arrangement, self.assembly)
            genres = {item: split_genres(text) for item, text in collector.genres.items()} | self.items.genres
            catalogue = Catalogue.of(ratings.items, collector.titles | self.items.titles, genres)
            rated_in = {file.path for file in self.files}
            apart = [file for file in [self.items.file] if file and file.path not in rated_in]
            account = Account(
                sources_of(self.files) if enough is None else (),
                self._options,
                tuple(self._ledger.facts),
                self._ledger.rows,
                self.assembly.duplicates,
                self._ledger.left_out,
                tuple(self._ledger.warnings),
                sources_of(apart) if enough is None else (),
            )
        return Reading(Dataset(ratings, catalogue), account, self.assembly.groups)

    def _opened(self, file: File) -> tuple[Table, Heading, Arrangement]:
        tables = tables_in(file, self._options)
        if self.arrangement and self.heading:
            return self._later_part(rating_sheet(tables, file.name, self._options), self.heading, self.arrangement)
        self.sheets = [table.sheet for table in tables if table.sheet]
        self.table = rating_sheet(tables, file.name, self._options)
        self.heading = heading_of(self.table, self._options)
        self.arrangement = arrangement_of(self.table, self.heading, self._options)
        self._ledger.facts += [*self._file_facts(self.table, self.heading), *self.arrangement.facts()]
        self._ledger.warnings += self.arrangement.warnings
        return self.table, self.heading, self.arrangement

    def _later_part(self, table: Table, first: Heading, arrangement: Arrangement) -> tuple[Table, Heading, Arrangement]:
        """A part with the first one's header, or with none, has the first one's columns."""
        heading = heading_of(table, self._options)
        names = [field.name for field in heading.fields]
        if names == [field.name for field in first.fields] or (not any(names) and len(names) == len(first.fields)):
            return table, heading, arrangement
        try:
            own = arrangement_of(table, heading, replace(self._options, layout=arrangement.layout))
        except InputError as error:
            error.args = (f"In “{table.name}”: {error}",)
            raise
        self._ledger.facts += [(f"{label} in {table.name}", text) for label, text in own.facts()[1:]]
        return table, heading, own

    def _file_facts(self, table: Table, heading: Heading) -> Iterator[tuple[str, str]]:
        if members := [file.member for file in self.files if file.member]:
            yield "Read from the zip", listing(members, 6)
        yield "Format", table.format
        if table.sheet:
            others = [sheet for sheet in self.sheets if sheet != table.sheet]
            yield "Sheet", f"“{table.sheet}”" + (f", and not {quoted(others)}" if others else "")
        if table.encoding:
            examples = quoted(accented(table.sample)[:2]) if table.encoding != "utf_8" else ""
            yield "Encoding", encoding_name(table.encoding) + (f", as in {examples}" if examples else "")
        if heading.titles:
            texts = quoted(" ".join(row.cells) for row in heading.titles)
            yield "Above the table", f"{count_of(len(heading.titles), 'row')}, not read: {texts}"
        if not table.has_header:
            lines = listing([str(row.line) for row in heading.headers])
            yield "Header", f"{table.unit.capitalize()}{'s' * (len(heading.headers) > 1)} {lines}" if lines else "None"

    def _item_list(self, handed: File | None, arrangement: Arrangement, assembly: Assembly) -> Descriptions:
        options, items = self._options, assembly.ratings.items
        if options.items_file == "":
            return Descriptions()
        if file := File(Path(options.items_file)) if options.items_file else handed:
            return chosen_items(file, items, options, self._ledger)
        other_sheets = self.sheets if len(self.sheets) > 1 else []
        return found_items(
            self.files[0], other_sheets, arrangement.item.name if arrangement.item else "", items, options, self._ledger
        )


def accented(rows: Sequence[Row]) -> list[str]:
    """The cells that a wrong encoding would garble."""
    return list(dict.fromkeys(cell for row in rows for cell in row.cells if not cell.isascii()))


@contextmanager
def memory_explained() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(
            "There is not enough free memory to read this. Close other programs, or choose a smaller file."
        ) from None
