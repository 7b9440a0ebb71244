"""At a quiet point, all that is shown as current equals what is worked out afresh, here, from the session."""

import datetime
from dataclasses import replace
from functools import lru_cache

import numpy as np

from core.data.item_facts import item_facts
from core.deciding.advice import advice_from_given
from core.deciding.comparison import Request
from core.deciding.verdict import verdict
from core.evaluation import evaluate
from core.evaluation.held_out import sweep
from core.evaluation.list_counts import study_list_counts
from core.evaluation.tuning import tune
from core.lists import Recommender
from core.lists.cache import cache_for
from core.lists.purpose import Purpose
from core.rules.review import unseen_doubts
from core.session import ResultKind
from core.session.evidence import advice_on_groups, decision_request
from core.session.job import Job
from core.session.meetings import meeting_request
from core.session.plans import Plans, is_current, still_valid
from core.session.reporting import reviewed_rules
from core.views import data, data_files, evaluation, groups, lists
from core.views.agreement import agreement
from core.views.evaluation_answer import answer_from_test
from core.views.explanation import explain
from core.views.final_lists import detail, overview
from core.views.grid import facts_answer, grid_answer
from core.views.groups_answer import NO_OWN_GROUPS, can_be_clear, enough_groups, groups_answer
from core.views.list_counts import reading
from core.views.list_settings import unusual_settings
from core.views.logs import log_facts
from core.views.meeting_history import past, plan
from core.views.meetings import next_meeting
from core.views.people import traits_table
from core.views.satisfaction import satisfaction
from tests.core.session.support import load, seats
from tests.ui.driver import click, faded
from ui.widgets.feedback import Notice


def check(walk):
    window, session = walk.window, walk.session
    cache_for.cache_clear()
    check_groups_and_results(session)
    check_saved_file(walk)
    is_in_doubt = window.rules.strip.is_said and window.rules.strip.property("role") == "warning"
    assert is_in_doubt == bool(unseen_doubts(reviewed_rules(session)))
    assert sum(notice.isVisible() for notice in window.notices.findChildren(Notice)) <= 1
    title, page = window.title_in_view, window.pages[window.title_in_view]
    for notice in page.notices:
        if notice.is_said and notice.way_out.text() in ("Try again", "Make them"):
            click(notice.way_out)
            walk.settle()
    if page.unfinished_notice.is_said:
        assert page.unfinished_notice.property("role") == "error"
        return
    PAGES[title](page, walk.session)


@lru_cache(maxsize=16)
def fresh_groups(dataset, grouping, seed, aim):
    return Recommender(dataset, seed).grouper_for(aim).groups(grouping)


@lru_cache(maxsize=16)
def fresh_figures(run, dataset, plan, own_groups):
    return figures(run(dataset, plan))


@lru_cache(maxsize=16)
def fresh_suggestion(dataset, grouping, seed):
    return Recommender(dataset, seed).grouper.suggestion(grouping)


def figures(result):
    if hasattr(result, "by_count"):
        order = np.argsort(result.keys)
        return np.array(
            [(own.mean[..., order], own.interval[..., order], own.p[..., order[0], order]) for own in result.by_count]
        )
    return result.values if hasattr(result, "values") else result.mean


def check_groups_and_results(session):
    if not session.uses_own_groups and not session.groups.provenance.origin:
        assert session.groups.has_members_of(
            fresh_groups(session.dataset, session.settings.grouping, session.settings.seed, session.aim_of_groups)
        )
    for kind, run, planned in (
        (ResultKind.EVALUATION, evaluate, Plans(session).held_out),
        (ResultKind.BY_CHOICES, evaluate, Plans(session).choices),
        (ResultKind.REPLICATION, evaluate, Plans(session).published),
        (ResultKind.SWEEP, sweep, Plans(session).sweep),
        (ResultKind.TUNING, tune, Plans(session).tuning),
        (ResultKind.LIST_COUNTS, study_list_counts, Plans(session).list_counts),
    ):
        if kind in session.results and is_current(session, session.results[kind]):
            np.testing.assert_allclose(
                figures(still_valid(session, session.results[kind])),
                fresh_figures(run, session.dataset, planned(), planned().groups),
                atol=1e-9,
            )


