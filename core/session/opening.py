"""Opening whatever the user has chosen in the window."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core import progress
from core.files import clear_drafts
from core.grouping import GroupingSettings
from core.lists.purpose import Purpose
from core.reading import Reading, ReadOptions, read
from core.session.archive import Opened, is_session_file, open_session
from core.session.building import build, settings_of
from core.session.job import Job
from core.session.job_fit import MOST_WHO_MEET, job_of
from core.session.settings import Settings, starting_grouping


def open_files(paths: Sequence[Path], own_folder: Path | None = None, job: Job | None = None) -> Opened:
    """Opens a saved session, or makes a new one from rating files."""
    if len(paths) == 1 and is_session_file(paths[0]):
        clear_drafts(paths[0].parent)
        opened = open_session(paths[0], own_folder)
        opened.session.prepare()
        return opened
    with progress.stage(0, 0.7):
        reading = read(paths, ReadOptions())
    with progress.stage(0.7, 1):
        return begin(reading, paths, job)


def begin(reading: Reading, paths: Sequence[Path], job: Job | None = None) -> Opened:
    """A new session for the window, which unlike the commands starts with the methods that suit the purpose."""
    settings, people, notice = starting_settings(reading), len(reading.dataset.ratings.users), ""
    if job is Job.CLUB and not reading.groups:
        if people <= MOST_WHO_MEET:
            settings = replace(settings, grouping=GroupingSettings(count=1))
        else:
            job = Job.LISTS
            notice = f"{people:,} people are too many for one meeting, so the file is open for making lists."
    session = build(reading, paths, settings)
    session = replace(session, settings=session.settings.suited_to(session.groups, session.purpose)).with_usual_column()
    return Opened(replace(session, job=job or job_of(session)), notice=notice)


def starting_settings(reading: Reading, purpose: Purpose | None = None) -> Settings:
    """The settings with the groups and the filter that suit the purpose. Unless one is given, the data decides it."""
    ratings, account = reading.dataset.ratings, reading.account
    settings = settings_of(reading).with_filter_for(purpose or Purpose.at_first(reading.dataset, account))
    return settings if reading.groups else replace(settings, grouping=starting_grouping(ratings, account))
