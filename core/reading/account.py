"""What was read, how, and what was left out."""

from dataclasses import dataclass

from core.data import Dataset, Groups
from core.reading.options import ReadOptions
from core.words import count_of, listing


@dataclass(frozen=True)
class Source:
    name: str
    path: str
    sha256: str


@dataclass(frozen=True)
class LeftOut:
    reason: str
    count: int
    where: str  # "lines 4, 9 and 12 more"


@dataclass(frozen=True)
class Account:
    """Its texts put whatever they take from a file in “quotes”, after any count. A digest ends each before them."""

    sources: tuple[Source, ...]
    options: ReadOptions  # as the user gave them; what was guessed is in `how`
    how: tuple[tuple[str, str], ...]  # (label, text): format, encoding, columns and so on
    rows: int
    duplicates: int  # ratings that gave way to a later one; they are not in `left_out`
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()
    item_sources: tuple[Source, ...] = ()  # where titles and genres came from, if from another file
    settled: ReadOptions | None = None  # `options`, and the guesses that must hold for a newer copy of the file
    numbered_people: bool = False  # some person's id comes from the order of the rows
    names_people_by_file: bool = False  # the names of the files or sheets are people's

    @property
    def all_sources(self) -> tuple[Source, ...]:
        return self.sources + self.item_sources

    @property
    def skipped(self) -> int:
        return sum(part.count for part in self.left_out)

    def facts(self) -> list[tuple[str, str]]:
        names = [source.name for source in self.sources]
        return [
            ("File" if len(names) == 1 else "Files", listing(names, 8)),
            ("Rows read", count_of(self.rows, "row")),
            *self.how,
        ]


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    account: Account
    groups: Groups | None = None  # from the group column, when one was chosen
