"""How the window itself keeps up: a drag, the longest stall, Cancel, typing, a click during a fit, and meetings."""

import datetime
import os
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from core.lists.entrant import PAPER_VARIANTS
from core.rules import Exclusion, Pin, Rules
from core.session.job import Job
from core.session.meetings import with_series
from core.session.typing_in import everyone
from tests.benchmarks.speed import logs
from tests.benchmarks.speed.large import sparse_file
from tests.benchmarks.speed.measure import FILES, duration, in_new_process, ratings_file, row, timed

FRAME, STALL, CANCEL = 1 / 60, 0.1, 1.0
PAGES = "Data", "Groups", "Compare", "Evaluate", "Decide", "Meetings", "Ratings grid"


def rows():
    yield _drag_row("1 million", in_new_process(measure, _drag_alone, ratings_file(1_000_000)))
    if not (FILES / "log.csv").exists():
        in_new_process(logs.write_files)
    for name, work, path in (
        ("10 million", _work_through, ratings_file(10_000_000)),
        ("a million users", _work_through, sparse_file()),
        ("10 million dated", _look_and_type, FILES / "dated.csv"),
        ("a log of 10 million", _look_and_type, FILES / "log.csv"),
    ):
        yield from _rows_of(name, in_new_process(measure, work, path))
    yield from _meeting_rows()


def _rows_of(name, found):
    if "drag" in found:
        yield _drag_row(name, found["drag"])
    for key, work, target in (
        ("stalls", "Longest stall", STALL),
        ("cancels", "Cancel, until the worker is free", CANCEL),
        ("typing", "Typing, to the repainted grid", STALL),
    ):
        if key in found:
            yield row(
                f"{work}, {name}", "", _listed(found[key]), "", duration(target), max(found[key].values()) <= target
            )
    fit, clicks, have_waited = found["clicks"]
    work = f"A click on Compare during a fit, {name}"
    yield row(work, f"The fit: {duration(fit)}", _listed(clicks), "", "does not wait", not have_waited)


def _listed(figures):
    return ", ".join(f"{what} {duration(seconds)}" for what, seconds in figures.items())


def _meeting_rows():
    confirming, seating = in_new_process(measure, _meet, None)
    (_, few), (first, many) = confirming
    work, ours = "Confirming a meeting of 200 people after 1,000", f"{duration(many)}; the first {duration(first)}"
    growth = f"{many / few:.1f} × the time"
    yield row(work, f"After 100: {duration(few)}", ours, growth, duration(STALL), max(first, many) <= STALL)
    yield row("Seating 30 people among 100 items that they rate at random", "", _listed(seating))


def largest_rows():
    steps = in_new_process(measure, _drag_with_rules_and_variants, ratings_file(32_000_000))
    yield _drag_row("32 million, with rules and three variants", steps)


def _drag_row(name, steps):
    typical, slow = np.percentile(steps, [50, 95])
    work, ours = f"A step of a drag, to the repainted list, {name}", f"{duration(typical)}; 95% within {duration(slow)}"
    return row(work, "A frame at 60 Hz", ours, "", duration(FRAME), bool(slow <= FRAME))


def measure(work, path):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from ui.jobs import Workers
    from ui.preferences import Preferences
    from ui.theme import apply_theme
    from ui.window import MainWindow

    application = QApplication([])
    apply_theme()
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Workers(application), Preferences(Path(folder)))
        window.resize(1280, 720)
        window.show()
        try:
            return work(window, path, Path(folder))
        finally:
            window.files.keeper.close()
            window.workers.shut_down()


