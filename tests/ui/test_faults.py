"""An exception in any of Qt's calls into our code reaches the dialog. Without the guard, the process would die."""

import sys

import pytest

from tests.core.session.support import load
from ui import theme
from ui.faults import overrides
from ui.widgets.table import TableModel, TableView


def fail(*_):
    return [][0]


def test_every_override_is_guarded(user):
    found = list(overrides())
    assert {(TableView, "resizeEvent"), (TableModel, "data")} <= set(found)
    assert all(hasattr(vars(kind)[name], "is_guarded") for kind, name in found)


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    ("owner", "name"),
    [(TableView, "_fit"), (TableModel, "_alignment"), (theme, "colours")],
    ids=["resizing", "a model's data", "painting"],
)
def test_the_error_is_shown_and_the_session_can_be_saved(on_sample, tmp_path, monkeypatch, owner, name):
    window = on_sample.window
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    window.crash.catch_errors()
    with monkeypatch.context() as broken:
        broken.setattr(owner, name, fail)
        window.resize(1100, 700)
        for page in ("Compare", "Groups"):
            on_sample.go_to(page)
            on_sample.rest()
            window.grab()
    assert window.crash.isVisible() and "IndexError" in window.crash.details.toPlainText()
    on_sample.expect(tmp_path / "work.cground")
    on_sample.keys("Ctrl+S")
    assert len(load(tmp_path / "work.cground").groups) == 8
    window.crash.details.clear()


def test_a_window_that_fails_to_ask_about_unsaved_work_stays_open(on_sample, qtbot, monkeypatch):
    with monkeypatch.context() as broken, qtbot.captureExceptions() as raised:
        broken.setattr(on_sample.window.files, "may_leave", fail)
        assert not on_sample.window.close()
    assert [kind for kind, *_ in raised] == [IndexError]
