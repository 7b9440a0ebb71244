"""What `evaluate` does for a researcher: a grid of groups, exported splits, outside lists and raw results."""

import argparse
from dataclasses import replace
from pathlib import Path

from core.errors import InputError, Setting
from core.evaluation import Protocol
from core.files import check_not_among
from core.grouping import GroupSource
from core.lists import Entrant
from core.reading import Reading
from core.session import ResultKind, Session
from core.session.bench import export_splits, plans_of, read_outside, use_of, with_outside
from core.session.building import settings_of
from ui.commands.given_settings import (
    refuse,
    with_evaluation,
    with_given,
    with_grouping,
    with_lists,
)
from ui.commands.opening import CommandInput, session_of
from ui.commands.output import note


def kind_of(args: argparse.Namespace) -> ResultKind:
    """The kind of test that the options ask for, unless that is a sweep or a study of numbers of lists."""
    if len(args.sample or ()) > 1 or len(args.size or ()) > 1:
        return ResultKind.EXPERIMENT
    return ResultKind.of_protocol(Protocol(args.protocol or Protocol.HELD_OUT))


def check_bench_options(args: argparse.Namespace) -> None:
    """Refuse what cannot be done, before the long work rather than after it."""
    if args.sweep or args.list_counts:
        refuse(args, "This study compares no methods", "raw", "export_splits", "outside")
    if args.protocol in (Protocol.CHOICES, Protocol.PUBLISHED):
        refuse(args, "Splits are exported only for a test on hidden ratings", "export_splits", "outside")
    if kind_of(args) is ResultKind.EXPERIMENT and (args.sweep or args.protocol == Protocol.CHOICES):
        raise InputError("Only a test on hidden ratings takes several kinds or sizes of groups.", Setting.GROUP_SIZE)
    if args.raw and (args.raw.suffix.lower() != ".csv" or not args.raw.parent.is_dir()):
        raise InputError(f"“{args.raw}” is not the name of a .csv file in a folder that exists.", Setting.RAW)
    if args.raw and args.out and args.raw.resolve() == args.out.resolve():
        raise InputError("The raw results and the report need a file each.", Setting.RAW)


def session_to_evaluate(source: CommandInput, args: argparse.Namespace) -> Session:
    content = source.content
    settings = with_given(settings_of(content), "", sections=args.sections)
    if args.protocol == Protocol.PUBLISHED:
        settings = with_given(settings, "", seed=args.seed, title=args.title or None)
    else:
        settings = with_lists(with_grouping(settings, args), args, content.dataset)
    settings = with_evaluation(settings, args, content.dataset, is_new=isinstance(content, Reading))
    session = session_of(source, settings, args)
    if kind_of(args) is not ResultKind.EXPERIMENT:
        return session
    design = replace(
        session.design,
        source=GroupSource.SAMPLED,
        samplings=args.sample or (settings.grouping.sampling,),
        sizes=args.size or (settings.grouping.size,),
        sampled_counts=args.groups or session.design.sampled_counts,
    )
    return replace(session, design=design)


def with_files_exchanged(session: Session, args: argparse.Namespace) -> Session:
    """Export the splits, and return the session with the outside lists that the options name."""
    kind, names = kind_of(args), set()
    if args.export_splits:
        note(export_splits(session, kind, args.export_splits))
    for text in args.outside or ():
        name, _, file = text.partition("=")
        if not file:
            raise InputError(f"“{text}” is not a name and a file, such as Mine=lists.csv.", Setting.OUTSIDE)
        lists = read_outside(session, kind, name, Path(file))
        if lists.name.casefold() in names:
            raise InputError(f"Two methods are called “{lists.name}”.", Setting.OUTSIDE)
        _check_not_written_over(Path(file), args)
        names.add(lists.name.casefold())
        session = with_outside(session, lists)
    if session.outside and kind in (ResultKind.EVALUATION, ResultKind.EXPERIMENT):
        plans = plans_of(session, kind)
        for lists in session.outside:
            if not all(Entrant.outside(lists.name) in plan.outside_entrants for plan in plans):
                note(use_of(session, lists))
    return session


def _check_not_written_over(path: Path, args: argparse.Namespace) -> None:
    for setting, output in ((Setting.RAW, args.raw), (Setting.REPORT_FILE, args.out)):
        if output:
            check_not_among(output, [path.absolute()], setting)
