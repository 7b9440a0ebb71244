"""The Data page: what was read, what was left out, the scale, and the ratings themselves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout

from core.arrays import Indices
from core.data import Dataset, Groups, Scale, ValueKind
from core.errors import InputError
from core.reading import Account, Gist, gist_of
from core.reports.content import data
from core.reports.tables import Table
from core.session import jobs
from core.words import count_of
from ui.document import Document
from ui.jobs import Workers
from ui.pages.page import MARGIN, Page
from ui.widgets.chart import ChartView
from ui.widgets.controls import Button, Number, search_box
from ui.widgets.feedback import Notice
from ui.widgets.layout import card, column, holder, labelled, row, scrolling, split
from ui.widgets.table import MOST_SHOWN, TableView, add_copy_action, copy_table
from ui.widgets.text import Text

_WIDEST_SCALE = 1e6


class DataPage(Page):
    rereading_asked = Signal()

    def __init__(self, document: Document, workers: Workers) -> None:
        super().__init__(document, workers)
        self._account: Account | None = None
        self.sentence, self.names = Text(role="heading"), Text(role="muted")
        self._figures = {name: Text("", "figure", wrap=False) for name in ("Users", "Items", "Ratings", "Left out")}
        self.low, self.high = (Number(-_WIDEST_SCALE, _WIDEST_SCALE, 2, digits=6) for _ in range(2))
        self.low.setAccessibleName("Lowest possible rating")
        self.high.setAccessibleName("Highest possible rating")
        self.liked = Text("", "muted")
        self.warnings = Notice(closable=False)
        self.facts = QFormLayout(horizontalSpacing=12, verticalSpacing=6)
        self.left_out = Text()
        self.reread = Button(
            "Change how it is read…", self.rereading_asked.emit, "Columns, encoding, items file and more."
        )
        self.search = search_box("Search users, items and titles")
        self.found = Text("", "muted", wrap=False)
        self.table = TableView("Ratings", stretch=2)
        self.charts = ChartView(workers.drawing, "Ratings given"), ChartView(workers.drawing, "The long tail")
        self._lay_out()
        self._overview = self.task(workers.exploring, self._show_overview, "Summing up", (*self.charts, self.liked))
        self._gist = self.task(workers.exploring, self._show_gist, "Summing up", (self.sentence, self.names))
        self._searching = self.task(workers.exploring, self._show_found, "Searching", (self.table,))
        self._rescaling = self.task(workers.exploring, self._take_scale, "Changing the scale")
        self._rescaling.failed.connect(self.refresh)
        self._rescaling.cancelled.connect(self.refresh)
        self.low.edited.connect(self._rescale)
        self.high.edited.connect(self._rescale)
        self.search.textChanged.connect(self._search)

    def _lay_out(self) -> None:
        figures = [(card(Text(name, "muted"), figure, gap=0), 2) for name, figure in self._figures.items()]
        scale = card(row(labelled("Scale from", self.low), labelled("to", self.high), None), self.liked, gap=3)
        facts = column(self.warnings, self.facts, self.left_out, None, gap=10)
        account = card((scrolling(facts, "How it was read"), 1), row(self.reread, None), heading="How it was read")
        for text, table in (("Copy as a table", data.reading_table), ("Copy what was left out", data.left_out_table)):
            add_copy_action(account, text, partial(self._copy_account, table), shortcut=False)
        ratings = card(row((self.search, 1), self.found), (self.table, 1))
        charts = holder(row(*((card(chart, margin=4), 1) for chart in self.charts)))
        right = split("data charts", (charts, 4), (ratings, 6), vertical=True)
        body = split("data", (account, 1), (right, 2))
        self.setLayout(
            column(
                self.notice,
                column(self.sentence, self.names, gap=0),
                row(*figures, (scale, 4)),
                (body, 1),
                margin=MARGIN,
            )
        )

    def clear(self) -> None:
        self.search.clear()
        self.table.show_table(Table("", (), ()))
        for chart in self.charts:
            chart.show_chart(None)

    def refresh(self) -> None:
        session = self.document.session
        ratings = session.dataset.ratings
        for figure, count in zip(
            self._figures.values(), (*ratings.shape, len(ratings), session.account.skipped), strict=True
        ):
            figure.setText(f"{count:,}")
        if not self._rescaling.is_running:
            self.low.show_value(ratings.scale.low)
            self.high.show_value(ratings.scale.high)
        for field in (self.low, self.high):
            field.setEnabled(ratings.kind is ValueKind.RATINGS)
        if session.account is not self._account:
            self._show_account(session.account)
        self._gist.follow(gist_of, session.dataset)
        self._overview.follow(jobs.overview, session.dataset, session.settings.lists.tuning.approval)
        self._search()

    def _show_account(self, account: Account) -> None:
        self._account = account
        self.warnings.say("\n\n".join(account.warnings), "warning")
        while self.facts.rowCount():
            self.facts.removeRow(0)
        for label, text in account.facts():
            self.facts.addRow(Text(label, "muted", wrap=False), Text(text))
        parts = [f"• {part.reason}: {part.count:,} ({part.where})" for part in account.left_out]
        self.left_out.setText("\n".join(["Left out:", *parts]) if parts else "Nothing was left out.")

    def _show_gist(self, gist: Gist) -> None:
        self.sentence.setText(gist.sentence)
        self.names.setText(gist.details)

    def _copy_account(self, table: Callable[[Account], Table]) -> None:
        copy_table(table(self.document.session.account), self)

    def _show_overview(self, overview: jobs.Overview) -> None:
        dataset, approval = self._overview.arguments
        threshold = dataset.ratings.scale.from_stars(approval)
        self.liked.setText(f"{overview.liked_share:.0%} of the ratings count as liked ({threshold:.3g} or more).")
        self.charts[0].show_chart(overview.ratings_chart)
        self.charts[1].show_chart(overview.long_tail_chart)

    def _search(self) -> None:
        self._searching.follow(data.ratings_matching, self.document.session.dataset, self.search.text().strip())

    def _show_found(self, positions: Indices | None) -> None:
        table = data.ratings_table(self._searching.arguments[0], positions)
        self.table.show_table(table)
        limit = f"; the first {MOST_SHOWN:,} are shown" if len(table.rows) > MOST_SHOWN else ""
        self.found.setText(count_of(len(table.rows), "rating") + limit)

    def _rescale(self) -> None:
        session = self.document.session
        try:
            scale = Scale(self.low.value(), self.high.value())
        except InputError as error:
            self.notice.say(str(error))
            self.refresh()
            return
        self.notice.hide()
        self._rescaling.run(jobs.rescale, session.dataset, scale, session.settings)

    def _take_scale(self, result: tuple[Dataset, Groups | None]) -> None:
        session, (dataset, groups), (_, scale, settings) = self.document.session, result, self._rescaling.arguments
        if (settings.grouping, settings.seed) != (session.settings.grouping, session.settings.seed):
            self._rescaling.run(jobs.rescale, session.dataset, scale, session.settings)
            return
        session = replace(session, dataset=dataset)
        self.document.edit("the scale", session if groups is None else session.with_groups(groups, session.settings))
