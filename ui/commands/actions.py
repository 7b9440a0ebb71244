"""What each command does."""

import argparse
import csv
import json
import math
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from core import evaluation as protocols
from core import progress
from core.data import Groups
from core.errors import InputError, Setting
from core.evaluation import Evaluation, Protocol, verdict
from core.files import check_not_among
from core.grouping import GroupSource
from core.reading import OpenQuestion, Reading, ReadOptions, read, read_members
from core.reports.content.evaluation import every_figure
from core.reports.content.groups import left_out_notice
from core.reports.export import check_format
from core.reports.formulas import defused
from core.session import SUFFIX, Session, Settings, is_session_file, jobs, load, save
from core.session.workbench import workbench
from ui.commands import options
from ui.commands.source import inspection, question_of, read_options


def inspect(args: argparse.Namespace) -> None:
    try:
        source = _source(args)
        own = source.groups if isinstance(source, Reading) else source.own_groups
        own = read_members(args.members, source.dataset.ratings.users, read_options(args)) if args.members else own
    except OpenQuestion as question:
        print(json.dumps(question_of(question, args.skip_choices), indent=2, ensure_ascii=False))
        raise
    print(json.dumps(inspection(source.dataset, source.account, own), indent=2, ensure_ascii=False))


def groups(args: argparse.Namespace) -> None:
    source = _source(args)
    session = _session(source, options.with_grouping(_settings_of(source), args), args)
    ids, made = list(session.dataset.ratings.users), session.groups
    weighted = (made.weights != 1).any()
    rows = (
        (group.key, ids[member], weight)[: 3 if weighted else 2]
        for group in made
        for member, weight in zip(group.members.tolist(), group.weights.tolist(), strict=True)
    )
    _print_csv(("group", "user", "weight")[: 3 if weighted else 2], rows)


def recommend(args: argparse.Namespace) -> None:
    _check_outputs(args)
    source = _source(args)
    settings = options.with_lists(options.with_grouping(_settings_of(source), args), args, source.dataset)
    session = _session(source, settings, args)
    recommender, rows = workbench(session.dataset, settings.seed).recommender, []
    notes: dict[str, dict[str, None]] = {}
    items, titles = session.dataset.ratings.items, session.dataset.catalogue.titles
    for position in progress.counted(range(len(session.groups)), "Making the lists"):
        lists = recommender.for_group(session.groups[position], settings.lists)
        for key, made in lists.all().items():
            rows += [
                (lists.group.key, key, place + 1, items[item], titles[item], made.score_text(place, 10))
                for place, item in enumerate(made.items)
            ]
            tied = "More items tie with the last of a list." * bool(made.tied)
            for note in filter(None, (lists.candidates(key).note, *made.notes, tied)):
                notes.setdefault(note, {})[key] = None
    if args.save:
        save(session, args.save)
    for note, keys in notes.items():
        _note(f"{', '.join(keys)}: {note}")
    _print_csv(("group", "method", "rank", "item", "title", "score"), rows)


def evaluate(args: argparse.Namespace) -> None:
    _check_outputs(args)
    source = _source(args)
    if args.out:
        check_not_among(args.out, filter(None, [args.members, *(own.path for own in source.account.all_sources)]))
    settings, is_published = _settings_of(source), args.protocol == Protocol.PUBLISHED
    if is_published:
        settings = settings.changed("", seed=settings.seed if args.seed is None else args.seed)
    else:
        settings = options.with_lists(options.with_grouping(settings, args), args, source.dataset)
    settings = options.with_evaluation(settings, args, source.dataset, is_new=isinstance(source, Reading))
    session = _session(source, settings, args)
    if args.sweep:
        result = protocols.sweep(session.dataset, session.sweep_plan())
    else:
        plan = session.published_plan() if is_published else session.held_out_plan()
        if args.reference:
            reference = _reference(protocols.entrants_of(plan), args.reference)
            session = replace(session, settings=settings.changed("", reference=reference))
        result = protocols.evaluate(session.dataset, plan)
    session = session.with_evaluation(result)
    header = ("groups", "method", "metric", "k", "mean", "ci95", "p", *(("rerank", "strength") if args.sweep else ()))
    # The figures go out first, so that a report which cannot be written does not cost them.
    try:
        _print_csv(header, _figures(result, session.settings.reference, args.metrics))
    finally:
        if not args.sweep:
            said = verdict(result, result.view(metric=settings.shown_metrics[0]))
            _note("\n".join((said.headline, *said.findings, said.basis)))
        if args.save:
            save(session, args.save)
        if args.out:
            jobs.export(session, args.out)


