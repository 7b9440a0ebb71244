"""What each command does."""

import argparse
import csv
import json
import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from core import evaluation as protocols
from core import progress
from core.errors import InputError, Setting
from core.evaluation import Evaluation, Protocol, verdict
from core.evaluation.list_counts import METRIC, study_list_counts
from core.files import check_not_among, own_folder
from core.lists import Entrant
from core.lists.purpose import Purpose
from core.reading import Account, OpenQuestion, Reading, ReadOptions, read, read_members
from core.reports.export import check_format
from core.reports.formulas import defused
from core.session import SUFFIX, Session, Settings, is_session_file, open_session, save
from core.session.building import build, settings_of
from core.session.rebinding import refresh, settled_options
from core.session.reporting import export
from core.views import list_counts
from core.views.cache import cache_for
from core.views.evaluation import every_figure
from core.views.groups import doubt_notice, names_notice, unlike_notice, unrated_notice
from core.views.survey import advice_from_given
from ui.commands import options
from ui.commands.source import inspection, question_of, read_options


def inspect(args: argparse.Namespace) -> None:
    try:
        source = _source(args).content
        own = source.groups if isinstance(source, Reading) else source.own_groups
        own = read_members(args.members, source.dataset.ratings.users, read_options(args)) if args.members else own
    except OpenQuestion as question:
        print(json.dumps(question_of(question, args.skip_choices), indent=2, ensure_ascii=False))
        raise
    print(json.dumps(inspection(source.dataset, source.account, own), indent=2, ensure_ascii=False))


def groups(args: argparse.Namespace) -> None:
    source = _source(args).content
    session = _session(source, options.with_grouping(settings_of(source), args), args)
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
    source = (opened := _source(args)).content
    settings = options.with_lists(options.with_grouping(settings_of(source), args), args, source.dataset)
    session = _session(source, settings, args)
    recommender, rows = cache_for(session.dataset, settings.seed).recommender, []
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
            for note in filter(None, (lists.candidates(key).note, *replace(made, tied=0).remarks(), tied)):
                notes.setdefault(note, {})[key] = None
    _save(session, opened, args)
    for note, keys in notes.items():
        _note(f"{', '.join(keys)}: {note}")
    _print_csv(("group", "method", "rank", "item", "title", "score"), rows)


def evaluate(args: argparse.Namespace) -> None:
    _check_outputs(args)
    source = (opened := _source(args)).content
    if args.out:
        check_not_among(args.out, filter(None, [args.members, *(own.path for own in source.account.all_sources)]))
    settings, is_published = settings_of(source), args.protocol == Protocol.PUBLISHED
    if is_published:
        settings = settings.changed("", seed=settings.seed if args.seed is None else args.seed)
    else:
        settings = options.with_lists(options.with_grouping(settings, args), args, source.dataset)
    settings = options.with_evaluation(settings, args, source.dataset, is_new=isinstance(source, Reading))
    session = _session(source, settings, args)
    session, header, rows, said = (_list_counts if args.list_counts else _contest)(session, args)
    # The figures go out first, so that a report which cannot be written does not cost them.
    try:
        _print_csv(("groups", "method", "metric", "k", "mean", "ci95", "p", *header), rows)
    finally:
        _note("\n".join(filter(None, said)))
        _save(session, opened, args)
        if args.out:
            export(session, args.out)


# The session with its new result, any further columns, the rows, and what is said about them.
_Outcome = tuple[Session, tuple[str, ...], Iterable[tuple[Any, ...]], list[str]]


def _contest(session: Session, args: argparse.Namespace) -> _Outcome:
    settings = session.settings
    if args.sweep:
        result = protocols.sweep(session.dataset, session.sweep_plan())
        return session.with_result(result), ("rerank", "strength"), _figures(result, settings, args), []
    is_published = args.protocol == Protocol.PUBLISHED
    plan = session.published_plan() if is_published else session.held_out_plan()
    if args.reference:
        settings = settings.changed("", reference=_reference(protocols.entrants_of(plan), args.reference))
    result = protocols.evaluate(session.dataset, plan)
    said = verdict(result, result.view(k=settings.lists.top, metric=settings.shown_metrics[0]))
    advice = said.advice
    if session.purpose is Purpose.KNOWN and not is_published:
        advice = advice_from_given(session.dataset, session.groups, settings.lists, settings.seed)
    lines = [*((advice.sentence, advice.rule) if advice else ()), said.headline, *said.findings, said.basis]
    return replace(session, settings=settings).with_result(result), (), _figures(result, settings, args), lines


