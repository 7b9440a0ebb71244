"""Groups that the user lists in a file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from core.data import Group, Groups, Labels, Roster, natural_order
from core.errors import InputError, Setting
from core.reading.cells import clean, folded, number, quoted
from core.reading.guessing.looks import are_codes
from core.reading.guessing.sheets import filled_sheets
from core.reading.names import Role, name_columns, numbered_role, role_of
from core.reading.options import GUESS, Answer, OpenQuestion, ReadOptions, Sameness
from core.reading.reader import memory_explained
from core.reading.sources.containers import File, sources_of
from core.reading.sources.formats import tables_in
from core.reading.sources.table import Row, SourceTable
from core.reading.zeros import padded_twins
from core.words import count_of

_NO_SEPARATOR = "\x1e"  # no text holds it
_WEIGHT_NAMES = re.compile(r"weight|importance|influence|gewicht|poids|peso")


class _Entry(NamedTuple):
    line: int
    group: str
    user: str
    weight: str = ""


def read_members(path: Path, users: Labels, options: ReadOptions = GUESS) -> Groups:
    """From rows of group, user and perhaps weight, or from one group a line.

    Members without ratings wait in `unrated`. The answers to an `OpenQuestion` about this file come back in `options`.
    """
    try:
        with memory_explained():
            file = File(path)
            table, entries = _entries(file, users, replace(options, separator=None))
            entries, note = _respelled(entries, users, options)
            (source,) = sources_of([file])
            return _groups(table, entries, users).noting(origin=f"{source.name} (SHA-256 {source.sha256}){note}")
    except OpenQuestion:
        raise
    except InputError as error:
        raise InputError(str(error), Setting.MEMBERS_FILE) from error


def _respelled(entries: list[_Entry], users: Labels, options: ReadOptions) -> tuple[list[_Entry], str]:
    """With the ids as the ratings have them, and a note of how many that changed."""
    listed = dict.fromkeys(entry.user for entry in entries)
    addresses = {user.casefold(): user for user in users if "@" in user} if any("@" in m for m in listed) else {}
    renames = {m: addresses[m.casefold()] for m in listed if users.position(m) is None and m.casefold() in addresses}
    twins, is_sure = padded_twins(listed, users)
    if twins and not is_sure and options.zeros is None:
        raise OpenQuestion(
            f"{count_of(len(twins), 'member')} would have ratings but for leading zeros, which a spreadsheet drops: "
            f"{quoted(next(iter(twins.items())))}. Is that one person, or two?",
            "zeros",
            (
                Answer("The same person", replace(options, zeros=Sameness.MERGE)),
                Answer("Different people", replace(options, zeros=Sameness.APART)),
            ),
        )
    renames |= {} if options.zeros is Sameness.APART else twins
    note = f"; {count_of(len(renames), 'id')} matched but for leading zeros or letter case" if renames else ""
    return [entry._replace(user=renames.get(entry.user, entry.user)) for entry in entries], note


def _entries(file: File, users: Labels, options: ReadOptions) -> tuple[SourceTable, list[_Entry]]:
    tables = filled_sheets(_tables(file, options), file.name)
    table = max(tables, key=lambda table: (_header_at(table.sample) is not None, role_of(table.sheet) is Role.GROUP))
    if table.separator == " " and (
        mark := re.search("[,;]", "".join(cell for row in table.sample for cell in row.cells))
    ):
        table = _tables(file, replace(options, separator=mark[0]))[0]  # a space may be part of a name
    for lines in filter(None, table.unread.values()):
        raise InputError(f"Line {lines[0]} of “{table.name}” is not valid JSON. Correct it.")
    rows = list(table.filled_rows())
    if (header := _header_at(rows)) is not None:
        return table, list(_by_name(rows[header].cells, rows[header + 1 :], users))
    if len(rows) > 1 and (other := _group_by_another_name(rows, users)) is not None:
        names = ["group" if at == other else name for at, name in enumerate(rows[0].cells)]
        return table, list(_by_name(names, rows[1:], users))
    if _has_group_columns(rows, users):
        named = ((line, pair) for line, cells in rows[1:] for pair in zip(rows[0].cells, cells, strict=False))
        return table, [_Entry(line, group, user) for line, (group, user) in named if user]
    by_line = _listed_after_the_group(file, users, options) if table.separator else []
    try:
        entries = list(_by_position(rows, users))
    except InputError:
        if not by_line:
            raise
        entries = []
    # "North side,1" has a space and a comma too, and names as many members either way.
    is_coded = are_codes([entry.user for entry in by_line if entry.user][:1]) and are_codes(
        [row.cells[0][:1] for row in rows]
    )
    return table, by_line if _known(by_line, users) + is_coded > _known(entries, users) else entries


def _listed_after_the_group(file: File, users: Labels, options: ReadOptions) -> list[_Entry]:
    """In `216 346,414` and `Smiths: ann, bob`, another mark parts the group from its members."""
    lines = list(_tables(file, replace(options, separator=_NO_SEPARATOR))[0].filled_rows())
    for mark in ":\t; ":
        parted = [(line, *cells[0].partition(mark)[::2]) for line, cells in lines]
        groups = {group for _, group, _ in parted}
        is_listed = any(re.search("[,;]", members) for _, _, members in parted)
        if (
            is_listed
            and len(groups) == len(lines)
            and all(members and "," not in group for _, group, members in parted)
        ):
            rows = [
                Row(line, [clean(group), *map(clean, re.split("[,;]", members))]) for line, group, members in parted
            ]
            return list(_by_line(rows, users))
    return []


def _tables(file: File, options: ReadOptions) -> list[SourceTable]:
    """An encoding that was chosen for the ratings need not be this file's."""
    with suppress(OpenQuestion):
        return tables_in(file, replace(options, encoding=None))
    return tables_in(file, options)


