"""Which test speaks for a session's final lists, and how to set one up that does."""

from dataclasses import replace

from core.data import Labels
from core.data.roster import NOBODY
from core.deciding.request import DecisionRequest
from core.evaluation import Evaluation, Protocol, Tuning
from core.grouping import GroupSource
from core.session.choice_history import series_by_group
from core.session.job_fit import is_a_club
from core.session.plans import Plans, is_current, plan_for
from core.session.results import ResultKind
from core.session.session import Session


def decision_request(session: Session) -> DecisionRequest:
    """All that the final lists depend on. A test on real choices goes first, if it shows a winner."""
    settings, (evaluation, is_under_these_rules) = session.settings, _evidence(session, session.by_choices)
    if not (evaluation and evaluation.winners(evaluation.view(k=settings.lists.top))):
        evaluation, is_under_these_rules = _evidence(session, session.evaluation)
    return DecisionRequest(
        session.dataset,
        session.groups,
        session.lists,
        settings.seed,
        session.purpose,
        session.method_in_use,
        evaluation,
        is_under_these_rules,
        settings.shown_metrics[0],
        series_by_group(session.dataset.ratings.users, session.groups, session.series),
        session.edits.items.added,
        people_who_left(session),
        settings.grouping.source is GroupSource.SAMPLED,
        settings.personal,
        None if evaluation else _test_of_other_groups(session),
        # Until newer events come in, the lists in view are those that were just sent.
        () if settings.mailing.repeats else tuple(sent for sent in session.sendings if sent.is_past(session.dataset)),
        session.tonight if is_a_club(session) else None,
    )


def advice_on_groups(session: Session) -> str:
    """A sentence on the groups that the test advises in place of those that were found, if it does."""
    advice = None if session.uses_own_groups else decision_request(session).tested_advice
    return advice.offer if advice and advice.point else ""


def people_who_left(session: Session) -> frozenset[str]:
    """Those whom the latest ratings lack, unless a file of members lists them or they were added again by hand."""
    left, added = session.leavers.outside(_listed_people(session)), session.edits.people.added
    return left.difference(added) if added else left


def _listed_people(session: Session) -> Labels:
    """The people in the file that says who is in the groups, if there is one besides the ratings."""
    provenance = session.groups.provenance
    if provenance.attribute in session.people.names:
        return session.people.ids
    listed = (file.listed for file in session.side_files if file.source.name == provenance.file and file.listed)
    return next(listed, NOBODY).members


def _evidence(session: Session, evaluation: Evaluation | None) -> tuple[Evaluation | None, bool]:
    """What still holds of an evaluation, whatever the rules, and whether it was made under the present ones."""
    if evaluation is None:
        return None, True
    plan = plan_for(session, ResultKind.of(evaluation))
    valid = evaluation.under(plan.with_rules_of(evaluation.plan))
    return valid and valid.for_advice, valid is None or evaluation.plan.has_ground_of(plan)


def _test_of_other_groups(session: Session) -> Evaluation | None:
    """A test that holds but for its groups. It may have tried the present ones as an alternative."""
    if (evaluation := session.evaluation) is None:
        return None
    plan = Plans(session).held_out()
    if plan.grouping.source is not GroupSource.DETECTED:
        return None
    then = evaluation.plan
    is_alike = plan.grouping.min_size == then.grouping.min_size and evaluation.members == len(
        session.dataset.ratings.users
    )
    return (
        evaluation.for_advice
        if is_alike and then.has_ground_of(replace(plan, grouping=then.grouping, groups=then.groups))
        else None
    )


def truest_test(session: Session) -> Protocol:
    """The protocol to test by: real choices, unless there is no file of them or they have shown no winner."""
    tried = session.by_choices and is_current(session, session.by_choices)
    # Asking whether a result still holds means going through all the ratings.
    evidence = session.by_choices and decision_request(session).evaluation
    has_file = session.uses_own_groups and (session.choices or session.test_choices)
    return Protocol.CHOICES if (evidence and evidence.is_of_choices) or (has_file and not tried) else Protocol.HELD_OUT


def ready_for_testing(session: Session) -> Session:
    """The session with its evaluation set to cover the length and the number of the final lists."""
    settings, held_out = session.settings, session.settings.held_out
    tops = tuple(sorted({*held_out.tops, settings.lists.top}))
    counts = held_out.counts and tuple(sorted({*held_out.counts, len(session.groups)}))
    settings = settings if settings.lists.top in held_out.tops else settings.changed("held_out", tops=tops)
    lacks_count = held_out.counts and len(session.groups) not in held_out.counts
    if lacks_count and not Plans(session).held_out().holds_for_any_count:
        settings = settings.changed("held_out", counts=counts)
    return session if settings is session.settings else replace(session, settings=settings)


def with_tuning(session: Session, tuning: Tuning) -> Session:
    """The session with this search. Its weights are taken only if they did better on ratings that it did not see."""
    settings = session.settings
    if tuning.has_real_gain:
        settings = settings.changed("lists.method_settings", ul=tuning.weights[tuning.best()])
    return replace(session.with_result(tuning), settings=settings)
