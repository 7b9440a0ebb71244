"""The options for what groups chose."""

import argparse
from dataclasses import replace
from pathlib import Path

from core.aggregation import METHODS
from core.errors import InputError, Setting
from core.lists import Entrant
from core.reading import OpenQuestion, ReadOptions
from core.session import Session
from core.session.choices import with_choices
from core.views.choices import choices_in
from ui.commands.output import note
from ui.commands.source import read_options


def add_choices(parser: argparse.ArgumentParser, with_tests: bool) -> None:
    add = parser.add_argument_group("what your own groups chose").add_argument
    add("--choices", type=Path, metavar="FILE", help="rows of group,item and optionally a date or a rank")
    if with_tests:
        add("--test-choices", type=Path, metavar="FILE", help="judge by these, rather than by one choice of each group")


def with_choice_files(session: Session, args: argparse.Namespace) -> Session:
    """Without `--methods`, History joins the others."""
    given, settings = read_options(args), session.settings
    files = {
        setting: path for setting in (Setting.CHOICES, Setting.TEST_CHOICES) if (path := getattr(args, setting, None))
    }
    for setting, path in files.items():
        if not session.uses_own_groups:
            raise InputError("Choices belong to groups of your own.", (Setting.MEMBERS_FILE, "group_column"))
        try:
            choices, said = choices_in(
                path, session.dataset, session.groups, ReadOptions(encoding=given.encoding, dates=given.dates)
            )
        except InputError as error:
            way_out = " Delete the columns that do not count; a column of yes for each choice is called “chosen”."
            is_about_columns = isinstance(error, OpenQuestion) and Setting.CHOICES in error.settings
            raise InputError(
                str(error) + way_out * is_about_columns,
                tuple(setting if own is Setting.CHOICES else own for own in error.settings),
            ) from error
        session = with_choices(session, choices, setting is Setting.TEST_CHOICES)
        note(said)
    if asked := getattr(args, "methods", None):
        session = replace(session, settings=session.settings.with_methods(settings.lists.methods))
    for key in (*(asked or ()), getattr(args, "method", None) or ""):
        if key in METHODS and not session.lists.can_list(Entrant.of(key)):
            raise InputError(f"{METHODS[key].name} needs to know what your groups have chosen.", Setting.CHOICES)
    return session