def _header_at(rows: list[Row]) -> int | None:
    for at, row in enumerate(rows[:30]):
        roles = set(map(role_of, row.cells))
        if (Role.GROUP in roles and roles & {Role.USER, Role.NAME, Role.ID}) or {Role.ID, Role.USER} <= roles:
            return at
        if Role.GROUP in roles and any(re.match(r"(member|user)", folded(cell)) for cell in row.cells) and not at:
            return at if not any(cell[-1:].isdigit() for cell in row.cells if role_of(cell) is Role.GROUP) else None
    return None


def _share_known(rows: list[Row], position: int, users: Labels) -> float:
    cells = [cell for row in rows for cell in row.cells[position : position + 1] if cell]
    return sum(users.position(cell) is not None for cell in cells) / max(1, len(cells))


def _group_by_another_name(rows: list[Row], users: Labels) -> int | None:
    """The one column beside that of the members, as in `Name,Department`."""
    names = rows[0].cells
    people = [at for at, name in enumerate(names) if role_of(name) in (Role.USER, Role.NAME, Role.ID)]
    if not any(_share_known(rows[1:], at, users) for at in people) and not name_columns(names):
        return None
    taken = {*people, *(name_columns(names) or ())}
    others = [
        at
        for at, name in enumerate(names)
        if name and at not in taken and role_of(name) is not Role.ASIDE and not _WEIGHT_NAMES.search(folded(name))
    ]
    is_header = all(users.position(name) is None for name in names)
    return others[0] if is_header and len(others) == 1 else None


def _has_group_columns(rows: list[Row], users: Labels) -> bool:
    """Whether each column lists one group's members below its name."""
    names, body = rows[0].cells, rows[1:]
    if len(names) < 2 or any(not name or role_of(name) or users.position(name) is not None for name in names):
        return False
    if any(numbered_role(name) is Role.USER for name in names) or any(any(row.cells[len(names) :]) for row in body):
        return False
    firsts = [row.cells[0] for row in body if row.cells[0]]
    could_be_ids = len(set(firsts)) < len(firsts) or (
        len(names) > 2 and firsts == list(map(str, range(1, len(body) + 1)))
    )
    return not could_be_ids and all(_share_known(body, at, users) >= 0.5 for at in range(len(names)))


def _by_name(names: list[str], rows: list[Row], users: Labels) -> Iterator[_Entry]:
    def columns(role: Role) -> list[int]:
        return [at for at, name in enumerate(names) if role_of(name) is role]

    group = (columns(Role.GROUP) or columns(Role.ID))[0]
    numbered = [at for at, name in enumerate(names) if re.fullmatch(r"(member|user)\W*_?\d+", folded(name))]
    possible = columns(Role.USER) + columns(Role.NAME) + columns(Role.ID)
    possible = [at for at in possible if at != group] or [at for at in range(len(names)) if at != group]
    table = [Row(line, cells + [""] * (len(names) - len(cells))) for line, cells in rows]
    if parts := name_columns(names):
        for _, cells in table:
            if users.position(cells[parts[0]]) is None:
                cells[parts[0]] = " ".join(filter(None, (cells[at] for at in parts)))
    member = max(possible, key=lambda at: sum(users.position(row.cells[at]) is not None for row in table))
    weight = next((at for at, name in enumerate(names) if _WEIGHT_NAMES.search(folded(name))), None)
    for line, cells in table:
        extra = cells[len(names) :]
        if any(extra) and member != len(names) - 1:
            raise InputError(f"Line {line} of the members file has more cells than the header has names. Correct it.")
        listed = [cells[at] for at in numbered or [member]]
        if any(extra) and not folded(names[member]).endswith("s"):
            yield _Entry(line, cells[group], cells[member], extra[0])
            continue
        for user in list(chain.from_iterable(_split(cell, users) for cell in listed + extra)) or [""]:
            yield _Entry(line, cells[group], user, "" if weight is None else cells[weight])


