"""The one window: a side bar, and the page that it selects."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QMainWindow, QSplitter

import resources
from core.evaluation import Protocol
from core.session.evidence import advice_on_groups, ready_for_testing, truest_test
from core.session.job import Job
from core.session.meetings import last_to_meet
from core.session.reporting import Product
from ui import theme
from ui.background_test import BackgroundTest
from ui.choice_keeper import ChoiceKeeper
from ui.dialogs.crash import CrashDialog
from ui.dialogs.help import HelpWindow
from ui.document import Document
from ui.exporting import Exporter
from ui.faults import guard_overrides
from ui.files import Files
from ui.footer import Footer
from ui.jobs import Task, Workers
from ui.menus import MenuBar
from ui.notes import NotesDock
from ui.pages import routes
from ui.pages.compare.page import ComparePage
from ui.pages.data.page import DataPage
from ui.pages.data.slots import Slots
from ui.pages.decide.page import DecidePage
from ui.pages.evaluate.page import EvaluatePage
from ui.pages.grid.page import GridPage
from ui.pages.groups.page import GroupsPage
from ui.pages.meetings.page import MeetingsPage
from ui.pages.page import Page
from ui.pages.welcome import WelcomePage
from ui.preferences import Preferences
from ui.refreshing import Refresher
from ui.regrouping import Regrouping
from ui.rule_keeper import RuleKeeper
from ui.side_bar import SideBar
from ui.side_file_keeper import SideFileKeeper
from ui.status import StatusBar
from ui.widgets.feedback import Notice
from ui.widgets.layout import Contained, PageStack, column, holder, row
from ui.widgets.notice_bar import NoticeBar
from ui.widgets.rewording import Rewording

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
        self.side_files = SideFileKeeper(self, self.document, workers.exploring, self.notice)
        self.exporter = Exporter(self, self.document, workers, preferences, self.rules.may_hand_over)
        self.refresher = Refresher(self, self.document, workers.exploring, self.notice)
        self.welcome = WelcomePage(self.files)
        slots = Slots(self.refresher, self.side_files, self.choices)
        self.data_page = DataPage(self.document, workers, self.regrouping, slots)
        self.groups_page = GroupsPage(self.document, workers, self.regrouping, self.side_files)
        self.compare_page = ComparePage(self.document, workers, self.rules)
        self.evaluate_page = EvaluatePage(self.document, workers, self.regrouping, self.choices)
        self.decide_page = DecidePage(self.document, workers, self.rules, self.regrouping)
        self.grid_page = GridPage(self.document, workers, self.regrouping)
        self.meetings_page = MeetingsPage(self.document, workers, self.rules)
        asked_for = self.evaluate_page.running, self.exporter.evaluating
        self.background_test = BackgroundTest(self.document, workers.background, preferences, asked_for, self)
        self.pages: dict[str, Page] = {
            routes.DATA: self.data_page,
            routes.GROUPS: self.groups_page,
            routes.COMPARE: self.compare_page,
            routes.EVALUATE: self.evaluate_page,
            routes.DECIDE: self.decide_page,
            routes.GRID: self.grid_page,
            routes.MEETINGS: self.meetings_page,
        }
        self.title_in_view = routes.DATA
        rewording = Rewording(*self.pages.values())
        self.document.changed.connect(lambda: rewording.follow(self.document.words))
        self.stack = PageStack(self.welcome, *self.pages.values())
        self.side_bar = SideBar(self.export)
        self.notices = NoticeBar()
        self.footer = Footer(self.notices, self._take_next_step)
        self.notes = NotesDock(self.document, self)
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
        self.notices.add(self.rules.strip, self.refresher.offer, self.exporter.notice, self.notice)
        self.notices.add(self.background_test.notice)
        for page in self.pages.values():
            self.notices.add(*page.notices, place=page)
        beside = column((Contained((self.stack, 1)), 1), self.footer, gap=0)
        self.setCentralWidget(holder(row(self.side_bar, (beside, 1), gap=0)))

    def _connect(self) -> None:
        self.side_bar.page_asked.connect(self.go_to)
        for page in self.pages.values():
            page.folding_changed.connect(self._show_place)
        self.document.opened.connect(self._on_opened)
        self.document.changed.connect(self._show_state)
        self.document.told.connect(self._tell)
        self.files.saved.connect(lambda message: self.status.showMessage(message, _MESSAGE_MS))
        self.files.recent_changed.connect(self.welcome.show_recent)
        self.data_page.reread.clicked.connect(lambda: self.refresher.reread())
        self.data_page.leave_out.clicked.connect(lambda: self.refresher.reread(for_filters=True))
        self.data_page.grid.clicked.connect(lambda: self.go_to(routes.GRID))
        self.groups_page.how_many.clicked.connect(self._show_list_counts)
        self.evaluate_page.advice_taken.connect(partial(self.go_to, routes.DECIDE))
        self.decide_page.test.clicked.connect(self._test_final_lists)
        self.groups_page.add_choices.clicked.connect(lambda: self.choices.ask())
        self.choices.groups_asked.connect(partial(self.go_to, routes.GROUPS))
        self.choices.test_asked.connect(partial(self.run_evaluation, Protocol.CHOICES))
        for tested in (self.evaluate_page, self.decide_page):
            self.background_test.running_changed.connect(tested.show_background_test)
        self.background_test.advice_asked.connect(partial(self.go_to, routes.EVALUATE))
        self.rules.list_asked.connect(self._show_rules)
        self.rules.items_asked.connect(self._ask_for_facts)
        self.groups_page.column_asked.connect(lambda: self.refresher.reread(for_groups=True))
        for worker in self.workers.all:
            worker.crashed.connect(self.crash.report)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.show_theme)

    def go_to(self, title: str) -> None:
        self.title_in_view = title
        self._show_place()
        self.side_bar.navigation.setFocus()

    def choose_job(self, job: Job) -> None:
        self.document.choose_job(job)
        self._start_job(is_newly_read=False)

    def _start_job(self, is_newly_read: bool) -> None:
        session, job = self.document.session, self.document.job
        if job is Job.CLUB and session.has_ratings:
            self.document.choose_group(last_to_meet(session))
        self.title_in_view = routes.first_page(job, session, is_newly_read)
        self.side_bar.fold()
        self.go_to(self.title_in_view)

    def _take_next_step(self) -> None:
        _, following = routes.next_step(self.document.job, self.title_in_view)
        if following is not None:
            self.go_to(following)
        elif self.title_in_view == routes.DECIDE:
            self.exporter.start(Product.after_deciding(self.document.session))
        else:
            self.export()

    def _show_place(self) -> None:
        if not self.document.is_open:
            self.footer.show_page(None)
            return
        session, job = self.document.session, self.document.job
        usable = [title for title, page in self.pages.items() if session.has_ratings or not page.needs_ratings]
        title = self.title_in_view = self.title_in_view if self.title_in_view in usable else routes.GRID
        self.stack.setCurrentWidget(self.pages[title])
        self.side_bar.show_pages(title, routes.leading_pages(job), routes.offered_pages(session), usable)
        self.footer.show_page(self.pages[title], routes.next_step(job, title)[0])
        self.footer.next.setEnabled(session.has_ratings)
        self.rules.show_strip(routes.announced_rules(title))
        is_on_groups = title == routes.GROUPS and session.has_ratings and bool(advice_on_groups(session))
        self.background_test.show_place(has_advice=is_on_groups or title in (routes.EVALUATE, routes.DECIDE))

    def export(self) -> None:
        """Export the plan on the Meetings page, as the final lists do not hold it, and elsewhere ask what to export."""
        if self.title_in_view == routes.MEETINGS:
            self.meetings_page.export()
        else:
            self.exporter.start()

    def run_evaluation(self, protocol: Protocol | None = None) -> None:
        if protocol is not None:
            self.evaluate_page.show_protocol(protocol)
        self.go_to(routes.EVALUATE)
        self.evaluate_page.run()

    def _test_final_lists(self) -> None:
        self.document.edit("the evaluation's settings", ready_for_testing(self.document.session))
        self.run_evaluation(truest_test(self.document.session))

    def _show_rules(self) -> None:
        self.go_to(title := routes.page_for_rules(self.document.job, self.title_in_view))
        (self.meetings_page if title == routes.MEETINGS else self.decide_page).show_rules()

    def _ask_for_facts(self) -> None:
        if self.document.job is Job.CLUB:
            self.go_to(routes.GRID)
            self.grid_page.show_facts()
        else:
            self.side_files.ask_for_items()

    def _show_list_counts(self) -> None:
        self.go_to(routes.EVALUATE)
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
        self.background_test.quiet.stop()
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
        self.notices.forget()
        self._start_job(is_newly_read=self.document.path is None)

    def _show_state(self) -> None:
        document = self.document
        self.side_bar.setVisible(document.is_open)
        for action in self._menus.needing_session:
            action.setEnabled(document.is_open)
        has_ratings = document.is_open and document.session.has_ratings
        self._show_place()
        self.side_bar.export.setEnabled(has_ratings)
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
