"""The options that name side files, and how their questions are answered on the command line."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.data import Dataset, Groups
from core.errors import InputError, Setting
from core.reading import OpenQuestion, ReadOptions
from core.session.side_file import SideKind
from core.session.side_files import SideReading, read_side_file
from ui.commands.output import note
from ui.commands.source import read_options

T = TypeVar("T")

_OPTIONS = {
    SideKind.MEMBERS: "members",
    SideKind.PEOPLE: "users",
    SideKind.CHOICES: "choices",
    SideKind.TEST_CHOICES: "test_choices",
    SideKind.EXCLUSION: "exclude",
    SideKind.VETOES: "vetoes",
}


def side_paths(args: argparse.Namespace) -> list[Path]:
    """Every file besides the ratings that the options name."""
    return [path for option in (*_OPTIONS.values(), "absences") for path in _paths(args, option)]


def shared_options(args: argparse.Namespace) -> ReadOptions:
    """The reading options that hold for side files too."""
    given = read_options(args)
    return ReadOptions(zeros=given.zeros, encoding=given.encoding, dates=given.dates)


def read_side_files(args: argparse.Namespace, dataset: Dataset, groups: Groups, *kinds: SideKind) -> list[SideReading]:
    readings = []
    for kind in kinds:
        for path in _paths(args, _OPTIONS[kind]):
            try:
                readings.append(answered(partial(read_side_file, kind, path, dataset, groups), path, args))
            except InputError as error:
                if kind is SideKind.TEST_CHOICES and error.settings == (Setting.CHOICES,):
                    error.settings = (Setting.TEST_CHOICES,)
                raise
            note(readings[-1].notice)
    return readings


def answered(read: Callable[[ReadOptions], T], path: Path, args: argparse.Namespace) -> T:
    """Read a file, with `--answer` settling its questions. One that stays open lists the option for each answer."""
    options, unused = shared_options(args), set(args.answer or ())
    while True:
        try:
            return read(options)
        except OpenQuestion as question:
            answers = {_answer_text(path, options, answer.options): answer for answer in question.choices}
            if not (given := next((text for text in answers if text in unused), None)):
                ways = (f'  --answer "{text}"  {answer.label}' for text, answer in answers.items())
                message = "\n".join((str(question), *ways))
                typed = read_options(args)  # `inspect` prints each answer with all the options to run with
                choices = (replace(answer, options=answer.options.over(typed)) for answer in question.choices)
                raise OpenQuestion(message, (), tuple(choices)) from question
            unused.remove(given)
            options = answers[given].options


def _answer_text(path: Path, before: ReadOptions, after: ReadOptions) -> str:
    """`trips.csv:time=date watched`. It says what it settles, so it cannot answer another question next month."""
    new = {name: value for name, value in after.given.items() if value != getattr(before, name)}
    settled = (f"{name}={value[-1] if isinstance(value, tuple) else value}" for name, value in new.items())
    return f"{path.name}:{','.join(settled)}"


def _paths(args: argparse.Namespace, option: str) -> list[Path]:
    given = getattr(args, option, None)
    return [given] if isinstance(given, Path) else given or []
