"""The strip under every page: its details, one notice, and the next step. Its height is fixed, so nothing moves."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.pages.page import MARGIN, Page
from ui.widgets.controls import Button
from ui.widgets.layout import row
from ui.widgets.notice_bar import NoticeBar

_SHOW, _HIDE = "Show details", "Hide details"
_LONGEST_STEP = "Next: compare the methods"


class Footer(QWidget):
    def __init__(self, notices: NoticeBar, take_next_step: Callable[[], object]) -> None:
        super().__init__()
        self._page: Page | None = None
        self.notices = notices
        self.details = Button(_SHOW, self._toggle)
        self.next = Button("", take_next_step, primary=True, once=True)
        for button, longest in ((self.details, _SHOW), (self.next, _LONGEST_STEP)):
            button.setFixedWidth(self.fontMetrics().horizontalAdvance(longest) + 32)
        self.setLayout(row(self.details, (notices, 1), self.next))
        self.setContentsMargins(MARGIN, 0, MARGIN, 4)

    def show_page(self, page: Page | None, next_step: str = "") -> None:
        """Without a page, as on the welcome page, there is only the notice."""
        self._page = page
        self.details.setVisible(page is not None)
        self.next.setVisible(bool(next_step))
        self.next.setText(next_step)
        self.notices.show_place(page, page.details_hint if page and not page.is_unfolded else "")
        if page is not None:
            self.details.setText(_HIDE if page.is_unfolded else _SHOW)
            self.details.setEnabled(page.has_details)

    def _toggle(self) -> None:
        if self._page is not None:
            self._page.unfold(not self._page.is_unfolded)
