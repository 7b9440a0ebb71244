"""Millions of made-up ratings: from the file to every list, and the heavy steps after that."""

import datetime
from dataclasses import replace

import numpy as np

from core.evaluation import evaluate
from core.grouping import Description
from core.lists import ListSettings, Recommender
from core.lists.cache import cache_for
from core.reading import ReadOptions, read
from core.reranking import RERANKERS, Variety
from core.sending.settings import Dispatch
from core.session import Settings, save
from core.session.building import build
from core.session.opening import open_files
from core.session.plans import Plans
from core.session.rebinding import refresh, settled_options
from core.session.reporting import Product, export, export_contacts
from core.session.side_file import SideKind
from core.session.side_files import read_side_file, with_side_file
from tests.benchmarks.speed.measure import (
    FILES,
    best_of,
    duration,
    growth_row,
    in_new_process,
    peak_gigabytes,
    ratings_file,
    row,
    timed,
)

SETTINGS = Settings().changed("grouping", count=32)
BEST_LISTS = replace(SETTINGS.grouping, description=Description.BEST_LISTS)


def whole_job(path, lists=SETTINGS.lists):
    """As `commonground recommend` does it."""
    session = build(read([path]), [path], SETTINGS)
    recommender = Recommender(session.dataset)
    recommender.across(list(session.groups), lambda group: recommender.for_group(group, lists).all())
    return session


def measure_job(job, path):
    """Seconds and gigabytes. The libraries are loaded first, as they are in a warm worker and for the baseline."""
    import pandas  # noqa: F401
    import sklearn.cluster  # noqa: F401

    return timed(job, path)[0], peak_gigabytes()


def read_csv(path):
    import pandas as pd

    return best_of(3, pd.read_csv, path)


def measure_steps(path):
    """Each step's seconds with the peak so far. Lists are for the largest group, and fit their own models."""
    session = whole_job(path)
    cache_for.cache_clear()

    def lists(**settings):
        return lambda: Recommender(session.dataset).for_group(session.groups[0], ListSettings(**settings)).all()

    once = replace(session, settings=SETTINGS.changed("held_out", repeats=1))
    steps = {
        "Fitting `mf`": lambda: Recommender(session.dataset).models.predictor("mf"),
        "One group's 15 lists by `knn`": lists(predictor="knn"),
        "One group's Fresh Consensus, with its fitting": lists(methods=("FC",)),
        "32 groups made for their lists, with the fitting": lambda: Recommender(session.dataset).grouper.groups(
            BEST_LISTS
        ),
        "One repeat of the evaluation": lambda: evaluate(session.dataset, Plans(once).held_out()),
        "Saving the session": lambda: save(session, FILES / "session.cground"),
    }
    seconds = {name: timed(step)[0] for name, step in steps.items()}
    usable = [own.key for own in RERANKERS if not own.missing(session.dataset)]
    slowest, key = max((timed(lists(variety=Variety(key)))[0], key) for key in usable)
    return seconds | {f"One group's 15 lists by the slowest re-ranker (`{key}`)": slowest}, peak_gigabytes()


def job_row(name, path, target=None):
    baseline = in_new_process(read_csv, path)
    seconds, peak = min(in_new_process(measure_job, whole_job, path) for _ in range(3))
    figures = f"`read_csv`: {duration(baseline)}", f"{duration(seconds)}, {peak:.2f} GB", f"{seconds / baseline:.1f} ×"
    goal = ("at most 12 ×, 1.5 GB", seconds <= 12 * baseline and peak <= 1.5) if target else ()
    return row(f"{name}, from the file to 15 lists for each of 32 groups", *figures, *goal), seconds, peak


def step_rows(path, job_seconds, has_target):
    steps, peak = in_new_process(measure_steps, path)
    for name, seconds in steps.items():
        goal = ("at most 5 ×", seconds <= 5 * job_seconds) if has_target else ()
        yield row(
            name, f"That job: {duration(job_seconds)}", duration(seconds), f"{seconds / job_seconds:.1f} ×", *goal
        )
    yield row(
        "Memory at peak, over all those steps", "", f"{peak:.2f} GB", "", *(("4 GB", peak <= 4) if has_target else ())
    )


def rows():
    small, small_seconds, small_peak = job_row("1 million ratings", ratings_file(1_000_000))
    large, seconds, peak = job_row("10 million ratings", ratings_file(10_000_000), target=True)
    yield from (small, large, growth_row((small_seconds, small_peak), (seconds, peak)))
    yield from step_rows(ratings_file(10_000_000), seconds, has_target=True)


