"""The dialog that shows how files are read, and lets the user change it."""

from ui.dialogs.importing.dialog import ImportDialog
from ui.dialogs.importing.side_files import SideFileReader

__all__ = ["ImportDialog", "SideFileReader"]
