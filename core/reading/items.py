"""Titles, genres and other facts, from an items file that is chosen or found beside the ratings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.data import NO_ATTRIBUTES, Attributes, Labels
from core.errors import InputError
from core.reading.cells import as_fact, quoted
from core.reading.guessing.fields import Field, named
from core.reading.guessing.heading import heading_of
from core.reading.guessing.long_tables import by_plainness
from core.reading.guessing.sheets import filled_sheets
from core.reading.import_log import ImportLog
from core.reading.import_report import Fact
from core.reading.names import VALUE_ROLES, Role, names_items, noun_of, role_of
from core.reading.notes import Note, counted, note
from core.reading.options import GUESS, OpenQuestion, ReadOptions, Sameness
from core.reading.sources.containers import File
from core.reading.sources.decoding import encoding_name
from core.reading.sources.formats import tables_in
from core.reading.sources.table import SourceTable
from core.reading.zeros import padded_twins

_ENOUGH_MATCHED = 0.8  # of the rated items, for a file that nobody chose
_MOVIELENS_FACTS = {2: "release date"}
_ANY_KIND = {"", "item", "iid", "title"}


@dataclass(frozen=True)
class Descriptions:
    name: str = ""
    titles: dict[str, str] = field(default_factory=dict)
    genres: dict[str, list[str]] = field(default_factory=dict)
    id_name: str = ""
    encoding: str = ""
    file: File | None = None
    attributes: Attributes = NO_ATTRIBUTES

    def matched(self, items: Labels) -> int:
        return sum(item in self.titles for item in items)


def chosen_items(file: File, items: Labels, options: ReadOptions, log: ImportLog) -> Descriptions:
    try:
        found = _read(file, items, options)
    except OpenQuestion:
        raise
    except InputError as error:
        raise InputError(f"The items file cannot be used. {error}", error.settings or "items_file") from error
    if not found.matched(items):
        raise InputError(
            f"None of the rated items, such as “{items[0]}”, is in “{file.name}”, which lists "
            f"{quoted(found.titles) or 'nothing'}. Choose the items file that belongs to these ratings.",
            "items_file",
        )
    return _noted(found, items, log)


def found_items(
    ratings: File, sheets: Sequence[str], id_name: str, items: Labels, options: ReadOptions, log: ImportLog
) -> Descriptions:
    """From the neighbour that its name, its kind of item and its ids all tie to the ratings."""
    candidates = [ratings] if any(map(names_items, sheets)) else []
    for file in [*candidates, *_companions(ratings)]:
        try:
            found = _read(file, items, options)
        except InputError as error:
            log.warnings.append(note("A file was not used for titles[: “{}”].[ {}]", file.name, str(error)))
            continue
        kinds = {noun_of(name) for name in (id_name, found.id_name) if role_of(name) is Role.ITEM}
        kinds |= {noun_of(file.stem)} if names_items(file.stem) else set()
        same_kind = len({"movie" if kind == "film" else kind for kind in kinds} - _ANY_KIND) < 2
        if same_kind and found.matched(items) >= _ENOUGH_MATCHED * len(items):
            return _noted(found, items, log)
        cause = note("A file was not used for titles, as it does not seem to list these items[: “{}”].", file.name)
        log.warnings.append(note("{}[ If it does, choose it as the items file.]", cause))
    return Descriptions()


def split_genres(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split("|") if "|" in text else re.split(r"[;,]", text))))


def _companions(ratings: File) -> Iterator[File]:
    """`u.item` for `u.data`, `x.item` for `x.inter`, `movies.csv` for `ratings.csv`, `a-items` for `a-ratings`."""
    before, word, after = re.sub(r"[-_ ]*\d+$", "", ratings.stem).partition("ratings")
    for file in ratings.neighbours():
        if file.name == ratings.name or not file.is_table:
            continue
        if file.plain_name.endswith(".item"):
            split_of_movielens = file.stem == "u" and re.fullmatch(r"u\w\.(base|test)", ratings.plain_name)
            if split_of_movielens or (file.stem == ratings.stem and ratings.plain_name.endswith((".data", ".inter"))):
                yield file
        elif word and (noun := re.fullmatch(f"{re.escape(before)}([a-z]+){re.escape(after)}[-_ \\d]*", file.stem)):
            numbers = {re.sub(r"\D", "", stem) for stem in (file.stem, ratings.stem)}
            if names_items(noun[1]) and (len(numbers) == 1 or not re.search(r"\d$", file.stem)):
                yield file


def _read(file: File, items: Labels, options: ReadOptions) -> Descriptions:
    movielens = file.plain_name == "u.item"
    tables = tables_in(file, replace(options, separator="|") if movielens else replace(options, separator=None))
    tables = filled_sheets(tables, file.name)
    table = next((table for table in tables if names_items(table.sheet)), tables[0])
    heading = heading_of(table, _header_place(table, items))
    fields = [field for field in heading.fields if not field.is_empty or field.name]
    if len(fields) < 2 or (named(fields, Role.USER) and named(fields, *VALUE_ROLES)):
        raise InputError(f"“{file.name}” is not a list of items with their titles or genres.")

    def matches(field: Field) -> int:
        return sum(items.position(text) is not None for text in field.counts)

    key = max(named(fields, Role.ITEM, Role.ID, Role.TITLE, Role.NAME) or fields[:1], key=matches)
    others = [field for field in fields if field is not key]
    worded = [field for field in others if not field.is_numeric and not field.is_dates and not field.is_empty]
    unnamed = [field for field in worded if field.role is None]
    titled = by_plainness(
        named(others, Role.TITLE) + [f for f in named(worded, Role.NAME, Role.ITEM) if not f.holds_codes]
    )
    # Beside ids that are names themselves, or where its texts repeat, a column of unknown name holds some other fact.
    untold = [own for own in unnamed if not own.name or (key.holds_codes and own.is_distinct)]
    title = next(iter(titled or (untold if key.role not in (Role.TITLE, Role.NAME) else [])), None)
    listed = named(others, Role.GENRES) or [field for field in unnamed[1:2] if not field.name and not movielens]
    flags = _movielens_flags(file) if movielens else {} if listed else _flags(others)
    used = {title, *listed[:1]}
    facts = {
        own.position: own.name.partition(":")[0]
        for own in others
        if own.name and own not in used and own.position not in flags
    }
    facts = _MOVIELENS_FACTS if movielens else facts
    if not (title or listed or flags or facts):
        raise InputError(f"“{file.name}” has no column of titles, genres or other facts.")

    found = Descriptions(table.sheet or file.name, id_name=key.name, encoding=table.encoding, file=file)
    known: dict[str, list[str]] = {}
    for line, cells in table.filled_rows():
        if line >= heading.body[0].line:
            row = dict(enumerate(cells))
            item = row.get(key.position, "")
            found.titles[item] = row.get(title.position, "") if title else ""
            known[item] = [as_fact(row.get(at, "")) for at in facts]
            found.genres[item] = [genre for at, genre in flags.items() if row.get(at, "").casefold() in ("1", "true")]
            for column in listed[:1]:
                text = row.get(column.position, "")
                found.genres[item] = text.split() if column.name.endswith(":token_seq") else split_genres(text)
    twins, is_sure = padded_twins(found.titles, items)
    if options.zeros is Sameness.MERGE or (is_sure and options.zeros is None):
        for written, item in twins.items():
            found.titles[item], found.genres[item] = found.titles.pop(written), found.genres.pop(written)
            known[item] = known.pop(written)
    columns = {name: [row[place] for row in known.values()] for place, name in enumerate(facts.values())}
    return replace(found, attributes=Attributes.of(list(known), columns))


def _header_place(table: SourceTable, items: Labels) -> ReadOptions:
    """An items file is all words, so its header is told by its names, and its first row of data by a rated id."""
    for at, (_, cells) in enumerate(table.sample[:30]):
        if items.position(cells[0]) is not None:
            return GUESS if at else replace(GUESS, skip_rows=0, header_rows=0)
        roles = set(map(role_of, cells)) & {Role.ITEM, Role.ID, Role.TITLE, Role.NAME, Role.GENRES}
        if len(roles) > 1:
            return replace(GUESS, skip_rows=at, header_rows=1)
    return GUESS


def _flags(fields: list[Field]) -> dict[int, str]:
    """Genres that each have a column of 0 and 1."""
    flags = [field for field in fields if field.name and set(map(str.casefold, field.counts)) <= {"0", "1"}]
    return {field.position: field.name for field in flags} if len(flags) > 2 else {}


def _movielens_flags(items: File) -> dict[int, str]:
    """`u.genre` names the columns of `u.item` from the sixth on."""
    for file in items.neighbours():
        if file.plain_name == "u.genre":
            rows = tables_in(file, ReadOptions(separator="|"))[0].filled_rows()
            return {position: row.cells[0] for position, row in enumerate(rows, 5)}
    return {}


def _noted(found: Descriptions, items: Labels, log: ImportLog) -> Descriptions:
    name, rated = Note(found.name, "A file"), counted(len(items), "rated item")
    text = note("{}, which lists {:,} of the {}", name, found.matched(items), rated)
    unusual = found.encoding not in ("", "utf_8")
    log.facts.append(Fact("Items file", note("{}[; {}]", text, encoding_name(found.encoding)) if unusual else text))
    return found
