"""Who is who, and which work is which. Two are never made one, nor one two, without evidence or an answer."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from core.arrays import Indices, Mask
from core.reading.cells import folded, is_anonymous, quoted
from core.reading.names import noun_of
from core.reading.notes import counted, note
from core.reading.options import Layout, OpenQuestion, Sameness, Unnamed, Values
from core.reading.records import Records
from core.reading.sources.table import CellColumn

_MOST_COMPARED = 200_000  # records of shared names
_ID_NOUNS = ("user", "uid", "customer", "item", "iid", "product")  # under these, ann and Ann are two on purpose


def identify(records: Records) -> None:
    """Give the records their final ids."""
    if (years := records.years) and (remade := ids_with_several(records.items, years.codes, years.where(str.isdigit))):
        records.items = _marked(records.items, years, remade)  # such as a film and its remake
    records.items = _Side(records, of_people=False).settled()
    records.users = _Side(records, of_people=True).settled()


class _Side:
    """Settles the ids of the people, or those of the items. A *mark* is a detail that may tell namesakes apart."""

    def __init__(self, records: Records, *, of_people: bool) -> None:
        self._records, self._of_people = records, of_people
        self._options = options = records.options
        self._ids, self._others = (records.users, records.items) if of_people else (records.items, records.users)
        self._field = records.arrangement.user if of_people else records.arrangement.item
        self._marks = records.about_person if of_people else records.about_item
        self._marks_are_given = bool(options.about_person if of_people else options.about_item)
        self._setting = "same_names" if of_people else "same_titles"
        self._given = options.same_names if of_people else options.same_titles
        self._noun, self._plural = (note("person"), note("people")) if of_people else (note("item"), note("items"))
        layout = records.arrangement.layout
        is_down = layout.has_a_person_a_row if of_people else layout is Layout.WIDE_BY_ITEM
        self._has_rows = is_down and bool(self._field)
        is_typed = bool(self._field and self._field.name and noun_of(self._field.name) not in _ID_NOUNS)
        self._are_names = not self._field.holds_codes if self._field else layout.is_ballots and not of_people
        self._are_exact = records.arrangement.has_exact_ids
        self._may_vary = self._are_names and not self._are_exact and (is_typed or not layout.has_a_rating_a_row)
        self._warn = records.log.warnings.append

    def settled(self) -> CellColumn:
        if self._field or self._are_names:
            self._restore_zeros()
            self._join_spellings()
        if self._has_rows and self._of_people:
            self._name_the_nameless()
        if self._marks and self._given is not Sameness.MERGE:
            self._part_by_marks(self._marks)
        if self._has_rows and self._are_names:
            self._part_rows()
        elif self._field and self._are_names and self._of_people and self._records.values:
            self._part_blocks()
        return self._ids

    def _restore_zeros(self) -> None:
        """Joins `0042` in one file with `42` in another."""
        if self._records.log.file_count < 2 or self._options.zeros is Sameness.APART:
            return
        codes = {text: code for code, text in enumerate(self._ids.texts) if text.isdigit()}
        twins = {bare: text for text in codes if (bare := text.lstrip("0") or "0") != text and bare in codes}
        if not twins:
            return
        pair = quoted(next(iter(twins.items())))
        if self._options.zeros is None:
            files = self._records.log.files_of(self._records.places)
            without, padded = (set(np.unique(files[self._holding(set(ids))])) for ids in (twins, twins.values()))
            if without & padded:
                return  # one file has both forms, and means them to differ
            doubt = f"One file seems to have lost its ids' leading zeros: {pair}."
            raise self._question("zeros", doubt, Sameness.MERGE)
        self._ids = self._ids.renamed(twins)
        self._warn(note("{} got back leading zeros that one file had lost[: {}].", counted(len(twins), "id"), pair))

    def _join_spellings(self) -> None:
        spellings = defaultdict(list)
        for text in self._ids.texts:
            if text and not text.isdigit():
                spellings[_loosely(text)].append(text)
        renames: dict[str, str] = {}
        doubts = []
        for texts in (sorted(texts, reverse=True) for texts in spellings.values() if len(texts) > 1):
            is_address = "@" in texts[0] and len(set(map(str.casefold, texts))) == 1
            if is_address or len(set(map(_as_seen, texts))) == 1 or self._given is Sameness.MERGE:
                # The same spelling wins whatever the order of the rows.
                best = texts[0] if is_address else max(texts, key=_plainness)
                renames |= {text: best for text in texts if text != best}
            elif self._may_vary and not is_anonymous(texts[0]):
                doubts.append(texts)
        if doubts and self._given is None:
            raise self._question(self._setting, f"Some names are nearly the same: {quoted(doubts[0])}.", Sameness.MERGE)
        if renames:
            self._ids = self._ids.renamed(renames)
            pair = quoted(next(iter(renames.items())))
            names = counted(len(renames), "name")
            self._warn(note("{} counted as another spelling of the same {}[: {}].", names, self._noun, pair))

    def _name_the_nameless(self) -> None:
        """Gives an id to each row without a name. If a form sent it, it is somebody; otherwise it may be a sum."""
        names = [""] if self._are_exact else self._ids.texts
        nameless = self._holding({text for text in names if not text[-1:].isdigit() and is_anonymous(text)})
        blank = nameless & self._ids.equal_to("")
        stamps = self._records.stamps
        unstamped = blank & ~stamps.where(bool) if stamps else blank
        if self._options.unnamed is Unnamed.LEAVE_OUT:
            self._records.drop(note("No person"), blank, whole_rows=True)
            nameless &= ~blank
        elif self._options.unnamed is None and unstamped.any():
            doubt = f"Some rows hold ratings but no name ({self._records.where(unstamped)})."
            labels = {Unnamed.KEEP: "Yes, each is a person", Unnamed.LEAVE_OUT: "No, leave them out"}
            raise self._options.question_on("unnamed", f"{doubt} Are they people?", labels)
        if count := len(np.unique(self._records.places[nameless])):
            where = self._records.where(nameless)
            self._give_rows_ids(nameless, "Anonymous")
            self._warn(note("{} without a name counted as a person each ({}).", counted(count, "row"), where))

    def _part_by_marks(self, marks: CellColumn) -> None:
        """Tells apart one name in two households, or one title by two authors."""
        loose = marks.renamed({text: _loosely(text) for text in marks.texts})
        shared = ids_with_several(self._ids, loose.codes, self._records.kept & marks.where(bool))
        versions = self._versions(self._holding(shared), marks.codes) if shared else {}
        if not self._marks_are_given and self._given is None:
            shared -= _copied(versions)
        if not shared:
            return
        first = min(shared)
        examples = quoted([first, *sorted({marks.texts[code] for code in marks.codes[self._holding({first})]} - {""})])
        # Nobody rates one work twice in one list under two authors, whereas one person may be in two groups.
        is_shown = not self._of_people and (self._has_rows or all(_overlap(versions.get(name, [])) for name in shared))
        evidence = f"One name comes with different details: {examples}."
        if self._given is None and (is_shown or self._marks_are_given):
            self._records.log.evidence.add(evidence)
        elif self._given is None:
            raise self._question(self._setting, evidence, Sameness.APART)
        self._ids = _marked(self._ids, marks, shared)
        self._note_parted(len(shared), examples)

    def _part_rows(self) -> None:
        """Settles whether one name on two rows is a second answer or a namesake."""
        shared = ids_with_several(self._ids, self._records.places, self._records.kept)
        if shared and self._given is None:
            shared -= _copied(self._versions(self._holding(shared), self._records.places))
        if shared:
            rows = self._holding(shared)
            evidence = f"The same name stands on several rows ({self._records.where(rows)}): {quoted(sorted(shared))}."
            if self._are_apart(shared, evidence, Sameness.MERGE if self._records.stamps else Sameness.APART):
                self._give_rows_ids(rows)

    def _part_blocks(self) -> None:
        """Tells namesakes apart in a table with a rating a row, where their name has rated most things twice."""
        records = self._records
        if records.kept.sum() > _MOST_COMPARED:
            return
        turns = records.kept.astype(np.int64)
        for earlier, later in zip(*replace(records, users=self._ids).repeats(), strict=True):
            turns[later] = turns[earlier] + 1
        is_rating = records.times is None and records.arrangement.kind is not Values.COUNTS
        counts = zip(self._ids.texts, self._ids.counts(turns == 1), self._ids.counts(turns == 2), strict=True)
        shared = {
            name
            for name, once, twice in counts
            if twice and (is_anonymous(name) or (is_rating and twice >= max(3, 0.6 * once)))
        }
        shared -= _copied(self._versions(self._holding(shared), turns))
        evidence = f"One name has rated the same items more than once: {quoted(sorted(shared))}."
        if shared and self._are_apart(shared, evidence, Sameness.APART):
            self._ids = _marked(self._ids, CellColumn.of(map(str, turns.tolist())), shared)
            records.log.has_numbered_people = True

    def _give_rows_ids(self, records: Mask, new_name: str = "") -> None:
        """Adds each row's time to its id. Unlike a number, that stays the same when the file is sorted or grows."""
        chosen, stamps = np.flatnonzero(records), self._records.stamps
        _, firsts, row_of = np.unique(self._records.places[chosen], return_index=True, return_inverse=True)
        names = [new_name or self._ids.texts[code] for code in self._ids.codes[chosen[firsts]]]
        times = [stamps.texts[code] for code in stamps.codes[chosen[firsts]]] if stamps else [""] * len(names)
        repeats, numbers, ids = Counter(zip(names, times, strict=True)), Counter[str](), []
        for name, time in zip(names, times, strict=True):
            if not time or repeats[name, time] > 1:
                numbers[name] += 1
                time = str(numbers[name])
                self._records.log.has_numbered_people |= self._of_people
            ids.append(f"{name} ({time})")
        codes = self._ids.codes.copy()
        codes[chosen] = len(self._ids.texts) + row_of
        self._ids = CellColumn.of([*self._ids.texts, *ids]).take(codes)

    def _versions(self, records: Mask, keys: Indices) -> dict[str, list[dict[int, int]]]:
        """For each name, the ratings that it has under each key."""
        chosen, values = np.flatnonzero(records)[:_MOST_COMPARED], self._records.values
        ratings: dict[int, dict[int, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
        parts = (self._ids.codes, keys, self._others.codes, values.codes if values else self._others.codes)
        for code, key, other, value in zip(*(part[chosen].tolist() for part in parts), strict=True):
            ratings[code][key][other] = value
        return {self._ids.texts[code]: list(by_key.values()) for code, by_key in ratings.items()}

    def _holding(self, texts: set[str]) -> Mask:
        holding: Mask = self._ids.where(texts.__contains__) & self._records.kept
        return holding

    def _are_apart(self, names: set[str], doubt: str, likelier: Sameness) -> bool:
        """Whether the user says that each of these names stands for several. If so, the report tells of it."""
        if self._given is None:
            raise self._question(self._setting, doubt, likelier)
        if self._given is Sameness.APART:
            self._note_parted(len(names), quoted(sorted(names)))
        return self._given is Sameness.APART

    def _question(self, setting: str, doubt: str, likelier: Sameness) -> OpenQuestion:
        is_log = self._records.arrangement.kind is Values.COUNTS
        effect = "their quantities add up" if is_log else "of two ratings, the later counts"
        labels = {
            Sameness.APART: f"Different {self._plural}: keep them apart",
            Sameness.MERGE: f"The same {self._noun}: {effect}",
        }
        return self._options.question_on(setting, f"{doubt} Is that one {self._noun}, or several?", labels, likelier)

    def _note_parted(self, count: int, examples: str) -> None:
        names = counted(count, "name")
        self._warn(note("{} stood for several {}, now told apart[: {}].", names, self._plural, examples))


def _plainness(text: str) -> tuple[bool, ...]:
    return text == _as_seen(text), text[0].isupper(), not text.isupper(), not text.endswith(".")


def _as_seen(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _loosely(text: str) -> str:
    if text.isascii():
        return " ".join(text.lower().split()).removesuffix(".")
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(text))).removesuffix(".")


def ids_with_several(ids: CellColumn, keys: Indices, records: Mask) -> set[str]:
    """The ids that come with more than one key."""
    codes, keys = ids.codes[records], keys[records]
    one_key = np.zeros(len(ids.texts), dtype=keys.dtype)
    one_key[codes] = keys
    return {ids.texts[code] for code in np.unique(codes[one_key[codes] != keys])} - {""}


def _copied(versions: dict[str, list[dict[int, int]]]) -> set[str]:
    """The names whose versions agree in so much that chance is no explanation."""
    return {name for name, copies in versions.items() if len(copies[0]) > 2 and copies.count(copies[0]) == len(copies)}


def _overlap(versions: list[dict[int, int]]) -> bool:
    return sum(map(len, versions)) > len({other for version in versions for other in version})


def _marked(ids: CellColumn, marks: CellColumn, shared: set[str]) -> CellColumn:
    """The ids, each shared one with its mark in brackets."""
    return ids.joined(marks, lambda name, mark: f"{name} ({mark})" if mark and name in shared else name)
