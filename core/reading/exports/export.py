"""What knowing a file's program says about it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from core.reading.cells import folded
from core.reading.names import Role, role_of
from core.reading.options import GUESS, Layout, ReadOptions
from core.reading.sources.table import SourceTable

_MOST_TITLES = 10


class FormProgram(StrEnum):
    """The programs in whose exports each row is one person's response. Saved sessions hold these words."""

    DATE_POLL = "A date poll"
    GOOGLE = "Google Forms"
    MICROSOFT = "Microsoft Forms"
    PREFLIB = "PrefLib"
    QUALTRICS = "Qualtrics"
    SURVEYMONKEY = "SurveyMonkey"
    SURVEYMONKEY_EXPANDED = "SurveyMonkey, with a column for each answer"


@dataclass(frozen=True, eq=False)
class Export:
    program: str
    table: SourceTable  # put in order, if the program writes it in a way of its own
    defaults: ReadOptions = GUESS  # the user's options go before these
    own_columns: Collection[int] = ()  # written by the program, so never ratings

    @property
    def is_form(self) -> bool:
        return self.program in tuple(FormProgram)

    def options_under(self, given: ReadOptions) -> ReadOptions:
        """Another layout than the program's has other columns too."""
        if self.defaults.layout and given.layout not in (None, self.defaults.layout):
            return given.over(replace(self.defaults, user=None, item=None, rating=None, time=None))
        return given.over(self.defaults)


def header_with(table: SourceTable, *names: str) -> tuple[int, list[str]] | None:
    """The place in the sample of the row that has all these names, and its cells as they are compared."""
    for at, row in enumerate(table.sample[:_MOST_TITLES]):
        if set(names) <= set(cells := list(map(folded, row.cells))):
            return at, cells
    return None


def own_list(program: str, table: SourceTable, signature: tuple[str, ...], defaults: ReadOptions) -> Export | None:
    """A site's export of one member's ratings. Someone may have joined several, and added a column of names."""
    if not (header := header_with(table, *signature)):
        return None
    at, names = header
    time = defaults.time if folded(defaults.time or "") in names else None
    defaults = replace(defaults, time=time, skip_rows=at, header_rows=1)
    is_joined = any(role_of(name) is Role.USER for name in names)
    return Export(program, table, replace(defaults, layout=Layout.LONG if is_joined else Layout.PER_PERSON))
