"""The rules as the analyst made them. They know items and people by id."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

from core.data import Dataset
from core.data.ids import ItemId, PersonId, PlainText
from core.data.item_search import items_named, with_id, with_title
from core.errors import InputError, Setting
from core.rules.conditions import Condition
from core.words import listing

IN_THE_RATINGS = "the ratings"  # the origin of the vetoes that stand in a rating file's cells
Meanings = list[tuple[str, list[int]]]  # each text, with the positions of the items that it could mean


@dataclass(frozen=True)
class Exclusion:
    items: tuple[ItemId, ...]
    lines: tuple[PlainText, ...] = ()  # ids or titles as they were given, to be matched again with newer ratings
    origin: PlainText = ""
    titles: tuple[PlainText, ...] = ()  # the same, of those that are known to be titles
    remarks: tuple[PlainText, ...] = ()  # doubts that arose when it was read or carried over
    is_on: bool = True
    accepted: tuple[PlainText, ...] = ()

    def meanings(self, dataset: Dataset) -> Meanings:
        by_line = zip(self.lines, items_named(dataset, self.lines), strict=True)
        return [*by_line, *((title, with_title(dataset, title)) for title in self.titles)]

    def matched(self, dataset: Dataset) -> "Exclusion":
        """With every item that a line could mean: too few is the worse mistake."""
        named = (dataset.item_ids[item] for _, items in self.meanings(dataset) for item in items)
        return replace(self, items=tuple(dict.fromkeys((*self.items, *named))))

    def carried(self, dataset: Dataset, respelled: Mapping[str, str]) -> "Exclusion":
        items = tuple(own for item in self.items for own in _spellings(dataset, respelled, item))
        return replace(self, items=items, remarks=_with_losses(self.remarks, self.items, respelled)).matched(dataset)


@dataclass(frozen=True)
class Vetoes:
    pairs: tuple[tuple[PersonId, ItemId], ...]
    lines: tuple[tuple[PersonId, PlainText], ...] = ()
    origin: PlainText = ""
    remarks: tuple[PlainText, ...] = ()
    is_on: bool = True
    accepted: tuple[PlainText, ...] = ()

    def meanings(self, dataset: Dataset) -> Meanings:
        texts = [text for _, text in self.lines]
        return list(zip(texts, items_named(dataset, texts), strict=True))

    def matched(self, dataset: Dataset) -> "Vetoes":
        named = zip(self.lines, self.meanings(dataset), strict=True)
        pairs = ((user, dataset.item_ids[item]) for (user, _), (_, items) in named for item in items)
        return replace(self, pairs=tuple(dict.fromkeys((*self.pairs, *pairs))))

    def carried(self, dataset: Dataset, respelled: Mapping[str, str], id_of: Callable[[str], str]) -> "Vetoes":
        pairs = tuple((id_of(user), own) for user, item in self.pairs for own in _spellings(dataset, respelled, item))
        lines = tuple((id_of(user), text) for user, text in self.lines)
        remarks = _with_losses(self.remarks, [item for _, item in self.pairs], respelled)
        return replace(self, pairs=pairs, lines=lines, remarks=remarks).matched(dataset)


def _spellings(dataset: Dataset, respelled: Mapping[str, str], item: str) -> tuple[str, ...]:
    """The old one too, while it is known, as its ratings may come back."""
    new = respelled.get(item)
    return (item,) if not new else (new,) if dataset.item_ids.position(item) is None else (item, new)


def _with_losses(remarks: tuple[str, ...], items: Sequence[str], respelled: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*remarks, *(_loss_of(item) for item in items if respelled.get(item) == ""))))


def _loss_of(item: str) -> str:
    return f"“{item}” has no ratings in the newer file. If it was renamed, add the new name to the rules."


@dataclass(frozen=True)
class Pin:
    item: ItemId
    place: int  # from 1
    is_on: bool = True
    accepted: tuple[PlainText, ...] = ()

    def __post_init__(self) -> None:
        if self.place < 1:
            raise InputError("The places in a list count from 1.", Setting.PIN)


Rule = Exclusion | Condition | Pin | Vetoes
_FIELDS: dict[type, str] = {Exclusion: "exclusions", Condition: "conditions", Pin: "pins", Vetoes: "vetoes"}


@dataclass(frozen=True)
class Rules:
    exclusions: tuple[Exclusion, ...] = ()
    conditions: tuple[Condition, ...] = ()
    pins: tuple[Pin, ...] = ()
    vetoes: tuple[Vetoes, ...] = ()

    def __iter__(self) -> Iterator[Rule]:
        return iter((*self.exclusions, *self.conditions, *self.pins, *self.vetoes))

    def __bool__(self) -> bool:
        """Whether any is switched on."""
        return any(rule.is_on for rule in self)

    @cached_property
    def essence(self) -> "Rules":
        """Just what has a say in the lists, in an order of its own."""
        excluded = sorted({item for rule in self.exclusions if rule.is_on for item in rule.items})
        vetoed = sorted({pair for rule in self.vetoes if rule.is_on for pair in rule.pairs})
        return Rules(
            (Exclusion(tuple(excluded)),) * bool(excluded),
            tuple(sorted({replace(rule, accepted=()) for rule in self.conditions if rule.is_on}, key=str)),
            tuple(Pin(rule.item, rule.place) for rule in sorted(self.pins, key=lambda own: own.place) if rule.is_on),
            (Vetoes(tuple(vetoed)),) * bool(vetoed),
        )

    @cached_property
    def on_items(self) -> "Rules":
        """Those that remove an item for everyone."""
        return Rules(self.essence.exclusions, self.essence.conditions)

    def adding(self, *added: Rule) -> "Rules":
        """Each takes the place of one that says the same, and an item's pin that of its earlier pin."""
        rules = self
        for rule in added:
            own = tuple(other for other in getattr(rules, _FIELDS[type(rule)]) if _gist(other) != _gist(rule))
            rules = rules._with(type(rule), (*own, rule))
        return rules

    def replacing(self, old: Rule, new: Rule | None) -> "Rules":
        own = (new if rule == old else rule for rule in getattr(self, _FIELDS[type(old)]))
        return self._with(type(old), tuple(filter(None, own)))

    def free_place(self, item: str = "") -> int:
        taken = {pin.place for pin in self.pins if pin.is_on and pin.item != item}
        return next(place for place in count(1) if place not in taken)

    @property
    def vetoes_of_file(self) -> tuple[tuple[str, str], ...]:
        return tuple(pair for rule in self.vetoes if rule.origin == IN_THE_RATINGS for pair in rule.pairs)

    def with_vetoes_of_file(self, pairs: tuple[tuple[str, str], ...]) -> "Rules":
        """In place of those of an earlier file."""
        if (old := next((rule for rule in self.vetoes if rule.origin == IN_THE_RATINGS), None)) is None:
            return self.adding(Vetoes(pairs, origin=IN_THE_RATINGS)) if pairs else self
        losses = {_loss_of(item) for _, item in pairs}
        remarks = tuple(remark for remark in old.remarks if remark in losses)
        return self.replacing(old, replace(old, pairs=pairs, remarks=remarks) if pairs else None)

    def without_vetoes(self, dataset: Dataset, is_lifted: Callable[[str, str], bool]) -> "Rules":
        rules = self
        for rule in self.vetoes:
            if len(pairs := tuple(pair for pair in rule.pairs if not is_lifted(*pair))) < len(rule.pairs):
                meant = zip(rule.lines, rule.meanings(dataset), strict=True)
                lines = tuple(
                    line
                    for line, (_, items) in meant
                    if not any(is_lifted(line[0], dataset.item_ids[at]) for at in items)
                )
                rules = rules.replacing(rule, replace(rule, pairs=pairs, lines=lines) if pairs or lines else None)
        return rules

    def carried(self, after: Dataset, names: Mapping[str, str], id_of: Callable[[str], str]) -> "Rules":
        """Over to other ratings, where items may have new `names`, and a line that matched nothing may now match."""
        return replace(
            self,
            exclusions=tuple(rule.carried(after, names) for rule in self.exclusions),
            pins=tuple(replace(pin, item=names.get(pin.item) or pin.item) for pin in self.pins),
            vetoes=tuple(rule.carried(after, names, id_of) for rule in self.vetoes),
        )

    def with_pins_from_texts(self, dataset: Dataset, texts: Sequence[str]) -> "Rules":
        """Each is `ITEM@3`, or `ITEM` for the first place that is free."""
        rules, parsed = self, [_item_and_place(dataset, text) for text in texts]
        for item, place in sorted(parsed, key=lambda own: own[1] is None):
            rules = rules.adding(Pin(item, rules.free_place(item) if place is None else place))
        return rules

    def _with(self, kind: type, rules: tuple[Rule, ...]) -> "Rules":
        change: dict[str, Any] = {_FIELDS[kind]: rules}
        return replace(self, **change)


NO_RULES = Rules()


def _gist(rule: Rule) -> object:
    return rule.item if isinstance(rule, Pin) else replace(rule, is_on=True, accepted=())


def _item_and_place(dataset: Dataset, text: str) -> tuple[str, int | None]:
    name, _, place = text.strip().rpartition("@")
    if not (name and place.isdecimal() and len(place) < 9) or with_id(dataset, text):
        name, place = text.strip(), ""
    items = with_id(dataset, name.strip()) or with_title(dataset, name)
    if not items:
        raise InputError(f"No item has the id or the title “{name}”. A new one belongs in the items file.", Setting.PIN)
    if len(items) > 1:
        meant = listing([f"{dataset.item_ids[item]} (“{dataset.titles[item]}”)" for item in items], 6)
        raise InputError(f"“{name}” could be several items: {meant}. Pin one by its id.", Setting.PIN)
    return dataset.item_ids[items[0]], int(place) if place else None
