"""Settings, Run, and then the verdict, the table and the charts."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from core.deciding.advice import Advice, advice_from_given
from core.deciding.verdict import Verdict, verdict
from core.evaluation import Evaluation, Protocol, View, entrants_of, evaluate, sweep
from core.evaluation.list_counts import ListCounts, Point, study_list_counts
from core.evaluation.published import METRIC_KEYS
from core.grouping import GroupSource
from core.lists import Entrant
from core.lists.purpose import Purpose
from core.metrics import CHOICE_METRICS
from core.session import ResultKind
from core.session.evidence import truest_test
from core.session.plans import Plans, is_current, plan_for, still_valid
from core.views import evaluation as content
from core.views.choices import choices_summary
from core.views.tables import Table
from core.views.tuning import gamma_chart, search_table
from ui.choice_keeper import ChoiceKeeper
from ui.dialogs.prompts import temporary
from ui.dialogs.publication import PublicationDialog
from ui.document import Document
from ui.jobs import Workers
from ui.pages.evaluate.choice_files import ChoiceFiles
from ui.pages.evaluate.controls import EvaluationControls
from ui.pages.evaluate.list_counts import ListCountsView
from ui.pages.evaluate.results import AdviceView, ChartGrid, NotedTable, ResultsOverview, VerdictView
from ui.pages.evaluate.trade_off import TradeOff
from ui.pages.evaluate.view_bar import ViewBar
from ui.pages.page import MARGIN, Page, fade
from ui.regrouping import Regrouping
from ui.widgets.chart import ChartView
from ui.widgets.feedback import Notice, Progress
from ui.widgets.layout import card, column, holder, row

_BEFORE_RUNNING = {
    Protocol.HELD_OUT: Verdict(
        "Which method should you use, and is the difference real?",
        ("Run hides some ratings, makes every list without them, and checks which found what members liked.",),
        "",
    ),
    Protocol.CHOICES: Verdict(
        "Which method would have listed what your groups really chose?",
        ("Run hides a choice of each group, makes every list without it, and checks how near the top it stands.",),
        "",
    ),
    Protocol.PUBLISHED: Verdict(
        "Replay the experiment of Seo et al. (2018).",
        ("It checks these methods against the paper's tables on MovieLens 100K. It is not advice on which to use.",),
        "",
    ),
}
_NOT_NEEDED = Verdict(
    "", ("The advice comes from the ratings as given. Run also tests the methods on hidden ratings.",), ""
)
_NOT_RUN = "Run the evaluation to see this."


class EvaluatePage(Page):
    advice_taken = Signal()

    def __init__(self, document: Document, workers: Workers, regrouping: Regrouping, choices: ChoiceKeeper) -> None:
        super().__init__(document, workers)
        self._regrouping = regrouping
        self._given_advice: Advice | None = None
        self.advice, self.list_counts = AdviceView(), ListCountsView(workers.drawing)
        self._shown: tuple[object, ...] = ()
        self.controls = EvaluationControls(document, self.notice)
        self.choice_files = ChoiceFiles(choices)
        self.outdated = Notice(closable=False)
        self.verdict = VerdictView()
        self.bar = ViewBar(document)
        self.overview = ResultsOverview(workers.drawing)
        self.by_group, self.search = NotedTable("By group"), NotedTable("Weight search")
        self.charts = ChartGrid(workers.drawing, "Chart")
        self.figure_3 = ChartView(workers.drawing, "Figure 3")
        self.trade_off = TradeOff(document, workers.drawing)
        self._search_tab = holder(row((self.search, 1), (self.figure_3, 1)))
        self.tabs = QTabWidget()
        self.running = self.task(workers.evaluating, self._take, "Evaluating")
        self._sweeping = self.task(workers.evaluating, self._take, "Sweeping")
        self._counting = self.task(workers.evaluating, self._take, "Trying numbers of lists")
        self._advising = self.task(workers.exploring, self._take_given_advice, "Weighing the methods", (self.advice,))
        self._summing = self.task(workers.exploring, self.choice_files.show_summary, "", (self.choice_files.summary,))
        self._lay_out()
        choices.taken.connect(lambda: self.show_protocol(Protocol.CHOICES))
        self.bar.for_paper.clicked.connect(self._show_for_paper)
        self.advice.taken.connect(self._use)
        self.list_counts.find_out.clicked.connect(self._count_lists)
        self.list_counts.applied.connect(self._apply_point)
        self.controls.run.clicked.connect(lambda: self.run())
        self.trade_off.sweep.clicked.connect(self._sweep)
        self.tabs.currentChanged.connect(self._follow)
        for task in (self.running, self._sweeping, self._counting):
            # “Run again” has hidden the warning, and without a new result it still holds.
            task.failed.connect(lambda _: self._follow())
            task.cancelled.connect(self._follow)

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName("Results")
        for tab, title in (
            (self.overview, "Table"),
            (self.charts, "Charts"),
            (self.by_group, "By group"),
            (self.list_counts, "How many lists?"),
            (self.trade_off, "Variety trade-off"),
            (self._search_tab, "Weight search"),
        ):
            self.tabs.addTab(tab, title)
        self._verdict_card = card(self.advice, self.verdict)
        progress = Progress(self.running), Progress(self._sweeping), Progress(self._counting)
        results = card((self.tabs, 1), margin=3)
        above = self.controls, self.choice_files, *progress, self.notice, self.outdated, self._verdict_card
        self.setLayout(column(*above, self.bar, (results, 1), margin=MARGIN))

    def clear(self) -> None:
        session = self.document.session
        self._shown, self._given_advice = (), None
        protocol = Protocol.CHOICES if session.by_choices and not session.evaluation else truest_test(session)
        is_replication = session.replication and not session.evaluation and protocol is Protocol.HELD_OUT
        self.controls.protocol.show_value(Protocol.PUBLISHED if is_replication else protocol)
        self.tabs.setCurrentIndex(0)
        for choice in (self.bar.count, self.bar.k):
            choice.offer([])

    def show_protocol(self, protocol: Protocol) -> None:
        self.controls.protocol.show_value(protocol)
        self._follow()

    def run(self) -> None:
        if self.controls.commit():
            session = self.document.session
            self.resume()
            kind = self.controls.kind
            self.running.run(evaluate, session.dataset, plan_for(session, kind), session.result_of(kind))
            if self.tabs.currentWidget() in (self.list_counts, self.trade_off):
                self.tabs.setCurrentWidget(self.overview)

    def _sweep(self) -> None:
        if self.controls.commit():
            self.resume()
            self._sweeping.run(sweep, self.document.session.dataset, Plans(self.document.session).sweep())

    def show_list_counts(self) -> None:
        self.show_protocol(Protocol.HELD_OUT)
        self.tabs.setCurrentWidget(self.list_counts)
        study = self.document.session.list_counts
        if not (self._counting.is_running or (study and is_current(self.document.session, study))):
            self._count_lists()

    def _count_lists(self) -> None:
        if self.controls.commit():
            self.resume()
            self._counting.run(
                study_list_counts, self.document.session.dataset, Plans(self.document.session).list_counts()
            )

    def _take(self, result: Evaluation | ListCounts) -> None:
        self.document.record(self.document.session.with_result(result))

    def _take_given_advice(self, advice: Advice | None) -> None:
        self._given_advice = advice
        self._follow()

    def _use(self, entrant: Entrant) -> None:
        session = self.document.session
        self.document.edit("the method", session.with_method(entrant))
        self.advice_taken.emit()

    def _apply_point(self, point: Point) -> None:
        present = self._regrouping.wish.grouping
        grouping = replace(
            present,
            source=GroupSource.DETECTED,
            count=point.count,
            description=point.description or present.description,
        )
        self._regrouping.ask("the groups", self.notice.say, grouping=grouping, picked=(grouping, point.entrant))

    def refresh(self) -> None:
        session, kind = self.document.session, self.controls.kind
        is_published, is_held_out = kind is ResultKind.REPLICATION, kind is ResultKind.EVALUATION
        self.controls.refresh()
        self.choice_files.setVisible(kind is ResultKind.BY_CHOICES)
        if kind is ResultKind.BY_CHOICES:
            self.choice_files.show_session(session)
            self._summing.follow(
                choices_summary, session.dataset, session.lists.past, Plans(session).choices().test_choices
            )
        for tab, is_there in (
            (self.by_group, not is_published),
            (self.trade_off, is_held_out),
            (self.list_counts, is_held_out and session.purpose is Purpose.NEW),
            (self._search_tab, is_published),
        ):
            self.tabs.setTabVisible(self.tabs.indexOf(tab), is_there)
        is_sweep, is_counts = (self.tabs.currentWidget() is tab for tab in (self.trade_off, self.list_counts))
        result = None if is_counts else session.result_of(ResultKind.SWEEP if is_sweep else kind)
        result = result and (still_valid(session, result) or result)
        view = None if result is None else self.bar.view_of(result)
        again = (
            ("Sweep again", self._sweep) if is_sweep else ("Run again", self._count_lists if is_counts else self.run)
        )
        is_outdated = self._flag_if_outdated(session.list_counts if is_counts else result, again)
        self.bar.setVisible(result is not None)
        self.bar.for_paper.setEnabled(not is_outdated)
        self._verdict_card.setVisible(not (is_sweep or is_counts))
        if is_counts:
            self.list_counts.show_study(session.list_counts, len(session.groups))
        elif is_sweep:
            self.trade_off.show_sweep(result, view)
        elif result is None or view is None:
            self._show_blank()
        elif (shown := (result, view, session.settings.shown_metrics)) != self._shown:
            self._shown = shown
            self._show(result, view)
        if not (is_sweep or is_counts):
            self._show_advice(None if is_outdated else result, view)

    def _flag_if_outdated(
        self, result: Evaluation | ListCounts | None, again: tuple[str, Callable[[], object]]
    ) -> bool:
        session = self.document.session
        is_outdated = result is not None and still_valid(session, result) is None
        why = "" if result is None else content.what_changed(result.plan, plan_for(session, ResultKind.of(result)))
        if is_outdated or not (isinstance(result, Evaluation) and result.missing):
            self.outdated.say(f"These results are out of date: the {why} have changed." * is_outdated, "warning", again)
        else:
            self.outdated.say(content.missing_notice(result), "warning", ("Run what is missing", self.run))
        studies = self._search_tab, self.trade_off.chart, self.list_counts.chart, self.list_counts.reading
        fade([self.verdict, self.overview, self.charts, self.by_group, *studies], is_outdated)
        return is_outdated

    @property
    def _is_optional(self) -> bool:
        return self.document.session.purpose is Purpose.KNOWN and self.controls.kind is ResultKind.EVALUATION

    def _metrics(self) -> tuple[str, ...]:
        own = {ResultKind.REPLICATION: METRIC_KEYS, ResultKind.BY_CHOICES: CHOICE_METRICS}
        return own.get(self.controls.kind, self.document.settings.shown_metrics)

    def _show_for_paper(self) -> None:
        session = self.document.session
        if (result := session.result_of(self.controls.kind)) and (result := still_valid(session, result)):
            with temporary(PublicationDialog(self, session, result, self.bar.view_of(result))) as dialog:
                dialog.exec()

    def _show_advice(self, result: Evaluation | None, view: View | None) -> None:
        session, settings = self.document.session, self.document.settings
        if self._is_optional:
            self._advising.follow(advice_from_given, session.dataset, session.groups, settings.lists, settings.seed)
            advice = self._given_advice
        else:
            self._advising.drop()
            advice = verdict(result, view).advice if result and view else None
        self.advice.show_advice(advice, settings.chosen)

    def _show_blank(self) -> None:
        session, self._shown = self.document.session, ()
        plan, metrics = plan_for(session, self.controls.kind), self._metrics()
        self.verdict.show_verdict(_NOT_NEEDED if self._is_optional else _BEFORE_RUNNING[plan.settings.protocol])
        self.overview.show_results(content.blank_table(entrants_of(plan), metrics, session.dataset.has_genres), [])
        self.charts.show_charts([], _NOT_RUN)
        self.figure_3.show_chart(None)
        for table in (self.by_group, self.search):
            table.show_table(Table("", (), (), _NOT_RUN))

    def _show(self, result: Evaluation, view: View) -> None:
        self.verdict.show_verdict(verdict(result, view))
        metrics = self._metrics()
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
