"""The analyst's work as one value: how it is built, carried over to new data, reported and saved."""

from core.session.archive import SUFFIX, is_session_file, open_session, save
from core.session.results import ResultKind
from core.session.session import Session
from core.session.settings import Settings

__all__ = ["SUFFIX", "ResultKind", "Session", "Settings", "is_session_file", "open_session", "save"]
