"""Which person, item or group a text stands for, however a person or a spreadsheet has spelled it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from core.data.groups import Groups
from core.data.identity import familiar_names
from core.data.labels import Labels

WHOLE_NUMBER = re.compile(r"(\d+|\d{1,3}(,\d{3})+)(\.0)?")


class IdMatcher:
    """Letter case, leading zeros and the `.0` of `41.0` make no difference, unless an id is spelled exactly so."""

    def __init__(self, ids: Labels, by_name: Callable[[str], list[int]] = lambda _: []) -> None:
        """`by_name` is asked about a text that is like no id."""
        self.ids, self._by_name = ids, by_name

    def find(self, text: str) -> list[int]:
        """The positions of all the ids that the text could mean."""
        if (position := self.ids.position(text)) is not None:
            return [position]
        return (self.spelled_like(text) or self._by_name(text)) if text else []

    def id_of(self, text: str) -> str | None:
        """The id that the text means, or None if it could mean none or several."""
        positions = self.find(text)
        return self.ids[positions[0]] if len(positions) == 1 else None

    def spelled_like(self, text: str) -> list[int]:
        spelling = _loose(text)
        exact = self.ids.position(spelling) if _loose(spelling) == spelling else None
        return sorted((*self._by_spelling.get(spelling, ()), *(() if exact is None else (exact,))))

    @cached_property
    def _by_spelling(self) -> dict[str, list[int]]:
        """The positions that a search for their loose spelling among the ids would miss."""
        positions: dict[str, list[int]] = {}
        spellings = list(map(_loose, self.ids))
        for position in np.flatnonzero(self.ids.positions(spellings) != np.arange(len(spellings))).tolist():
            positions.setdefault(spellings[position], []).append(position)
        return positions


def people_matcher(people: Labels) -> IdMatcher:
    """A person also goes by the first part of their e-mail address."""

    @cache
    def by_familiar_name() -> dict[str, list[int]]:
        names = familiar_names(person for person in people if "@" in person)
        return {_loose(name): people.positions([person]).tolist() for person, name in names.items()}

    return IdMatcher(people, lambda text: by_familiar_name().get(_loose(text), []))


def group_matcher(groups: Groups) -> IdMatcher:
    """A group also goes by its name."""
    unrated = groups.without_ratings
    names = IdMatcher(groups.names + Labels.of(group.name for group in unrated))
    return IdMatcher(groups.keys + Labels.of(group.key for group in unrated), names.spelled_like)


def _loose(text: str) -> str:
    if text[:1].isdecimal() and (text.isdecimal() or WHOLE_NUMBER.fullmatch(text)):
        return text.removesuffix(".0").replace(",", "").lstrip("0") or "0"
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("’", "'")
    return " ".join(plain.casefold().split())
