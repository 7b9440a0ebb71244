"""The ways of showing one evaluation: its verdict, tables and charts."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from core.deciding.advice import Advice
from core.deciding.verdict import Verdict
from core.reports.drawing import natural_height
from core.views.charts import Chart
from core.views.tables import Table
from ui.jobs import Worker
from ui.widgets.chart import ChartView
from ui.widgets.controls import Button
from ui.widgets.layout import column, holder, row, scrolling
from ui.widgets.table import TableView
from ui.widgets.text import Text

_CHART_HEIGHT = 330
_MOST_CHARTS = 4


class VerdictView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.findings, self.basis = Text(), Text("", "muted"), Text("", "muted")
        self.cost = Text()
        self.setLayout(column(self.cost, self.headline, self.findings, self.basis, gap=3))

    def show_verdict(self, verdict: Verdict) -> None:
        self.cost.show_text(verdict.cost)
        self.headline.show_text(verdict.headline)
        self.findings.show_text(" ".join(verdict.findings))
        self.basis.show_text(verdict.basis)


class AdviceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.advice: Advice | None = None
        self.sentence, self.rule = Text("", "heading"), Text("", "muted")
        self.use = Button("Use this", tip="Make every group's final list with it.", primary=True)
        self.setLayout(row((column(self.sentence, self.rule, gap=2), 1), self.use, gap=14))

    def show_advice(self, advice: Advice | None, chosen: str) -> None:
        self.advice = advice
        self.setVisible(advice is not None)
        if advice is not None:
            self.sentence.setText(advice.sentence)
            self.rule.show_text(advice.rule)
            self.use.setEnabled(advice.entrant.key != chosen)
            self.use.setText("Use this" if advice.entrant.key != chosen else "In use")


class NotedTable(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.view, self.note = TableView(name, stretch=None), Text("", "muted")
        self.view.wrap_headers(lines=2)
        self.note.setContentsMargins(8, 0, 8, 4)
        self.setLayout(column((self.view, 1), self.note, gap=4))

    def show_table(self, table: Table, note: str = "") -> None:
        self.view.show_table(table)
        self.note.setText(note or table.note)


class ResultsOverview(QWidget):
    """The table, and under it the first two charts when the window is tall enough."""

    def __init__(self, drawing: Worker) -> None:
        super().__init__()
        self.table = NotedTable("Results")
        self._views = [ChartView(drawing, name) for name in ("Methods", "Two metrics")]
        self._below = holder(row(*self._views, gap=12, margin=8))
        self.setLayout(column((self.table, 1), (self._below, 100), gap=0))
        self._below.hide()

    def show_results(self, table: Table, charts: Sequence[Chart]) -> None:
        self.table.show_table(table)
        for view, chart in zip_longest(self._views, charts[: len(self._views)]):
            view.show_chart(chart)
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        rows = self.table.view.verticalHeader()
        spare = self.height() - (rows.count() + 4) * rows.defaultSectionSize()
        self._below.setVisible(spare >= _CHART_HEIGHT and self._views[0].chart is not None)
        self._below.setMaximumHeight(max(spare, 0))


class ChartGrid(QWidget):
    def __init__(self, drawing: Worker) -> None:
        super().__init__()
        self.views = [ChartView(drawing, f"Chart {place + 1}", _CHART_HEIGHT) for place in range(_MOST_CHARTS)]
        grid = QGridLayout()
        grid.setSpacing(12)
        for place, view in enumerate(self.views):
            grid.addWidget(view, *divmod(place, 2))
        self.setLayout(column(scrolling(grid, "Chart")))

    def show_charts(self, charts: Sequence[Chart], message: str = "") -> None:
        """If there are no charts, the message stands in their place."""
        for view, chart in zip_longest(self.views, charts[:_MOST_CHARTS]):
            view.setVisible(chart is not None or view is self.views[0])
            view.setMinimumHeight(_CHART_HEIGHT if chart is None else max(_CHART_HEIGHT, natural_height(chart, 0)))
            view.show_chart(chart, message)
