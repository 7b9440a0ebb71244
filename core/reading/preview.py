"""A quick look at how files would be read, which goes as far as it can and keeps what stopped it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from core.data import ValueKind
from core.errors import InputError
from core.reading.account import Reading
from core.reading.cells import shortened
from core.reading.guessing.fields import span_of
from core.reading.guessing.values import UnknownAnswers
from core.reading.options import Layout, ReadOptions
from core.reading.reader import Reader, accented
from core.reading.sources.containers import contents
from core.words import count_of, listing

_ENOUGH_RATINGS = 200_000
_ROWS_SHOWN = 100
_COLUMNS_SHOWN = 300


@dataclass(frozen=True)
class ColumnView:
    name: str
    option: str  # how `ReadOptions` names it
    role: str  # what it is read as; empty if it is not used


@dataclass(frozen=True)
class RowView:
    line: int
    cells: tuple[str, ...]
    is_data: bool


@dataclass(frozen=True)
class Preview:
    found: ReadOptions  # what is in force, whether chosen or guessed; None where that is not known or does not apply
    problem: InputError | None = None
    complete: bool = True  # whether all of the data was looked at
    parts: tuple[str, ...] = ()  # the tables in a folder or a zip
    sheets: tuple[str, ...] = ()
    columns: tuple[ColumnView, ...] = ()
    rows: tuple[RowView, ...] = ()
    accented: tuple[str, ...] = ()  # cells that show whether the encoding is right
    answers: tuple[str, ...] = ()  # the answers in words: worst first, unless `problem` asks for their order
    ratings: tuple[tuple[str, str, str], ...] = ()  # the first, as user, item and value
    summary: str = ""
    notes: tuple[str, ...] = ()


def preview(paths: Sequence[Path], options: ReadOptions) -> Preview:
    reader = Reader(paths, options)
    try:
        reading = reader.read(_ENOUGH_RATINGS)
    except InputError as problem:
        answers = problem.found if isinstance(problem, UnknownAnswers) else options.answers or ()
        return replace(_so_far(reader, paths), problem=problem, answers=answers)
    return _with_result(_so_far(reader, paths), reader, reading)


def _so_far(reader: Reader, paths: Sequence[Path]) -> Preview:
    table, heading, arrangement = reader.table, reader.heading, reader.arrangement
    parts: tuple[str, ...] = ()
    with suppress(InputError):  # the reader has met the same error
        parts = tuple(file.member or file.name for file in contents(paths[0]) or ()) if len(paths) == 1 else ()
    view = Preview(ReadOptions(), complete=reader.complete, parts=parts, sheets=tuple(reader.sheets))
    if table is None:
        return view
    found = ReadOptions(encoding=table.encoding or None, sheet=table.sheet or None, separator=table.separator or None)
    found = replace(found, part=listing([file.name for file in reader.files], 2))
    first_line = heading.body[0].line if heading else 0
    rows = tuple(
        RowView(line, tuple(shortened(cell, 200) for cell in cells[:_COLUMNS_SHOWN]), line >= first_line)
        for line, cells in table.sample[:_ROWS_SHOWN]
    )
    columns: tuple[ColumnView, ...] = ()
    if heading:
        roles = arrangement.roles if arrangement else {}
        columns = tuple(
            ColumnView(f.name, f.option, roles.get(f.position, "")) for f in heading.fields[:_COLUMNS_SHOWN]
        )
        if not table.has_header:
            found = replace(found, skip_rows=len(heading.titles), header_rows=len(heading.headers))
    if arrangement:
        long = arrangement.layout is Layout.LONG
        found = replace(
            found,
            layout=arrangement.layout,
            values=arrangement.kind,
            user=arrangement.user.option if arrangement.user else "",
            item=arrangement.item.option if arrangement.item else "",
            time=arrangement.time.option if arrangement.time else "",
            rating=arrangement.values[0].option if long and arrangement.values else "",
            columns=None if long else span_of(arrangement.values),
        )
    items = reader.assembly.ratings.items if reader.assembly else ()
    texts = chain(accented(table.sample), reader.items.titles.values(), items)
    examples = dict.fromkeys(text for text in texts if not text.isascii())
    return replace(view, found=found, columns=columns, rows=rows, accented=tuple(examples)[:3])


def _with_result(view: Preview, reader: Reader, reading: Reading) -> Preview:
    assert reader.assembly
    ratings, account = reading.dataset.ratings, reading.account
    shown = np.arange(min(len(ratings), _ROWS_SHOWN))
    users = np.searchsorted(ratings.starts, shown, side="right") - 1
    summary = (
        f"{count_of(len(ratings), 'rating')} by {count_of(len(ratings.users), 'user')} "
        f"of {count_of(len(ratings.items), 'item')}"
        + (f", on a scale of {ratings.scale}" if ratings.kind is ValueKind.RATINGS else "")
    )
    notes = [f"{part.reason}: {part.count:,} left out ({part.where})." for part in account.left_out]
    notes += [f"{text}." for label, text in account.how if label == "Duplicates" and account.duplicates]
    if reading.groups is not None:
        summary += f", in {count_of(len(reading.groups), 'group')}"
    return replace(
        view,
        found=replace(view.found, scale=ratings.scale, dates=reader.assembly.dates, items_file=reader.items.name),
        answers=reader.assembly.answers,
        ratings=tuple(
            (ratings.users[user], reading.dataset.catalogue.titles[ratings.item_of[at]], f"{ratings.values[at]:g}")
            for at, user in zip(shown, users, strict=True)
        ),
        summary=f"{summary}." if reader.complete else f"In the first {account.rows:,} rows: {summary}.",
        notes=(*notes, *account.warnings),
    )
