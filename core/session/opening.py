"""Opening whatever the user has chosen in the window."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core import progress
from core.files import clear_drafts
from core.lists.purpose import Purpose
from core.reading import Reading, ReadOptions, read
from core.session.archive import Opened, is_session_file, open_session
from core.session.building import build, settings_of
from core.session.settings import Settings, starting_grouping


def open_files(paths: Sequence[Path], own_folder: Path | None = None) -> Opened:
    """Opens a saved session, or makes a new one from rating files."""
    if len(paths) == 1 and is_session_file(paths[0]):
        clear_drafts(paths[0].parent)
        return open_session(paths[0], own_folder)
    with progress.stage(0, 0.7):
        reading = read(paths, ReadOptions())
    with progress.stage(0.7, 1):
        return begin(reading, paths)


def begin(reading: Reading, paths: Sequence[Path]) -> Opened:
    """A new session for the window, which unlike the commands starts with the methods that suit the purpose."""
    session = build(reading, paths, starting_settings(reading))
    return Opened(replace(session, settings=session.settings.suited_to(session.groups, session.purpose)))


def starting_settings(reading: Reading, purpose: Purpose | None = None) -> Settings:
    """The settings with the groups and the filter that suit the purpose. Unless one is given, the data decides it."""
    ratings, account = reading.dataset.ratings, reading.account
    settings = settings_of(reading).with_filter_for(purpose or Purpose.of(ratings, account))
    return settings if reading.groups else replace(settings, grouping=starting_grouping(ratings, account))
