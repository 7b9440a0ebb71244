"""Who the groups are, in words and as a table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.data import Attributes, Dataset, Group, Groups, Labels
from core.grouping.contrast import Contrast
from core.grouping.people import FEWEST_IN_A_DIGEST, Census, Trait
from core.reading import read_people
from core.text import shortened
from core.views.tables import Cell, Column, Table
from core.words import count_of, listing

NO_TASTE = "No taste stands out by more than chance."
_MOST_NAMED = 6
_MOST_TRAITS = 2
_LONGEST = 40
TRAIT_COLUMNS = (
    Column("More often"),
    Column("Members", 0),
    Column("Here", 0, "Of the group's members for whom this is known.", is_share=True),
    Column("Everyone", 0, is_share=True),
)


def who_they_are(
    dataset: Dataset, group: Group, traits: Sequence[Trait], contrast: Contrast, names_people: bool
) -> str:
    people = [*dataset.ratings.users.take(group.members[: _MOST_NAMED + 1]), *group.unrated]
    who = count_of(group.headcount, "person", "people")
    if names_people and len(people) <= _MOST_NAMED:
        who += f": {listing([shortened(user, _LONGEST) for user in people])}"
    shown = [f"{_label(own)} ({own.share:.0%}, against {own.overall:.0%} overall)" for own in traits[:_MOST_TRAITS]]
    kinds, items = contrast.of(group.members, 2)
    titles = [f"“{shortened(dataset.name_of(own.item), _LONGEST)}”" for own in items]
    liked = [*(own.label for own in kinds), *titles][:3]
    sentences = (
        who,
        shown and f"Stands out by {'; '.join(shown)}",
        liked and f"Likes more than others do: {'; '.join(liked)}",
    )
    described = " ".join(f"{sentence}." for sentence in sentences if sentence)
    can_differ = 0 < len(group) < len(dataset.ratings.users)
    return f"{described} {NO_TASTE}" if can_differ and not liked else described


def trait_rows(traits: Sequence[Trait]) -> list[tuple[Cell, ...]]:
    return [(_label(own), own.count, own.share, own.overall) for own in traits]


def traits_table(dataset: Dataset, people: Attributes, groups: Groups, position: int) -> Table:
    rows = trait_rows(Census(people, dataset.ratings.users, groups).traits(groups[position]))
    note = "Only what is too marked to be chance is shown." if rows else "Nothing stands out by more than chance."
    return Table("Who they are", TRAIT_COLUMNS, rows, note if people else "Nothing is known about the people yet.")


def with_people_in(path: Path, users: Labels, known: Attributes) -> tuple[Attributes, str]:
    """Also says what was taken from the file."""
    people, said = read_people(path, users)
    return known.updated(people), said


def _label(trait: Trait) -> str:
    return f"{shortened(trait.attribute, _LONGEST)}: {shortened(trait.category, _LONGEST)}"


def without_small_categories(groups: Groups) -> Groups:
    """For a digest. A group that was made from a column about the people goes by its category."""
    if not groups.provenance.are_categories:
        return groups
    small = (key for key, size in zip(groups.keys, groups.sizes, strict=True) if size < FEWEST_IN_A_DIGEST)
    unrated = (key for key in groups.unrated.keys if groups.keys.position(key) is None)
    others = {key: f"Small group {at}" for at, key in enumerate((*small, *unrated), 1)}

    def hidden(keys: Labels) -> Labels:
        return Labels.of(others.get(key, key) for key in keys)

    edits = tuple(replace(own, group=others.get(own.group, own.group)) for own in groups.provenance.edits)
    waiting = replace(groups.unrated, keys=hidden(groups.unrated.keys))
    return replace(groups, keys=hidden(groups.keys), unrated=waiting).noting(edits=edits)
