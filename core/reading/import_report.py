"""What was read, how, and what was left out."""

from dataclasses import dataclass, replace

from core.data import NO_ATTRIBUTES, Attributes, Dataset, Groups
from core.reading.options import GUESS, ReadOptions
from core.words import count_of, listing

_EDITED = "Edited since"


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
class ImportReport:
    """Its texts put whatever they take from a file in “quotes”, after any count. A digest ends each before them."""

    sources: tuple[Source, ...]
    options: ReadOptions  # as the user gave them; what was guessed is in `how`
    how: tuple[tuple[str, str], ...]  # (label, text): format, encoding, columns and so on
    rows: int
    duplicates: int  # ratings that gave way to a later one; they are not in `left_out`
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()
    item_sources: tuple[Source, ...] = ()  # the files beside the ratings that describe the items or the people
    guessed: ReadOptions = GUESS  # what was not given, and must hold for a newer copy of the file
    numbered_people: bool = False  # some person's id comes from the order of the rows
    names_people_by_file: bool = False  # the names of the files are people's
    is_extended: bool = False  # the rows of some sources were added to those of others

    @property
    def all_sources(self) -> tuple[Source, ...]:
        return self.sources + self.item_sources

    @property
    def checksums(self) -> set[str]:
        return {source.sha256 for source in self.sources}

    @property
    def is_typed(self) -> bool:
        """There is no file behind the ratings."""
        return not self.sources[0].sha256

    @property
    def is_edited(self) -> bool:
        return self.is_typed or any(label == _EDITED for label, _ in self.how)

    def with_edits(self, in_words: str) -> "ImportReport":
        how = tuple(fact for fact in self.how if fact[0] != _EDITED)
        return replace(self, how=how + ((_EDITED, in_words),) * (bool(in_words) and not self.is_typed))

    @property
    def settled(self) -> ReadOptions:
        return self.guessed.over(self.options)

    def following(self, earlier: "ImportReport") -> "ImportReport":
        """For a newer file that was read with the earlier one's settled options: its guesses stay guesses."""
        held = {name: value for name, value in earlier.guessed.given.items() if getattr(self.options, name) == value}
        options = replace(self.options, **{name: getattr(earlier.options, name) for name in held})
        return replace(self, options=options, guessed=replace(self.guessed, **held | self.guessed.given))

    def added_to(self, earlier: "ImportReport") -> "ImportReport":
        """For rows that join the earlier ones. What it says of lines and guesses is about the newer files."""
        is_unseen = not self.checksums & earlier.checksums
        older = (source for source in earlier.all_sources if source not in self.all_sources)
        return replace(
            self,
            sources=(*older, *self.sources),
            how=(("Added rows", "The lines and counts below are those of the files that were added last"), *self.how),
            rows=earlier.rows + self.rows if is_unseen else max(earlier.rows, self.rows),
            names_people_by_file=self.names_people_by_file or earlier.names_people_by_file,
            is_extended=True,
        )

    @property
    def name(self) -> str:
        """Of the data as a whole."""
        return f"{len(self.sources):,} people's files" if self.names_people_by_file else self.sources[0].name

    @property
    def skipped(self) -> int:
        return sum(part.count for part in self.left_out)

    def facts(self) -> list[tuple[str, str]]:
        if self.is_typed:
            return [("File", "None: the ratings were typed in")]
        names = [source.name for source in self.sources]
        return [
            ("File" if len(names) == 1 else "Files", listing(names, 8)),
            ("Rows read", count_of(self.rows, "row")),
            *self.how,
        ]


TYPED = ImportReport((Source("Typed ratings", "", ""),), GUESS, (), 0, 0)


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    account: ImportReport
    groups: Groups | None = None  # from the group column, when one was chosen
    people: Attributes = NO_ATTRIBUTES
    vetoes: tuple[tuple[str, str], ...] = ()  # the users and items of the cells that say “Veto”
    unrated_people: tuple[str, ...] = ()  # whom a grid of ours lists without any rating
