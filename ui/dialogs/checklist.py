"""Choosing several from a long list, in sections."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from ui.dialogs.prompts import temporary
from ui.widgets.controls import Button, DialogButtons, Option, tick
from ui.widgets.layout import column, row
from ui.widgets.text import Text, without_shortcut

_LINES_IN_A_COLUMN = 17


class Checklist(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        sections: Mapping[str, Sequence[Option]],
        chosen: Collection[str],
        shortcuts: Mapping[str, Collection[str]],
    ) -> None:
        """Each of the `shortcuts` is a button that ticks just its values."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.boxes: dict[str, QCheckBox] = {}
        self._buttons = DialogButtons(self)
        self._explanation = Text("Point at one, or move to it, to read what it is.", "muted")
        self._explanation.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        columns: list[list[QWidget]] = [[]]
        for heading, options in sections.items():
            if columns[-1] and len(columns[-1]) + len(options) >= _LINES_IN_A_COLUMN:
                columns.append([])
            columns[-1] += [Text(heading, "heading", wrap=False), *map(self._box, options)]
        presets = [Button(label, partial(self._tick, values)) for label, values in shortcuts.items()]
        body = row(*(column(*parts, None, gap=5) for parts in columns), gap=28)
        self.setLayout(column(body, self._explanation, row(*presets, None, self._buttons), gap=12, margin=16))
        self._tick(chosen)

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(value for value, box in self.boxes.items() if box.isChecked())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn) and isinstance(watched, QCheckBox):
            self._explanation.setText(watched.accessibleDescription())
        return False

    def _box(self, option: Option) -> QCheckBox:
        box = self.boxes[option.value] = tick(without_shortcut(option.label), lambda _: self._require_one())
        box.setEnabled(option.is_enabled)
        box.setAccessibleDescription(option.explanation)
        box.installEventFilter(self)
        return box

    def _tick(self, values: Collection[str]) -> None:
        for value, box in self.boxes.items():
            box.setChecked(value in values and box.isEnabled())
        self._require_one()

    def _require_one(self) -> None:
        self._buttons.ok.setEnabled(bool(self.chosen))


def choose_several(dialog: Checklist) -> tuple[str, ...] | None:
    with temporary(dialog):
        return dialog.chosen if dialog.exec() else None
