"""The options for what groups chose."""

import argparse
from dataclasses import replace
from pathlib import Path

from core.aggregation import METHODS
from core.errors import InputError, Setting
from core.lists import Entrant
from core.session import Session
from core.session.side_file import SideKind
from core.session.side_files import with_side_file
from ui.commands.side_files import read_side_files


def add_choices(parser: argparse.ArgumentParser, with_tests: bool) -> None:
    add = parser.add_argument_group("what your own groups chose").add_argument
    add("--choices", type=Path, metavar="FILE", help="rows of group,item and optionally a date or a rank")
    if with_tests:
        add("--test-choices", type=Path, metavar="FILE", help="judge by these, rather than by one choice of each group")


def with_choice_files(session: Session, args: argparse.Namespace) -> Session:
    """The session with the choices that the options name. Without `--methods`, History joins the others."""
    methods = session.settings.lists.methods
    if (getattr(args, "choices", None) or getattr(args, "test_choices", None)) and not session.uses_own_groups:
        raise InputError("Choices belong to groups of your own.", (Setting.MEMBERS_FILE, "group_column"))
    for kind in (SideKind.CHOICES, SideKind.TEST_CHOICES):
        for reading in read_side_files(args, session.dataset, session.groups, kind):
            session = with_side_file(session, reading)
    if asked := getattr(args, "methods", None):
        session = replace(session, settings=session.settings.with_methods(methods))
    for key in (*(asked or ()), getattr(args, "method", None) or ""):
        if key in METHODS and not session.lists.can_list(Entrant.of(key)):
            raise InputError(f"{METHODS[key].name} needs to know what your groups have chosen.", Setting.CHOICES)
    return session
