"""A seeded random walk over the real window. A new feature adds its actions and its checks."""

import logging
import random
import sys
import time
import traceback
from collections import deque

from PySide6.QtCore import QEventLoop, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.reports.drawing import render
from tests.ui.walk import actions, checks, editors, newer_files  # noqa: F401 (an import registers its actions)
from tests.ui.walk.exports import Exports
from tests.ui.walk.files import write_files
from tests.ui.walk.promises import Promises
from tests.ui.walk.sending import Sendings
from ui.replacing_task import ReplacingTask

SCREEN = 1280, 720
BARS = 94  # the height of the menu bar, the footer and the status bar
PATIENCE_SECONDS = 180
PLATFORM_WARNINGS = (
    "This plugin does not",  # off screen, of everything that a window manager would do
    "Failed to create a precise timer",  # Windows has few, and Qt starts one for each new dropdown
)


class Walk:
    def __init__(self, window, folder, seed):
        self.window, self.folder, self.random = window, folder, random.Random(seed)
        self.files = write_files(folder)
        self.answer_path = None  # for the next file dialog
        self.newer_place = "In the same"  # for the question of where the newer ratings are
        self.promises, self.exports = Promises(window), Exports(self)
        self.sendings = Sendings(self)
        self.size = window.width(), window.height()  # as the user has made it
        self.is_quitting = False
        self.quiet_points = 0
        self._faults, self._trail, self._answering = [], deque(maxlen=30), set()

    @property
    def session(self):
        return self.window.document.session

    def run(self, steps):
        """About every other step is taken while the work of the one before is still under way."""
        watch, handler, hook = QTimer(interval=5), logging.Handler(logging.WARNING), sys.excepthook
        watch.timeout.connect(lambda: QTimer.singleShot(0, self._answer))
        watch.start()
        handler.emit = lambda record: self._faults.append(record.getMessage())
        logging.getLogger().addHandler(handler)
        sys.excepthook = lambda *error: self._faults.append("".join(traceback.format_exception(*error)))
        qt_handler = qInstallMessageHandler(self._note_qt_message)
        try:
            self.window.background_test.switch(False)
            self.window.background_test.quiet.setInterval(10)
            self.window.files.open([self.files["ratings"]])
            self.settle()
            for step in range(steps):
                self._step(step)
            self._rest()
        except BaseException as error:
            error.add_note("\n".join(("The last steps:", *self._trail, *self._faults)))
            raise
        finally:
            watch.stop()
            logging.getLogger().removeHandler(handler)
            sys.excepthook = hook
            qInstallMessageHandler(qt_handler)

    def settle(self):
        """Until no work is under way. It does not wait for the charts, which take longest and decide nothing."""
        window, deadline = self.window, time.monotonic() + PATIENCE_SECONDS
        while True:
            loop = QEventLoop()
            QTimer.singleShot(2, loop.quit)
            loop.exec()
            is_idle = not any(worker.has_work_besides(render) for worker in window.workers.all)
            # Their results wait for a dialog to close.
            is_held = any(task.is_running for task in window.findChildren(ReplacingTask)) if is_idle else False
            timers = window.compare_page._hand_at_rest, window.background_test.quiet
            is_due = window.refresher.is_looking or any(timer.isActive() for timer in timers)
            if is_idle and not is_due and (not is_held or QApplication.activeModalWidget()):
                return
            assert time.monotonic() < deadline, "the window did not come to rest"

    def check_fit(self, widget):
        """Nothing is larger than a small screen, unless the user has made it so."""
        width, height = map(max, SCREEN, self.size) if widget is self.window else SCREEN
        assert widget.width() <= width and widget.height() <= height, f"{widget} has grown to {widget.size()}"

    def _note_qt_message(self, kind, _, text):
        is_of_platform = any(words in text for words in PLATFORM_WARNINGS)
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not is_of_platform:
            self._faults.append(f"{''.join(traceback.format_stack(limit=12))}Qt warns: {text}")

    def _step(self, step):
        if not self.window.isActiveWindow():
            # With no window manager, nothing else hands the keyboard back after a dialog.
            self.window.activateWindow()
            QApplication.processEvents()
        possible = [(action, weight) for action, weight, page in actions.ALL if self._is_on(page)]
        (action,) = self.random.choices(*zip(*possible, strict=True))
        self._trail.append(f"{step}: {action.__name__}")
        self._trail.append(f"  {action(self) or ''}")
        self.promises.end_action()
        if self.random.random() < 0.5:
            self._rest()
        else:
            QTest.qWait(self.random.choice((0, 0, 5, 30)))
        self._check_what_is_relied_on()

    def _check_what_is_relied_on(self):
        assert not self._faults and not self.window.crash.details.toPlainText()
        self.promises.check()
        self.sendings.check()
        self.check_fit(self.window)
        # The pages would scroll rather than enlarge the window, but the one in view must not need to.
        needed, side_bar = self.window.stack.currentWidget().minimumSizeHint(), self.window.side_bar
        assert needed.width() + side_bar.width() <= SCREEN[0] and needed.height() + BARS <= SCREEN[1], needed

    def _is_on(self, page):
        return page is None or self.window.pages[page].isVisible()

    def _rest(self):
        self._trail.append("rest")
        self.settle()
        self.exports.check_none_is_forgotten()
        checks.check(self)
        self.quiet_points += 1
        assert not self._faults

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is not None and dialog not in self._answering:
            self._answering.add(dialog)
            try:
                self.check_fit(dialog)
                self._trail.append(f"  {type(dialog).__name__}: {newer_files.answer(self, dialog) or ''}")
            except BaseException:
                dialog.reject()
                raise
            finally:
                self._answering.discard(dialog)
