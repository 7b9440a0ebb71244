"""What can be done with one method's column."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from core.lists import Entrant
from core.session.column_layout import ColumnLayout
from ui.document import Document
from ui.widgets.text import as_label


def fill_column_menu(menu: QMenu, document: Document, entrants: Sequence[Entrant], key: str) -> None:
    keys, layout = [other.key for other in entrants], document.settings.columns
    entrant, shown = entrants[keys.index(key)], layout.arranged(keys)

    def use_for_all() -> None:
        document.edit("the method", document.session.with_method(entrant))

    def use_here() -> None:
        edits = replace(document.session.groups.edits_of(document.group.key), method=key)
        document.edit("the method", document.session.with_edits(edits))

    def arrange(other: ColumnLayout) -> None:
        document.set("the columns", "", columns=other)

    menu.addAction("Use for &all groups' final lists", use_for_all)
    menu.addAction("Use for &this group's final list", use_here)
    menu.addSeparator()
    place = shown.index(key)
    for text, end in (("Move to the &front", 0), ("Move &left", place - 1), ("Move &right", place + 1)):
        action = menu.addAction(text, partial(arrange, layout.moving(keys, key, end)))
        action.setEnabled(0 <= end < len(shown) and end != place)
    menu.addAction("&Hide this column", partial(arrange, layout.showing(key, False))).setEnabled(len(shown) > 1)
    for hidden in (other for other in entrants if other.key not in shown):
        menu.addAction(f"Show {as_label(hidden.name)}", partial(arrange, layout.showing(hidden.key)))
