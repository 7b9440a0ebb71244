"""The open session, with undo and redo. Pages change it here and follow its signal."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

import resources
from core.data import Dataset, Group, Wording
from core.grouping import GroupingSettings, Suggestion
from core.session import Session, Settings
from core.session.history import Step, changed_fields
from core.session.job import Job
from core.session.job_fit import job_of
from core.session.step_effects import is_modified, replaces_data, step_notice
from core.session.unasked import with_method_kept


class Document(QObject):
    changed = Signal()
    told = Signal(str)  # a notice about the last step, such as what it changed without being asked to
    data_replaced = Signal()  # positions now mean other people and items, as after opening or refreshing
    undone = Signal()
    suggested = Signal()  # the search for the best number of groups has ended
    opened = Signal()  # another session has taken this one's place; `changed` follows

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.path: Path | None = None
        self.stamp = ""  # of the file at `path`, as it was last read or saved here
        self.job = Job.LISTS
        self._session: Session | None = None
        self._saved: Session | None = None
        self.group_position = 0  # of the group that all the pages show; `choose_group` changes it
        self._group: Group | None = None
        self._suggested: tuple[tuple[object, ...], Suggestion] | None = None  # with its inputs
        self._preparing = ThreadPoolExecutor(1)

    @property
    def words(self) -> Wording:
        return self.session.dataset.ratings.words if self.is_open else Wording()

    @property
    def is_open(self) -> bool:
        return self._session is not None

    @property
    def session(self) -> Session:
        assert self._session is not None
        return self._session

    @property
    def settings(self) -> Settings:
        return self.session.settings

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.session.title

    @property
    def stem(self) -> str:
        """A name to suggest for files."""
        return self.path.stem if self.path else self.session.stem

    @property
    def folder(self) -> str:
        """The folder of the session or its ratings, where file dialogs start. It is empty if that is not the user's."""
        folder = (self.path or Path(self.session.account.sources[0].path)).parent
        return str(folder) if folder.is_absolute() and not folder.is_relative_to(resources.FOLDER) else ""

    @property
    def is_modified(self) -> bool:
        return self._session is not None and is_modified(self._session, self._saved)

    @property
    def group(self) -> Group:
        """The chosen group. It stays the same object until it changes, so that jobs can tell that nothing did."""
        if self._group is None:
            self._group = self.session.groups[self.group_position]
        return self._group

    @property
    def suggestion_inputs(self) -> tuple[Dataset, GroupingSettings, int]:
        return self.session.dataset, replace(self.settings.grouping, count=None), self.settings.seed

    @property
    def suggestion(self) -> Suggestion | None:
        """The best number of groups, if it has been looked for with the present data and settings."""
        return self._suggested[1] if self._suggested and self._suggested[0] == self.suggestion_inputs else None

    def keep_suggestion(self, inputs: tuple[object, ...], suggestion: Suggestion) -> None:
        self._suggested = inputs, suggestion
        self.suggested.emit()

    def open(self, session: Session, path: Path | None = None, stamp: str = "", unsaved: bool = False) -> None:
        self.path, self.stamp, self.job = path, stamp, job_of(session)
        self._session, self._saved = session, None if unsaved else session
        self.group_position, self._group, self._suggested = 0, None, None
        self.history.clear()
        self.data_replaced.emit()
        self.opened.emit()
        self.changed.emit()

    def mark_saved(self, session: Session, path: Path, stamp: str) -> None:
        self._saved, self.path, self.stamp = session, path, stamp
        self.changed.emit()

    def choose_job(self, job: Job) -> None:
        self.job = job
        self.record(replace(self.session, job=job))

    def choose_group(self, position: int) -> None:
        if position != self.group_position and 0 <= position < len(self.session.groups):
            self.group_position, self._group = position, None
            self.changed.emit()

    def set(self, what: str, part: str, gesture: object = None, **changes: Any) -> None:
        """Change settings. `what` names the step for Undo; the steps of one gesture, such as a drag, become one."""
        self.set_all(what, self.settings.changed(part, **changes), gesture)

    def set_all(self, what: str, settings: Settings, gesture: object = None, is_of_columns: bool = False) -> None:
        self.edit(what, self.session.with_settings(settings), gesture, is_of_columns)

    def edit(self, what: str, session: Session, gesture: object = None, is_of_columns: bool = False) -> None:
        before = self.session
        if self.is_edited_since(session):
            self.history.push(_Command(self, what, Step.between(before, session), gesture))
        self.record(session)
        if notice := step_notice(before, session, is_of_columns):
            self.told.emit(notice)

    def record(self, session: Session) -> None:
        """Take a result or notes, with no step in the history."""
        before = self.session
        if session.kept_method and session.purpose is not before.purpose:
            session = replace(session, kept_method="")
        self._session = session
        if session.groups is not before.groups:
            self.group_position, self._group = max(min(self.group_position, len(session.groups) - 1), 0), None
        if replaces_data(before, session):
            self.data_replaced.emit()
        self.changed.emit()
        if session.dataset is not before.dataset:
            # The thread takes the latest session, so that it neither falls behind quick typing nor keeps old ratings.
            self._preparing.submit(lambda: self.session.prepare())

    def record_unasked(self, session: Session) -> None:
        """Take what the user did not ask for. It is saved with their work, but is no reason to ask about saving."""
        if session is not self.session:
            if not self.is_modified:
                self._saved = session
            self.record(session)

    def keep_method(self, key: str = "") -> None:
        """The user has seen the lists, so a test may from now on only offer another method."""
        self.record_unasked(with_method_kept(self.session, key))

    def is_edited_since(self, session: Session) -> bool:
        return bool(changed_fields(session, self.session))


class _Command(QUndoCommand):
    def __init__(self, document: Document, what: str, step: Step, gesture: object):
        super().__init__(what)
        self._document, self._step, self._gesture = document, step, gesture
        self._is_new = True

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Command) or other._gesture is not self._gesture:
            return False
        self._step = self._step.then(other._step)
        return True

    def undo(self) -> None:
        self._document.undone.emit()
        self._document.record(self._step.undone(self._document.session))

    def redo(self) -> None:
        # Qt calls this on pushing too, when the document makes the change itself.
        if not self._is_new:
            self._document.record(self._step.redone(self._document.session))
        self._is_new = False
