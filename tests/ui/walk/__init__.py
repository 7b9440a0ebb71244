"""A seeded random walk over the real window. A new feature adds its actions and its checks."""

import logging
import random
import sys
import traceback
from collections import deque

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.walk import actions, checks, meetings
from ui.self_test import settle


class Walk:
    def __init__(self, window, folder, seed):
        self.window, self.folder, self.random = window, folder, random.Random(seed)
        self.files = actions.write_files(folder)
        self.answer_path = None  # for the next file dialog
        self.reports = []  # asked for since the last quiet point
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
        try:
            self.window.files.open([self.files["ratings"]])
            settle(self.window)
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

    def _step(self, step):
        possible = [(action, weight) for action, weight, page in actions.ALL if self._is_on(page)]
        (action,) = self.random.choices(*zip(*possible, strict=True))
        self._trail.append(f"{step}: {action.__name__}")
        self._trail.append(f"  {action(self) or ''}")
        if self.random.random() < 0.5:
            self._rest()
        else:
            QTest.qWait(self.random.choice((0, 0, 5, 30)))
        assert not self._faults

    def _is_on(self, page):
        return page is None or (self.window.pages | self.window.second_pages)[page].isVisible()

    def _rest(self):
        self._trail.append("rest")
        settle(self.window)
        checks.check(self)
        self.quiet_points += 1
        assert not self._faults

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is not None and dialog not in self._answering:
            self._answering.add(dialog)
            try:
                self._trail.append(f"  {type(dialog).__name__}: {meetings.answer(self, dialog) or ''}")
            except BaseException:
                dialog.reject()
                raise
            finally:
                self._answering.discard(dialog)
