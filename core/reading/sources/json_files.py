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
        self._lines: list[int] = []
        self._flat: list[dict[str, Any] | list[Any]] = []  # a record for each of the lines
        text = stream.read().removeprefix("\ufeff")
        try:
            try:
                document = json.loads(text)
            except json.JSONDecodeError as error:
                self.format = "JSON Lines"
                self._tabulate(self._by_line(text))
                if sum(map(len, self.unread.values())) >= len(self._flat):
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
        if self.has_header:
            yield Row(0, list(map(_text, self._keys)))
        for line, record in zip(self._lines, self._flat, strict=True):
            yield Row(line, list(map(_text, record if isinstance(record, list) else map(record.get, self._keys))))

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
        for line, record in records:
            for flat in _flattened(record) if isinstance(record, dict) else [record]:
                self._lines.append(line)
                self._flat.append(flat if isinstance(flat, (dict, list)) else [flat])
        self._keys = list({key: None for record in self._flat if isinstance(record, dict) for key in record})
        self.has_header, self.last_line = bool(self._keys), max(self._lines, default=0)
        limits.check_columns(self.name, max([len(self._keys), *map(len, self._flat)]))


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
        if not isinstance(value, (dict, list)):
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
    return [row for rating in nested for row in _within(flat, rating)] if nested else [flat]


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
