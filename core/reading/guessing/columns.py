"""A table's columns, with what the user and the file's program have said about them."""

import re
from collections.abc import Sequence

from core.errors import InputError
from core.reading.cells import quoted
from core.reading.exports.export import Export, FormProgram
from core.reading.guessing.fields import Field, find
from core.reading.guessing.guess import Evidence
from core.reading.guessing.heading import TableHead
from core.reading.notes import note
from core.reading.options import ReadOptions


class Columns:
    def __init__(self, export: Export, heading: TableHead, options: ReadOptions, evidence: Evidence) -> None:
        self.all = heading.fields
        self.evidence = evidence
        self.is_form = export.program in tuple(FormProgram)
        self.titles = re.sub(" +", " ", "\n".join(" ".join(row.cells) for row in heading.titles))  # above the table
        # These may name or date a row, but hold no ratings.
        self.written_by_program = [field for field in self.all if field.position in export.program_columns]
        self.group = find(self.all, options.group_column, "group_column")
        self._absent: list[str] = []
        ignored, included = self._listed(options.ignore), self._listed(options.include)
        self.about_person, self.about_item = self._listed(options.about_person), self._listed(options.about_item)
        taken = {self.group, *ignored, *self.about_person, *self.about_item}
        self.free = [field for field in self.all if field not in taken]  # nobody has given these another use
        self.included = [field for field in included if field not in taken]
        absent = quoted(self._absent)
        warning = note("The options name columns that the file does not have, or has twice[: {}].", absent)
        self.warnings = [warning] if absent else []

    @property
    def is_headed(self) -> bool:
        return any(field.name for field in self.all)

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
