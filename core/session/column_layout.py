"""How the user has arranged the columns of the Compare page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.data.ids import PlainText


@dataclass(frozen=True)
class ColumnLayout:
    """The columns go by their entrants' keys. A hidden one is still evaluated and reported."""

    order: tuple[PlainText, ...] = ()
    hidden: tuple[PlainText, ...] = ()

    def arranged(self, keys: Sequence[str]) -> list[str]:
        """The keys to show, in order. At least one is always shown."""
        ordered = list(dict.fromkeys((*(key for key in self.order if key in keys), *keys)))
        return [key for key in ordered if key not in self.hidden] or ordered[:1]

    def moving(self, keys: Sequence[str], key: str, place: int) -> "ColumnLayout":
        others = [other for other in self.arranged(keys) if other != key]
        return replace(self, order=(*others[:place], key, *others[place:]))

    def showing(self, key: str, is_shown: bool = True) -> "ColumnLayout":
        others = tuple(other for other in self.hidden if other != key)
        return replace(self, hidden=others if is_shown else (*others, key))