def check_saved_file(walk):
    document = walk.window.document
    if document.path and not document.is_modified and walk.random.random() < 0.3:
        saved, shown = load(document.path), document.session
        # A test that came unasked, and the length that it added, are no reason to save.
        settings = replace(saved.settings, held_out=shown.settings.held_out)
        assert (seats(saved), settings, saved.notes, saved.job) == (
            seats(shown),
            shown.settings,
            shown.notes,
            shown.job,
        )
        assert (saved.edits, saved.series, saved.choices) == (shown.edits, shown.series, shown.choices)
        assert saved.groups.provenance == shown.groups.provenance
        assert saved.dataset.fingerprint == shown.dataset.fingerprint
        assert saved.results.keys() ^ shown.results.keys() <= {ResultKind.EVALUATION, ResultKind.BY_CHOICES}


def texts(table):
    return [[column.text(cell) for column, cell in zip(table.columns, row, strict=True)] for row in table.rows]


def check_data(page, session):
    dataset, scale = session.dataset, session.dataset.ratings.scale
    assert not faded(page), faded(page)
    assert (page.answer.headline.whole, page.answer.more.whole) == data_files.data_answer(
        dataset, session.account, log_facts(session.events)
    )
    assert page.slots.items.line.whole == data_files.items_slot(dataset, session.account).line
    assert page.purpose.value is session.purpose
    assert (page.low.value(), page.high.value()) == (scale.low, scale.high)
    assert page.liked.whole == data.overview(dataset, session.settings.lists.method_settings.approval).liked
    assert texts(page.table.table) == texts(
        data.ratings_table(dataset, data.ratings_matching(dataset, page.search.text()))
    )


def check_groups(page, session):
    settings, own, dataset, group = session.settings, page.controls, session.dataset, page.document.group
    if own.source.value is not settings.grouping.source:
        assert page.answer.headline.whole == NO_OWN_GROUPS[0] and faded(page)
        return
    assert not faded(page), faded(page)
    assert (own.seed.value(), own.min_size.value(), own.description.value) == (
        settings.seed,
        settings.grouping.min_size,
        settings.grouping.description,
    )
    assert session.uses_own_groups or own.count.value() == len(session.groups)
    grouper = Recommender(dataset, settings.seed).grouper_for(session.aim_of_groups)
    cohesion = grouper.cohesion(session.groups)
    says_how_alike = len(page.table.table.columns) == 4
    assert texts(page.table.table) == texts(groups.groups_table(session.groups, cohesion, says_how_alike))
    described = grouper.profile(dataset, group, session.groups, settings.lists.method_settings.approval)
    assert page.profile.title.whole == f"Group {group.title}"
    assert texts(page.profile.items.table) == texts(groups.telling_items_table(dataset, described))
    assert texts(page.profile.traits.table) == texts(
        traits_table(dataset, session.people, session.groups, page.document.group_position)
    )
    advice = None
    if can_be_clear(session.groups, settings.grouping):
        advice = fresh_suggestion(dataset, replace(settings.grouping, count=None), settings.seed)
    tested, users = advice_on_groups(session), len(dataset.ratings.users)
    headline, more = groups_answer(session.groups, users, settings.grouping, cohesion, advice, tested)
    assert page.answer.headline.whole == headline and page.answer.more.whole.startswith(more)
    assert own.use_suggestion.isVisible() == bool(
        advice and not tested and advice.count not in (None, len(session.groups))
    )


