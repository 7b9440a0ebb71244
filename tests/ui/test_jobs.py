import operator
import os
import time

import numpy as np
import pytest
from PySide6.QtCore import QObject

from core import progress
from core.errors import InputError, Setting
from core.rules import Rules
from tests.made_up import taste_dataset
from ui.jobs import Task, Worker


@pytest.fixture
def task(qtbot):
    owner = QObject()
    worker = Worker((), owner)
    yield Task(worker, owner)
    worker.shut_down()


def result(qtbot, task, work, *arguments, signal="finished"):
    with qtbot.waitSignal(getattr(task, signal), timeout=60_000) as caught:
        task.run(work, *arguments)
    return caught.args[0]


def report_forever():
    while True:
        progress.report("Still going", 0.5)
        time.sleep(0.01)


def refuse():
    raise InputError("No.", Setting.SEED)


def identify(dataset):
    return id(dataset), dataset


def test_work_runs_in_another_process_and_errors_come_back(qtbot, task):
    assert result(qtbot, task, os.getpid) != os.getpid()
    error = result(qtbot, task, refuse, signal="failed")
    assert (str(error), error.settings) == ("No.", (Setting.SEED,))


def test_large_arrays_cross_whole_and_a_data_set_crosses_once(qtbot, task):
    numbers, dataset = np.arange(700_001.0), taste_dataset()
    assert np.array_equal(result(qtbot, task, np.negative, numbers), -numbers)
    first, second = (result(qtbot, task, identify, dataset) for _ in range(2))
    assert first == second
    assert second[1] is dataset


def test_a_job_that_reports_progress_is_stopped_without_losing_the_worker(qtbot, task):
    worker = result(qtbot, task, os.getpid)
    assert result(qtbot, task, report_forever, signal="progressed") == "Still going"
    assert result(qtbot, task, os.getpid) == worker


def test_cancel_ends_a_job_that_never_looks_up(qtbot, task):
    worker = result(qtbot, task, os.getpid)
    task.run(time.sleep, 600)
    with qtbot.waitSignal(task.cancelled):
        task.cancel()
    assert result(qtbot, task, os.getpid) != worker


def test_a_worker_that_dies_is_reported_and_replaced(qtbot, task):
    assert "ended from outside" in str(result(qtbot, task, os._exit, 9, signal="failed"))
    assert result(qtbot, task, abs, -2) == 2


def test_only_the_newest_request_is_answered(qtbot, task):
    answers = []
    task.finished.connect(answers.append)
    for number in range(5):
        task.run(abs, number)
    qtbot.waitUntil(lambda: task.worker.is_idle, timeout=60_000)
    assert answers == [4]


class ReadsACache:
    """While it is pickled, it does what the window's thread may do at any moment."""

    def __init__(self, read):
        self.read = read

    def __reduce__(self):
        self.read()
        return str, ("condition",)


def test_a_cache_may_fill_while_a_job_is_being_sent(qtbot, task):
    rules = Rules(conditions=(ReadsACache(lambda: rules.on_items),))
    rules.conditions[0].is_on = False
    assert result(qtbot, task, operator.attrgetter("conditions"), rules) == ("condition",)