def _work_through(window, path, folder):
    document, stalls, cancels = window.document, {}, {}

    def regroup(count):
        window.go_to("Groups")
        window.groups_page.controls.count.setValue(count)

    def predict(key):
        window.go_to("Compare")
        document.set("", "lists", predictor=key)

    def evaluate():
        document.set("", "held_out", repeats=1)
        window.run_evaluation()

    def time_work(name, start, undo=lambda: None):
        cancels[name] = _time_to_cancel(window, start)
        _longest_stall(window, undo)
        stalls[name] = _longest_stall(window, start)
        _longest_stall(window, undo)

    time_work("import", lambda: window.files.open([path]))
    time_work("grouping", lambda: regroup(32))
    cancels["fitting"] = _time_to_cancel(window, lambda: window.go_to("Compare"), after=window.compare_page._completing)
    _longest_stall(window, lambda: (window.go_to("Groups"), window.compare_page._start_afresh()))
    clicks = _click_during_a_fit(window, stalls)
    steps = _drag(window)
    time_work("prediction", lambda: predict("mf"), lambda: predict(None))
    time_work("evaluation", evaluate)
    time_work("export", lambda: window.exporter.write(folder / "report.pdf"))
    assert len(document.session.groups) == 32 and document.session.evaluation and (folder / "report.pdf").exists()
    _visit_every_page(window, stalls)
    return {"drag": steps, "stalls": stalls, "cancels": cancels, "clicks": clicks, "typing": _type(window)}


def _look_and_type(window, path, _):
    stalls = {"import": _longest_stall(window, lambda: window.files.open([path]))}
    clicks = _click_during_a_fit(window, stalls)
    _visit_every_page(window, stalls)
    return {"stalls": stalls, "clicks": clicks, "typing": _type(window)}


def _visit_every_page(window, stalls):
    for title in PAGES:
        stall = _longest_stall(window, lambda title=title: window.go_to(title))
        stalls[title] = max(stall, stalls.get(title, 0))


def _click_during_a_fit(window, stalls):
    """The time of the fit, that of each click until it is answered, and whether the fit had ended by then."""
    document, page, clicks, ended = window.document, window.compare_page, {}, []

    def click():
        window.go_to("Compare")
        _until(lambda: page.comparison is not None and not page._explaining.is_running)
        for name, act, task in (
            ("another group", lambda: document.choose_group(1), page._comparing),
            ("an item", lambda: page.lists.picked.emit(int(page.comparison.ul_items[0]), "UL"), page._explaining),
            ("a setting", lambda: document.set("", "lists", top=12), page._comparing),
        ):
            clicks[name] = _time_until(act, lambda task=task: not task.is_running)
            _until(lambda: not page._explaining.is_running)
        ended.append(not page._completing.is_running)

    started = time.perf_counter()
    stalls["Compare"] = _longest_stall(window, click)
    fit = time.perf_counter() - started
    assert page.comparison.is_whole
    _longest_stall(window, lambda: document.set("", "lists", top=10))
    return fit, clicks, ended[0]


