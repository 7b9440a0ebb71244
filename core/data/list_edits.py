"""What the analyst has changed by hand about one group's final list."""

from dataclasses import dataclass, replace

from core.data.ids import ItemId, PlainText


@dataclass(frozen=True)
class ListEdits:
    """One group's method, and the items that were placed on its list or removed from it."""

    group: PlainText  # its key
    method: PlainText = ""  # the key of an entrant for this group alone
    placed: tuple[tuple[ItemId, int], ...] = ()  # each with its place from 1
    removed: tuple[ItemId, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.method or self.placed or self.removed)

    def without(self, item: str, place: int) -> "ListEdits":
        """The edits with the item removed. What was placed below it moves up with the rest."""
        placed = tuple((other, at - (at > place)) for other, at in self.placed if other != item)
        return replace(self, placed=placed, removed=(*self.removed, item))

    def moving(self, item: str, start: int, end: int) -> "ListEdits":
        """The edits with the item moved. An entry that was itself placed at `end` changes places with it."""
        places = {other: start if place == end else place for other, place in self.placed} | {item: end}
        return replace(self, placed=tuple(sorted(places.items(), key=lambda entry: entry[1])))
