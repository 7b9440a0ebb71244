"""A table's columns, with what the user and the file's program have said about them."""

import re
from collections.abc import Sequence
from functools import cached_property

from core.errors import InputError
from core.reading.cells import quoted
from core.reading.event_words import LogRole
from core.reading.exports.export import Export, FormProgram
from core.reading.filters import given_filters
from core.reading.guessing.fields import Field, find
from core.reading.guessing.heading import TableHead
from core.reading.import_log import ImportLog
from core.reading.names import Role, says_id
from core.reading.notes import note
from core.reading.options import ReadOptions


class Columns:
    def __init__(self, export: Export, heading: TableHead, options: ReadOptions, log: ImportLog) -> None:
        self.all = heading.fields
        self.evidence, self.warnings = log.evidence, log.warnings
        self.names_tell = export.table.names_tell  # JSON of the form {a: {b: rating}} has no names of its own
        filtered = (find(self.all, one.column, "leave_out") for one in given_filters(options.leave_out))
        self.filtered = list(filter(None, filtered))
        self.is_form = export.program in tuple(FormProgram)
        self.titles = re.sub(" +", " ", "\n".join(" ".join(row.cells) for row in heading.titles))  # above the table
        # These may name or date a row, but hold no ratings.
        self.written_by_program = [one for one in self.all if one.position in export.program_columns or one.is_index]
        self.group = find(self.all, options.group_column, "group_column")
        self._absent: list[str] = []
        ignored, included = self._listed(options.ignore), self._listed(options.include)
        self.about_person, self.about_item = self._listed(options.about_person), self._listed(options.about_item)
        taken = {self.group, *ignored, *self.about_person, *self.about_item}
        self.free = [field for field in self.all if field not in taken]  # nobody has given these another use
        self.included = [field for field in included if field not in taken]
        if absent := quoted(self._absent):
            warning = note("The options name columns that the file does not have, or has twice[: {}].", absent)
            log.warnings.append(warning)

    @property
    def is_headed(self) -> bool:
        return any(field.name for field in self.all)

    @cached_property
    def log_signs(self) -> list[Field]:
        """The columns that a table of ratings would not have: orders, quantities, kinds of event and dated prices."""
        is_dated = any(field.is_dates for field in self.free)
        return [field for field in self.free if _is_log_sign(field, is_dated)]

    def _listed(self, names: Sequence[str] | None) -> list[Field]:
        """The named columns. A newer copy of the file may lack one, which is no reason to refuse it."""
        by_name = {field.option: field for field in self.all} if names else {}
        present = []
        for name in names or ():
            try:
                present.append(by_name.get(name) or find(self.all, name, "ignore"))
            except InputError:
                self._absent.append(name)
        return list(filter(None, present))


def _is_log_sign(field: Field, is_dated: bool) -> bool:
    is_order = field.log_role is LogRole.ORDER and len(field.counts) > 2 and (says_id(field.name) or not field.is_rated)
    is_paid = field.log_role in (LogRole.PRICE, LogRole.AMOUNT) and field.is_money and is_dated
    is_quantity = field.role is Role.COUNT and field.is_numeric
    tells_kinds = field.log_role is LogRole.MARK_OF_NO_LIKE or field.holds_kinds or field.holds_coded_kinds
    return is_order or is_paid or is_quantity or tells_kinds
