"""The analyst's work: data, settings and results as one value, the jobs that fill it, and its file."""

from core.session.archive import SUFFIX, is_session_file, load, save
from core.session.session import Session
from core.session.settings import Settings

__all__ = ["SUFFIX", "Session", "Settings", "is_session_file", "load", "save"]
