"""What the window shows while work is under way."""

import threading
import time
from functools import partial

import pytest

from core import progress
from core.data import cut_offs, dataset
from core.data.events import Events
from core.deciding.comparison import AWAITED, Request, fit_models
from tests.made_up import ORDERS, shop_rows, taste_rows, write_ratings
from tests.ui.driver import choose, click, type_into
from ui.jobs import Task
from ui.widgets.feedback import Progress
from ui.worker_process import Reply


def test_the_first_lists_do_not_wait_for_a_model_that_one_column_needs(user, tmp_path):
    user.open(write_ratings(tmp_path / "ratings.csv", taste_rows()))
    page, seen = user.window.compare_page, []
    page._comparing.finished.connect(
        lambda _: seen.append({own.measured.made.entrant.key: own for own in page.lists.columns})
    )
    user.go_to("Compare")
    first, last = seen
    assert (len(first["UL"].measured.made), len(first["FC"].measured.made), first["FC"].footer) == (10, 0, AWAITED)
    assert list(first) == list(last) and len(last["FC"].measured.made) == 10
    user.type(page.controls.top, "5")
    assert [len(own["FC"].measured.made) for own in seen[2:]] == [5]


def test_a_cancelled_model_can_be_fitted_after_all(user, tmp_path):
    user.open(write_ratings(tmp_path / "ratings.csv", taste_rows()))
    page = user.window.compare_page
    page._comparing.finished.connect(lambda _: user.window.status.cancel_all())
    user.go_to("Compare")
    assert page.notice.message.text() == "Some lists are missing." and not page.comparison.is_whole
    click(page.notice.way_out)
    user.rest()
    assert len(page.comparison.lists["FC"].made) == 10 and not page.notice.isVisible()


def held_fit(folder, needed):
    """A fit that notes each start, and ends only once the test lets it."""
    with (folder / "starts").open("a") as starts:
        starts.write("start ")
    while not (folder / "go").exists():
        progress.report("Learning", 0.5)
        time.sleep(0.01)
    fit_models(needed)


@pytest.fixture
def on_ratings(user, tmp_path):
    user.open(write_ratings(tmp_path / "ratings.csv", taste_rows()))
    yield user
    (tmp_path / "go").touch()


def lists_in_view(page):
    return {column.measured.made.entrant.key: column.measured.made.items.tolist() for column in page.lists.columns}


def test_clicks_are_answered_during_a_fit_which_goes_on(on_ratings, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("ui.pages.compare.page.fit_models", partial(held_fit, tmp_path))
    user, page, wait = on_ratings, on_ratings.window.compare_page, partial(qtbot.waitUntil, timeout=60_000)
    user.window.go_to("Compare")
    wait((tmp_path / "starts").exists)
    choose(page.controls.group, page.controls.group.itemText(1))
    wait(lambda: page._compared.group.key == user.session.groups[1].key)
    type_into(page.controls.top, "5")
    wait(lambda: len(lists_in_view(page)["UL"]) == 5)
    user.window.document.set("", "lists.method_settings", approval=4.5)
    wait(lambda: page._compared.settings.method_settings.approval == 4.5)
    early = lists_in_view(page)
    page.lists.picked.emit(item := early["UL"][2], "UL")
    wait(lambda: page.explanation.title.text() == f"Why {user.session.dataset.name_of(item)}?")
    assert early.pop("FC") == early.pop("Ahead") == [] and page._completing.is_running
    assert (tmp_path / "starts").read_text().split() == ["start"]
    (tmp_path / "go").touch()
    user.rest()
    late = lists_in_view(page)
    assert len(late.pop("FC")) == len(late.pop("Ahead")) == 5 and late == early


def test_the_lists_do_not_wait_for_a_fit_that_another_page_began(on_ratings, qtbot, tmp_path):
    window, session = on_ratings.window, on_ratings.session
    needed = Request(session.dataset, session.groups[0], session.lists, session.settings.seed).models_needed()
    Task(window.workers.exploring, window).run(held_fit, tmp_path, needed)
    window.go_to("Compare")
    qtbot.waitUntil(lambda: bool(lists_in_view(window.compare_page).get("UL")), timeout=60_000)
    (tmp_path / "go").touch()
    on_ratings.rest()
    assert len(lists_in_view(window.compare_page)["FC"]) == 10


def test_the_time_left_stands_beside_the_work(user):
    task = Task(user.window.workers.exploring, user.window, "Evaluating")
    progress = Progress(task)
    task.receive(Reply.PROGRESS, ("Repeat 2 of 10", 0.1, "about 20 seconds left"))
    assert progress.text.text() == "Evaluating: repeat 2 of 10… about 20 seconds left"


def test_the_window_does_not_go_through_a_log_to_open_it_or_to_take_a_typed_cell(user, tmp_path, monkeypatch):
    passes = []

    def noted(work, *arguments):
        passes.append((work.__name__, threading.current_thread()))
        return work(*arguments)

    monkeypatch.setattr(dataset, "fingerprint_of", partial(noted, dataset.fingerprint_of))
    monkeypatch.setattr(cut_offs, "_counted", partial(noted, cut_offs._counted))
    monkeypatch.setattr(Events, "are_undone", property(partial(noted, Events.are_undone.fget)))
    user.open(write_ratings(tmp_path / "orders.csv", shop_rows(), ORDERS))
    user.go_to("Data")
    view, before = user.go_to("Ratings grid").view, user.session.dataset
    click(view.viewport(), view.visualRect(view.model().index(0, 0)).center())
    user.keys("9", "Return")
    assert user.session.dataset is not before
    assert [name for name, thread in passes if thread is threading.main_thread()] == []
