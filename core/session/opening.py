"""Opening whatever the user has chosen in the window."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core import progress
from core.files import clear_drafts
from core.reading import Reading, ReadOptions, read
from core.session.archive import Opened, is_session_file, open_session
from core.session.building import build, settings_of
from core.session.settings import starting_grouping


def open_files(paths: Sequence[Path], own_folder: Path | None = None) -> Opened:
    """A saved session, or a new one from rating files."""
    if len(paths) == 1 and is_session_file(paths[0]):
        clear_drafts(paths[0].parent)
        return open_session(paths[0], own_folder)
    with progress.stage(0, 0.7):
        reading = read(paths, ReadOptions())
    with progress.stage(0.7, 1):
        return begin(reading, paths)


def begin(reading: Reading, paths: Sequence[Path]) -> Opened:
    """Unlike the commands, the window starts with the groups and methods that suit the purpose."""
    settings = settings_of(reading)
    if not reading.groups:
        settings = replace(
            settings, grouping=starting_grouping(reading.dataset.ratings, reading.account.settled.layout)
        )
    session = build(reading, paths, settings)
    suited = session.settings.suited_to(session.groups, session.purpose).with_filter_for(session.purpose)
    return Opened(replace(session, settings=suited))
