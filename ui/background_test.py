"""Testing the methods without being asked, behind whatever the user is doing."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from core.evaluation import Evaluation
from core.session.unasked import advice_to_offer, due_test, quick_test, with_unasked_result
from ui.document import Document
from ui.jobs import Task, Worker
from ui.preferences import Preferences
from ui.widgets.feedback import Notice

_PREFERENCE = "test_unasked"
_QUIET_MS = 700  # so that a drag or a few quick changes start one test


class BackgroundTest(QObject):
    running_changed = Signal(bool)
    advice_asked = Signal()

    def __init__(
        self, document: Document, worker: Worker, preferences: Preferences, asked_for: Sequence[Task], parent: QObject
    ) -> None:
        """`asked_for` are the tasks by which the user runs a test. This one gives way to them."""
        super().__init__(parent)
        self._document, self._preferences, self._asked_for = document, preferences, asked_for
        self._is_given_up = False  # for these data, as it was too slow or the user cancelled it
        self._is_advice_in_view = False
        self.notice = Notice()
        self.task = Task(worker, self, "Testing the methods")
        self.task.finished.connect(self._take)
        self.task.ended.connect(lambda: self.running_changed.emit(False))
        self.quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self.quiet.timeout.connect(self._start_if_due)
        for task in (self.task, *asked_for):
            task.cancelled.connect(self._give_up)
        for task in asked_for:
            task.worker.task_started.connect(self._give_way)
            task.ended.connect(self._follow)
        document.data_replaced.connect(self._start_afresh)
        document.changed.connect(self._follow)

    @property
    def is_on(self) -> bool:
        return self._preferences.text(_PREFERENCE, "yes") == "yes"

    def switch(self, is_on: bool) -> None:
        self._preferences.keep(_PREFERENCE, "yes" if is_on else "no")
        self._start_afresh()
        self._follow()

    def show_place(self, has_advice: bool) -> None:
        """A page that gives the advice itself needs no notice of it, and nor does the user afterwards."""
        self._is_advice_in_view = has_advice
        if has_advice:
            self.notice.hide()

    def _start_afresh(self) -> None:
        self._is_given_up = False
        self.task.drop()
        self.notice.hide()

    def _give_up(self) -> None:
        self._is_given_up = True
        self.task.drop()

    def _give_way(self, started: Task) -> None:
        if started in self._asked_for:
            self.task.drop()

    def _follow(self) -> None:
        if self.notice.is_said and advice_to_offer(self._document.session) != self.notice.message.whole:
            self.notice.hide()
        if self.is_on and self._document.is_open:
            self.quiet.start()

    def _start_if_due(self) -> None:
        is_wanted = self.is_on and not self._is_given_up and not any(task.is_running for task in self._asked_for)
        due = due_test(self._document.session, self._document.job) if is_wanted else None
        if due is None:
            self.task.drop()
        else:
            # A test that the data cannot support fails without a word, and is not repeated. Running it says why.
            self.task.follow(quick_test, *due)
            self.running_changed.emit(self.task.is_running)

    def _take(self, evaluation: Evaluation | None) -> None:
        document = self._document
        if evaluation is None:
            self._give_up()
            return
        self.task.drop()
        if document.path is not None:
            # Someone has worked on these lists before, even if they have not looked at them today.
            document.keep_method()
        offered = advice_to_offer(document.session)
        document.record_unasked(with_unasked_result(document.session, document.job, evaluation))
        if (advice := advice_to_offer(document.session)) != offered and not self._is_advice_in_view:
            self.notice.say(advice, "note", ("See why", self.advice_asked.emit))
