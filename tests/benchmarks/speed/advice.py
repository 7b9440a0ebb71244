"""From opening dated data to tested advice, beside the time to its untested lists."""

import math

from core.deciding.decision import Decision
from core.session.evidence import decision_request
from core.session.job import Job
from core.session.opening import open_files
from core.session.unasked import due_test, quick_test, with_unasked_result
from tests.benchmarks.speed.large import measure_job
from tests.benchmarks.speed.measure import duration, in_new_process, ratings_file, row
from tests.support import SHARED


def untested_lists(path):
    session = open_files([path]).session
    decision = Decision(decision_request(session))
    assert all(decision.final(group).items for group in session.groups)


def tested_advice(path):
    """As the test that starts by itself gives it, but with no limit on its time."""
    session = open_files([path]).session
    evaluation = quick_test(*due_test(session, Job.LISTS), most_seconds=math.inf)
    assert decision_request(with_unasked_result(session, Job.LISTS, evaluation)).tested_advice


def rows():
    for name, path, target in (
        ("Online Retail", SHARED / "data/online-retail/online_retail.csv.gz", 2),
        ("100,000 dated ratings", ratings_file(100_000, "dated"), None),
        ("1 million dated ratings", ratings_file(1_000_000, "dated"), None),
    ):
        (baseline, _), (seconds, _) = (
            in_new_process(measure_job, job, path) for job in (untested_lists, tested_advice)
        )
        figures = f"Its untested lists: {duration(baseline)}", duration(seconds), f"{seconds / baseline:.1f} ×"
        goal = (f"at most {target} ×", seconds <= target * baseline) if target else ()
        yield row(f"{name}, from opening to tested advice", *figures, *goal)
