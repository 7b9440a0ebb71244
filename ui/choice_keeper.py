"""Bringing in what the groups chose, for every page that offers it."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from core.data import NO_CHOICES
from core.session.choices import with_choices
from core.session.side_file import SideKind
from core.session.side_files import SideReading, with_side_file
from core.views.lists import columns_notice
from core.words import joined
from ui.dialogs.importing import SideFileReader
from ui.document import Document
from ui.jobs import Worker
from ui.replacing_task import ReplacingTask
from ui.widgets.feedback import Notice

_NEEDS_GROUPS = "Choices belong to groups of your own. Bring those first, with “Your own” on the Groups page."


class ChoiceKeeper(QObject):
    taken = Signal()
    groups_asked = Signal()
    test_asked = Signal()

    def __init__(self, window: QWidget, document: Document, worker: Worker, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._document, self._notice = window, document, notice
        self._reading = ReplacingTask(worker, self, "Reading the choices", window)
        self._reading.finished.connect(self._take)
        self._reading.failed.connect(lambda error: notice.say(str(error)))
        self._files = SideFileReader(self._reading, window, document)
        document.data_replaced.connect(self._read_again)
        document.opened.connect(self._reading.drop)

    def ask(self, are_tests: bool = False) -> None:
        title = f"Open a file of {'test choices' if are_tests else 'what the groups chose'}"
        if not self._document.session.uses_own_groups:
            self._notice.say(_NEEDS_GROUPS, "note", ("Go there", self.groups_asked.emit))
        else:
            self._files.ask_for_file(SideKind.TEST_CHOICES if are_tests else SideKind.CHOICES, title)

    def remove(self, are_tests: bool) -> None:
        self._document.edit("removing the choices", with_choices(self._document.session, NO_CHOICES, are_tests))

    def _read_again(self) -> None:
        """The file is matched with the ratings, which have changed while it was being read."""
        if self._reading.is_running:
            self._files.read_again()

    def _take(self, reading: SideReading) -> None:
        before = self._document.session
        after = with_side_file(before, reading)
        self._document.edit("the choices", after, is_of_columns=True)
        earlier = len(before.test_choices if reading.file.kind is SideKind.TEST_CHOICES else before.choices)
        replaced = f"They replace the earlier {earlier:,}." if earlier else ""
        message = joined(reading.notice, replaced, columns_notice(before.settings.lists, after.settings.lists))
        self.taken.emit()
        self._notice.say(message, "note", ("Judge the methods by them", self.test_asked.emit))
        self._document.history.indexChanged.connect(self._notice.hide, Qt.ConnectionType.SingleShotConnection)
