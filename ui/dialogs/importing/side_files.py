"""Choosing a side file and reading it, which may raise questions."""

from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.reading import OpenQuestion, ReadOptions
from core.session.side_file import SideKind
from core.session.side_files import read_side_file
from ui.dialogs.prompts import Role, ask, ask_what_to_open
from ui.document import Document
from ui.jobs import Task
from ui.widgets.text import without_shortcut

_MOST_BUTTONS = 3


class SideFileReader:
    """Runs the readings of one task, whose result is a `SideReading`, and asks the user their questions."""

    def __init__(self, task: Task, parent: QWidget, document: Document) -> None:
        self._task, self._parent, self._document = task, parent, document
        task.failed.connect(lambda error: self._ask_question(error))

    def ask_for_file(self, kind: SideKind, title: str) -> None:
        if paths := ask_what_to_open(self._parent, title, self._document.folder, ["All files (*)"]):
            session = self._document.session
            self._task.run(read_side_file, kind, paths[0], session.dataset, session.groups, ReadOptions())

    def read_again(self, options: ReadOptions | None = None) -> None:
        """Read the same file against the present ratings and groups."""
        kind, path, *_, earlier = self._task.arguments
        self._task.retry(kind, path, self._document.session.dataset, self._document.session.groups, options or earlier)

    def _ask_question(self, error: InputError) -> None:
        if not isinstance(error, OpenQuestion):
            return
        answers = {without_shortcut(answer.label): answer.options for answer in error.choices[:_MOST_BUTTONS]}
        buttons = {**dict.fromkeys(answers, Role.AcceptRole), "Cancel": Role.RejectRole}
        if options := answers.get(ask(self._parent, str(error), "", buttons) or ""):
            self.read_again(options)
