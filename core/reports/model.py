"""A report as plain values: what every format is written from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from core.views.charts import Chart
from core.views.tables import Table


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Points:
    texts: Sequence[str]


@dataclass(frozen=True)
class Callout:
    """A box with what a hurried reader must not miss."""

    headline: str
    texts: Sequence[str] = ()


@dataclass(frozen=True)
class Facts:
    """Names, each with its value or meaning."""

    title: str
    pairs: Sequence[tuple[str, str | int]]


@dataclass(frozen=True)
class Illustration:
    """One chart, or two side by side, and how to read them."""

    charts: Sequence[Chart]
    caption: str


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    entries: Sequence[str]  # numbered from 1
    note: str = ""


@dataclass(frozen=True)
class Cards:
    """Cards that stand two abreast. Spreadsheets leave them out."""

    cards: Sequence[Card]


Block: TypeAlias = Heading | Paragraph | Points | Callout | Facts | Table | Illustration | Cards


@dataclass(frozen=True)
class Part:
    title: str
    blocks: Sequence[Block]
    opens: str = ""  # the title of a further part of the document, which starts here on a new page


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    notices: Sequence[str]  # about the report as a whole, whichever parts it has
    parts: Sequence[Part]

    @property
    def row_count(self) -> int:
        return sum(len(block.rows) for part in self.parts for block in part.blocks if isinstance(block, Table))
