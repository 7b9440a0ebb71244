"""Each job's way through the window: the pages that it leads with, where it opens, and the step after each page."""

from core.rules import Condition, Exclusion, Pin, Quota, Rule, Vetoes
from core.session import Session
from core.session.job import Job
from core.session.job_fit import could_meet

DATA, GROUPS, COMPARE, EVALUATE, DECIDE = "Data", "Groups", "Compare", "Evaluate", "Decide"
GRID, MEETINGS = "Ratings grid", "Meetings"
ABOUT = {
    DATA: "What was read, and the files that it came from.",
    GROUPS: "Who has the same taste, or groups of your own.",
    COMPARE: "Every method's list for one group, side by side.",
    EVALUATE: "Which method does best on your data.",
    DECIDE: "The final lists, your rules, and the files to hand on.",
    GRID: "Type, paste or correct ratings, people and items.",
    MEETINGS: "The pick for one group's next meeting.",
}
_FIVE = DATA, GROUPS, COMPARE, EVALUATE, DECIDE
_LEADING = {Job.LISTS: _FIVE, Job.STUDY: _FIVE, Job.CLUB: (DATA, GRID, MEETINGS)}
_USUAL_NEXT = {DATA: GROUPS, GROUPS: COMPARE, COMPARE: EVALUATE, EVALUATE: DECIDE, GRID: GROUPS}
# None stands for the export, which also ends the pages that have no entry.
_NEXT: dict[Job, dict[str, str | None]] = {
    Job.LISTS: {**_USUAL_NEXT, GROUPS: DECIDE},
    Job.STUDY: {**_USUAL_NEXT, EVALUATE: None},
    Job.CLUB: {**_USUAL_NEXT, DATA: MEETINGS, GRID: MEETINGS, GROUPS: MEETINGS},
}
_STEP_LABELS = {
    GROUPS: "Next: see the groups",
    COMPARE: "Next: compare the methods",
    EVALUATE: "Next: see which is best",
    DECIDE: "Next: see the lists",
    MEETINGS: "Next: see the pick",
}
# On Meetings, the next step is the page's own Confirm button.
_EXPORT_LABELS = {EVALUATE: "Next: export the report…", MEETINGS: ""}
_ALL_RULES = Exclusion, Condition, Pin, Vetoes, Quota
# Meetings shows a veto beside its person, and a pin plays no part there.
_ANNOUNCED = {COMPARE: _ALL_RULES, EVALUATE: _ALL_RULES, MEETINGS: (Exclusion, Condition, Quota)}


def announced_rules(title: str) -> tuple[type[Rule], ...]:
    """The kinds of rule that shape a page without showing on it, and so need a standing notice."""
    return _ANNOUNCED.get(title, ())


def page_for_rules(job: Job, title: str) -> str:
    """Where the rules are changed, for someone who is on the page with this title."""
    return MEETINGS if title == MEETINGS or (job is Job.CLUB and title != DECIDE) else DECIDE


def leading_pages(job: Job) -> tuple[str, ...]:
    return _LEADING[job]


def offered_pages(session: Session) -> list[str]:
    """The pages that “More pages” unfolds to. The View menu reaches the others too."""
    return [title for title in ABOUT if title != MEETINGS or could_meet(session)]


def first_page(job: Job, session: Session, is_newly_read: bool) -> str:
    """Where a session opens. Whatever the job, a file that was not read in full is first explained on Data."""
    if not session.has_ratings:
        return GRID
    if is_newly_read and (session.account.warnings or session.account.left_out):
        return DATA
    return {Job.LISTS: DATA, Job.CLUB: MEETINGS, Job.STUDY: COMPARE}[job]


def next_step(job: Job, title: str) -> tuple[str, str | None]:
    """The label of the step after a page, and the page that it leads to. With None it leads to an export."""
    following = _NEXT[job].get(title)
    return (_STEP_LABELS[following] if following else _EXPORT_LABELS.get(title, "Next: hand it on…")), following
