"""Choosing what to export, in which format and, for the report, with which sections."""

from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from core.reports.export import DOCUMENTS, FORMATS, Format
from core.reports.findings import Section
from core.session import Session
from core.session.reporting import Product, why_to_evaluate
from ui.widgets.controls import DialogButtons, Dropdown, Option, tick
from ui.widgets.layout import card, column, labelled
from ui.widgets.text import Text

_PRODUCTS = {
    Product.BRIEF: ("The brief", "For a manager: what to do, what it should gain, and each group's list."),
    Product.BY_GROUP: ("The lists, by group", "One flat table, with a row for each group and item."),
    Product.BY_MEMBER: (
        "The lists, by member",
        "One flat table: each member's list. For something new, it leaves out what they have rated.",
    ),
    Product.REPORT: (
        "The full report",
        "PDF, Word and HTML are to read. Excel and CSV hold every member, list and figure.",
    ),
}
_SECTIONS = {
    Section.BRIEF: "The brief",
    Section.NOTES: "Your notes",
    Section.VERDICT: "The verdict",
    Section.DATA: "The data, and how it was read",
    Section.GROUPS: "The groups",
    Section.LISTS: "The methods' lists",
    Section.EVALUATION: "The evaluation",
    Section.CHARTS: "Charts",
    Section.GLOSSARY: "A short glossary",
    Section.SETTINGS: "What is needed to repeat it",
}


def formats_of(product: Product) -> tuple[Format, ...]:
    tables = tuple(kind for kind in reversed(FORMATS) if kind.is_spreadsheet)
    return tables if product.is_table else DOCUMENTS if product is Product.BRIEF else FORMATS


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, product: Product, suffix: str, usual_title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.product = Dropdown(Option(value, label) for value, (label, _) in _PRODUCTS.items())
        self.format = Dropdown()
        self.product.show_value(product)
        self.title = QLineEdit(session.settings.title, placeholderText=usual_title)
        self.boxes = {section: tick(label, lambda _: self._update()) for section, label in _SECTIONS.items()}
        for section, box in self.boxes.items():
            box.setChecked(section in session.settings.sections)
        why = why_to_evaluate(session)
        self._lacks_evaluation = bool(why)
        self.evaluate_first = tick("Run the evaluation first")
        self.evaluate_first.setChecked(True)
        self._offer = card(Text(f"{why}, so the export may not say what the lists gain."), self.evaluate_first)
        self._offer.setProperty("role", "note")
        buttons = DialogButtons(self, "Export…")
        self.export = buttons.ok
        self._about, self._title = Text("", "muted"), labelled("Title", self.title)
        self._about.setMinimumWidth(480)
        self._sections = card(*self.boxes.values(), heading="Sections", gap=3)
        choices = labelled("Export", self.product), self._about, labelled("Format", self.format), self._title
        layout = column(*choices, self._sections, self._offer, buttons, margin=14)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.product.chosen.connect(self._update)
        self._update()
        self.format.show_value(suffix, otherwise=0)
        self.title.setFocus()

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(section for section in Section if self.boxes[section].isChecked())

    @property
    def needs_evaluating(self) -> bool:
        return not self._offer.isHidden() and self.evaluate_first.isChecked()

    def _update(self) -> None:
        product = self.product.value
        sections = {Product.REPORT: self.sections, Product.BRIEF: (Section.BRIEF,)}.get(product, ())
        self.format.offer(Option(kind.suffix, f"{kind.name} ({kind.suffix})") for kind in formats_of(product))
        self._about.setText(_PRODUCTS[product][1])
        self._title.setHidden(product.is_table)
        self._sections.setHidden(product is not Product.REPORT)
        self.export.setEnabled(bool(sections) or product.is_table)
        wants_results = bool({Section.BRIEF, Section.VERDICT, Section.EVALUATION} & set(sections))
        self._offer.setHidden(not (self._lacks_evaluation and wants_results))
