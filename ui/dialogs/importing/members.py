"""Reading a file of groups, which may raise a question of its own."""

from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.reading import OpenQuestion, read_members
from ui.dialogs.prompts import Role, ask
from ui.jobs import Task
from ui.widgets.text import without_shortcut

_MOST_BUTTONS = 3


def ask_about_members(task: Task, parent: QWidget, error: InputError) -> None:
    """For a task that runs `read_members`: ask its question, if that is what stopped it, and run it again."""
    if not isinstance(error, OpenQuestion):
        return
    choices = {without_shortcut(choice.label): choice.options for choice in error.choices[:_MOST_BUTTONS]}
    answer = ask(parent, str(error), "", {**dict.fromkeys(choices, Role.AcceptRole), "Cancel": Role.RejectRole})
    if answer is not None and answer in choices:
        path, users = task.arguments[:2]
        task.run(read_members, path, users, choices[answer])
