"""Which column of a table means what."""

from dataclasses import dataclass

from core.reading.guessing.fields import Field, labels_of, span_of
from core.reading.options import Layout, Values
from core.words import count_of

LAYOUTS = {
    Layout.LONG: "A rating a row",
    Layout.WIDE: "A person a row, an item a column",
    Layout.WIDE_BY_ITEM: "An item a row, a person a column",
}


@dataclass(frozen=True, eq=False)
class Arrangement:
    layout: Layout
    fields: list[Field]
    values: list[Field]  # a long table has one at most
    kind: Values
    user: Field | None = None
    item: Field | None = None
    time: Field | None = None
    group: Field | None = None
    title: Field | None = None
    genres: Field | None = None
    last_name: Field | None = None  # completes the user
    year: Field | None = None  # tells items of one title apart
    warnings: tuple[str, ...] = ()

    @property
    def roles(self) -> dict[int, str]:
        """What each column in use is read as, by position."""
        single = {
            "Last name": self.last_name,
            "Year": self.year,
            "Title": self.title,
            "Genres": self.genres,
            "Group": self.group,
            "Time": self.time,
            "User": self.user,
            "Item": self.item,
        }
        value = self.kind.value.removesuffix("s").capitalize()
        roles = {field.position: role for role, field in single.items() if field}
        return roles | {field.position: value for field in self.values}

    def facts(self) -> list[tuple[str, str]]:
        roles = self.roles
        block = [] if self.layout is Layout.LONG else self.values
        single = sorted(roles.keys() - {field.position for field in block})
        used = [f"{roles[at].lower()}: {self.fields[at].label}" for at in single]
        if block:
            used.append(f"{self.kind.value}: {count_of(len(block), 'column')} ({span_of(block)})")
            if not (self.user or self.item):
                used.append("the rows are numbered from 1")
        facts = [("Layout", LAYOUTS[self.layout]), ("Columns used", "; ".join(used))]
        if unused := [field for field in self.fields if field.position not in roles and (field.name or field.counts)]:
            facts.append(("Columns not used", labels_of(unused)))
        return facts
