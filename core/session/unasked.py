"""The test that starts by itself: when one is due, how it keeps short, and what it may change."""

import time
from dataclasses import replace

from core import progress
from core.data import Dataset
from core.evaluation import Evaluation, EvaluationPlan, Protocol, evaluate
from core.session.evidence import decision_request, ready_for_testing, truest_test
from core.session.job import Job
from core.session.plans import is_current, plan_for
from core.session.results import ResultKind
from core.session.session import Session

# Ten repeats on more ratings than this take over a minute, so it is not worth timing them.
_MOST_RATINGS = 1_000_000
_MOST_SECONDS = 75
_SECONDS_TO_JUDGE_THE_PACE = 15


def due_test(session: Session, job: Job) -> tuple[Dataset, EvaluationPlan, Evaluation | None] | None:
    """The arguments of `quick_test`, if the job needs a test and the session has none that is current."""
    if job is Job.CLUB or not session.has_ratings or len(session.dataset.ratings) > _MOST_RATINGS:
        return None
    kind = ResultKind.of_protocol(truest_test(session))
    if job is Job.LISTS and not session.goes_by_a_test and kind is not ResultKind.BY_CHOICES:
        return None
    session = _prepared(session, job)
    earlier = session.result_of(kind)
    return None if earlier and is_current(session, earlier) else (session.dataset, plan_for(session, kind), earlier)


class _TooSlow(Exception):
    pass


def quick_test(
    dataset: Dataset, plan: EvaluationPlan, earlier: Evaluation | None, most_seconds: float = _MOST_SECONDS
) -> Evaluation | None:
    """The evaluation, or None as soon as its pace shows that it would take much over a minute."""
    # This is the processor's time, so that waiting behind the user's own work does not count.
    started = time.process_time()

    def judge_pace(_: str, share_done: float) -> None:
        taken = time.process_time() - started
        if taken > min(_SECONDS_TO_JUDGE_THE_PACE, most_seconds) and taken > most_seconds * share_done:
            raise _TooSlow

    try:
        with progress.overhearing(judge_pace):
            return evaluate(dataset, plan, earlier)
    except _TooSlow:
        return None


def with_unasked_result(session: Session, job: Job, evaluation: Evaluation) -> Session:
    """The session with the result, unless the settings have moved on."""
    tested = _prepared(session, job).with_result(evaluation)
    return tested if is_current(tested, evaluation) else session


def _prepared(session: Session, job: Job) -> Session:
    """Lists are tested at the length that is sent. A researcher's settings are left as they are."""
    return ready_for_testing(session) if job is Job.LISTS else session


def with_method_kept(session: Session, key: str = "") -> Session:
    """The session whose lists no later test can change. `key` names their method, if the caller has it at hand."""
    request = decision_request(session)
    could_be_tested = request.goes_by_a_test or truest_test(session) is Protocol.CHOICES
    if session.settings.chosen or not could_be_tested:
        return session
    if not key and request.goes_by_a_test:
        advice = request.tested_advice
        key = request.chosen or (advice.entrant if advice else request.usual_entrant).key
    return replace(session, kept_method=key) if key and key != session.kept_method else session


def advice_to_offer(session: Session) -> str:
    """A sentence on the test's advice, if the lists do not follow it."""
    request = decision_request(session)
    advice = request.tested_advice_against(request.chosen)
    # Until a method is chosen or kept, the lists are by the advised one.
    return f"{advice.offer} Your lists have not changed." if advice and (advice.point or request.chosen) else ""
