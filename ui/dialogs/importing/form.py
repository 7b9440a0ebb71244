"""A control for each thing that is guessed about a file. Each shows the guess until the user overrules it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QFormLayout, QLabel, QLineEdit, QWidget

from core.data import Scale
from core.errors import InputError
from core.reading import (
    ALL_PARTS,
    ENCODINGS,
    LAYOUTS,
    SEPARATORS,
    Blanks,
    Commas,
    DateOrder,
    DecimalMark,
    Duplicates,
    Fractions,
    Layout,
    Preview,
    ReadOptions,
    Rows,
    Sameness,
    Scales,
    Unnamed,
    Values,
)
from ui.widgets.controls import Dropdown, Option
from ui.widgets.text import Text, tooltip

_TYPING_PAUSE_MS = 600
_BROWSE = "\0"  # no path holds it
_NUMBER = r"(-?\d+(?:[.,]\d+)?)"
_SECTIONS = {
    "File": (
        ("part", "&File", "Which table of the folder or zip to read."),
        ("sheet", "S&heet", "Which sheet of the workbook to read."),
        ("encoding", "&Encoding", "Change this if accented or non-Latin letters look wrong."),
        ("separator", "Se&parator", "What stands between the cells."),
        ("skip_rows", "Title ro&ws", "Rows above the table, which are not read. Empty rows do not count."),
        ("header_rows", "Hea&der rows", "Rows that name the columns. Survey exports often have two."),
        ("rows", "R&ows", "Tidying leaves out totals, fills in names down a block, and adds last names and years."),
    ),
    "Columns": (
        ("layout", "&Layout", "What one row of the table holds."),
        ("user", "&User", "The column that says who rated."),
        ("item", "Ite&m", "The column that says what was rated."),
        ("rating", "&Rating", "The column of ratings. With none, every row counts as something liked."),
        ("columns", "&Ratings in", "The columns that hold ratings, by number, such as 2-101 or 2,5-9."),
        ("time", "&Time", "When the rating was given. Of two for the same user and item, the later counts."),
        ("group_column", "&Group", "A column that says which group each user is in."),
        ("items_file", "Items file", "A table of the items' titles and genres."),
    ),
    "Values": (
        ("values", "&Values are", "Counts become 3 to 5 stars within each user. Ranks are reversed: 1 is the best."),
        (
            "missing",
            "&Not rated",
            "Values that mean “not rated”, such as 0; 99. Type none if every number is a rating.",
        ),
        ("scale", "S&cale", "The lowest and the highest possible rating, such as 1 to 5."),
        ("decimal", "Decimal mar&k", "Settles whether 1,234 is about one or about a thousand."),
        ("dates", "D&ates", "Settles whether 01/02/2024 is in February or in January."),
        ("blanks", "Empty cells", "In a poll, an empty cell is often a No."),
        ("duplicates", "Repeated counts", "Whether several counts for one person and item add up."),
        ("fractions", "Dates as ratings", "A spreadsheet turns 8/10 into a date as it is typed."),
        ("commas", "Commas", "Whether pieces of a ballot that always come together are one title."),
        ("scales", "People's scales", "Whether some people rate out of 5, and others out of 10."),
    ),
    "Who is who": (
        ("same_names", "Same names", "Whether rows with one name, however it is spelled, are one person."),
        ("same_titles", "Same titles", "Whether rows with one title, however it is spelled, are one item."),
        ("unnamed", "No name", "Whether a row of ratings without a name is a person."),
        ("zeros", "Leading zeros", "Whether 0042 in one file is 42 in another."),
    ),
}
_WORDINGS: dict[str, dict[Any, str]] = {
    "rows": {Rows.AS_WRITTEN: "As written"},
    "layout": LAYOUTS,
    "encoding": ENCODINGS,
    "decimal": {DecimalMark.POINT: "Point: 4.5", DecimalMark.COMMA: "Comma: 4,5"},
    "blanks": {Blanks.UNRATED: "Not rated", Blanks.LOWEST: "The lowest rating"},
    "duplicates": {Duplicates.LATEST: "The latest counts"},
    "fractions": {Fractions.RESTORE: "Read as ratings", Fractions.DATES: "Real dates"},
    "commas": {Commas.IN_TITLES: "Part of a title", Commas.BETWEEN_ITEMS: "Between items"},
    "scales": {Scales.SHARED: "All the same", Scales.OWN: "Out of 5 or of 10"},
    "same_names": {Sameness.MERGE: "One person", Sameness.APART: "Different people"},
    "same_titles": {Sameness.MERGE: "One item", Sameness.APART: "Different items"},
    "unnamed": {Unnamed.KEEP: "A person each", Unnamed.LEAVE_OUT: "Left out"},
    "zeros": {Sameness.MERGE: "Make no difference", Sameness.APART: "Make another id"},
}
_UNLESS_CHOSEN = {"group_column": "None", "rows": "Tidied", "duplicates": "Added up"}
_COLUMN_CHOICES = ("user", "item", "rating", "columns")
_ALL_COLUMN_CHOICES = (*_COLUMN_CHOICES, "time", "group_column", "ignore", "include", "about_person", "about_item")
# What was chosen for one table, or one layout, means nothing in another.
_UNDONE_BY = {"layout": _COLUMN_CHOICES, **dict.fromkeys(("part", "sheet", "separator"), _ALL_COLUMN_CHOICES)}


class _Entry(QLineEdit):
    """Takes effect after a pause in typing, on Enter, and on leaving."""

    entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(lambda: self.entered.emit(self.text().strip()))
        self.textEdited.connect(lambda _: self._pause.start())
        self.editingFinished.connect(self.commit)

    def commit(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self.entered.emit(self.text().strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._pause.isActive():
            self.commit()  # the first Enter shows the effect, and only a second one imports
        else:
            super().keyPressEvent(event)


class OptionsForm(QWidget):
    changed = Signal(object)  # with the new ReadOptions
    refused = Signal(object)  # with an InputError about what was typed

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._options = folder, ReadOptions()
        self._parsers: dict[str, Callable[[str], object]] = {"columns": str, "missing": _missing, "scale": _scale}
        self.choices: dict[str, Dropdown] = {}
        self.entries: dict[str, _Entry] = {}
        self.examples = Text(role="muted", wrap=False)
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 6, 0)
        self._rows.setVerticalSpacing(4)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for heading, settings in _SECTIONS.items():
            self._rows.addRow(Text(heading, "heading"))
            for name, label, tip in settings:
                self._add(name, label, tip)

    def commit(self) -> None:
        for entry in self.entries.values():
            entry.commit()

    def show_options(self, options: ReadOptions, view: Preview, *, retype: bool = False) -> None:
        """Text that the user is typing is left alone, unless `retype`."""
        self._options, found = options, view.found
        layout = options.layout or found.layout
        hidden = _hidden(options, view, layout)
        for name, offered in _offers(options, view, layout).items():
            chosen, guess = getattr(options, name), getattr(found, name)
            labels = {option.value: option.label for option in offered}
            if chosen is not None and chosen not in labels:
                offered = [*offered, Option(chosen, labels.get(guess) or str(chosen))]
            if name in _UNLESS_CHOSEN:
                first = _UNLESS_CHOSEN[name]
            elif chosen is None and guess is not None:
                first = f"{labels.get(guess) or guess} (guessed)"
            else:
                first = "To be guessed"
            self.choices[name].offer([Option(None, first), *offered])
            self.choices[name].show_value(chosen, otherwise=0)
        missing = "" if options.missing is None else "; ".join(options.missing) or "none"
        for name, text, guess in (
            ("columns", options.columns or "", f"{found.columns} (guessed)" if found.columns else "such as 2-101"),
            ("missing", missing, "Empty, n/a and the like"),
            ("scale", str(options.scale or ""), f"{found.scale} (guessed)" if found.scale else "such as 1 to 5"),
        ):
            self.entries[name].setPlaceholderText(guess)
            if retype:
                self.entries[name].setText(text)
        self.examples.setText("\n".join(_around_accent(text) for text in view.accented[:2]))
        for name, control in (*self.choices.items(), *self.entries.items()):
            self._rows.setRowVisible(control, name not in hidden)
        self._rows.setRowVisible(self.examples, bool(view.accented) and "encoding" not in hidden)

    def _add(self, name: str, label: str, tip: str) -> None:
        control: QWidget
        if name in self._parsers:
            control = self.entries[name] = _Entry()
            self.entries[name].entered.connect(partial(self._enter, name))
        else:
            control = self.choices[name] = Dropdown(letters=12)
            self.choices[name].chosen.connect(partial(self._choose, name))
        control.setToolTip(tooltip(tip))
        control.setAccessibleName(label.replace("&", ""))
        control.setAccessibleDescription(tip)
        caption = QLabel(label)
        caption.setProperty("role", "muted")
        caption.setBuddy(control)
        self._rows.addRow(caption, control)
        if name == "encoding":
            self._rows.addRow("", self.examples)

    def _enter(self, name: str, text: str) -> None:
        try:
            self._choose(name, self._parsers[name](text) if text else None)
        except InputError as error:
            self.refused.emit(error)

    def _choose(self, name: str, value: Any) -> None:
        if value == _BROWSE:
            chosen, _ = QFileDialog.getOpenFileName(self, "Choose the items file", str(self._folder))
            value = chosen or self._options.items_file
        undone = _UNDONE_BY.get(name, ()) if value != getattr(self._options, name) else ()
        if "columns" in undone:
            self.entries["columns"].clear()
        changes: dict[str, Any] = {**dict.fromkeys(undone), name: value}
        self.changed.emit(replace(self._options, **changes))


def _offers(options: ReadOptions, view: Preview, layout: Layout | None) -> dict[str, Sequence[Option]]:
    columns = [
        Option(column.option, " ".join(column.name.split())[:60] or f"Column {place}")
        for place, column in enumerate(view.columns, 1)
    ]
    numbered = [Option("", "None: number the rows")] if layout and not layout.has_a_rating_a_row else []
    own_items = [Option(options.items_file, Path(options.items_file).name)] if options.items_file else []
    return {
        **{name: [Option(*pair) for pair in wordings.items()] for name, wordings in _WORDINGS.items()},
        "part": [*(Option(part, part) for part in view.parts), Option(ALL_PARTS, "All, as parts of one table")],
        "sheet": [*(Option(sheet, sheet) for sheet in view.sheets), Option(ALL_PARTS, "All, as parts of one table")],
        "separator": [Option(mark, name.capitalize()) for mark, name in SEPARATORS.items()],
        "skip_rows": [Option(count, str(count or "None")) for count in range(31)],
        "header_rows": [Option(count, str(count or "None")) for count in range(4)],
        "user": numbered + columns,
        "item": numbered + columns,
        "rating": [Option("", "None"), *columns],
        "time": [Option("", "None"), *columns],
        "group_column": columns,
        "items_file": [Option("", "None"), *own_items, Option(_BROWSE, "Choose a file…")],
        "values": [Option(kind, kind.capitalize()) for kind in Values],
        "dates": [Option(order, order.replace("-", " ").capitalize()) for order in DateOrder],
    }


def _hidden(options: ReadOptions, view: Preview, layout: Layout | None) -> set[str]:
    """The settings that do not apply to this file. One that the user has made always shows."""
    found, is_workbook = view.found, bool(view.sheets)
    is_json = bool(view.rows) and not is_workbook and found.separator is None
    applies = {
        "part": len(view.parts) > 1,
        "sheet": len(view.sheets) > 1,
        "encoding": not is_workbook,
        "separator": not is_workbook and not is_json,
        "skip_rows": not is_json,
        "header_rows": not is_json,
        "user": layout not in (Layout.WIDE_BY_ITEM, Layout.PER_PERSON),
        "item": not layout or not (layout.has_a_person_a_row or layout is Layout.PER_ITEM),
        "rating": not layout or layout.has_a_rating_a_row,
        "columns": not layout or not layout.has_a_rating_a_row,
        "blanks": bool(layout and not layout.has_a_rating_a_row),
        "duplicates": found.values is Values.COUNTS,
        "unnamed": bool(layout and layout.has_a_person_a_row),
        "fractions": False,
        "commas": False,
        "scales": False,
        "zeros": False,
        "group_column": layout is not Layout.WIDE_BY_ITEM,
        "scale": found.values is not Values.COUNTS,
        "decimal": any(re.fullmatch(r"[-\d]+[.,]\d{3}", cell) for row in view.rows for cell in row.cells),
        "dates": found.dates is not None,
    }
    return {name for name, does in applies.items() if not does and getattr(options, name) is None}


def _missing(text: str) -> tuple[str, ...]:
    values = map(str.strip, text.split(";" if ";" in text else ","))
    return () if text.casefold() == "none" else tuple(filter(None, values))


def _scale(text: str) -> Scale:
    ends = re.fullmatch(rf"{_NUMBER} *(?:to|\.\.|[-–;, ]) *?{_NUMBER}", text.replace("−", "-"))
    if ends is None:
        raise InputError(f"A scale is two numbers, such as 1 to 5, which “{text}” is not.")
    return Scale(*(float(end.replace(",", ".")) for end in ends.groups()))


def _around_accent(text: str) -> str:
    start = max(0, next(at for at, letter in enumerate(text) if not letter.isascii()) - 14)
    return "…" * (start > 0) + " ".join(text[start : start + 28].split()) + "…" * (len(text) > start + 28)
