"""A table's columns, with what the user and the file's program have said about them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import InputError
from core.reading.cells import quoted
from core.reading.exports import Export
from core.reading.guessing.fields import Field, find
from core.reading.guessing.guess import Evidence
from core.reading.guessing.heading import TableHead
from core.reading.notes import Note, note
from core.reading.options import ReadOptions


@dataclass(frozen=True, eq=False)
class Columns:
    all: list[Field]
    free: list[Field]  # those that nobody has given another use
    group: Field | None
    included: list[Field]
    about_person: list[Field]
    about_item: list[Field]
    written_by_program: list[Field]  # these may name or date a row, but hold no ratings
    titles: str  # what stands above the table
    is_form: bool
    evidence: Evidence
    warnings: list[Note]

    @classmethod
    def of(cls, export: Export, heading: TableHead, options: ReadOptions, evidence: Evidence) -> "Columns":
        fields, absent = heading.fields, list[str]()

        def listed(names: Sequence[str] | None) -> list[Field]:
            """The named columns. A newer copy of the file may lack one, which is no reason to refuse it."""
            by_name = {field.option: field for field in fields} if names else {}
            present = []
            for name in names or ():
                try:
                    present.append(by_name.get(name) or find(fields, name, "ignore"))
                except InputError:
                    absent.append(name)
            return list(filter(None, present))

        group = find(fields, options.group_column, "group_column")
        ignored, included = listed(options.ignore), listed(options.include)
        about_person, about_item = listed(options.about_person), listed(options.about_item)
        taken = {group, *ignored, *about_person, *about_item}
        warning = note("The options name columns that the file does not have, or has twice[: {}].", quoted(absent))
        return cls(
            fields,
            [field for field in fields if field not in taken],
            group,
            [field for field in included if field not in taken],
            about_person,
            about_item,
            [field for field in fields if field.position in export.program_columns],
            re.sub(" +", " ", "\n".join(" ".join(row.cells) for row in heading.titles)),
            export.is_form,
            evidence,
            [warning] if absent else [],
        )

    @property
    def is_headed(self) -> bool:
        return any(field.name for field in self.all)
