"""What stands behind the pick, a tab each: fairness, history, the plan and the rules."""

from PySide6.QtWidgets import QAbstractItemView, QTabWidget

from core.meetings import PICK_RULES
from core.meetings.history import MOST_PICKS, MeetingSettings
from core.views.meeting_history import MOST_PLANNED, MeetingHistory
from core.views.tables import Table
from core.words import count_of
from ui.jobs import Worker
from ui.widgets.chart import ChartView
from ui.widgets.controls import Button, Dropdown, Number, Option
from ui.widgets.layout import Part, column, holder, labelled, row
from ui.widgets.table import TableView
from ui.widgets.text import Text

_RESTS = None, 0, 1, 2, 3, 4, 6, 8, 12, 26, 52


class Panels(QTabWidget):
    def __init__(self, drawing: Worker) -> None:
        super().__init__()
        self.setAccessibleName("Fairness, history, the plan and the rules")
        self.sentence, self.chart = Text(), ChartView(drawing, "Satisfaction", 120)
        self.history = TableView("Past meetings", stretch=3)
        self.history.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.correct, self.remove = Button("Correct…"), Button("Remove")
        self.ahead, self.gap = Number(1, MOST_PLANNED, digits=2), Number(1, 366, digits=3)
        self.ahead.show_value(8)
        self.export = Button("Export the plan…", tip="As a one-page PDF, or a table.")
        self.plan, self.plan_note = TableView("The plan", stretch=2), Text("", "muted")
        self.rule = Dropdown(Option(rule.key, rule.name, rule.explanation) for rule in PICK_RULES)
        self.picks = Number(1, MOST_PICKS, tip="How many items each meeting chooses.", digits=2)
        self.rest = Dropdown(tip="How long a pick stays off the table.")
        self.rules, self.rules_note = TableView("The rules side by side", stretch=4, widest=240), Text("", "muted")
        planning = row(labelled("Meetings", self.ahead), labelled("Days apart", self.gap), None, self.export)
        settings = row(
            labelled("Rule", self.rule), labelled("Picks", self.picks), labelled("A pick rests", self.rest), None
        )
        tabs: dict[str, tuple[Part, ...]] = {
            "Fairness": (self.sentence, (self.chart, 1)),
            "History": ((self.history, 1), row(None, self.correct, self.remove)),
            "Plan ahead": (planning, (self.plan, 1), self.plan_note),
            "Rules and settings": (settings, (self.rules, 1), self.rules_note),
        }
        for title, parts in tabs.items():
            self.addTab(holder(column(*parts, margin=6, gap=4)), title)
        self.history.chosen.connect(self._allow_changes)

    def show_settings(self, settings: MeetingSettings) -> None:
        self.rule.show_value(settings.rule)
        self.picks.show_value(settings.picks)
        self.rest.offer(Option(rest, _rest_in_words(rest)) for rest in dict.fromkeys((*_RESTS, settings.rest)))
        self.rest.show_value(settings.rest)

    def show_past(self, past: MeetingHistory) -> None:
        self.sentence.setText(past.sentence if past.chart else "")
        self.chart.show_chart(past.chart, past.sentence)
        self.history.show_table(past.meetings)
        self._allow_changes()

    def show_plan(self, table: Table) -> None:
        self.plan.show_table(table)
        self.plan_note.setText(table.note)
        self.export.setEnabled(bool(table.rows))

    def show_rules(self, table: Table) -> None:
        self.rules.show_table(table)
        self.rules_note.setText(table.note)

    @property
    def selected_meeting(self) -> int:
        """The selected meeting's place in the history, which the table shows from the latest back."""
        return len(self.history.table.rows) - 1 - int(self.history.cells.places[self.history.currentIndex().row()])

    def _allow_changes(self) -> None:
        for button in (self.correct, self.remove):
            button.setEnabled(self.history.currentIndex().isValid())


def _rest_in_words(rest: int | None) -> str:
    return "until no other is free" if rest is None else f"for {count_of(rest, 'meeting')}" if rest else "not at all"
