"""Making a rule, and seeing what it would do before it is added."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QCompleter, QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from core.data import Dataset
from core.errors import InputError
from core.reading.rule_files import read_vetoes
from core.rules import Comparator, Pin, Rule, Rules, Vetoes
from core.rules.review import Reviewed
from core.views import rules as content
from core.views.tables import Table
from ui.dialogs.prompts import ask_what_to_open
from ui.jobs import Task, Worker
from ui.widgets.controls import Button, Dropdown, Number, Option, search_box
from ui.widgets.layout import Part, column, labelled, row
from ui.widgets.table import TableView
from ui.widgets.text import LongText, Text

_ID_COLUMN = 1
_DOUBTS = "Points to check"


class RuleDialog(QDialog):
    """Its task works out the rule. Accepting waits for that, so the rule is always that of what was typed."""

    def __init__(self, parent: QWidget, worker: Worker, dataset: Dataset, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.rule: Rule | None = None
        self.path: Path | None = None  # of the file that was last chosen
        self._dataset, self._action = dataset, action
        self.outcome = Text()
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = self._buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        self.add.setDefault(True)
        self._buttons.accepted.connect(self._confirm)
        self._buttons.rejected.connect(self.reject)
        self.task = Task(worker, self)
        self.task.failed.connect(self._refuse)
        self._doubts = LongText(_DOUBTS)

    def _lay_out(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.outcome, (self._doubts, 1), self._buttons, margin=14))
        self._doubts.hide()
        self.setMinimumWidth(560)

    def _show_review(self, reviewed: Reviewed) -> None:
        self.rule = content.as_seen(reviewed)
        self.outcome.setText(f"{reviewed.text}. {reviewed.effect}")
        self._doubts.setPlainText("\n".join(reviewed.doubts))
        self._doubts.setVisible(bool(reviewed.doubts))
        self.add.setText(f"{self._action} regardless" if reviewed.doubts else self._action)

    def _refuse(self, error: InputError) -> None:
        self.rule = None
        self.outcome.setText(str(error))
        self._doubts.hide()

    def _confirm(self) -> None:
        was_shown = not self.task.is_running
        self.task.wait()
        if self.rule is not None and (was_shown or not self.rule.accepted):
            self.accept()

    def _ask_for_file(self, title: str, folder: str) -> Path | None:
        chosen = next(iter(ask_what_to_open(self, title, folder, ["All files (*)"])), None)
        self.path = chosen or self.path
        return chosen


class ExclusionDialog(RuleDialog):
    def __init__(self, parent: QWidget, worker: Worker, dataset: Dataset, folder: str) -> None:
        super().__init__(parent, worker, dataset, "Exclude items", "Exclude")
        self.lines = QPlainTextEdit(placeholderText="Type or paste titles or ids, one a line")
        self.lines.setAccessibleName("Titles or ids")
        self.lines.setTabChangesFocus(True)
        self.from_file = Button(
            "From a file…", lambda: self._read(folder), "Titles or ids: one a line, or in a column."
        )
        self._lay_out(row((Text("No list will hold these items."), 1), self.from_file), (self.lines, 1))
        self.lines.setFocus()
        self.lines.textChanged.connect(self._check)
        self.task.finished.connect(self._show_review)

    def _check(self) -> None:
        # A file would take the place of what has been typed.
        self.from_file.setEnabled(not self.lines.toPlainText().strip())
        self.task.run(content.exclusion_of, self._dataset, self.lines.toPlainText())

    def _read(self, folder: str) -> None:
        if path := self._ask_for_file("Open a file of items to exclude", folder):
            self.lines.hide()
            self.task.run(content.exclusion_of, self._dataset, path)


class ConditionDialog(RuleDialog):
    def __init__(self, parent: QWidget, worker: Worker, dataset: Dataset, facts: Sequence[content.Fact]) -> None:
        super().__init__(parent, worker, dataset, "Keep only some items", "Keep only these")
        self.fact = Dropdown((Option(fact, fact.name) for fact in facts), letters=14)
        self.test = Dropdown()
        self.value = _box_to_type_in()
        self.test.setAccessibleName("Comparison")
        self.value.setAccessibleName("Value")
        hint = Text("For one of several values, put bars between them: Comedy|Drama.", "muted")
        self._lay_out(row(labelled("Keep only items whose", self.fact), self.test, (self.value, 1)), hint)
        self._start_with(facts[0])
        self.fact.chosen.connect(self._start_with)
        self.test.chosen.connect(self._check)
        self.value.editTextChanged.connect(self._check)
        self.task.finished.connect(self._show_review)

    def _start_with(self, fact: content.Fact) -> None:
        self.test.offer(Option(test, test.in_words(fact.name)) for test in Comparator)
        self.test.show_value(Comparator.ABOVE if fact.is_numeric else Comparator.IS)
        self.value.clear()
        self.value.addItems([] if fact.is_numeric else fact.values)
        self.value.setCurrentIndex(-1)
        self.value.setFocus()
        self._check()

    def _check(self) -> None:
        self.task.run(
            content.condition_of, self._dataset, self.fact.value.name, self.test.value, self.value.currentText()
        )


class _ItemDialog(RuleDialog):
    def __init__(self, parent: QWidget, worker: Worker, dataset: Dataset, title: str, action: str, item: str) -> None:
        super().__init__(parent, worker, dataset, title, action)
        self.search, self.items = search_box("Search the titles, or type an id"), TableView("Items")
        self.items.setMinimumHeight(220)
        self.task.finished.connect(self._show_found)
        self.search.setText(item)
        self.search.textChanged.connect(self._search)
        self.items.activated.connect(self._confirm)
        self._search()

    def _rule_for(self, item: str) -> Rule | None:
        raise NotImplementedError

    def _search(self) -> None:
        self.task.run(content.items_table, self._dataset, self.search.text().strip())

    def _show_found(self, table: Table) -> None:
        self.items.show_table(table)
        self.items.show_current(0)
        self.outcome.setText("" if table.rows else "No item has that in its title, or as its id.")

    def _confirm(self) -> None:
        self.task.wait()
        for place in self.items.selected_rows()[:1]:
            self.rule = self._rule_for(str(self.items.table.rows[place][_ID_COLUMN]))
            if self.rule is not None:
                self.accept()


class PinDialog(_ItemDialog):
    def __init__(self, parent: QWidget, worker: Worker, dataset: Dataset, rules: Rules, top: int, item: str) -> None:
        super().__init__(parent, worker, dataset, "Pin an item on every list", "Pin", item)
        self.place = Number(1, top, tip="Its place in every list.")
        self.place.show_value(min(rules.free_place(item), top))
        self._lay_out(row((self.search, 1), labelled("At place", self.place)), (self.items, 3))
        (self.place if item else self.search).setFocus()

    def _rule_for(self, item: str) -> Rule:
        self.place.interpretText()
        return Pin(item, round(self.place.value()))


class VetoDialog(_ItemDialog):
    def __init__(
        self, parent: QWidget, worker: Worker, dataset: Dataset, members: Sequence[str], item: str, folder: str
    ) -> None:
        """`members` are offered, and anyone else can be typed."""
        super().__init__(parent, worker, dataset, "A member's veto", "Veto", item)
        self.member = _box_to_type_in()
        self.member.addItems(members)
        self.member.setCurrentIndex(-1)
        self.from_file = Button("From a file…", lambda: self._read(folder), "Rows of a user and an item.")
        hint = Text("The item stays off the list of every group that this member is in.", "muted")
        self._lay_out(row((labelled("Member", self.member), 1), self.from_file), hint, self.search, (self.items, 3))
        self.member.setFocus()
        self._reading = Task(worker, self)
        self._reading.failed.connect(self._refuse)
        self._reading.finished.connect(self._take)

    def _rule_for(self, item: str) -> Rule | None:
        user = self.member.currentText().strip()
        if self._dataset.ratings.users.position(user) is None and self.member.findText(user) < 0:
            self.outcome.setText(f"Nobody has the id “{user}”." if user else "Say whose veto it is.")
            return None
        return Vetoes(((user, item),))

    def _read(self, folder: str) -> None:
        if path := self._ask_for_file("Open a file of vetoes", folder):
            self._reading.run(read_vetoes, path, self._dataset)

    def _take(self, vetoes: Vetoes) -> None:
        self.rule = vetoes
        self.accept()


class DoubtsDialog(QDialog):
    def __init__(self, parent: QWidget, doubts: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check the rules")
        self.doubts = LongText(_DOUBTS)
        self.doubts.setPlainText("\n".join(doubts))
        buttons = QDialogButtonBox()
        buttons.addButton("Go back", QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
        buttons.addButton("Accept this", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        about = Text("The rules may not do what you meant. Nothing is exported until you correct or accept this.")
        self.setLayout(column(about, (self.doubts, 1), buttons, margin=14))
        self.resize(640, 320)


def _box_to_type_in() -> QComboBox:
    """Its width does not follow its entries, which come from the data."""
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    if completer := box.completer():
        # Completing in the field would turn a typed “u1” into “u11”.
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    return box
