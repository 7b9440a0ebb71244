"""What is known about the items besides their ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from core.arrays import Indices, Mask
from core.data.labels import Labels

_NO_GENRE = {"", "unknown", "(no genres listed)"}


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Titles and genres by item position. An item with no title goes by its id."""

    titles: Labels
    genres: tuple[str, ...]
    in_genre: Mask  # items x genres

    @classmethod
    def of(
        cls,
        items: Labels,
        titles: Mapping[str, str] | None = None,
        genres: Mapping[str, Iterable[str]] | None = None,
    ) -> "Catalogue":
        """From titles and genres by item id. Only the genres of these items count."""
        pairs = [
            (position, genre)
            for position, item in enumerate(items if genres else ())
            for genre in (genres or {}).get(item, ())
            if genre.casefold() not in _NO_GENRE
        ]
        columns = {genre: column for column, genre in enumerate(sorted({genre for _, genre in pairs}))}
        in_genre = np.zeros((len(items), len(columns)), dtype=bool)
        in_genre[[position for position, _ in pairs], [columns[genre] for _, genre in pairs]] = True
        named = Labels.of(titles.get(item) or item for item in items) if titles else items
        return cls(named, tuple(columns), in_genre)

    def genres_of(self, item: int | np.integer) -> list[str]:
        return [self.genres[column] for column in np.flatnonzero(self.in_genre[item])]

    def take(self, items: Indices) -> "Catalogue":
        """As if there were no other items, so their genres go too."""
        in_genre = self.in_genre[items]
        used = np.flatnonzero(in_genre.any(axis=0))
        return Catalogue(self.titles.take(items), tuple(self.genres[at] for at in used), in_genre[:, used])
