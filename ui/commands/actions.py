"""What each command does."""

import argparse
import json
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from core.data import Group
from core.deciding.advice import Advice, advice_from_given
from core.deciding.decision import Decision
from core.deciding.verdict import verdict
from core.errors import InputError, Setting
from core.evaluation import Evaluation, Protocol, held_out, protocols
from core.evaluation.experiment import run_experiment
from core.evaluation.list_counts import METRIC, study_list_counts
from core.formulas import defused_for_mailing, guard_notice
from core.lists import Entrant, ItemList
from core.lists.cache import cache_for
from core.lists.purpose import Purpose
from core.reading import OpenQuestion, Reading
from core.reports.export import DOCUMENTS, check_format
from core.reports.flat import check_table_name
from core.session import ResultKind, Session, Settings
from core.session.bench import export_raw
from core.session.building import settings_of
from core.session.evaluating import given_advice_inputs
from core.session.evidence import decision_request
from core.session.opening import starting_settings
from core.session.plans import Plans, plan_for
from core.session.reporting import Product, export, hand_off, mailing_of
from core.views import experiment, list_counts
from core.views.evaluation import every_figure
from ui.commands import bench, sending
from ui.commands.given_settings import (
    with_given,
    with_grouping,
    with_lists,
    with_method,
)
from ui.commands.opening import save_if_asked, session_of, source_of
from ui.commands.output import check_outputs, give_table, note, print_table
from ui.commands.source import inspection, question_of


def inspect(args: argparse.Namespace) -> None:
    try:
        source = source_of(args)
        content = source.content
        listed = source.listed_groups() or (content.groups if isinstance(content, Reading) else content.own_groups)
    except OpenQuestion as question:
        print(json.dumps(question_of(question, args.skip_choices), indent=2, ensure_ascii=False))
        raise
    print(json.dumps(inspection(content, listed), indent=2, ensure_ascii=False))


def groups(args: argparse.Namespace) -> None:
    check_outputs(args, check_table_name)
    source = source_of(args)
    session = session_of(source, with_grouping(settings_of(source.content), args), args)
    ids = list(session.dataset.ratings.users)
    width = 3 if (session.groups.weights != 1).any() else 2
    rows = (
        (group.key, ids[member], weight)[:width]
        for group in session.groups
        for member, weight in zip(group.members.tolist(), group.weights.tolist(), strict=True)
    )
    give_table(args.out, ("group", "user", "weight")[:width], rows, len(session.groups.members))


def recommend(args: argparse.Namespace) -> None:
    check_outputs(args, check_table_name)
    source = source_of(args)
    content = source.content
    settings = with_lists(with_grouping(settings_of(content), args), args, content.dataset)
    session = session_of(source, settings, args)
    recommender = cache_for(session.dataset, settings.seed).recommender
    rows = []
    notes: dict[str, dict[str, None]] = {}
    items, titles = session.dataset.item_ids, session.dataset.titles
    list_settings, groups = session.lists, session.groups
    by_choices = tuple(entrant.method for entrant in list_settings.entrants if entrant.needs_choices)
    everyone = [*groups, *(groups.without_ratings if by_choices else ())]

    def lists_of(group: Group) -> list[tuple[ItemList, str]]:
        wanted = list_settings if len(group) else replace(list_settings, methods=by_choices, variants=())
        lists = recommender.for_group(group, wanted)
        return [(item_list, lists.candidates(key).note) for key, item_list in lists.all().items()]

    for group, lists in zip(everyone, recommender.across(everyone, lists_of), strict=True):
        for item_list, size_note in lists:
            method = item_list.entrant.key
            rows += [
                (group.key, method, place + 1, items[item], titles[item], item_list.score_text(place, 10))
                for place, item in enumerate(item_list.items)
            ]
            tied = "More items tie with the last of a list." if item_list.tied else ""
            for text in filter(None, (size_note, *replace(item_list, tied=0).remarks(), tied)):
                notes.setdefault(text, {})[method] = None
    save_if_asked(session, source, args)
    note(*(f"{', '.join(keys)}: {text}" for text, keys in notes.items()))
    give_table(args.out, ("group", "method", "rank", "item", "title", "score"), rows, len(rows))


def decide(args: argparse.Namespace) -> None:
    check_outputs(args, check_format)
    per, dispatch = sending.table_and_dispatch(args)
    source = source_of(args)
    content = source.content
    purpose = Purpose(args.purpose) if args.purpose else None
    settings = starting_settings(content, purpose) if isinstance(content, Reading) else content.settings
    settings = with_lists(with_grouping(settings, args), args, content.dataset)
    settings = with_given(settings, "", personal=args.personal)
    session = with_method(session_of(source, settings, args), args, is_new=isinstance(content, Reading))
    session = sending.with_mailing(session, args)
    mailing = mailing_of(session, dispatch) if per == "contact" or dispatch else None
    if not dispatch:
        save_if_asked(session, source, args)
    is_brief = args.out and check_format(args.out) in DOCUMENTS
    if is_brief:
        export(session, args.out, product=Product.BRIEF)
    out, by_member = None if is_brief else args.out, per == "member"
    if mailing:
        sending.give_mailing(
            mailing, by_member, out, lambda sent: save_if_asked(session.with_sending(sent), source, args)
        )
        return
    table, decision = hand_off(session, by_member), Decision(decision_request(session))
    guarded = give_table(out, table.header, table.rows(), table.most_rows, defused_for_mailing, table.why_empty)
    is_as_tested = not by_member or (session.settings.personal and not table.standing)
    note(f"The method is {decision.entrant.name}.", decision.gain if is_as_tested else "", table.notice)
    if (advice := decision.other_advice) and advice.point:
        note(*_advised(advice))
    note(guard_notice(guarded))


