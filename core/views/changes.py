"""Who and what came and went between two sets of ratings, and what that did to the lists."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core import progress
from core.arrays import Indices
from core.data import Dataset, Groups, Labels
from core.data.edits import NO_EDITS, Edits
from core.errors import InputError
from core.lists import Entrant, ListSettings
from core.views.cache import cache_for
from core.views.tables import Cell, Column, Table
from core.views.text import shortened
from core.words import count_of, listing

_MOST_NAMED = 5
_MOST_GROUPS = 200  # whose lists are compared
_COLUMNS = (
    *(Column("Group"), Column("Members", 0), Column("Joined", 0), Column("Left", 0)),
    *(Column("New on its list"), Column("Off its list")),
)


@dataclass(frozen=True, eq=False)
class Changes:
    headline: str
    sentences: tuple[str, ...]
    by_group: Table


@dataclass(frozen=True, eq=False)
class Transition:
    before: Dataset
    old_groups: Groups | None  # None if the groups were made afresh
    after: Dataset
    groups: Groups
    places: Indices  # the position now of each earlier user, or -1


def changes_in(transition: Transition, settings: ListSettings, entrant: Entrant, seed: int) -> Changes:
    before, after, places = transition.before, transition.after, transition.places
    old, new = before.ratings, after.ratings
    came, went = np.setdiff1d(np.arange(len(new.users)), places), np.flatnonzero(places < 0)
    new_items = np.flatnonzero(old.items.positions(new.items) < 0)
    lost_items = np.flatnonzero(new.items.positions(old.items) < 0)
    sentences = [
        _named("New", "person", "people", new.users.take(came)),
        _named("No longer in the ratings", "person", "people", old.users.take(went)),
        _named("New", "item", "items", after.catalogue.titles.take(new_items)),
        _named("No longer rated", "item", "items", before.catalogue.titles.take(lost_items)),
        f"The scale is now {new.scale}, and was {old.scale}." * (old.scale != new.scale),
    ]
    table, about_groups = _by_group(transition, settings, entrant, seed)
    if outside := len(np.setdiff1d(came, transition.groups.members)):
        about_groups.append(f"{count_of(outside, 'new person is', 'new people are')} in no group.")
    headline = (
        "The ratings are just as they were."
        if before.fingerprint == after.fingerprint
        else f"There are now {count_of(len(new), 'rating')} from {count_of(len(new.users), 'person', 'people')}; "
        f"there were {len(old):,} from {len(old.users):,}."
    )
    return Changes(headline, tuple(filter(None, (*sentences, *about_groups))), table)


def _named(what: str, noun: str, plural: str, names: Labels) -> str:
    shown = [f"“{shortened(names[at], 40)}”" for at in range(min(len(names), _MOST_NAMED))]
    shown += [f"{len(names) - len(shown):,} more"] if len(names) > len(shown) else []
    return f"{what}: {count_of(len(names), noun, plural)} ({listing(shown)})." if names else ""


def _by_group(transition: Transition, settings: ListSettings, entrant: Entrant, seed: int) -> tuple[Table, list[str]]:
    old_groups, groups = transition.old_groups, transition.groups
    if old_groups is None:
        return Table("Changes", _COLUMNS, ()), [f"The groups were made afresh: there are {len(groups):,}."]
    was_at = old_groups.keys.positions(groups.keys)
    compared = np.flatnonzero(was_at >= 0)[:_MOST_GROUPS]
    with progress.stage(0, 0.5):
        earlier = list(_lists(transition.before, old_groups, was_at[compared], settings, entrant, seed))
    with progress.stage(0.5, 1):
        later = list(_lists(transition.after, groups, compared, settings, entrant, seed))
    rows: list[tuple[Cell, ...]] = []
    for position, old_list, new_list in zip(compared.tolist(), earlier, later, strict=True):
        group, members = groups[position], old_groups[was_at[position]].members
        stayed = int(np.isin(transition.places[members], group.members).sum())
        entered = "; ".join(title for item, title in new_list.items() if item not in old_list)
        dropped = "; ".join(title for item, title in old_list.items() if item not in new_list)
        rows.append((group.title, len(group), len(group) - stayed, len(members) - stayed, entered, dropped))
    changed = sum(old_list.keys() != new_list.keys() for old_list, new_list in zip(earlier, later, strict=True))
    reordered = (
        sum(list(old_list) != list(new_list) for old_list, new_list in zip(earlier, later, strict=True)) - changed
    )
    whose = (
        count_of(len(compared), "group")
        if len(compared) == (was_at >= 0).sum()
        else f"the first {len(compared)} groups"
    )
    gone = Labels.of(old_groups[at].title for at in np.flatnonzero(groups.keys.positions(old_groups.keys) < 0))
    return Table("Changes", _COLUMNS, rows), [
        _named("New", "group", "groups", groups.keys.take(np.flatnonzero(was_at < 0))),
        _named("Left with nobody who has ratings", "group", "groups", gone),
        f"{entrant.name} lists other items for {changed:,} of {whose}."
        if changed
        else f"{entrant.name} lists the same items as before for {whose}.",
        f"For {count_of(reordered, 'group')}, only the order has changed." * bool(reordered),
    ]


def _lists(
    dataset: Dataset, groups: Groups, positions: Indices, settings: ListSettings, entrant: Entrant, seed: int
) -> Iterator[dict[str, str]]:
    """Each group's items, best first: their names by id."""
    recommender = cache_for(dataset, seed).recommender
    for position in progress.counted(positions.tolist(), "Comparing the lists"):
        lists = recommender.for_group(groups[position], settings)
        try:
            made = lists.of(entrant)
        except InputError:
            # The variety needs something that these ratings lack, which the Compare page will say.
            made = lists.base(entrant)
        yield {dataset.item_ids[item]: dataset.name_of(item) for item in made.items}


def edits_kept(dataset: Dataset, before: Edits, after: Edits) -> list[str]:
    if before and after is NO_EDITS:
        return ["Your edits do not fit this reading, and were left behind. Undo brings them back."]
    clashes = [own for own in after.ratings if own.clashes]
    names = dict(zip(dataset.item_ids, dataset.titles, strict=True)) if clashes else {}
    said = [
        f"“{own.user}” now answers {_answer(own.was, own.was_veto)} for “{names.get(own.item, own.item)}”, "
        f"where you typed {_answer(own.value, own.is_veto)}."
        for own in clashes[:_MOST_NAMED]
    ]
    removed = *after.people.removed, *after.items.removed
    agreed = len(before.ratings) - len(after.ratings)
    return [
        *[f"Your edits stand: {after.in_words}."] * bool(after),
        *[f"The file now agrees with {count_of(agreed, 'rating')} that you typed."] * (agreed > 0),
        *filter(None, [_named("Left out, as you removed them", "name", "names", Labels.of(removed))]),
        *said,
        *[f"{count_of(len(clashes), 'clash is', 'clashes are')} marked in the grid on the Data page."] * bool(clashes),
    ]


def _answer(value: float | None, is_veto: bool) -> str:
    return "Veto" if is_veto else "nothing" if value is None else f"{value:g}"