def check_compare(page, session):
    dataset, settings, front = session.dataset, session.lists, page.views.currentWidget()
    assert not faded(page), faded(page)
    request = Request(dataset, page.document.group, settings, session.settings.seed, session.settings.chosen)
    own = Recommender(dataset, request.seed).for_group(request.group, settings)
    right, key = {entrant.key: own.of(entrant) for entrant in request.columns()}, page.who_gets_what.method.value
    assert (page.controls.top.value(), page.ul.triangle.weights) == (settings.top, settings.method_settings.ul)
    assert {key: shown.made.items.tolist() for key, shown in page.comparison.lists.items()} == {
        key: made.items.tolist() for key, made in right.items()
    }
    for made in right.values():
        check_rules(session, request.group, list(dataset.item_ids.take(made.items)))
    in_view = {key: right[key] for key in session.settings.columns.arranged(list(right))}
    assert (page.answer.headline.whole, page.answer.more.whole) == agreement(dataset, list(in_view.values()))
    assert page.status.whole.startswith(unusual_settings(request))
    if front is page.lists:
        shown, fresh = (
            [("", made) for made in side] for side in ((own.measured.made for own in front.columns), in_view.values())
        )
        assert texts(lists.side_by_side_table(dataset, shown)) == texts(lists.side_by_side_table(dataset, fresh))
    elif front is page.matrix:
        assert texts(front.table) == texts(lists.rank_matrix(dataset, in_view)[0])
    elif front is page.agreement:
        np.testing.assert_array_equal(front.chart.values, lists.agreement_chart(in_view).values)
    elif front is page.variety:
        assert front.lists.columns[-1].measured.made.items.tolist() == right[key].items.tolist()
    else:
        assert texts(front.table.table) == texts(satisfaction(own, key).table(dataset))
    if page.marked is not None:
        assert page.explanation.sentences.whole == " ".join(explain(request, page.marked, key).sentences)


def check_evaluate(page, session):
    if page.list_counts.isVisible():
        study = session.list_counts
        assert page.outdated.is_said == (study is not None and not is_current(session, study))
        assert study is None or page.list_counts.reading.whole == reading(study, len(session.groups))
        return
    is_sweep, is_held_out = page.tabs.currentWidget() is page.trade_off, page.controls.kind is ResultKind.EVALUATION
    stored = session.sweep if is_sweep else session.result_of(page.controls.kind)
    valid = stored and still_valid(session, stored)
    assert page.outdated.is_said == (stored is not None and not is_current(session, stored))
    is_given = session.purpose is Purpose.KNOWN and is_held_out
    shows_first_picks = is_given and page.advice.advice is not None and page.chart.isVisible()
    assert bool(faded(page)) == (stored is not None and valid is None and not shows_first_picks)
    advice, result = None, valid or stored
    if result is not None and not is_sweep:
        # Only a study shows the row Random, and that has no say in the answer.
        result = result if page.document.job is Job.STUDY else result.for_advice
        view = result.view(page.bar.count.value, page.bar.k.value, page.bar.judge.value, page.bar.reference.value)
        metrics = session.settings.shown_metrics if is_held_out else result.metrics
        assert page.verdict.headline.whole == verdict(result, view).headline
        assert texts(page.table.view.table) == texts(evaluation.results_table(result, view, metrics, is_plain=True))
        advice = verdict(result, view).advice if valid else None
        if not is_given:
            right = answer_from_test(result.for_advice, result.for_advice.nearest(view)) if valid else None
            assert (page.answer.headline.whole, page.answer.more.whole) == right or (
                right is None and "out of date" in page.answer.more.whole
            )
    if is_given:
        advice = advice_from_given(session.dataset, session.groups, session.settings.lists, session.settings.seed)
    assert is_sweep or page.advice.advice == advice
    assert is_sweep or page.answer.headline.whole.startswith(advice.action if advice else "")


def check_rules(session, group, items):
    members = {*session.dataset.ratings.users.take(group.members), *group.unrated}
    rules = session.rules.essence
    banned = {item for rule in rules.exclusions for item in rule.items}
    banned |= {item for rule in rules.vetoes for user, item in rule.pairs if user in members}
    assert banned.isdisjoint(items)
    assert all(
        rule.passed(session.dataset)[session.dataset.item_ids.positions(items)].all() for rule in rules.conditions
    )
    check_limits(session, items)


def check_limits(session, items):
    facts = item_facts(session.dataset)
    for rule in session.rules.quotas:
        if rule.is_on and rule.attribute in facts:
            cells = dict(zip(session.dataset.item_ids, facts[rule.attribute], strict=True))
            values = [value for item in items for value in cells[item].split("|") if value]
            assert max(map(values.count, values), default=0) <= rule.most, f"{items} breaks {rule}"


