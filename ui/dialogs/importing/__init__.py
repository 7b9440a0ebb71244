"""The dialog that shows how files are read, and lets the user change it."""

from ui.dialogs.importing.dialog import ImportDialog

__all__ = ["ImportDialog"]