def measure_refresh(path, newer):
    """Both as the window's worker does them, up to a session that is ready to be sent to the window."""

    def opened():
        session = open_files([newer]).session
        cache_for.cache_clear()
        return session.dataset.fingerprint

    session = open_files([path]).session
    assert session.dataset.fingerprint
    times = [(timed(opened)[0], timed(refresh, session, [newer], settled_options(session))[0]) for _ in range(3)]
    return np.min(times, axis=0)


def refresh_rows():
    """In the newer file, one person in twenty has gone and another has come."""
    import pandas as pd

    path, newer = ratings_file(10_000_000), FILES / "newer.csv"
    table = pd.read_csv(path)
    users = table.iloc[:, 0]
    table.iloc[:, 0] = users.where(users % 20 > 0, users + users.max() + 1)
    table.to_csv(newer, index=False)
    opening, seconds = in_new_process(measure_refresh, path, newer)
    figures = f"Opening them: {duration(opening)}", duration(seconds), f"{seconds / opening:.2f} ×"
    yield row("A refresh with 10 million ratings", *figures, "at most 1 ×", seconds <= opening)


def sparse_file():
    """A million users with two ratings each, over 200,000 items with a long tail. A few rate five, to evaluate on."""
    import pandas as pd

    path, rng, items = FILES / "sparse.csv", np.random.default_rng(0), 200_000
    if not path.exists():
        FILES.mkdir(exist_ok=True)
        user = np.concatenate((np.repeat(np.arange(1_000_000), 2), np.repeat(np.arange(1000), 3)))
        fame = 1 / (np.arange(items) + 25.0)
        item = rng.choice(items, len(user), p=fame / fame.sum())
        item[: 2 * items : 2] = np.arange(items)
        pd.DataFrame({"user": user, "item": item, "rating": rng.integers(1, 6, len(user))}).to_csv(path, index=False)
    return path


def sparse_rows():
    job, seconds, _ = job_row("A million users and 200,000 items", sparse_file())
    yield job
    yield from step_rows(sparse_file(), seconds, has_target=False)


def hand_off(path):
    export(open_files([path]).session, FILES / "members.csv", product=Product.BY_MEMBER)


def hand_off_rows():
    baseline = in_new_process(read_csv, sparse_file())
    seconds, peak = in_new_process(measure_job, hand_off, sparse_file())
    figures = f"`read_csv`: {duration(baseline)}", f"{duration(seconds)}, {peak:.2f} GB", f"{seconds / baseline:.0f} ×"
    work = "A million members, from the file to each one's own list as CSV"
    yield row(work, *figures, "at most 80 ×, 2 GB", seconds <= 80 * baseline and peak < 2)


def contacts_file():
    path = FILES / "mailing" / "contacts.csv"
    if not path.exists():
        path.parent.mkdir()
        with path.open("w", encoding="utf-8") as file:
            file.write("user,Email,First name,Region,Accepts marketing\n")
            for user in range(1_000_000):
                file.write(f"{user},c{user}@example.org,Name{user % 5000},R{user % 9},{'yes' if user % 10 else 'no'}\n")
    return path


def mail(path):
    session = open_files([path]).session
    people = read_side_file(SideKind.PEOPLE, contacts_file(), session.dataset, session.groups, ReadOptions())
    session = with_side_file(session, people)
    session = session.with_settings(session.settings.changed("mailing", columns=("First name",)))
    mailed = export_contacts(session, FILES / "mailing" / "out.csv", Dispatch(datetime.date(2030, 1, 1), 5))
    save(session.with_sending(mailed.sending), FILES / "mailing" / "sent.cground")


def mailing_rows():
    baseline = in_new_process(read_csv, sparse_file()) + in_new_process(read_csv, contacts_file())
    seconds, peak = in_new_process(measure_job, mail, sparse_file())
    figures = f"`read_csv`: {duration(baseline)}", f"{duration(seconds)}, {peak:.2f} GB", f"{seconds / baseline:.0f} ×"
    work = "A million contacts, from the two files to the file for a mailing tool and the saved sending"
    yield row(work, *figures, "a minute, 2 GB", seconds < 60 and peak < 2)


def largest_rows():
    yield job_row("32 million ratings", ratings_file(32_000_000))[0]
