"""JSON and JSON Lines, as a table whose header is the keys."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from core.errors import InputError
from core.reading import limits
from core.reading.cells import as_text
from core.reading.names import VALUE_ROLES, Role, role_of
from core.reading.notes import note
from core.reading.sources.table import Row, SourceTable

_JSON_START = re.compile(r'\ufeff?\s*((//|#|```)[^\n]*\s+){0,20}(\{\s*["}]|\[\s*[\[{\]]|\[[^\n]*,[^\n]*\]\s*\[)')


def is_json(head: str) -> bool:
    return bool(_JSON_START.match(head))


class JsonTable(SourceTable):
    def __init__(self, name: str, stream: TextIO, encoding: str) -> None:
        self.name, self.encoding = name, encoding
        self._rows: list[Row] = []
        text = stream.read().removeprefix("\ufeff")
        try:
            try:
                document = json.loads(text)
            except json.JSONDecodeError as error:
                self.format = "JSON Lines"
                self._tabulate(self._by_line(text))
                if sum(map(len, self.unread.values())) >= len(self._rows) - self.has_header:
                    raise InputError(
                        f"“{name}” is not valid JSON at line {error.lineno}, character {error.colno}. "
                        "It may be cut short; export it again."
                    ) from error
            else:
                self.format, self.unit = "JSON", "record"
                self._tabulate(enumerate(_records(document), 1))
                self.names_tell = bool(re.search(r'(?i)"\w*(user|name|customer|review|member|id)\w*"\s*[:,]', text))
        except (RecursionError, ValueError) as error:
            raise InputError(f"“{name}” is JSON, but not a list of ratings. Choose another file.") from error

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)

    def _by_line(self, text: str) -> Iterator[tuple[int, Any]]:
        broken: list[int] = []
        self.unread = {note("Not valid JSON"): broken}
        for line, content in enumerate(text.split("\n"), 1):
            if content.strip() and not content.lstrip().startswith(("//", "#", "```")):
                try:
                    record = json.loads(content.rstrip(", \t"))
                except ValueError:
                    record = None
                if isinstance(record, dict | list):
                    yield line, record
                else:
                    broken.append(line)

    def _tabulate(self, records: Iterable[tuple[int, Any]]) -> None:
        positions: dict[str, int] = {}
        texts: dict[str, str] = {}  # one string for all the repeats of an id
        for line, record in records:
            if not isinstance(record, dict):
                self._rows.append(Row(line, list(map(_text, record if isinstance(record, list) else [record]))))
                limits.check_columns(self.name, len(self._rows[-1].cells))
                continue
            for flat in _flattened(record):
                placed = {positions.setdefault(key, len(positions)): _text(value) for key, value in flat.items()}
                limits.check_columns(self.name, len(positions))
                cells = [""] * (max(placed, default=-1) + 1)
                for position, text in placed.items():
                    cells[position] = texts.setdefault(text, text)
                self._rows.append(Row(line, cells))
        if positions:
            self.has_header = True
            self._rows.insert(0, Row(0, list(map(_text, positions))))


def _records(document: Any) -> list[Any]:
    """The rows of a document in any of the usual arrangements."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        names = list(map(_text, document["columns"]))
        return [dict(zip(names, row, strict=True)) if isinstance(row, list) else row for row in document["data"]]
    by_column = Role.USER in map(role_of, document) and len(document) > 1
    if by_column and all(isinstance(value, list) and not _holds_records(value) for value in values):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if values and all(isinstance(value, dict) for value in values):
        if by_column and not any(map(_holds_records, (list(value.values()) for value in values))):
            return [{name: column.get(key) for name, column in document.items()} for key in values[0]]
        if len(values) == 1:
            return _records(values[0])
        if all({Role.USER, Role.ITEM} <= set(map(role_of, value)) for value in values):
            return values
        return [{"user": user, "ratings": rated} for user, rated in document.items()]
    if len(values) > 1 and all(isinstance(value, list) and not _holds_records(value) for value in values):
        return [[key, *value] for key, value in document.items()]
    lists = {key: value for key, value in document.items() if _holds_records(value)}
    if len(lists) == len(document) > 1 and not any(map(role_of, document)):
        return [{"user": user, "ratings": rated} for user, rated in lists.items()]
    named = [value for key, value in lists.items() if role_of(key) in VALUE_ROLES]
    wrapped = named or list(lists.values())
    return wrapped[0] if len(wrapped) == 1 and not by_column else [document]


def _flattened(record: dict[str, Any]) -> list[dict[str, Any]]:
    """The record as one row, or as several if it holds all of a person's ratings."""
    flat: dict[str, Any] = {}
    nested: list[dict[str, Any]] = []
    for key, value in record.items():
        if not isinstance(value, dict | list):
            flat[key] = value
        elif (role_of(key) in VALUE_ROLES and key.casefold().endswith("s")) or _holds_ratings(value):
            pairs = value.items() if isinstance(value, dict) else value
            nested += [
                pair if isinstance(pair, dict) else dict(zip(("item", key), pair, strict=False))
                for pair in pairs
                if isinstance(pair, dict | list | tuple)
            ]
        elif isinstance(value, dict):
            flat.update({f"{key}.{inner}": part for inner, part in value.items()})
        elif value:
            flat[key] = value
    return [row for rating in nested for row in _within(flat, rating)] or [flat]


def _within(outer: dict[str, Any], inner: dict[str, Any]) -> list[dict[str, Any]]:
    """A rating's rows with the record that holds it, whose id, title and average must not pass for the rating's."""
    rows = _flattened(inner)
    roles = set(map(role_of, rows[0]))
    is_item = Role.ITEM not in roles and (Role.USER in roles or Role.TITLE in map(role_of, outer))
    owner = "item" if is_item else "user"

    def renamed(key: str) -> str:
        if key.casefold() in ("id", "name", "title") and (is_item or Role.USER not in map(role_of, outer)):
            return f"{owner} {key}"
        return f"{key} of {owner}" if role_of(key) in VALUE_ROLES else key

    return [{renamed(key): value for key, value in outer.items()} | row for row in rows]


def _holds_ratings(value: Any) -> bool:
    is_records = _holds_records(value) and isinstance(value[0], dict)
    return is_records and Role.RATING in map(role_of, value[0]) and len(value[0]) > 1


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)


def _text(value: Any) -> str:
    text = "|".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
    return text if text.isascii() else text.encode(errors="replace").decode()
