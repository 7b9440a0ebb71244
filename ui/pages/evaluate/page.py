"""Settings, Run, and then the verdict, the table and the charts."""

from PySide6.QtWidgets import QTabWidget

from core.evaluation import Evaluation, Protocol, Verdict, View, entrants_of, evaluate, sweep, verdict
from core.evaluation.published import METRIC_KEYS
from core.views import evaluation as content
from core.views.tables import Table
from core.views.tuning import gamma_chart, search_table
from ui.document import Document
from ui.jobs import Workers
from ui.pages.evaluate.controls import EvaluationControls
from ui.pages.evaluate.results import ChartGrid, NotedTable, Overview, VerdictView
from ui.pages.evaluate.trade_off import TradeOff
from ui.pages.evaluate.view_bar import ViewBar
from ui.pages.page import MARGIN, Page, fade
from ui.widgets.chart import ChartView
from ui.widgets.feedback import Notice, Progress
from ui.widgets.layout import card, column, holder, row

_BEFORE_RUNNING = {
    Protocol.HELD_OUT: Verdict(
        "Which method should you use, and is the difference real?",
        ("Run hides some ratings, makes every list without them, and checks which found what members liked.",),
        "",
    ),
    Protocol.PUBLISHED: Verdict(
        "Replay the experiment of Seo et al. (2018).",
        ("It checks these methods against the paper's tables on MovieLens 100K. It is not advice on which to use.",),
        "",
    ),
}
_NOT_RUN = "Run the evaluation to see this."


class EvaluatePage(Page):
    def __init__(self, document: Document, workers: Workers) -> None:
        super().__init__(document, workers)
        self._shown: tuple[object, ...] = ()
        self.controls = EvaluationControls(document, self.notice)
        self.outdated = Notice(closable=False)
        self.verdict = VerdictView()
        self.bar = ViewBar(document)
        self.overview = Overview(workers.drawing)
        self.by_group, self.search = NotedTable("By group"), NotedTable("Weight search")
        self.charts = ChartGrid(workers.drawing, "Chart")
        self.figure_3 = ChartView(workers.drawing, "Figure 3")
        self.trade_off = TradeOff(document, workers.drawing)
        self._search_tab = holder(row((self.search, 1), (self.figure_3, 1)))
        self.tabs = QTabWidget()
        self.running = self.task(workers.evaluating, self._take, "Evaluating")
        self._sweeping = self.task(workers.evaluating, self._take, "Sweeping")
        self._lay_out()
        self.controls.run.clicked.connect(lambda: self.run())
        self.trade_off.sweep.clicked.connect(self._sweep)
        self.tabs.currentChanged.connect(self._follow)

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName("Results")
        for tab, title in (
            (self.overview, "Table"),
            (self.charts, "Charts"),
            (self.by_group, "By group"),
            (self.trade_off, "Variety trade-off"),
            (self._search_tab, "Weight search"),
        ):
            self.tabs.addTab(tab, title)
        self._verdict_card = card(self.verdict)
        progress = Progress(self.running), Progress(self._sweeping)
        results = card((self.tabs, 1), margin=3)
        above = self.controls, *progress, self.notice, self.outdated, self._verdict_card
        self.setLayout(column(*above, self.bar, (results, 1), margin=MARGIN))

    def clear(self) -> None:
        session = self.document.session
        self._shown = ()
        self.controls.protocol.show_value(
            Protocol.PUBLISHED if session.replication and not session.evaluation else Protocol.HELD_OUT
        )
        self.tabs.setCurrentIndex(0)
        for choice in (self.bar.count, self.bar.k):
            choice.offer([])

    def run(self) -> None:
        if self.controls.commit():
            session = self.document.session
            self.notice.hide()
            plan = session.published_plan() if self.controls.is_published else session.held_out_plan()
            self.running.run(evaluate, session.dataset, plan)

    def _sweep(self) -> None:
        if self.controls.commit():
            self.notice.hide()
            self._sweeping.run(sweep, self.document.session.dataset, self.document.session.sweep_plan())

    def _take(self, evaluation: Evaluation) -> None:
        self.document.record(self.document.session.with_result(evaluation))

    def refresh(self) -> None:
        session, is_published = self.document.session, self.controls.is_published
        self.controls.refresh()
        for tab, is_there in (
            (self.by_group, not is_published),
            (self.trade_off, not is_published),
            (self._search_tab, is_published),
        ):
            self.tabs.setTabVisible(self.tabs.indexOf(tab), is_there)
        is_sweep = self.tabs.currentWidget() is self.trade_off
        result = session.sweep if is_sweep else session.replication if is_published else session.evaluation
        view = None if result is None else self.bar.view_of(result)
        is_outdated = result is not None and not session.is_current(result)
        why = "settings" if result is None or result.plan.data == session.dataset.fingerprint else "ratings"
        again = ("Sweep again", self._sweep) if is_sweep else ("Run again", self.run)
        self.outdated.say(f"These results are out of date: the {why} have changed." * is_outdated, "warning", again)
        fade(
            [self.verdict, self.overview, self.charts, self.by_group, self._search_tab, self.trade_off.chart],
            is_outdated,
        )
        self.bar.setVisible(result is not None)
        self._verdict_card.setVisible(not is_sweep)
        if is_sweep:
            self.trade_off.show_sweep(result, view)
        elif result is None or view is None:
            self._show_blank()
        elif (shown := (result, view, session.settings.shown_metrics)) != self._shown:
            self._shown = shown
            self._show(result, view)

    def _show_blank(self) -> None:
        session, self._shown = self.document.session, ()
        plan = session.published_plan() if self.controls.is_published else session.held_out_plan()
        metrics = METRIC_KEYS if self.controls.is_published else session.settings.shown_metrics
        self.verdict.show_verdict(_BEFORE_RUNNING[plan.settings.protocol])
        self.overview.show_results(content.blank_table(entrants_of(plan), metrics, session.dataset.has_genres), [])
        self.charts.show_charts([], _NOT_RUN)
        self.figure_3.show_chart(None)
        for table in (self.by_group, self.search):
            table.show_table(Table("", (), (), _NOT_RUN))

    def _show(self, result: Evaluation, view: View) -> None:
        self.verdict.show_verdict(verdict(result, view))
        metrics = result.metrics if self.controls.is_published else self.document.settings.shown_metrics
        shown = (
            content.paper_table(result, view) if result.on_papers_data else content.results_table(result, view, metrics)
        )
        charts = content.charts_of(result, view)
        self.overview.show_results(shown, charts)
        self.charts.show_charts(charts)
        if table := content.by_group_table(result, view):
            self.by_group.show_table(table, f"{table.title}. {table.note}")
        search = next((own for own in result.search if own.k == view.k), None)
        missing = Table("", (), (), "Tick “Replay its weight search” and run again to see this.")
        self.search.show_table(search_table(search) if search else missing)
        self.figure_3.show_chart(gamma_chart(search) if search else None)
