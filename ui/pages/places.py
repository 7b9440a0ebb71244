"""The side bar's places. Two of them hold a second page, behind a tab."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabWidget, QWidget

from ui.pages.page import Page
from ui.widgets.controls import Navigation


class Places(QStackedWidget):
    moved = Signal()

    def __init__(self, welcome: QWidget, places: Mapping[str, Mapping[str, Page]]) -> None:
        """`places` maps each title in the side bar to its pages, by the titles of their tabs."""
        super().__init__()
        self.navigation = Navigation("Pages", places)
        self._places = places
        self.tabs: dict[str, QTabWidget] = {}
        self.addWidget(welcome)
        for title, pages in places.items():
            self.addWidget(self._tabbed(title, pages) if len(pages) > 1 else pages[title])
        self.navigation.currentRowChanged.connect(lambda place: self.setCurrentIndex(place + 1))
        self.currentChanged.connect(self._enter)

    def _enter(self, place: int) -> None:
        """Let only the place in view ask for height, so that a taller one that is hidden makes nothing scroll."""
        policy = QSizePolicy.Policy
        for position in range(self.count()):
            if widget := self.widget(position):
                widget.setSizePolicy(policy.Preferred, policy.Preferred if position == place else policy.Ignored)
        self.moved.emit()

    def _tabbed(self, title: str, pages: Mapping[str, Page]) -> QTabWidget:
        tabs = self.tabs[title] = QTabWidget()
        tabs.setAccessibleName(title)
        tabs.setProperty("role", "place")
        for name, page in pages.items():
            tabs.addTab(page, name)
        tabs.currentChanged.connect(lambda _: self.moved.emit())
        return tabs

    @property
    def page(self) -> QWidget:
        shown = self.currentWidget()
        return (shown.currentWidget() if isinstance(shown, QTabWidget) else shown) or self

    def show_page(self, page: Page) -> None:
        for place, (title, pages) in enumerate(self._places.items()):
            if page in pages.values():
                if title in self.tabs:
                    self.tabs[title].setCurrentWidget(page)
                self.navigation.setCurrentRow(place)

    def allow(self, has_ratings: bool) -> None:
        for place, (title, pages) in enumerate(self._places.items()):
            usable = [has_ratings or not page.needs_ratings for page in pages.values()]
            for tab, is_usable in enumerate(usable if title in self.tabs else ()):
                self.tabs[title].tabBar().setTabEnabled(tab, is_usable or not any(usable))
            item, enabled = self.navigation.item(place), Qt.ItemFlag.ItemIsEnabled
            item.setFlags(item.flags() | enabled if any(usable) else item.flags() & ~enabled)
