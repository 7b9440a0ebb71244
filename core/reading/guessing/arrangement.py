"""Which column of a table means what."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from core.data.acts import Act
from core.reading.guessing.fields import Field, labels_of, span_of
from core.reading.import_report import Fact
from core.reading.notes import Note, note, product_words
from core.reading.options import End, Layout, ReadOptions, Values
from core.words import count_of


class Use(StrEnum):
    """What a column is read as, in the words that the user sees."""

    PERSON = "Person"
    ITEM = "Item"
    RATING = "Rating"
    ABOUT_ITEM = "About the item"
    ABOUT_PERSON = "About the person"
    TIME = "Time"
    GROUP = "Group"
    PRICE = "Price of one"
    AMOUNT = "Amount"
    ORDER = "Order"
    FILTER = "Status"
    IGNORED = "Ignore"


@dataclass(frozen=True, eq=False)
class Arrangement:
    layout: Layout
    fields: list[Field]
    values: list[Field]  # a long table has one at most; those of ballots hold items, the best first
    kind: Values
    best: End | None = None  # where the headings say it
    user: Field | None = None
    item: Field | None = None
    time: Field | None = None
    group: Field | None = None
    title: Field | None = None
    genres: Field | None = None
    last_name: Field | None = None  # completes the user
    year: Field | None = None  # tells items of one title apart
    about_person: Sequence[Field] = ()  # may tell people of one name apart
    about_item: Sequence[Field] = ()
    list_mark: str = ""  # what stands between the items in one cell of a ballot
    whole_titles: tuple[str, ...] = ()  # that hold that mark
    has_exact_ids: bool = False  # no name is another spelling of one, or stands for nobody
    statuses: Sequence[Field] = ()  # the columns by which rows may be left out
    # Only a log has the rest.
    act: Act = Act.PICKED
    price: Field | None = None  # of one
    amount: Field | None = None  # of the whole line
    returned: Field | None = None  # is taken off the quantity
    clock: Field | None = None  # completes the time
    order: Field | None = None  # if its later lines leave empty what its first has said
    aliases: Sequence[Field] = ()  # other names of the item, such as its SKU

    @property
    def uses(self) -> dict[int, Use]:
        """The use of each column that has one, by position."""
        by_use = {
            Use.FILTER: (*self.statuses, self.returned),
            Use.ORDER: (self.order,),
            Use.PRICE: (self.price,),
            Use.AMOUNT: (self.amount,),
            Use.ABOUT_ITEM: (self.year, self.title, self.genres, *self.about_item, *self.aliases),
            Use.ABOUT_PERSON: (self.last_name, *self.about_person),
            Use.GROUP: (self.group,),
            Use.TIME: (self.time, self.clock),
            Use.PERSON: (self.user,),
            Use.ITEM: (self.item,),
            Use.RATING: self.values,
        }
        return {field.position: use for use, fields in by_use.items() for field in fields if field}

    @property
    def options(self) -> ReadOptions:
        """The options that state this arrangement."""
        is_long = self.layout.has_a_rating_a_row
        fields = {name: getattr(self, name) for name in ("user", "item", "time", "price", "amount", "order")}
        fields["rating"] = self.values[0] if is_long and self.values else None
        named: dict[str, Any] = {name: field.option if field else "" for name, field in fields.items()}
        span, act = None if is_long else span_of(self.values), self.act if self.kind is Values.COUNTS else None
        return ReadOptions(layout=self.layout, values=self.kind, columns=span, act=act, **named)

    def facts(self) -> list[Fact]:
        uses = self.uses
        block = [] if self.layout.has_a_rating_a_row else self.values
        used = []
        if block:
            noun = "ticks" if self.layout is Layout.TICKS else self.kind.words.lower()
            used.append(f"{noun}: {count_of(len(block), 'column')} ({span_of(block)})")
            if not (self.user or self.item):
                used.append("the rows are numbered from 1")
        words = {Use.RATING: "quantity" if self.kind is Values.COUNTS else self.kind.removesuffix("s")}
        for position in sorted(uses.keys() - {field.position for field in block}):
            used.append(f"{words.get(uses[position]) or uses[position].lower()}: {self.fields[position].label}")
        is_log = self.layout is Layout.LONG and self.kind is Values.COUNTS
        layout = note("An event a row") if is_log else product_words(self.layout.words)
        facts = [Fact("Layout", layout), Fact("Columns used", Note("; ".join(used)))]
        if unused := [field for field in self.fields if field.position not in uses and (field.name or field.counts)]:
            facts.append(Fact("Columns not used", Note(labels_of(unused))))
        return facts
