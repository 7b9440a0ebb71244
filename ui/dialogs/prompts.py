"""Short questions, messages and file dialogs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from core.text import abridged
from ui.widgets.text import in_short_lines

_MOST_LINES, _MOST_LETTERS = 10, 700
D = TypeVar("D", bound=QDialog)
Role = QMessageBox.ButtonRole


@contextmanager
def temporary(dialog: D) -> Iterator[D]:
    try:
        yield dialog
    finally:
        dialog.deleteLater()


def ask(parent: QWidget | None, question: str, details: str, answers: Mapping[str, Role]) -> str | None:
    """The answer that the user picks. The first is the default, and Escape gives the one that rejects."""
    with temporary(QMessageBox(QMessageBox.Icon.NoIcon, "Common Ground", "", parent=parent)) as box:
        box.setTextFormat(Qt.TextFormat.PlainText)
        whole = f"{question}\n\n{details}" if details else question
        box.setText(shown := abridged(whole, _MOST_LINES, _MOST_LETTERS))
        if shown != whole:
            box.setDetailedText(in_short_lines(whole))
        buttons = {box.addButton(label, role): label for label, role in answers.items()}
        box.setDefaultButton(next(iter(buttons)))
        box.exec()
        return next((label for button, label in buttons.items() if button is box.clickedButton()), None)


def tell(parent: QWidget | None, what: str, details: str) -> None:
    ask(parent, what, details, {"OK": Role.AcceptRole})


def ask_what_to_open(
    parent: QWidget, title: str, folder: str, kinds: Sequence[str], several: bool = False
) -> list[Path]:
    with temporary(QFileDialog(parent, title, folder or QDir.homePath())) as dialog:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters(kinds)
        return list(map(Path, dialog.selectedFiles())) if dialog.exec() else []


def ask_for_folder(parent: QWidget, title: str, folder: str) -> list[Path]:
    chosen = QFileDialog.getExistingDirectory(parent, title, folder or QDir.homePath())
    return [Path(chosen)] if chosen else []


def ask_where_to_save(parent: QWidget, title: str, suggestion: Path, kinds: Mapping[str, str]) -> Path | None:
    """The path that the user picks, which has one of the suffixes that `kinds` names."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    folder = str(suggestion.parent) if suggestion.is_absolute() else QDir.homePath()
    with temporary(QFileDialog(parent, title, folder)) as dialog:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(filters))
        dialog.selectNameFilter(next(name for name, suffix in filters.items() if suffix == suggestion.suffix))
        dialog.setDefaultSuffix(suggestion.suffix)
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))
        dialog.selectFile(suggestion.name)
        if not dialog.exec():
            return None
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in kinds:
            return path
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    # The dialog asked about another name than this one.
    answers = {"Cancel": Role.RejectRole, "Replace": Role.DestructiveRole}
    return None if path.exists() and ask(parent, f"Replace “{path.name}”?", "", answers) != "Replace" else path
