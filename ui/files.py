"""Opening, saving and recovering work, so that none of it is lost without the user's say."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

import resources
from core.errors import InputError
from core.reading import OpenQuestion, ReadOptions
from core.session import SUFFIX, Session, is_session_file, jobs, load
from ui.dialogs.importing import ImportDialog
from ui.dialogs.prompts import Role, ask, ask_for_folder, ask_what_to_open, ask_where_to_save, tell, temporary
from ui.document import Document
from ui.jobs import Task, Workers
from ui.preferences import Preferences
from ui.recovery import Keeper, Slot
from ui.widgets.feedback import Notice

_KINDS = ("All files (*)", f"Common Ground sessions (*{SUFFIX})")


class Files(QObject):
    saved = Signal(str)
    recent_changed = Signal()

    def __init__(
        self, window: QWidget, document: Document, workers: Workers, preferences: Preferences, notice: Notice
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._preferences, self._notice = window, document, preferences, notice
        self._worker = workers.exploring
        self._paths: Sequence[Path] = ()
        self._restoring: Slot | None = None
        self.keeper = Keeper(document, preferences.folder, self)
        self.keeper.autosave_failed.connect(lambda message: notice.say(message, "warning", ("Save", self.save)))
        self.opening = Task(self._worker, self, "Opening")
        self.opening.finished.connect(self._take)
        self.opening.failed.connect(self._explain)
        self.opening.cancelled.connect(self._let_go)
        self._rereading = Task(self._worker, self, "Reading again")
        self._rereading.finished.connect(self._take_reread)
        self._rereading.failed.connect(lambda error: notice.say(str(error)))
        document.opened.connect(self._rereading.drop)

    def choose(self) -> None:
        title = "Open rating files or a session"
        self.open(ask_what_to_open(self._window, title, self._preferences.text("folder"), _KINDS, several=True))

    def choose_folder(self) -> None:
        self.open(ask_for_folder(self._window, "Open a folder of rating files", self._preferences.text("folder")))

    def open_sample(self) -> None:
        self.open([resources.SAMPLE_RATINGS])

    def open(self, paths: Sequence[Path]) -> None:
        """What is open stays open until the new work has been read."""
        if not paths:
            return
        self._let_go()
        self._notice.hide()
        self._paths = [path.absolute() for path in paths]
        if len(paths) > 1 and any(map(is_session_file, paths)):
            self._notice.say("A session opens alone. Choose one session, or only rating files.")
        else:
            self.opening.run(jobs.open_files, self._paths, ReadOptions())

    def reread(self, for_groups: bool = False) -> None:
        session = self._document.session
        paths = [Path(path) for path in session.opened]
        if missing := [path.name for path in paths if not path.exists()]:
            self._notice.say(f"“{missing[0]}” is no longer where it was read from. Open it from where it is now.")
            return
        with temporary(ImportDialog(paths, session.account.options, self._worker, self._window)) as dialog:
            if for_groups:
                dialog.ask_for_group_column()
            if dialog.exec() and dialog.reading is not None:
                self._rereading.run(jobs.reread, self._document.session, dialog.reading)

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        suggestion = self._document.path or self.suggest_path(f"{self._document.session.stem}{SUFFIX}")
        path = ask_where_to_save(self._window, "Save the session", suggestion, {SUFFIX: "Common Ground session"})
        return path is not None and self._save_to(path)

    def suggest_path(self, name: str) -> Path:
        return Path(self._document.folder or self._preferences.text("folder")) / name

    def may_leave(self) -> bool:
        """Whether the open work may be closed: it is saved, or the user lets it go."""
        if not self._document.is_modified:
            return True
        answers = {"Save": Role.AcceptRole, "Don't save": Role.DestructiveRole, "Cancel": Role.RejectRole}
        answer = ask(
            self._window, f"Save your work on “{self._document.title}”?", "Otherwise it will be lost.", answers
        )
        return self.save() if answer == "Save" else answer == "Don't save"

    def offer_recovery(self) -> bool:
        """Whether the user is restoring work that a crash left behind."""
        for slot in self.keeper.abandoned():
            when = datetime.fromtimestamp(slot.path.stat().st_mtime)
            answer = ask(
                self._window,
                f"Restore your unsaved work on “{slot.origin()[0]}”?",
                f"Common Ground did not close properly. The work was autosaved on {when:%d %B %Y at %H:%M}.",
                {"Restore": Role.AcceptRole, "Delete it": Role.DestructiveRole, "Ask next time": Role.RejectRole},
            )
            if answer == "Restore":
                self._restoring = slot
                self.opening.run(load, slot.path)
                return True
            if answer == "Delete it":
                slot.empty()
            slot.release()
        return False

    def _take(self, session: Session) -> None:
        paths, slot, was_modified = self._paths, self._restoring, self._document.is_modified
        if not self.may_leave():
            self._let_go()
        elif was_modified and not self._document.is_modified and self._document.path in paths:
            # The user has just saved over the very file that was read, so what is open is newer.
            self._let_go()
        elif slot is not None:
            self._restoring = None
            self._document.open(session, slot.origin()[1], unsaved=True)
            self.keeper.adopt(slot)
        else:
            self._document.open(session, paths[0] if is_session_file(paths[0]) else None)
            if paths[0] != resources.SAMPLE_RATINGS:
                self._remember(paths[0], as_recent=len(paths) == 1)

    def _take_reread(self, result: tuple[Session, bool]) -> None:
        session, is_costly = result
        if is_costly:
            answers = {"Cancel": Role.RejectRole, "Read it the new way": Role.DestructiveRole}
            details = "The data changes, so the groups and results made from it would be dropped. Your notes stay."
            if ask(self._window, "Read the file the new way?", details, answers) != "Read it the new way":
                return
        self._document.open(replace(session, notes=self._document.session.notes), self._document.path, unsaved=True)

    def _explain(self, error: InputError) -> None:
        paths, is_data = self._paths, self._restoring is None and not is_session_file(self._paths[0])
        self._let_go()
        if isinstance(error, OpenQuestion):
            self._import(paths, error)
        else:
            can_preview = is_data and all(path.exists() for path in paths)
            self._notice.say(
                str(error),
                "error",
                ("Choose how to read it…", lambda: self._import(paths, error)) if can_preview else None,
            )

    def _import(self, paths: Sequence[Path], problem: InputError) -> None:
        with temporary(ImportDialog(paths, ReadOptions(), self._worker, self._window, problem)) as dialog:
            if dialog.exec() and dialog.reading is not None:
                self._paths = paths
                self.opening.run(jobs.begin, dialog.reading, paths)

    def _let_go(self) -> None:
        if self._restoring is not None:
            self._restoring.release()
            self._restoring = None

    def _save_to(self, path: Path) -> bool:
        session = self._document.session
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self.keeper.save(session, path)
            problem = ""
        except InputError as error:
            problem = str(error)
        finally:
            QGuiApplication.restoreOverrideCursor()
        if problem:
            tell(self._window, "The session was not saved.", problem)
            return False
        self._document.mark_saved(session, path)
        self._remember(path, as_recent=True)
        self.saved.emit(f"Saved “{path.name}”.")
        return True

    def _remember(self, path: Path, as_recent: bool) -> None:
        self._preferences.keep("folder", str(path.parent))
        if as_recent:
            self._preferences.add_recent(path)
            self.recent_changed.emit()
