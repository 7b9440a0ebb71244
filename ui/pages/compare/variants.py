"""Keeping the present weights as a named column, and what can be done with one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from core.lists import ADJUSTABLE, Entrant
from core.lists.entrant import PAPER_VARIANTS
from core.session.variants import adding_variant, name_for, replacing_variant, with_variants
from ui.dialogs.names import NameDialog
from ui.dialogs.prompts import temporary
from ui.document import Document
from ui.widgets.controls import Button


class VariantKeeper(QObject):
    def __init__(self, page: QWidget, document: Document) -> None:
        super().__init__(page)
        self._page, self._document = page, document

    def keep(self) -> None:
        settings = self._document.settings
        weights = settings.lists.method_settings.ul
        about = f"The weights {weights} get a column of their own, and a row in the evaluation."
        set_variants = partial(self._document.set_all, "the variants", is_of_columns=True)

        def add(name: str) -> None:
            set_variants(adding_variant(settings, Entrant.variant(name, weights)))

        def add_three() -> None:
            set_variants(with_variants(settings, *PAPER_VARIANTS))

        with temporary(NameDialog(self._page, "Keep these weights", add, name_for(weights), about)) as dialog:
            three = Button("Add the paper's three", partial(dialog.attempt, add_three), "The weightings of Seo et al.")
            dialog.last_row.insertWidget(0, three)
            dialog.exec()

    def offer_on(self, menu: QMenu, key: str) -> None:
        lists = self._document.settings.lists
        menu.addSeparator()
        if key == ADJUSTABLE.key:
            menu.addAction("&Keep these weights as a variant…", self.keep)
        for variant in (entrant for entrant in lists.named_variants if entrant.key == key):
            reweighted = replace(variant, ul=lists.method_settings.ul)
            load = partial(self._document.set, "the weights", "lists.method_settings", ul=variant.ul)
            menu.addAction("Put its &weights on the triangle", load).setEnabled(reweighted != variant)
            take = menu.addAction("&Give it the triangle's weights", partial(self._replace, variant, reweighted))
            take.setEnabled(reweighted != variant)
            menu.addAction("Re&name this variant…", partial(self._rename, variant))
            menu.addAction("Re&move this variant", partial(self._replace, variant, None))

    def _rename(self, variant: Entrant) -> None:
        def rename(name: str) -> None:
            assert variant.ul is not None
            self._replace(variant, Entrant.variant(name, variant.ul))

        dialog = NameDialog(self._page, "Rename the variant", rename, variant.label, variant.explanation)
        with temporary(dialog):
            dialog.exec()

    def _replace(self, old: Entrant, new: Entrant | None) -> None:
        self._document.edit("the variants", replacing_variant(self._document.session, old, new), is_of_columns=True)
