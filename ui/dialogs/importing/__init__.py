"""The dialog that shows how files are read, and lets the user change it."""

from ui.dialogs.importing.dialog import ImportDialog
from ui.dialogs.importing.members import ask_about_members

__all__ = ["ImportDialog", "ask_about_members"]