def _source(args: argparse.Namespace) -> Reading | Session:
    reading_options = read_options(args)
    if not any(map(is_session_file, args.source)):
        reading = read(args.source, reading_options)
        for part in reading.account.left_out:
            _note(f"Left out ({part.count:,}): {part.reason}; {part.where}")
        for warning in reading.account.warnings:
            _note(warning)
        return reading
    of_members = ReadOptions(zeros=reading_options.zeros, encoding=args.encoding)
    if len(args.source) > 1 or reading_options != (of_members if args.members else ReadOptions()):
        raise InputError("A session holds its ratings as they were read, so give it alone, without reading options.")
    return load(args.source[0])


def _settings_of(source: Reading | Session) -> Settings:
    if isinstance(source, Session):
        return source.settings
    return Settings() if source.groups is None else Settings().changed("grouping", source=GroupSource.LISTED)


def _session(source: Reading | Session, settings: Settings, args: argparse.Namespace) -> Session:
    made = _groups(source, settings, args)
    if notice := left_out_notice(made):
        _note(notice)
    for user in getattr(args, "respected", None) or ():
        if source.dataset.ratings.users.position(user) not in made.members:
            raise InputError(f"“{user}” is not a member of any group.", Setting.RESPECTED)
    if isinstance(source, Reading):
        source = Session.of(source, args.source, settings, made)
    return source.with_groups(made, settings)


def _groups(source: Reading | Session, settings: Settings, args: argparse.Namespace) -> Groups:
    """A session's stored groups stand unless an option asks for others."""
    if args.members:
        return read_members(args.members, source.dataset.ratings.users, read_options(args))
    before = _settings_of(source)
    is_listed = settings.grouping.source is GroupSource.LISTED
    if source.groups is not None and (
        is_listed or (settings.grouping, settings.seed) == (before.grouping, before.seed)
    ):
        return source.groups
    return jobs.make_groups(source.dataset, settings)


def _check_outputs(args: argparse.Namespace) -> None:
    """Before the long work, not after it."""
    out = getattr(args, "out", None)
    if args.save and not is_session_file(args.save):
        raise InputError(f"A session's name ends in {SUFFIX}, which “{args.save.name}” does not.", Setting.SESSION_FILE)
    if out:
        check_format(out)
    for setting, path in ((Setting.SESSION_FILE, args.save), (Setting.REPORT_FILE, out)):
        if path and not path.parent.is_dir():
            raise InputError(f"The folder of “{path}” does not exist.", setting)


def _reference(entrants: Iterable[protocols.Entrant], wanted: str) -> str:
    keys = {entrant.key.casefold(): entrant.key for entrant in entrants}
    if wanted.casefold() not in keys:
        known = ", ".join(keys.values())
        raise InputError(f"“{wanted}” is not one of the methods being evaluated: {known}.", Setting.REFERENCE)
    return keys[wanted.casefold()]


def _figures(result: Evaluation, reference: str, metrics: tuple[str, ...] | None) -> Iterable[tuple[Any, ...]]:
    wanted = [key for key in result.metrics if key in map(str.casefold, metrics or ())] or result.metrics
    for view, entrant, figure in every_figure(result, result.view(reference=reference).reference):
        if view.metric in wanted:
            numbers = ("" if math.isnan(own) else f"{own:.10g}" for own in (figure.mean, figure.interval, figure.p))
            variety = (entrant.variety.key, f"{entrant.variety.strength:g}") if entrant.variety else ()
            yield view.count, entrant.method if variety else entrant.key, view.metric, view.k, *numbers, *variety


def _print_csv(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _note(text: str) -> None:
    print(text, file=sys.stderr)
