"""Every method's list for one group, with UL's controls and the explanation of an item beside them."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QTabWidget

from core.deciding.comparison import (
    AWAITED,
    Comparison,
    Measured,
    Request,
    check_predictor,
    compare_at_once,
    fit_models,
)
from core.evaluation import Tuning
from core.evaluation.tuning import tune
from core.lists import ADJUSTABLE, Entrant
from core.prediction.error import PredictionError
from core.session.evidence import decision_request, with_tuning
from core.session.plans import Plans, is_current
from core.session.settings import ColumnLayout
from core.views.agreement import agreement
from core.views.explanation import explain
from core.views.final_lists import advised
from core.views.list_settings import statistics, unusual_settings
from core.views.lists import agreement_chart, described, genre_mix
from core.views.satisfaction import Satisfaction, who_gets_what
from core.words import count_of, joined
from ui.dialogs.prompts import temporary
from ui.document import Document
from ui.jobs import Task, Worker, Workers
from ui.pages.compare.column_menu import ColumnMenu
from ui.pages.compare.controls import ListControls
from ui.pages.compare.explanation_view import ExplanationView
from ui.pages.compare.grids import RankMatrix, WhoGetsWhat
from ui.pages.compare.lists_view import ADVISED, ListColumn, ListsView
from ui.pages.compare.tuning_dialog import TuningDialog
from ui.pages.compare.ul_panel import UlPanel
from ui.pages.compare.variety_view import VarietyView
from ui.pages.page import MARGIN, Page
from ui.rule_keeper import RuleKeeper
from ui.widgets.chart import ChartView
from ui.widgets.component_options import entrant_option
from ui.widgets.context_menu import offer_menu
from ui.widgets.layout import card, column, holder, labelled, row, scrolling
from ui.widgets.page_answer import PageAnswer
from ui.widgets.text import Text

_REST_MS = 100


class ComparePage(Page):
    details_hint = "The details hold the list length, predictions, filters, variety and what Tune aims for."

    def __init__(self, document: Document, workers: Workers, rules: RuleKeeper) -> None:
        super().__init__(document, workers)
        self._rules = rules
        self._advised = self._in_view = ""  # entrants' keys
        self._shown_layout = ColumnLayout()
        self.comparison: Comparison | None = None
        self._compared: Request | None = None  # what the comparison in view answers
        self._item: int | None = None  # None follows the head of the selected list
        self.marked: int | None = None
        self._key = ADJUSTABLE.key
        self._hand_at_rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._hand_at_rest.timeout.connect(self.refresh)
        self._error: PredictionError | None = None
        self._shows_details = True
        self.answer = PageAnswer(lines=1)
        self.controls = ListControls(document, self.notice)
        self.lists = ListsView("Lists")
        self.matrix = RankMatrix()
        self.agreement = ChartView(workers.drawing, "Agreement between methods")
        self.variety = VarietyView(document, workers.drawing)
        self.who_gets_what = WhoGetsWhat()
        self.views = QTabWidget()
        self.status = Text("", "muted", most_lines=3)
        self._column_menu = ColumnMenu(self, document)
        self.ul = UlPanel(document)
        self.explanation = ExplanationView(workers.drawing)
        self._lay_out()
        exploring, results = workers.exploring, (self.lists, self.matrix, self.agreement, self.variety.lists)
        self._fitting = self.task(exploring, lambda _: None, "Learning from the data")
        self._comparing = self.task(exploring, self._take_comparison, "Making the lists", results)
        self._completing = self.task(exploring, self._compare_again, "Learning for the other lists")
        self._explaining = self.task(exploring, self.explanation.show_explanation, "Explaining", (self.explanation,))
        self._gridding = self.task(exploring, self._show_grid, "Finding who gets what", (self.who_gets_what.table,))
        self._mixing = self.task(exploring, self.variety.genre_mix.show_chart, "", (self.variety.genre_mix,))
        self._tuning = self.task(workers.evaluating, self._take_tuning, "Tuning")
        self._checking = Task(workers.evaluating, self, "Checking the predictions")
        self._advising = Task(workers.evaluating, self)
        self._connect()

    def _lay_out(self) -> None:
        self.views.setAccessibleName("Views")
        self.views.addTab(self.lists, "Lists")
        self.views.addTab(self.matrix, "Places of each item")
        self.views.addTab(self.agreement, "Which methods agree")
        self.views.addTab(self.who_gets_what, "Who gets what")
        self.views.addTab(self.variety, "Variety")
        self.views.setCornerWidget(holder(row(self.controls.methods, margin=2)))
        self.status.setContentsMargins(8, 0, 8, 2)
        why = card(scrolling(column(self.explanation), "Explanation"))
        side = holder(column(labelled("Group", self.controls.group), card(self.ul), (why, 1)))
        side.setMinimumWidth(310)
        side.setMaximumWidth(400)
        lists = holder(column(self.answer, (card((self.views, 1), self.status, margin=3, gap=2), 1), gap=6))
        self.setLayout(column((row((lists, 3), (side, 1)), 1), self.controls, margin=MARGIN, gap=6))
        self.fold_with(self._show_details)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Only the window sizes the triangle, so that nothing which comes up beneath it can move it.
        self.ul.triangle.setFixedHeight(min(max(self.height() // 4, 150), 260))

    def _show_details(self, shows: bool) -> None:
        if shows != self._shows_details:
            self._shows_details = shows
            if self.views.currentWidget() is self.variety:
                self.views.setCurrentWidget(self.lists)
            self.views.setTabVisible(self.views.indexOf(self.variety), shows)
            self._show_settings()
            self.ul.details.setVisible(shows)
            self._show()

    def _show_settings(self) -> None:
        # The view of variety has settings of its own, and needs the room for the figures under its lists.
        self.controls.setVisible(self._shows_details and self.views.currentWidget() is not self.variety)

    def _connect(self) -> None:
        for view in (self.lists, self.matrix, self.variety.lists):
            view.picked.connect(self._select)
        for choice in (self.variety.method, self.who_gets_what.method):
            choice.chosen.connect(lambda key: self._select(None, key))
        self.lists.let_columns_be_arranged()
        self.lists.moved.connect(self._move_column)
        self.lists.column_menu_asked.connect(lambda menu, key: self._column_menu.fill(menu, self._entrants, key))
        self.ul.keep.clicked.connect(self._column_menu.keep_weights)
        for lists in (self.lists, self.variety.lists):
            lists.item_menu_asked.connect(self._offer_rules)
        offer_menu(self.matrix, lambda menu, _: self._offer_rules(menu, self.marked))
        self._advising.finished.connect(self._take_advice)
        self.views.currentChanged.connect(self._show_settings)
        self.views.currentChanged.connect(self._show)
        self.ul.tune.clicked.connect(self._tune)
        self.ul.charts.clicked.connect(self._show_tuning)
        self._tuning.ended.connect(lambda: self.ul.tune.setText("Tune"))
        self._fitting.cancelled.connect(self._comparing.cancel)
        way_out = "Make them", self._completing.retry
        self._completing.cancelled.connect(lambda: self.notice.say("Some lists are missing.", "warning", way_out))
        self._checking.finished.connect(self._take_error)
        self._checking.failed.connect(lambda error: self._take_error(None))

    def clear(self) -> None:
        self.comparison = self._compared = self._item = None
        self._key, self._error = ADJUSTABLE.key, None
        self._advised = self._in_view = ""
        self._checking.drop()
        self._advising.drop()
        self.lists.show_lists([], self.document.session.dataset, 0)
        self.views.setCurrentIndex(0)
        self.explanation.show_explanation(None)
        self.status.show_text("")
        self.controls.statistics.setText("")
        self.answer.say("The methods are making their lists…")

    def refresh(self) -> None:
        session = self.document.session
        settings = session.settings
        request = Request(session.dataset, self.document.group, session.lists, settings.seed, settings.chosen)
        self.controls.refresh()
        self.variety.refresh()
        self.ul.show_session(session)
        if self.comparison is not None and self._compared is not None and request.only_reweights(self._compared):
            self.comparison = self.comparison.with_ul(request.settings.method_settings.ul, request.settings.top)
            # The selected item stays, so that its parts can be watched as the weights move.
            self._compared, self._item = request, self.marked
            self._comparing.drop()
            self._hand_at_rest.start()
            self._show()
        elif not (self._hand_at_rest.isActive() and request == self._compared):
            self._check_predictions(request)
            self._keep_fitting(request)
            self._comparing.worker = self._worker_for(request, ADJUSTABLE.key)
            self._comparing.follow(compare_at_once, request)
            self._advising.follow(advised, decision_request(session))
        if settings.columns != self._shown_layout:
            self._show()

    def _keep_fitting(self, request: Request) -> None:
        """A fit that is under way goes on if it is still of use. The models that all the lists share come first."""
        shared = request.models_needed(only_shared=True)
        for task, needed in ((self._fitting, shared), (self._completing, request.models_needed())):
            if task.arguments and not needed.overlaps(task.arguments[0]):
                task.drop()
        if request.needs_model(ADJUSTABLE.key) and not self._fitting.is_running:
            self._fitting.follow(fit_models, shared)

    def _worker_for(self, request: Request, key: str) -> Worker:
        """The models are in the worker for exploring. A list that needs none does not wait until that is free."""
        is_held_up = self.workers.exploring.has_work_besides(compare_at_once, explain, who_gets_what, genre_mix)
        return self.workers.drawing if is_held_up and not request.needs_model(key) else self.workers.exploring

    @property
    def _entrants(self) -> list[Entrant]:
        return [measured.made.entrant for measured in self.comparison.lists.values()] if self.comparison else []

    def _move_column(self, key: str, place: int) -> None:
        layout = self.document.settings.columns.moving([entrant.key for entrant in self._entrants], key, place)
        self.document.set("moving the column", "", columns=layout)

    def _offer_rules(self, menu: QMenu, item: int | None) -> None:
        if item is not None and self._compared is not None:
            self._rules.offer_on(menu, self._compared.dataset.item_ids[item])

    def _take_advice(self, key: str) -> None:
        if key != self._advised:
            self._advised = key
            self._show()

    def _take_comparison(self, comparison: Comparison) -> None:
        (request,) = self._comparing.arguments
        if self._compared is not None and request.group is not self._compared.group:
            self._item = None
        self.comparison, self._compared = comparison, request
        if not (comparison.is_whole or self._completing.is_running):
            self._completing.run(fit_models, request.models_needed())
        self._show()

    def _compare_again(self, _: None) -> None:
        self._comparing.worker = self.workers.exploring
        self._comparing.retry()

    def _select(self, item: int | None, key: str) -> None:
        # A view that comes to the front takes the focus, and so picks an entry, before it is filled again.
        if self.comparison is None or key not in self.comparison.lists:
            return
        self._item, self._key = item, key
        self._show_selection()
        if item is None:
            self._show()

    def _show(self) -> None:
        """Fill the view that is in front."""
        comparison, request = self.comparison, self._compared
        if comparison is None or request is None:
            return
        self._shown_layout = self.document.settings.columns
        shown = {key: comparison.lists[key] for key in self._shown_layout.arranged(list(comparison.lists))}
        if self._key not in comparison.lists:
            self._key = ADJUSTABLE.key
        lists = {key: measured.made for key, measured in shown.items()}
        front = self.views.currentWidget()
        if front is self.lists:
            columns = [self._column_of(measured, request.chosen) for measured in shown.values()]
            self.lists.show_lists(columns, request.dataset, comparison.members)
            if (wanted := self._advised or request.chosen) != self._in_view:
                self._in_view = wanted
                self.lists.bring_into_view(wanted)
        elif front is self.matrix:
            self.matrix.show_lists(request.dataset, lists)
        elif front is self.agreement:
            self.agreement.show_chart(agreement_chart(lists))
        elif front is self.variety:
            self.variety.show_comparison(comparison, request, self._key)
        self.answer.say(*agreement(request.dataset, [made for made in lists.values() if AWAITED not in made.notes]))
        self._show_status(comparison, request)
        self._show_selection()

    def _column_of(self, measured: Measured, chosen: str) -> ListColumn:
        entrant = measured.made.entrant
        title = ("✓ " if entrant.key == chosen else "") + entrant.name
        about = described(entrant, self.document.words)
        title += ADVISED if entrant.key == self._advised else ""
        return ListColumn(title, about, measured, shows_diversity=self._shows_details)

    def _show_selection(self) -> None:
        comparison, request = self.comparison, self._compared
        if comparison is None or request is None:
            return
        items = comparison.lists[self._key].made.items
        first = int(items[0]) if len(items) else None
        item = self.marked = first if self._item is None else self._item
        for view in (self.lists, self.matrix, self.variety.lists):
            view.mark(item)
        for choice in (self.variety.method, self.who_gets_what.method):
            choice.offer(entrant_option(entrant, self.document.words) for entrant in self._entrants)
            choice.show_value(self._key)
        for task in (self._explaining, self._gridding, self._mixing):
            task.worker = self._worker_for(request, self._key)
        if item is None:
            self._explaining.drop()
            self.explanation.show_explanation(None)
        else:
            weights = comparison.lists[self._key].made.entrant.ul or request.settings.method_settings.ul
            self.explanation.parts.show_parts(comparison.ul_contributions(item, weights))
            self._explaining.follow(explain, request.without_weights(), item, self._key)
        if self.views.currentWidget() is self.who_gets_what:
            self._gridding.follow(who_gets_what, request, self._key)
        elif self.views.currentWidget() is self.variety and request.dataset.has_genres:
            self._mixing.follow(genre_mix, request, self._key)

    def _show_grid(self, grid: Satisfaction) -> None:
        self.who_gets_what.show_grid(self._gridding.arguments[0].dataset, grid)

    def _show_status(self, comparison: Comparison, request: Request) -> None:
        hidden = len(comparison.lists) - len(self._shown_layout.arranged(list(comparison.lists)))
        columns = f"{count_of(hidden, 'column is', 'columns are')} hidden: click a heading to show them."
        self.status.show_text(joined(unusual_settings(request), columns if hidden else "", *comparison.notes))
        self.controls.statistics.setText(statistics(comparison, self._error, self.document.words))

    def _check_predictions(self, request: Request) -> None:
        predictor = request.predictor_in_use()
        if (request.dataset, predictor, request.seed) != self._checking.arguments:
            self._error = None
        if predictor is None or request.dataset.ratings.is_log:
            self._checking.drop()
        else:
            self._checking.follow(check_predictor, request.dataset, predictor, request.seed)

    def _take_error(self, error: PredictionError | None) -> None:
        self._error = error
        if self.comparison is not None and self._compared is not None:
            self._show_status(self.comparison, self._compared)

    def _tune(self) -> None:
        if self._tuning.is_running:
            self._tuning.cancel()
            return
        self._tuning.run(tune, self.document.session.dataset, Plans(self.document.session).tuning())
        self.ul.tune.setText("Cancel")

    def _take_tuning(self, tuning: Tuning) -> None:
        session = self.document.session
        if is_current(session, tuning):
            self.document.edit("Tune", with_tuning(session, tuning))
        else:
            message = "The settings changed during the search, so its weights were not taken."
            self.notice.say(message, "warning", ("Tune again", self._tune))

    def _show_tuning(self) -> None:
        tuning = self.document.session.tuning
        assert tuning is not None
        with temporary(TuningDialog(self, self.workers.drawing, tuning)) as dialog:
            if dialog.exec():
                self.document.set("the steps of the search", "held_out", tune_steps=dialog.steps.value)
                self._tuning.drop()
                self._tune()
