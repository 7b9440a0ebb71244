"""Short names for groups, from what sets each apart."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from core import progress
from core.data import Dataset, Group, Groups, Labels
from core.grouping.contrast import Contrast, Contrasting

USUAL_APPROVAL = 4.0
_LONGEST_TITLE = 26
_YEAR = re.compile(r"(?<=\S) \([0-9]{4}\)$")


def named(dataset: Dataset, groups: Groups, contrast: Contrasting | None = None) -> Groups:
    """The groups, each with a name that no other has. Earlier groups choose first."""
    contrast = contrast or Contrast(dataset, USUAL_APPROVAL)
    names: dict[str, None] = {}
    uses: Counter[frozenset[str]] = Counter()  # "Action, Sci-Fi" is no other name than "Sci-Fi, Action"
    for position in progress.counted(range(len(groups)), "Naming the groups"):
        choices = _choices(dataset, contrast, groups[position])
        parts = next((parts for parts in choices if not uses[frozenset(parts)]), choices[0])
        while True:
            uses[frozenset(parts)] += 1
            use = uses[frozenset(parts)]
            name = (
                "Next: " * (contrast.is_of_offers and len(groups) > 1)
                + ("; " if any("," in part for part in parts) else ", ").join(parts)
                + (f" ({use})" if use > 1 else "")
            )
            if name not in names:
                break
        names[name] = None
    return replace(groups, names=Labels.of(names))


def with_names_from(earlier: Groups, groups: Groups) -> Groups:
    """Each name that the user gave goes to the group that is mostly the same people. `groups` do not overlap."""
    if not earlier.provenance.named_by_user:
        return groups
    group_of = np.full(max(earlier.members.max(), groups.members.max()) + 1, len(groups))
    group_of[groups.members] = np.repeat(np.arange(len(groups)), groups.sizes)
    heirs: dict[int, str] = {}
    for position in earlier.keys.positions(earlier.provenance.named_by_user):
        if position >= 0 and (group := earlier[position]).name:
            shared = np.bincount(group_of[group.members], minlength=len(groups))[: len(groups)]
            heir = int(shared.argmax())
            if 2 * shared[heir] > max(len(group), groups.sizes[heir]):
                heirs.setdefault(heir, group.name)
    return groups.renamed(heirs)


def _choices(dataset: Dataset, contrast: Contrasting, group: Group) -> list[list[str]]:
    """The parts of each name that would suit the group, best first."""
    if len(group) == len(dataset.ratings.users):
        return [["Everyone"]]
    genre_shares, item_shares = contrast.of(group.members, 4)
    genres = [share.genre for share in genre_shares]
    titles = [_short_title(dataset, share.item) for share in item_shares]
    if genres:
        return [genres[:2], genres[:3], *([genres[0], title] for title in titles)]
    return [[titles[0], title] for title in titles[1:]] or [titles or ["Mixed tastes"]]


def _short_title(dataset: Dataset, item: int) -> str:
    title = " ".join(dataset.name_of(item).split())
    title = _YEAR.sub("", title)
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1].rstrip(" ,:") + "…"
