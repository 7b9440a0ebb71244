"""Plain delimited files of user, item and rating."""

import csv
import hashlib
import io
from collections.abc import Sequence
from pathlib import Path

from core.data import Catalogue, Dataset, Ratings, guess_scale
from core.errors import InputError
from core.reading.account import Account, Reading, Source
from core.reading.options import ReadOptions


def rows_of(path: Path, separators: str = "\t,; ") -> list[list[str]]:
    from charset_normalizer import from_bytes

    try:
        text = str(from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
    except OSError as error:
        raise InputError(f"“{path.name}” could not be opened: {error.strerror}.") from error
    separator = next((mark for mark in separators if mark in text.partition("\n")[0]), ",")
    return [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if row]


def read(paths: Sequence[Path], options: ReadOptions = ReadOptions()) -> Reading:
    rows = [row for path in paths for row in rows_of(path)]
    try:
        rows = rows[rows[0][2][0].isalpha() :]
        triples = [(row[0], row[1], float(row[2])) for row in rows]
        values = [value for _, _, value in triples]
        ratings = Ratings.from_rows(triples, options.scale or guess_scale(min(values), max(values)))
    except (IndexError, ValueError) as error:
        raise InputError(f"“{paths[0].name}” is not a table of user, item and rating.") from error
    if len(ratings.users) < 2:
        raise InputError("The file has only one user, and a group needs at least two.")
    titles, genres = {}, {}
    items = Path(options.items_file) if options.items_file else paths[0].with_name("items.csv")
    if paths[0].name == "u.data":
        names = [row[0] for row in rows_of(paths[0].with_name("u.genre"), "|")]
        for row in rows_of(paths[0].with_name("u.item"), "|"):
            titles[row[0]] = row[1]
            genres[row[0]] = [name for name, flag in zip(names, row[5:], strict=True) if flag == "1"]
    elif items.exists():
        for row in rows_of(items):
            titles[row[0]], genres[row[0]] = row[1], row[2].split("|")
    sources = tuple(Source(path.name, str(path), hashlib.sha256(path.read_bytes()).hexdigest()) for path in paths)
    account = Account(sources, options, (("Format", "Delimited text"),), len(rows), len(rows) - len(ratings))
    return Reading(Dataset(ratings, Catalogue.of(ratings.items, titles, genres)), account)