def evaluate(args: argparse.Namespace) -> None:
    check_outputs(args, check_format)
    bench.check_bench_options(args)
    source, kind = source_of(args), bench.kind_of(args)
    session = bench.with_files_exchanged(bench.session_to_evaluate(source, args), args)
    run = _list_counts if args.list_counts else _experiment if kind is ResultKind.EXPERIMENT else _contest
    session, header, rows, remarks = run(session, args)
    # The figures go out first, so that a report which cannot be written does not cost them.
    try:
        print_table(("groups", "method", "metric", "k", "mean", "ci95", "p", *header), rows)
    finally:
        note(*remarks)
        save_if_asked(session, source, args)
        if args.raw:
            export_raw(session, kind, args.raw)
        if args.out:
            export(session, args.out)


# The session with its new result, any further columns, the rows, and the remarks on them.
_Outcome = tuple[Session, tuple[str, ...], Iterable[tuple[Any, ...]], list[str]]


def _contest(session: Session, args: argparse.Namespace) -> _Outcome:
    settings = session.settings
    if args.sweep:
        result = held_out.sweep(session.dataset, Plans(session).sweep())
        return session.with_result(result), ("rerank", "strength"), _figures(result, settings, args), []
    kind = bench.kind_of(args)
    plan = plan_for(session, kind)
    if args.reference:
        settings = settings.changed("", reference=_reference(protocols.entrants_of(plan), args.reference))
    result = protocols.evaluate(session.dataset, plan, session.result_of(kind))
    judged = verdict(result, result.view(k=settings.lists.top, metric=settings.shown_metrics[0]))
    advice, cost = judged.advice, judged.cost
    if inputs := given_advice_inputs(session, kind):
        advice, cost = advice_from_given(*inputs), ""
    lines = [*(_advised(advice) if advice else ()), judged.headline, *judged.findings, cost, judged.basis]
    return replace(session, settings=settings).with_result(result), (), _figures(result, settings, args), lines


def _experiment(session: Session, args: argparse.Namespace) -> _Outcome:
    settings, shared, design = session.settings, Plans(session).experiment(), session.design
    if args.reference:
        settings = settings.changed("", reference=_reference(design.plans(shared)[0].entrants, args.reference))
    result = run_experiment(session.dataset, shared, design, session.experiment)
    current = result.under(shared, design)
    rows = (
        (*row, str(cell.plan.grouping.sampling), cell.plan.grouping.size)
        for cell in current.cells
        for row in _figures(cell, settings, args)
    )
    view = current.cells[0].view(k=settings.lists.top, metric=settings.shown_metrics[0])
    remarks = [experiment.reading(current, view), experiment.outside_gaps(current, view), experiment.basis_of(current)]
    return replace(session, settings=settings).with_result(result), ("sample", "size"), rows, remarks


def _advised(advice: Advice) -> tuple[str, ...]:
    if (point := advice.point) is None:
        return advice.sentence, advice.rule
    grouping = "" if point.count == 1 else f" --grouping {point.description}"
    return (
        advice.sentence,
        advice.rule,
        f"To follow that, use --groups {point.count}{grouping} --method {point.entrant.key}.",
    )


def _list_counts(session: Session, args: argparse.Namespace) -> _Outcome:
    study = study_list_counts(session.dataset, Plans(session).list_counts())
    (k,) = study.plan.settings.tops
    rows = (
        (point.count, point.entrant.key, METRIC, k, *_numbers(mean, interval), "", point.description or "personal")
        for point, mean, interval in zip(study.points, study.mean, study.interval, strict=True)
    )
    return session.with_result(study), ("grouping",), rows, [list_counts.reading(study, len(session.groups))]


def _reference(entrants: Iterable[Entrant], wanted: str) -> str:
    keys = {entrant.key.casefold(): entrant.key for entrant in entrants}
    if wanted.casefold() not in keys:
        known = ", ".join(keys.values())
        raise InputError(f"“{wanted}” is not one of the methods being evaluated: {known}.", Setting.REFERENCE)
    return keys[wanted.casefold()]


def _numbers(*figures: float) -> Iterable[str]:
    return ("" if math.isnan(figure) else f"{figure:.10g}" for figure in figures)


def _figures(result: Evaluation, settings: Settings, args: argparse.Namespace) -> Iterable[tuple[Any, ...]]:
    asked = [key.casefold() for key in args.metrics or result.plan.settings.metrics]
    wanted = result.metrics if result.plan.settings.protocol is not Protocol.HELD_OUT and not args.metrics else asked
    for view, entrant, figure in every_figure(result, result.view(reference=settings.reference).reference):
        if view.metric in wanted:
            numbers = _numbers(figure.mean, figure.interval, figure.p)
            variety = (entrant.variety.key, f"{entrant.variety.strength:g}") if entrant.variety else ()
            yield view.count, entrant.method if variety else entrant.key, view.metric, view.k, *numbers, *variety