def _list_counts(session: Session, args: argparse.Namespace) -> _Outcome:
    study = study_list_counts(session.dataset, session.list_counts_plan())
    (k,) = study.plan.settings.tops
    rows = (
        (point.count, point.entrant.key, METRIC, k, *_numbers(mean, interval), "", point.description or "personal")
        for point, mean, interval in zip(study.points, study.mean, study.interval, strict=True)
    )
    return session.with_result(study), ("grouping",), rows, [list_counts.reading(study, len(session.groups))]


@dataclass(frozen=True)
class _Source:
    content: Reading | Session
    stamp: str = ""  # of a session's file as it was read


def _source(args: argparse.Namespace) -> _Source:
    given = read_options(args)
    if not any(map(is_session_file, args.source)):
        if args.refresh:
            raise InputError("Only a saved session can be refreshed. Give one as the source.", Setting.REFRESH)
        reading = read(args.source, given)
        _note_account(reading.account)
        return _Source(reading)
    for_members = ReadOptions(zeros=given.zeros, encoding=given.encoding) if args.members else ReadOptions()
    if len(args.source) > 1 or (given != for_members and not args.refresh):
        raise InputError("A session holds its ratings as they were read, so give it alone, without reading options.")
    opened = open_session(args.source[0], own_folder())
    _note(opened.notice)
    if not args.refresh:
        return _Source(opened.session, opened.stamp)
    rebound = refresh(opened.session, args.refresh, given.over(settled_options(opened.session)))
    _note_account(rebound.session.account)
    _note("\n".join((rebound.changes.headline, *rebound.changes.sentences)))
    return _Source(rebound.session, opened.stamp)


def _note_account(account: Account) -> None:
    for part in account.left_out:
        _note(f"Left out ({part.count:,}): {part.reason}; {part.where}")
    for warning in account.warnings:
        _note(warning)


def _session(source: Reading | Session, settings: Settings, args: argparse.Namespace) -> Session:
    users = source.dataset.ratings.users
    session = build(
        source, args.source, settings, args.members and read_members(args.members, users, read_options(args))
    )
    made, grouper = session.groups, cache_for(session.dataset, settings.seed).grouper
    for user in getattr(args, "respected", None) or ():
        if users.position(user) not in made.members:
            raise InputError(f"“{user}” is not a member of any group.", Setting.RESPECTED)
    if isinstance(source, Session) and made is not source.groups:
        _note(names_notice(source.groups, made, are_kept=source.uses_own_groups))
    _note(unrated_notice(made, None if session.uses_own_groups else 0))
    if getattr(args, "protocol", None) != Protocol.PUBLISHED:
        _note(doubt_notice(grouper, made, settings.grouping))
        _note(unlike_notice(made, grouper.cohesion(made)))
    return session


def _save(session: Session, source: _Source, args: argparse.Namespace) -> None:
    if args.save:
        is_own_file = source.stamp and args.save.resolve() == args.source[0].resolve()
        save(session, args.save, own_folder(), source.stamp if is_own_file else None)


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


def _reference(entrants: Iterable[Entrant], wanted: str) -> str:
    keys = {entrant.key.casefold(): entrant.key for entrant in entrants}
    if wanted.casefold() not in keys:
        known = ", ".join(keys.values())
        raise InputError(f"“{wanted}” is not one of the methods being evaluated: {known}.", Setting.REFERENCE)
    return keys[wanted.casefold()]


def _numbers(*figures: float) -> Iterable[str]:
    return ("" if math.isnan(own) else f"{own:.10g}" for own in figures)


def _figures(result: Evaluation, settings: Settings, args: argparse.Namespace) -> Iterable[tuple[Any, ...]]:
    asked = [key.casefold() for key in args.metrics or result.plan.settings.metrics]
    wanted = result.metrics if args.protocol == Protocol.PUBLISHED and not args.metrics else asked
    for view, entrant, figure in every_figure(result, result.view(reference=settings.reference).reference):
        if view.metric in wanted:
            numbers = _numbers(figure.mean, figure.interval, figure.p)
            variety = (entrant.variety.key, f"{entrant.variety.strength:g}") if entrant.variety else ()
            yield view.count, entrant.method if variety else entrant.key, view.metric, view.k, *numbers, *variety


def _print_csv(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _note(text: str) -> None:
    if text:
        print(text, file=sys.stderr)