def _by_position(rows: list[Row], users: Labels) -> Iterator[_Entry]:
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)  # below any title
    rows = rows[start:]
    if len(rows) > 1 and not any(cell.isdigit() or users.position(cell) is not None for cell in rows[0].cells):
        rows = rows[all("".join(row.cells[1:2]).isdigit() for row in rows[1:]) :]  # words over numbers are a header
    numbered = all(cell.isdigit() for row in rows for cell in row.cells[:2])
    if not numbered and _share_known(rows, 0, users) >= 0.5 and not _share_known(rows, 1, users):
        rows = [Row(line, [*cells[1:2], cells[0], *cells[2:]]) for line, cells in rows]  # the user comes first
    beyond = [cell for row in rows for cell in row.cells[2:] if cell]
    one_each = len({row.cells[0] for row in rows}) == len(rows)
    # Weights would mean nothing if every group had one member.
    if one_each and (len(rows) > 1 or sum(users.position(cell) is not None for cell in beyond) >= len(beyond) / 2):
        yield from _by_line(rows, users)
        return
    for line, cells in rows:
        group, user, weight, *extra = [*cells, "", ""]
        if any(extra):
            raise InputError(f"Line {line} of the members file has more than a group, a user and a weight. Correct it.")
        yield _Entry(line, group, user, weight)


def _by_line(rows: list[Row], users: Labels) -> Iterator[_Entry]:
    # Lines of people's names alone are numbered. A number in first place is always the group's id.
    bare = all(users.position(row.cells[0]) is not None and not row.cells[0].isdigit() for row in rows)
    for place, (line, cells) in enumerate(rows, 1):
        group, members = (str(place), cells) if bare else (cells[0].removesuffix(":"), cells[1:])
        for user in list(chain.from_iterable(_split(cell, users) for cell in members)) or [""]:
            yield _Entry(line, group, user)


def _split(cell: str, users: Labels) -> list[str]:
    """A cell is one member, unless it is a list that holds known users."""
    if cell and users.position(cell) is None:
        for marks in (r"[,;|]", r"[,;|\s]"):
            parts = [part for piece in re.split(marks, cell.strip("[](){}")) if (part := clean(piece).strip("'\""))]
            known = sum(users.position(part) is not None for part in parts)
            if known > (len(parts) / 2 if "s" in marks else 0) or (len(parts) > 1 and are_codes(parts)):
                return parts
    return [cell] if cell else []


def _known(entries: list[_Entry], users: Labels) -> int:
    return sum(users.position(entry.user) is not None for entry in entries)


def _groups(table: SourceTable, entries: list[_Entry], users: Labels) -> Groups:
    if not _known(entries, users):
        listed = quoted(dict.fromkeys(entry.user for entry in entries if entry.user)) or "nobody"
        raise InputError(
            f"None of the members in “{table.name}” has ratings: it lists {listed}, whereas the users have ids such "
            f"as “{users[0]}”. It needs a group and a user in each row."
        )
    weights: dict[str, dict[int, float]] = {}
    unknown: dict[tuple[str, str], float] = {}
    for line, group, user, text in entries:
        place = f"{table.unit.capitalize()} {line} of “{table.name}”"
        if not (group and user):
            raise InputError(f"{place} has no {'user' if group else 'group'}. Fill it in, or delete it.")
        if not (weight := number(text) if text else 1) > 0:
            raise InputError(f"{place} has the weight {quoted([text])}. A weight must be a number above 0.")
        members = weights.setdefault(group, {})
        if (position := users.position(user)) is None:
            unknown[group, user] = weight
        elif members.setdefault(position, weight) != weight:
            raise InputError(f"{place} lists “{user}” in group “{group}” again, with another weight. Keep one.")
    _check_blank_weights(table, entries)
    keys = list(weights)
    keys = [keys[at] for at in natural_order(keys)]
    groups = [Group.of(key, list(weights[key]), list(weights[key].values())) for key in keys if weights[key]]
    return Groups.of(groups, Roster.of((*pair, weight) for pair, weight in unknown.items()))


def _check_blank_weights(table: SourceTable, entries: list[_Entry]) -> None:
    """No weight means 1, which makes no sense beside shares such as 70% or 0.7."""
    given: dict[str, list[str]] = {}
    for entry in entries:
        if entry.weight:
            given.setdefault(entry.group, []).append(entry.weight)
    for line, group, _, text in entries:
        if not text and (others := given.get(group)):
            numbers = list(map(number, others))
            if "%" in "".join(others) or min(numbers) > 5 or (len(numbers) > 1 and max(numbers) < 1):
                raise InputError(
                    f"{table.unit.capitalize()} {line} of “{table.name}” has no weight, whereas others in group "
                    f"“{group}” have {quoted(others)}. Fill it in."
                )
