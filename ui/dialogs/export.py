"""Choosing a report's format and sections."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from core.lists.purpose import Purpose
from core.reports.export import FORMATS
from core.reports.findings import Section
from core.session import Session
from ui.widgets.controls import Choice, Option, tick
from ui.widgets.layout import card, column, labelled
from ui.widgets.text import Text

_SECTIONS = {
    Section.VERDICT: "The verdict",
    Section.NOTES: "Your notes",
    Section.DATA: "The data, and how it was read",
    Section.GROUPS: "The groups",
    Section.LISTS: "The lists",
    Section.EVALUATION: "The evaluation",
    Section.CHARTS: "Charts",
    Section.GLOSSARY: "A short glossary",
    Section.SETTINGS: "What is needed to repeat it",
}


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, suffix: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export a report")
        self.format = Choice(Option(own.suffix, f"{own.name} ({own.suffix})") for own in FORMATS)
        self.format.show_value(suffix, otherwise=0)
        self.boxes = {section: tick(label, lambda _: self._check()) for section, label in _SECTIONS.items()}
        for section, box in self.boxes.items():
            box.setChecked(section in session.settings.sections)
        is_missing = session.evaluation is None or not session.is_current(session.evaluation)
        self._lacks_evaluation = is_missing and session.purpose is Purpose.NEW
        self.evaluate_first = tick("Run the evaluation first")
        self.evaluate_first.setChecked(True)
        why = "There is no evaluation yet" if session.evaluation is None else "The evaluation is out of date"
        self._offer = card(Text(f"{why}, so the report would have no verdict."), self.evaluate_first)
        self._offer.setProperty("role", "note")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.export.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        about = Text("PDF, Word and HTML are to read. Excel and CSV hold every member, list and figure.", "muted")
        sections = card(*self.boxes.values(), heading="Sections")
        self.setLayout(column(labelled("Format", self.format), about, sections, self._offer, buttons, margin=14))
        self.setMinimumWidth(440)
        self._check()

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(section for section, box in self.boxes.items() if box.isChecked())

    @property
    def needs_evaluating(self) -> bool:
        return not self._offer.isHidden() and self.evaluate_first.isChecked()

    def _check(self) -> None:
        self.export.setEnabled(bool(self.sections))
        wants_results = bool({Section.VERDICT, Section.EVALUATION} & set(self.sections))
        self._offer.setHidden(not (self._lacks_evaluation and wants_results))
