"""What the analyst has changed by hand about one group's final list."""

from collections.abc import Callable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class ListEdits:
    """Items go by id."""

    group: str  # its key
    method: str = ""  # the key of an entrant for this group alone
    placed: tuple[tuple[str, int], ...] = ()  # each with its place from 1
    removed: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.method or self.placed or self.removed)

    def without(self, item: str, place: int) -> "ListEdits":
        """What was placed below it moves up with the rest."""
        placed = tuple((other, at - (at > place)) for other, at in self.placed if other != item)
        return replace(self, placed=placed, removed=(*self.removed, item))

    def moving(self, item: str, start: int, end: int) -> "ListEdits":
        """An entry that was itself placed at `end` changes places with it."""
        places = {other: start if place == end else place for other, place in self.placed} | {item: end}
        return replace(self, placed=tuple(sorted(places.items(), key=lambda own: own[1])))

    def renamed(self, id_of: Callable[[str], str]) -> "ListEdits":
        placed = tuple((id_of(item), place) for item, place in self.placed)
        return replace(self, placed=placed, removed=tuple(map(id_of, self.removed)))
