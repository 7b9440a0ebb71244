"""A table about the people, which is chosen or found beside the ratings."""

import re
from dataclasses import replace
from pathlib import Path

from core.data import NO_ATTRIBUTES, Attributes, Labels
from core.errors import InputError, Setting
from core.reading.cells import as_fact, quoted
from core.reading.descriptive import describing_people
from core.reading.guessing.sheets import filled_sheets
from core.reading.import_log import ImportLog
from core.reading.import_report import Fact
from core.reading.limits import PastLimitError
from core.reading.names import Role, name_columns, role_of
from core.reading.notes import Note, counted, note
from core.reading.options import GUESS, ReadOptions
from core.reading.sources.containers import File
from core.reading.sources.formats import tables_in, unwrapped
from core.reading.sources.table import Row
from core.reading.zeros import padded_twins

_ENOUGH_MATCHED = 0.8  # of the users, for a file that nobody chose
_ROWS_LOOKED_AT = 2000
# MovieLens keeps the names of these columns in its README.
_KNOWN_HEADERS = {"u.user": ["user", "age", "gender", "occupation", "zip code"]}
_NAME_OF_A_COMPANION = re.compile(r"(?P<before>.*)(users|people|customers|user_features)(?P<after>.*)")


def read_people(path: Path, users: Labels, options: ReadOptions = GUESS) -> tuple[Attributes, str]:
    """Also says what was taken from it."""
    try:
        people, sentences = _read(File(path), users, options.encoding)
    except InputError as error:
        raise InputError(str(error), error.settings or Setting.USERS_FILE) from error
    return people, " ".join(map(str, sentences))


def found_people(ratings: File, users: Labels, log: ImportLog) -> tuple[Attributes, File | None]:
    """From `u.user` beside `u.data`, `x.user` beside `x.inter`, or `users.csv` beside `ratings.csv`."""
    for file in ratings.neighbours():
        like = _NAME_OF_A_COMPANION.fullmatch(file.stem)
        is_twin = file.plain_name.endswith(".user") and file.stem == ratings.stem
        if is_twin or (like and file.is_table and ratings.stem == f"{like['before']}ratings{like['after']}"):
            why = note("A file was not used to describe the people, as it does not fit them[: “{}”].", file.name)
            try:
                people, sentences = _read(file, users, None)
                if (people.ids.positions(users) >= 0).mean() >= _ENOUGH_MATCHED:
                    log.facts.append(Fact("Table about the people", sentences[0]))
                    return people, file
            except PastLimitError as error:
                why = note("A file was not used to describe the people.[ {}]", str(error))
            except InputError:
                pass
            log.warnings.append(why)
    return NO_ATTRIBUTES, None


def _read(file: File, users: Labels, encoding: str | None) -> tuple[Attributes, list[Note]]:
    options = replace(GUESS, encoding=encoding, separator="|" if file.plain_name in _KNOWN_HEADERS else None)
    sheets = [list(unwrapped(own, options).filled_rows()) for own in filled_sheets(tables_in(file, options), file.name)]
    _, ids, rows, key = max((_keyed(rows, users) for rows in sheets), key=lambda own: own[0])
    first = next((at for at, user in enumerate(ids) if users.position(user) is not None), None)
    if first is None:
        raise InputError(f"None of the people who have ratings, such as “{users[0]}”, is in “{file.name}”.")
    width = max(len(cells) for _, cells in rows[first : first + _ROWS_LOOKED_AT])
    header = next((at for at in range(first) if _is_header(rows[at].cells, key, ids[first])), None)
    names = _KNOWN_HEADERS.get(file.plain_name) or ([] if header is None else rows[header].cells)
    names = [own.partition(":")[0] or f"column {at}" for at, own in enumerate(names + [""] * (width - len(names)), 1)]
    latest: dict[str, list[str]] = {}
    for user, (line, cells) in list(zip(ids, rows, strict=True))[0 if header is None else header + 1 :]:
        cells = [as_fact(cell) for cell in cells + [""] * (len(names) - len(cells))]
        if user and latest.setdefault(user, cells) != cells:
            raise InputError(
                f"Line {line} of “{file.name}” describes “{user}” again, in another way. Keep one row each."
            )
    columns = {name: [row[at] for row in latest.values()] for at, name in enumerate(names) if at != key}
    people = describing_people(everything := Attributes.of(list(latest), columns))
    if not people:
        raise InputError(f"“{file.name}” has no column that people share, such as an age, a region or a team.")
    known = int((people.ids.positions(users) >= 0).sum())
    everyone = counted(len(users), "person", "people")
    sentences = [note("{} describes {:,} of the {}.", Note(file.name, "A file"), known, everyone)]
    if unused := [name for name in everything.names if name not in people.names]:
        sentences.append(Note(f"Not kept, as they would only tell individuals apart: {quoted(unused, 8)}."))
    return people, sentences


def _keyed(rows: list[Row], users: Labels) -> tuple[int, list[str], list[Row], int]:
    """How many users the best column names, each row's id as the ratings spell it, the rows, and that column."""
    width, header = max(len(cells) for _, cells in rows[:_ROWS_LOOKED_AT]), rows[0].cells
    candidates = [(at, ["".join(cells[at : at + 1]) for _, cells in rows]) for at in range(min(width, 30))]
    if parts := name_columns(header):
        candidates.append((parts[0], [" ".join("".join(cells[at : at + 1]) for at in parts) for _, cells in rows]))
    spelled = [(at, _respelled(texts, users)) for at, texts in candidates]

    def merit(candidate: tuple[int, list[str]]) -> tuple[bool, int]:
        at, ids = candidate
        known = sum(users.position(user) is not None for user in set(ids))
        return known > 0 and role_of("".join(header[at : at + 1])) is Role.USER, known

    key, ids = best = max(spelled, key=merit)
    return merit(best)[1], ids, rows, key


def _respelled(ids: list[str], users: Labels) -> list[str]:
    """But for lost leading zeros, and the letter case of an e-mail address."""
    twins, is_sure = padded_twins(set(ids), users)
    addresses = {user.casefold(): user for user in users if "@" in user} if "@" in "".join(ids[:50]) else {}
    return [twins.get(text, text) if is_sure else addresses.get(text.casefold(), text) for text in ids]


def _is_header(cells: list[str], key: int, first_id: str) -> bool:
    """Rows about people who have no ratings may come before the first that is known."""
    if sum(map(bool, cells)) < 2:
        return False
    own = "".join(cells[key : key + 1])
    return any(map(role_of, cells)) or (not any(char.isdigit() for cell in cells for char in cell) and own != first_id)
