"""From a session to a report."""

from dataclasses import replace
from pathlib import Path

from core.files import check_not_among
from core.reports.export import write_report
from core.reports.findings import Findings
from core.session.session import ResultKind, Session
from core.session.whereabouts import known_paths
from core.views.cache import cache_for


def findings(session: Session, title: str = "") -> Findings:
    cache, settings = cache_for(session.dataset, session.settings.seed), session.settings
    results = {kind: own for kind, own in session.results.items() if session.is_current(own)}
    current = replace(session, results=results)
    return Findings(
        title or f"Group recommendations from {session.title}",
        cache.recommender,
        cache.grouper,
        session.account,
        session.groups,
        session.held_out_plan(),
        session.notes,
        settings.shown_metrics,
        settings.reference,
        current.evaluation,
        current.replication,
        current.sweep,
        current.tuning,
        tuple(kind.in_words for kind in ResultKind if kind in session.results.keys() - results),
        current.list_counts,
        session.purpose,
        settings.chosen,
    )


def export(session: Session, path: Path, title: str = "") -> None:
    check_not_among(path, known_paths(session))
    write_report(findings(session, title), session.settings.sections, path)
