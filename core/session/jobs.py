"""The work behind opening, the Data and Groups pages, and export. Each is a plain function that a worker can run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from core import progress
from core.arrays import Floats
from core.data import Dataset, Groups, Ratings, Scale
from core.evaluation import Evaluation, Tuning
from core.files import check_not_among
from core.grouping import Description, GroupingSettings, GroupSource, Suggestion, UserMap, named
from core.reading import Reading, ReadOptions, read, read_members
from core.reports.charts import Bars, Plot
from core.reports.content import data
from core.reports.export import write_report
from core.reports.findings import Findings
from core.session.archive import is_session_file, load
from core.session.session import Session
from core.session.settings import Settings
from core.session.workbench import workbench

Result = TypeVar("Result", Evaluation, Tuning)


def open_files(paths: Sequence[Path], options: ReadOptions) -> Session:
    """A saved session, or a new one with default settings from rating files."""
    if len(paths) == 1 and is_session_file(paths[0]):
        return load(paths[0])
    with progress.stage(0, 0.7):
        reading = read(paths, options)
    with progress.stage(0.7, 1):
        return begin(reading, paths)


def begin(reading: Reading, paths: Sequence[Path]) -> Session:
    groups = make_groups(reading.dataset, Settings()) if reading.groups is None else reading.groups
    session = Session.of(reading, paths, Settings(), groups)
    return session if reading.groups is None else session.with_own_groups(groups)


def reread(session: Session, reading: Reading) -> tuple[Session, bool]:
    """The session with its files read another way, and whether that costs it groups or results."""
    old, new = session.dataset, reading.dataset
    if _have_same_ratings(old.ratings, new.ratings):
        kept = replace(session, dataset=new, account=reading.account)
        if not np.array_equal(old.catalogue.in_genre, new.catalogue.in_genre):
            kept = replace(kept, evaluation=None, replication=None, sweep=None, tuning=None)
        fresh = kept if reading.groups is None else kept.with_own_groups(reading.groups)
    else:
        fresh = replace(begin(reading, list(map(Path, session.opened))), notes=session.notes)
        fresh = replace(fresh, settings=replace(fresh.settings, lists=session.settings.lists).suited_to(fresh.groups))
    costly = ("own_groups", "evaluation", "replication", "sweep", "tuning")
    had_names = session.groups.is_renamed and fresh.groups is not session.groups
    return fresh, had_names or any(getattr(session, name) not in (None, getattr(fresh, name)) for name in costly)


def _have_same_ratings(one: Ratings, other: Ratings) -> bool:
    def arrays(own: Ratings) -> tuple[Any, ...]:
        ids = own.users.utf8, own.users.starts, own.items.utf8, own.items.starts
        return *ids, own.starts, own.item_of, own.values, own.times

    return (one.scale, one.kind) == (other.scale, other.kind) and all(map(np.array_equal, arrays(one), arrays(other)))


def make_groups(dataset: Dataset, settings: Settings) -> Groups:
    """Detected or sampled, with fresh names."""
    with progress.stage(0, 0.9, "Finding the groups"):
        groups = workbench(dataset, settings.seed).grouper.groups(settings.grouping)
    return named(dataset, groups)


def listed_groups(dataset: Dataset, path: Path) -> Groups:
    return read_members(path, dataset.ratings.users)


def rescale(dataset: Dataset, scale: Scale, settings: Settings) -> tuple[Dataset, Groups | None]:
    """The data on another scale, and the groups that it then makes, unless they are the user's own."""
    rescaled = replace(dataset, ratings=dataset.ratings.with_scale(scale))
    return rescaled, None if settings.grouping.source is GroupSource.LISTED else make_groups(rescaled, settings)


@dataclass(frozen=True, eq=False)
class Overview:
    liked_share: float
    ratings_chart: Bars
    long_tail_chart: Plot


def overview(dataset: Dataset, approval: float) -> Overview:
    ratings = dataset.ratings
    return Overview(
        data.liked_share(ratings, approval), data.ratings_chart(ratings, approval), data.long_tail_chart(ratings)
    )


def suggestion(dataset: Dataset, grouping: GroupingSettings, seed: int) -> Suggestion:
    return workbench(dataset, seed).grouper.suggestion(grouping)


def survey_groups(dataset: Dataset, groups: Groups, description: Description, seed: int) -> tuple[Floats, UserMap]:
    """Each group's cohesion, and the map."""
    grouper = workbench(dataset, seed).grouper
    return grouper.cohesion(groups), grouper.map(description, groups)


def findings(session: Session, title: str = "") -> Findings:
    bench, settings = workbench(session.dataset, session.settings.seed), session.settings
    results = {
        "the evaluation": session.evaluation,
        "the replication": session.replication,
        "the trade-off sweep": session.sweep,
        "the search for weights": session.tuning,
    }

    def current(result: Result | None) -> Result | None:
        return result if result is not None and session.is_current(result) else None

    return Findings(
        title or f"Group recommendations from {session.title}",
        bench.recommender,
        bench.grouper,
        session.account,
        session.groups,
        session.held_out_plan(),
        session.notes,
        settings.shown_metrics,
        settings.reference,
        current(session.evaluation),
        current(session.replication),
        current(session.sweep),
        current(session.tuning),
        tuple(name for name, result in results.items() if result is not None and not session.is_current(result)),
    )


def export(session: Session, path: Path, title: str = "") -> None:
    check_not_among(path, (source.path for source in session.account.all_sources))
    write_report(findings(session, title), session.settings.sections, path)