def check_decide(page, session):
    request, position = decision_request(session), page.document.group_position
    assert not faded(page), faded(page)
    enough = enough_groups(session.groups, session.settings.grouping, page.document.suggestion)
    right = overview(request, page.search.text().strip(), enough)
    entries = detail(request, position, session.people).entries
    assert (page.answer.headline.whole, page.answer.more.whole) == (right.action, right.explanation)
    assert (page.method.value, page.in_force.whole) == (right.entrant.key, right.in_force)
    assert sorted(page.cards.cards, key=lambda card: card.position) == right.cards
    assert page.group_list.detail.entries == entries and page.group_list.detail.group.key == page.document.group.key
    check_rules(session, page.document.group, [own.item for own in entries])
    boxes = page.rule_list.boxes
    assert [boxes.item(at).checkState().value > 0 for at in range(boxes.count())] == [
        own.is_on for own in session.rules
    ]


def check_grid(page, session):
    ratings, model, grid = session.dataset.ratings, page.view.model(), page.grid
    given = {
        (ratings.users[user], ratings.items[item]): f"{value:g}"
        for user, item, value in zip(ratings.user_of, ratings.item_of, ratings.values, strict=True)
    }
    given |= {pair: "Veto" for rule in session.rules.essence.vetoes for pair in rule.pairs}
    assert set(ratings.users) <= set(grid.people) and set(ratings.items) <= set(grid.items)
    assert (page.answer.headline.whole, page.answer.more.whole) == (facts_answer if page.shows_facts else grid_answer)(
        grid
    )
    assert sum(grid.ratings_given()) == len(ratings)
    for item, name, value in session.edits.facts if page.shows_facts else ():
        if item in grid.items and name in grid.facts:
            assert page.facts.model().index(grid.items.index(item), list(grid.facts).index(name)).data() == value
    for row, user in enumerate(grid.people):
        assert [model.index(row, at).data() for at in range(len(grid.items))] == [
            given.get((user, item), "") for item in grid.items
        ]


def check_meetings(page, session):
    request = meeting_request(session, page.document.group)
    assert not faded(page) and not request.leavers & set(request.planner().table.guests)
    assert page.panels.isVisible() == (page.is_unfolded or bool(request.series.meetings))
    assert texts(page.panels.history.table) == texts(past(request).meetings)
    assert not page.panels.plan.isVisible() or texts(page.panels.plan.table) == texts(plan(request, page.outlook))
    assert page.begin.isVisible() == bool(page.next.held_on) != page.confirm.isVisible()
    assert page.projector.headline.whole == page.next.announcement.headline
    assert page.projector.names_objectors.isChecked() or not page.projector.objections.isVisible()
    if page.next.held_on:
        held = [meeting for meeting in request.series.meetings if meeting.day == page.next.held_on]
        assert any(set(page.next.picks) <= set(meeting.picks) for meeting in held)
    else:
        check_the_proposal(page, session, request)


def check_the_proposal(page, session, request):
    tonight = session.tonight
    right = next_meeting(request, tonight)
    assert (page.answer.headline.whole, page.answer.more.whole) == right.answer(page.date.day, datetime.date.today())
    assert (page.next.picks, page.next.seating, page.notes.whole) == (right.picks, right.seating, right.notes)
    here = {member.user for member in right.members} - tonight.away
    seats = set(right.seating.items()) or {(user, item) for user in here for item in right.picks}
    assert not seats & {pair for rule in session.rules.essence.vetoes for pair in rule.pairs}
    assert set(right.picks).isdisjoint(tonight.struck) and right.seating.keys() in (here, set())
    if not tonight.by_hand:
        check_limits(session, right.picks)
        planner = request.planner()
        for item in right.picks:
            size = sum(theirs == item for _, theirs in seats)
            assert planner.head_counts.suit(size)[planner.table.items.position(item)]


PAGES = {
    "Data": check_data,
    "Groups": check_groups,
    "Compare": check_compare,
    "Evaluate": check_evaluate,
    "Decide": check_decide,
    "Ratings grid": check_grid,
    "Meetings": check_meetings,
}
