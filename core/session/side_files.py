"""Remembering the files of members, people, choices and rules, and taking in their changes at a refresh."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from core.data import NO_ATTRIBUTES, Attributes
from core.data.ids import Holds, with_new_ids
from core.data.roster import NOBODY
from core.errors import InputError
from core.reading import ReadOptions, Source, read_choices, read_members, read_people
from core.reading.options import GUESS
from core.reading.rule_files import read_exclusion, read_vetoes
from core.reading.sources.containers import File, sources_of
from core.rules import Exclusion, Vetoes
from core.session.choices import with_choices
from core.session.session import Session
from core.session.side_file import SideFile, SideKind

_ONE_AT_A_TIME = SideKind.MEMBERS, SideKind.CHOICES, SideKind.TEST_CHOICES


def noting(session: Session, kind: SideKind, path: Path, options: ReadOptions = GUESS) -> Session:
    """For a file whose content the session has just taken. From now on it is watched, and never written over."""
    source, listed = _source_at(path), NOBODY
    if kind is SideKind.MEMBERS:
        listed = session.groups.roster(session.dataset.ratings.users)
        session = session.with_edited_groups(session.groups.noting(file=source.name))
    others = (
        file
        for file in session.side_files
        if file.kind is not kind or not (kind in _ONE_AT_A_TIME or file.source.path == source.path)
    )
    noted = SideFile(kind, source, replace(options, items_file=None), listed)
    # This machine remembers the folders under the key, and a saved copy of the session still has the earlier files.
    return replace(session, side_files=(*others, noted), sources_key=uuid.uuid4().hex)


def in_use(session: Session) -> list[SideFile]:
    """The side files on which something in the session still rests."""
    latest = {(file.kind, file.source.name): file for file in session.side_files}
    return [file for file in latest.values() if _is_in_use(session, file)]


def _is_in_use(session: Session, file: SideFile) -> bool:
    match file.kind:
        case SideKind.MEMBERS:
            return session.own_groups is not None and session.own_groups.provenance.file == file.source.name
        case SideKind.PEOPLE:
            return bool(session.people)
        case SideKind.CHOICES:
            return bool(session.choices)
        case SideKind.TEST_CHOICES:
            return bool(session.test_choices)
    return bool(_rules_from(session, file))


def _rules_from(session: Session, file: SideFile) -> list[Exclusion | Vetoes]:
    rules = session.rules.exclusions if file.kind is SideKind.EXCLUSION else session.rules.vetoes
    return [rule for rule in rules if rule.origin == file.source.name]


def is_found(file: SideFile) -> bool:
    return (path := Path(file.source.path)).is_absolute() and path.is_file()


def newer_sources(session: Session) -> dict[SideFile, Source]:
    """The side files in use that have changed since they were read, each with its new checksum."""
    found = {file: _source_at(Path(file.source.path)) for file in in_use(session) if is_found(file)}
    return {file: source for file, source in found.items() if source.sha256 != file.source.sha256}


def people_of_tables(session: Session) -> Attributes | None:
    """What the tables about the people say now. None if any of them is not to be found."""
    tables, people = [file for file in in_use(session) if file.kind is SideKind.PEOPLE], NO_ATTRIBUTES
    if not all(map(is_found, tables)):
        return None
    for file in tables:
        with _named(file):
            table, _ = read_people(Path(file.source.path), session.dataset.ratings.users, file.options)
        people = people.updated(table.edited(session.edits.people))
    return people


def with_newer(session: Session, file: SideFile, source: Source) -> Session:
    """With what a changed file says now. The tables about the people are read together, by `people_of_tables`."""
    path, newer = Path(source.path), replace(file, source=source)
    with _named(file):
        if file.kind is SideKind.MEMBERS:
            session, newer = _with_newer_members(session, newer)
        elif file.kind in (SideKind.CHOICES, SideKind.TEST_CHOICES) and session.own_groups is not None:
            choices, _ = read_choices(path, session.dataset, session.own_groups, file.options)
            choices = with_new_ids(choices, {Holds.ITEMS: session.edits.items.id_of})
            methods = session.settings.lists.methods
            session = with_choices(session, choices, file.kind is SideKind.TEST_CHOICES)
            session = replace(session, settings=session.settings.with_methods(methods))
        elif file.kind in (SideKind.EXCLUSION, SideKind.VETOES):
            session = _with_newer_rule(session, file)
    return replace(session, side_files=tuple(newer if other is file else other for other in session.side_files))


def _with_newer_members(session: Session, file: SideFile) -> tuple[Session, SideFile]:
    users, groups = session.dataset.ratings.users, session.own_groups
    assert groups is not None
    read = read_members(Path(file.source.path), users, file.options)
    listed = read.roster(users).edited(session.edits.people)
    groups = groups.with_roster(users, groups.roster(users).following(file.listed, listed))
    is_as_listed = bool(groups.provenance.origin)
    groups = groups.noting(origin=read.provenance.origin if is_as_listed else "")
    return replace(session, own_groups=groups), replace(file, listed=listed)


def _with_newer_rule(session: Session, file: SideFile) -> Session:
    path, dataset, rules = Path(file.source.path), session.dataset, session.rules
    latest = _rules_from(session, file)[-1]
    newer: Exclusion | Vetoes
    if file.kind is SideKind.EXCLUSION:
        newer = read_exclusion(path, dataset, file.options)
    else:
        newer = with_new_ids(read_vetoes(path, dataset, file.options), {Holds.PEOPLE: session.edits.people.id_of})
    rules = rules.replacing(latest, replace(newer, is_on=latest.is_on, accepted=latest.accepted))
    return replace(session, settings=session.settings.changed("lists", rules=rules))


def _source_at(path: Path) -> Source:
    """A file that has just gone, or is locked, has no checksum."""
    with suppress(InputError):
        return sources_of([File(path)])[0]
    return Source(path.name, str(path.absolute()), "")


@contextmanager
def _named(file: SideFile) -> Iterator[None]:
    """A question about this file must not be taken for one about the ratings."""
    try:
        yield
    except InputError as error:
        raise InputError(
            f"“{file.source.name}” cannot be read as it was before. {error} Correct it, or open it anew."
        ) from error
