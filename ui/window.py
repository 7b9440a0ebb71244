"""The one window: a side bar, and the page that it selects."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QFrame, QMainWindow, QSplitter

import resources
from core.evaluation import Protocol
from core.session.evidence import ready_for_testing, truest_test
from core.session.meetings import last_to_meet
from ui import theme
from ui.choice_keeper import ChoiceKeeper
from ui.dialogs.crash import CrashDialog
from ui.dialogs.help import HelpWindow
from ui.document import Document
from ui.exporting import Exporter
from ui.faults import guard_overrides
from ui.files import Files
from ui.jobs import Task, Workers
from ui.menus import MenuBar
from ui.notes import NotesDock
from ui.pages.compare.page import ComparePage
from ui.pages.data import DataPage
from ui.pages.decide.page import DecidePage
from ui.pages.evaluate.page import EvaluatePage
from ui.pages.grid.page import GridPage
from ui.pages.groups.page import GroupsPage
from ui.pages.meetings.page import MeetingsPage
from ui.pages.page import MARGIN, Page
from ui.pages.places import Places
from ui.pages.welcome import WelcomePage
from ui.preferences import Preferences
from ui.refreshing import Refresher
from ui.regrouping import Regrouping
from ui.rule_keeper import RuleKeeper
from ui.status import StatusBar
from ui.widgets.controls import Button
from ui.widgets.feedback import Notice
from ui.widgets.layout import Contained, column, holder, row

_FIRST_SIZE = QSize(1440, 860)
_FRAME = QSize(16, 48)  # what the system adds round a window
_MESSAGE_MS = 5000


class MainWindow(QMainWindow):
    def __init__(self, workers: Workers, preferences: Preferences) -> None:
        guard_overrides()
        super().__init__()
        self.workers, self.preferences = workers, preferences
        self.document = Document(self)
        self.notice = Notice()
        self.status = StatusBar(workers)
        self.regrouping = Regrouping(self.document, workers.exploring, self)
        self.files = Files(self, self.document, workers, preferences, self.notice, self.regrouping)
        self.rules = RuleKeeper(self, self.document, workers.exploring, self.notice, self.regrouping)
        self.choices = ChoiceKeeper(self, self.document, workers.exploring, self.notice)
        self.exporter = Exporter(self, self.document, workers, preferences, self.rules.may_hand_over)
        self.refresher = Refresher(self, self.document, workers.exploring, self.notice)
        self.welcome = WelcomePage(self.files)
        self.data_page = DataPage(self.document, workers, self.regrouping)
        self.groups_page = GroupsPage(self.document, workers, self.regrouping)
        self.compare_page = ComparePage(self.document, workers, self.rules)
        self.evaluate_page = EvaluatePage(self.document, workers, self.regrouping, self.choices)
        self.decide_page = DecidePage(self.document, workers, self.rules)
        self.grid_page = GridPage(self.document, workers, self.regrouping)
        self.meetings_page = MeetingsPage(self.document, workers, self.rules)
        places: dict[str, dict[str, Page]] = {
            "Data": {"Overview": self.data_page, "Grid": self.grid_page},
            "Groups": {"Groups": self.groups_page},
            "Compare": {"Compare": self.compare_page},
            "Evaluate": {"Evaluate": self.evaluate_page},
            "Decide": {"Lists": self.decide_page, "Meetings": self.meetings_page},
        }
        self.pages = {title: next(iter(tabs.values())) for title, tabs in places.items()}  # each place's first
        self.second_pages: dict[str, Page] = {"Grid": self.grid_page, "Meetings": self.meetings_page}
        self.stack = Places(self.welcome, places)
        self.navigation = self.stack.navigation
        self.notes = NotesDock(self.document, self)
        export_tip = "The report, the brief or the lists; on Meetings, the plan (Ctrl+Shift+E)."
        self.export_button = Button("Export…", self.export, export_tip, primary=True)
        self.help, self.crash = HelpWindow(self), CrashDialog(self, preferences.folder)
        self._lay_out()
        self._menus = MenuBar(self)
        self.setMenuBar(self._menus)
        self._connect()
        self._restore_layout()
        self.welcome.show_recent(preferences.recent())
        self._show_state()

    def _lay_out(self) -> None:
        self.setWindowIcon(QIcon(str(resources.ICON)))
        self.setAcceptDrops(True)
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, self.notes)
        self.resizeDocks([self.notes], [100], Qt.Orientation.Vertical)
        self.notes.hide()
        self._sidebar = QFrame()
        self._sidebar.setProperty("role", "sidebar")
        self._sidebar.setFixedWidth(self.fontMetrics().horizontalAdvance("Evaluate") + 58)
        notes = Button("Notes", self.notes.toggleViewAction().trigger, "Your own notes on this session.")
        self._sidebar.setLayout(column((self.navigation, 1), notes, self.export_button, margin=8))
        above = column(self.notice, self.refresher.offer, self.exporter.notice, self.rules.strip, gap=3)
        above.setContentsMargins(MARGIN, 3, MARGIN, 0)
        self.setCentralWidget(holder(row(self._sidebar, (Contained(above, (self.stack, 1)), 1), gap=0)))

    def _connect(self) -> None:
        self.stack.moved.connect(self._show_rules_strip)
        self.document.opened.connect(self._on_opened)
        self.document.changed.connect(self._show_state)
        self.document.told.connect(self._tell)
        self.files.saved.connect(lambda message: self.status.showMessage(message, _MESSAGE_MS))
        self.files.recent_changed.connect(self.welcome.show_recent)
        self.data_page.reread.clicked.connect(lambda: self.refresher.reread())
        self.groups_page.how_many.clicked.connect(self._show_list_counts)
        self.evaluate_page.advice_taken.connect(partial(self.go_to, "Decide"))
        self.decide_page.test.clicked.connect(self._test_final_lists)
        self.decide_page.export_asked.connect(self.exporter.start)
        self.meetings_page.edit.clicked.connect(lambda: self.go_to("Grid"))
        self.groups_page.add_choices.clicked.connect(lambda: self.choices.ask())
        self.choices.groups_asked.connect(partial(self.go_to, "Groups"))
        self.choices.test_asked.connect(partial(self.run_evaluation, Protocol.CHOICES))
        self.rules.list_asked.connect(self._show_rules)
        self.data_page.newer.clicked.connect(self.refresher.choose)
        self.groups_page.column_asked.connect(lambda: self.refresher.reread(for_groups=True))
        for worker in self.workers.all:
            worker.crashed.connect(self.crash.report)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.show_theme)

    def go_to(self, title: str) -> None:
        self.stack.show_page((self.pages | self.second_pages)[title])
        self.navigation.setFocus()

    def export(self) -> None:
        """Export the plan on the Meetings page, as the final lists do not hold it, and elsewhere ask what to export."""
        if self.stack.page is self.meetings_page:
            self.meetings_page.export()
        else:
            self.exporter.start()

    def run_evaluation(self, protocol: Protocol | None = None) -> None:
        if protocol is not None:
            self.evaluate_page.show_protocol(protocol)
        self.go_to("Evaluate")
        self.evaluate_page.run()

    def _test_final_lists(self) -> None:
        self.document.edit("the evaluation's settings", ready_for_testing(self.document.session))
        self.run_evaluation(truest_test(self.document.session))

    def _show_rules_strip(self) -> None:
        with_lists = self.compare_page, self.evaluate_page, self.decide_page, self.meetings_page
        self.rules.show_strip(self.stack.page in with_lists)

    def _show_rules(self) -> None:
        self.go_to("Decide")
        self.decide_page.show_rules()

    def _show_list_counts(self) -> None:
        self.go_to("Evaluate")
        self.evaluate_page.show_list_counts()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_paths(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(_dropped_paths(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.exporter.may_leave() and self.files.may_leave()):
            event.ignore()
            return
        self.preferences.keep("geometry", self.saveGeometry())
        self.preferences.keep("docks", self.saveState())
        for splitter in self.findChildren(QSplitter):
            if splitter.objectName() and any(splitter.sizes()):
                self.preferences.keep(splitter.objectName(), splitter.saveState())
        for task in self.findChildren(Task):
            task.drop()
        self.files.keeper.close()
        self.refresher.close()

    def _restore_layout(self) -> None:
        if not self.restoreGeometry(self.preferences.layout("geometry")):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room - _FRAME))
        self.restoreState(self.preferences.layout("docks"))
        self._had_notes_open = not self.notes.isHidden()
        self.notes.hide()
        for splitter in self.findChildren(QSplitter):
            splitter.restoreState(self.preferences.layout(splitter.objectName()))

    def _on_opened(self) -> None:
        self.workers.evaluating.warm_up()
        if self._had_notes_open:
            self._had_notes_open = False
            self.notes.show()
        session = self.document.session
        meets = bool(session.series) or session.opened == (str(resources.SAMPLE_CLUB),)
        self.stack.allow(session.has_ratings)
        self.go_to("Data" if session.has_ratings else "Grid")
        self.stack.tabs["Decide"].setCurrentWidget(self.meetings_page if meets else self.decide_page)
        if meets and session.has_ratings:
            self.document.choose_group(last_to_meet(session))
            self.go_to("Meetings")

    def _show_state(self) -> None:
        document = self.document
        self._sidebar.setVisible(document.is_open)
        for action in self._menus.needing_session:
            action.setEnabled(document.is_open)
        has_ratings = document.is_open and document.session.has_ratings
        if document.is_open and not has_ratings:
            self.stack.show_page(self.grid_page)
        self.stack.allow(has_ratings or not document.is_open)
        self.export_button.setEnabled(has_ratings)
        for action in self._menus.needing_ratings:
            action.setEnabled(has_ratings)
        self.setWindowTitle(f"{document.title}[*] – Common Ground" if document.is_open else "Common Ground[*]")
        self.setWindowModified(document.is_modified)

    def _tell(self, message: str) -> None:
        self.notice.say(message, "note", ("Undo", self.document.history.undo))
        # After any other step, that button would undo the wrong thing.
        self.document.history.indexChanged.connect(self.notice.hide, Qt.ConnectionType.SingleShotConnection)

    def show_theme(self) -> None:
        theme.apply_theme(self.preferences.text("theme", "System"))


def _dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
