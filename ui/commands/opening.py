"""From a command's source and options to its session."""

import argparse
from dataclasses import dataclass, replace

from core.data import Groups
from core.errors import InputError, Setting
from core.evaluation import Protocol
from core.files import own_folder
from core.grouping.people import groups_by
from core.lists.cache import grouper_for
from core.reading import ImportReport, Reading, ReadOptions, read, read_members, read_people
from core.rules.review import first_doubts, require_no_doubts, unseen_doubts, with_doubts_seen
from core.session import Session, Settings, is_session_file, open_session, save
from core.session.building import build
from core.session.newer_rows import Intent
from core.session.rebinding import refresh, settled_options
from core.session.reporting import reviewed_rules
from core.session.side_files import newer_sources, noting
from core.views.final_lists import edits_notice
from core.views.groups import doubt_notice, names_notice, unlike_notice, unrated_notice
from ui.commands.choices import with_choice_files
from ui.commands.output import check_no_input_is_lost, note, side_paths
from ui.commands.source import read_options

# The options that name another file, which may need to be told its encoding.
_OTHER_FILES = ("members", "users", "exclude", "vetoes", "absences", "choices", "test_choices")


@dataclass(frozen=True)
class CommandInput:
    content: Reading | Session
    stamp: str = ""  # of a session's file as it was read
    group_column: str | None = None  # of the table about the people
    groups: Groups | None = None  # where no option asks for any

    def listed_groups(self, args: argparse.Namespace) -> Groups | None:
        users = self.content.dataset.ratings.users
        if args.members:
            return read_members(args.members, users, read_options(args))
        return groups_by(self.content.people, users, self.group_column) if self.group_column else self.groups


def source_of(args: argparse.Namespace) -> CommandInput:
    if args.replace and not args.refresh:
        raise InputError("Say which file is to replace the ratings.", Setting.REFRESH)
    source = _saved(args) if any(map(is_session_file, args.source)) else _read(args)
    content = source.content
    check_no_input_is_lost(args, content)
    if not getattr(args, "users", None):
        return source
    people, said = read_people(args.users, content.dataset.ratings.users, read_options(args))
    note(said)
    return replace(source, content=replace(content, people=content.people.updated(people)))


def _read(args: argparse.Namespace) -> CommandInput:
    if args.refresh or args.add:
        setting = Setting.ADD if args.add else Setting.REFRESH
        raise InputError("Only a saved session can be refreshed. Give one as the source.", setting)
    given = read_options(args)
    try:
        source = CommandInput(read(args.source, given))
    except InputError as error:
        if "group_column" not in error.settings:
            raise
        source = CommandInput(read(args.source, replace(given, group_column=None)), group_column=given.group_column)
        if not (source.content.people or getattr(args, "users", None)):
            raise
    _note_account(source.content.account)
    return source


def _saved(args: argparse.Namespace) -> CommandInput:
    given, has_other_files = read_options(args), any(getattr(args, name, None) for name in _OTHER_FILES)
    for_others = (
        ReadOptions(zeros=given.zeros, encoding=given.encoding, dates=given.dates) if has_other_files else ReadOptions()
    )
    newer = args.refresh or args.add
    if len(args.source) > 1 or (replace(given, group_column=None) != for_others and not newer):
        raise InputError("A session holds its ratings as they were read, so give it alone, without reading options.")
    opened = open_session(args.source[0], own_folder())
    note(opened.notice)
    if not (newer or opened.session.has_ratings):
        raise InputError("Fewer than two people have ratings in this session so far.", Setting.REFRESH)
    if not newer:
        for file in newer_sources(opened.session):
            note(f"“{file.source.name}” has changed since it was read. A refresh takes that in.")
        return CommandInput(opened.session, opened.stamp, given.group_column)
    intent = Intent.ADD if args.add else Intent.REPLACE if args.replace else None
    rebound = refresh(opened.session, newer, given.over(settled_options(opened.session)), intent)
    _note_account(rebound.session.account)
    note(rebound.changes.headline, *rebound.changes.sentences)
    return CommandInput(rebound.session, opened.stamp)


def _note_account(account: ImportReport) -> None:
    note(*(f"Left out ({part.count:,}): {part.reason}; {part.where}" for part in account.left_out))
    note(*map(str, account.warnings))


def session_of(source: CommandInput, settings: Settings, args: argparse.Namespace) -> Session:
    content = source.content
    session = with_choice_files(build(content, args.source, settings, source.listed_groups(args)), args)
    for kind, path in side_paths(args):
        session = noting(session, kind, path, read_options(args))
    made, grouper = session.groups, grouper_for(session.dataset, settings.seed, session.rules_for_groups)
    for user in getattr(args, "respected", None) or ():
        if session.dataset.ratings.users.position(user) not in made.members:
            raise InputError(f"“{user}” is not a member of any group.", Setting.RESPECTED)
    if isinstance(content, Session) and made is not content.groups:
        note(names_notice(content.groups, made, are_kept=content.uses_own_groups), edits_notice(content.groups, made))
    note(unrated_notice(made, None if session.uses_own_groups else 0, has_choices=session.lists.past is not None))
    if getattr(args, "protocol", None) == Protocol.PUBLISHED:
        return session
    session = _with_rules_reviewed(session, args.accept_doubts) if "accept_doubts" in args else session
    note(doubt_notice(grouper, made, settings.grouping), unlike_notice(made, grouper.cohesion(made)))
    return session


def _with_rules_reviewed(session: Session, accepts: bool) -> Session:
    reviewed = reviewed_rules(session)
    if not accepts:
        require_no_doubts(reviewed)
    note(*first_doubts(unseen_doubts(reviewed)))
    note(*(f"{own.text}. {own.effect}" for own in reviewed if own.effect and own.rule.is_on))
    return session.with_rules(with_doubts_seen(session.rules, reviewed))


def save_if_asked(session: Session, source: CommandInput, args: argparse.Namespace) -> None:
    if args.save:
        is_own_file = source.stamp and args.save.resolve() == args.source[0].resolve()
        save(session, args.save, own_folder(), source.stamp if is_own_file else None)