def _type(window):
    """The slowest of three goes at each kind of change, half a second apart."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QLineEdit

    view, history, times = window.grid_page.view, window.document.history, {}

    def take(name, act):
        place = history.index()
        seconds = timed(lambda: (act(), QApplication.processEvents()))[0]
        assert history.index() != place
        times[name] = max(seconds, times.get(name, 0))
        _pause(0.5)

    def type_in(name, cell, text):
        view.setCurrentIndex(cell)
        QTest.keyClicks(view, text)
        editor = next(line for line in view.findChildren(QLineEdit) if line.isVisible())
        take(name, lambda: QTest.keyClick(editor, Qt.Key.Key_Return))

    for place in range(3):
        cells = (view.cells.index(place, column) for column in range(view.cells.columnCount()))
        empty = next(cell for cell in cells if not cell.data())
        type_in("a new rating", empty, "3")
        type_in("a changed one", empty, "4")
        view.setCurrentIndex(empty)
        take("a cleared one", lambda: window.grid_page._fill(""))
        take("Undo", history.undo)
    return times


def _meet(window, _, folder):
    """The first and the typical time to confirm, after 100 and after 1,000 meetings, and the times to seat a club."""
    document, page, confirming, seating = window.document, window.meetings_page, [], {}

    def is_shown():
        return window.workers.exploring.is_idle

    _open_a_club(window, folder, 200)
    for count in (100, 1000):
        request, planner = page.request, page.request.planner()
        items, first_day = list(planner.table.items), datetime.date.today() - datetime.timedelta(2000)
        held = (planner.meeting(first_day + datetime.timedelta(day), [items[day % 100]], ()) for day in range(count))
        session = with_series(document.session, (request, replace(request.series, meetings=tuple(held))))
        _longest_stall(window, lambda session=session: document.open(session))
        times = []
        for _ in range(5):
            times.append(_time_until(page._confirm, is_shown))
            _longest_stall(window, page._begin)
        assert len(page.request.series.meetings) == count + 5
        confirming.append((times[0], np.median(times[1:])))
    _open_a_club(window, folder, 30)
    for count in (2, 3, 5, 10):
        seating[f"{count} tables"] = _time_until(lambda count=count: page.tables.chosen.emit(count), is_shown)
        assert len(page.next.picks) == count
    return confirming, seating


def _open_a_club(window, folder, people):
    stars = np.random.default_rng(0).integers(1, 6, (people, 100))
    lines = (f"Person {person},Game {item},{rating}" for (person, item), rating in np.ndenumerate(stars))
    (path := folder / f"club-{people}.csv").write_text("\n".join(("user,item,rating", *lines)))
    window.files.may_leave = lambda: True
    _longest_stall(window, lambda: window.files.open([path]))
    session = window.document.session
    session = replace(session.with_own_groups(everyone(session.dataset.ratings.users)), job=Job.CLUB)
    _longest_stall(window, lambda: window.document.open(session))
    _longest_stall(window, lambda: window.go_to("Meetings"))


def _drag_alone(window, path, _):
    window.background_test.switch(False)
    _longest_stall(window, lambda: window.files.open([path]))
    _longest_stall(window, lambda: window.go_to("Compare"))
    return _drag(window)


def _drag_with_rules_and_variants(window, path, _):
    """The most rated item is pinned, and the next twenty are left out."""
    document = window.document
    _longest_stall(window, lambda: window.files.open([path]))
    dataset = document.session.dataset
    pinned, *unwanted = (dataset.item_ids[item] for item in np.argsort(-dataset.ratings.popularity)[:21])
    document.set(
        "", "lists", rules=Rules((Exclusion(tuple(unwanted)),), pins=(Pin(pinned, 1),)), variants=PAPER_VARIANTS
    )
    _longest_stall(window, lambda: window.go_to("Compare"))
    assert all(len(window.compare_page.comparison.lists[own.key].made.pinned) == 1 for own in PAPER_VARIANTS)
    return _drag(window)


def _pause(seconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def _until(is_done):
    while not is_done():
        _pause(0.001)


def _time_until(act, is_done):
    return timed(lambda: (act(), _until(is_done)))[0]


def _longest_stall(window, start):
    """The longest gap between the beats of a 5 ms timer, until the work is done."""
    from PySide6.QtCore import Qt, QTimer

    from ui.self_test import settle

    beats, timer = [time.perf_counter()], QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    start()
    settle(window)
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(beats))


def _time_to_cancel(window, start, after=None):
    """Cancel is pressed a second after the start, or after that of a task which follows from it."""
    start()
    _until(lambda: after is None or after.is_running)
    _pause(1)
    started = time.perf_counter()
    window.status.cancel_all()
    while not (window.workers.exploring.is_idle and window.workers.evaluating.is_idle):
        _pause(0.005)
    return time.perf_counter() - started


def _drag(window):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    page, steps = window.compare_page, []
    triangle = page.ul.triangle

    def step(share):
        QTest.mouseMove(triangle, triangle.point_of((share, 0.9 - share, 0.1)).toPoint())
        QApplication.processEvents()

    QTest.mousePress(triangle, Qt.MouseButton.LeftButton, pos=triangle.point_of((0, 0.9, 0.1)).toPoint())
    for share in (*np.linspace(0.02, 0.9, 45), *np.linspace(0.88, 0, 45)):
        steps.append(timed(step, share)[0])
        _pause(max(FRAME - steps[-1], 0))
    QTest.mouseRelease(triangle, Qt.MouseButton.LeftButton)
    return steps
