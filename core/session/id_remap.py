"""From one set of ratings to another: who is who, and how the analyst's work follows."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from core.arrays import Indices
from core.data import Choices, Dataset, Groups, Ratings, Roster
from core.data.identity import same_people, unnumbered
from core.data.item_search import items_named
from core.errors import InputError
from core.session.session import Session
from core.session.settings import Settings


@dataclass(frozen=True, eq=False)
class IdRemap:
    before: Ratings
    dataset: Dataset
    user_ids: Mapping[str, str]  # those that change
    item_ids: Mapping[str, str]  # the same; "" for an item that may have been renamed

    def with_chosen_items(self, session: Session, removed: Collection[str]) -> "IdRemap":
        """One that has no ratings stays known, unless it now has them under another spelling."""
        chosen = dict.fromkeys(map(self.item_id, session.choices.items + session.test_choices.items))
        unrated = [item for item in chosen if self.after.items.position(item) is None and item not in removed]
        strangers = self.dataset.without_items({*unrated})
        found = zip(unrated, items_named(strangers, unrated), strict=True)
        twins = {
            item: strangers.item_ids[own[0]]
            for item, own in found
            if len(own) == 1 and strangers.item_ids[own[0]] != item
        }
        dataset = self.dataset.without_items(twins).with_items(item for item in unrated if item not in twins)
        return replace(self, dataset=dataset, item_ids={**self.item_ids, **twins})

    @property
    def after(self) -> Ratings:
        return self.dataset.ratings

    @cached_property
    def places(self) -> Indices:
        """The position now of each earlier user, or -1."""
        return self.after.users.positions(map(self.id_of, self.before.users) if self.user_ids else self.before.users)

    def id_of(self, user: str) -> str:
        return self.user_ids.get(user, user)

    def item_id(self, item: str) -> str:
        return self.item_ids.get(item) or item

    def work(self, session: Session) -> Session:
        """The session on the new data, with all that goes by id. Everyone stays in their groups."""
        moved = replace(session, dataset=self.dataset)
        if self.user_ids or self.item_ids or self.after.users is not self.before.users:
            groups = self.staying(session.groups)
            own_groups = groups if session.uses_own_groups else self.staying_if_any(session.own_groups)
            moved = replace(moved, groups=groups, own_groups=own_groups)
        if self.user_ids or self.item_ids or self.dataset.catalogue is not session.dataset.catalogue:
            rules = session.rules.carried(self.dataset, self.item_ids, self.id_of)
            moved = replace(moved, settings=session.settings.changed("lists", rules=rules))
        if not (self.user_ids or self.item_ids):
            return moved
        respected = tuple(map(self.id_of, session.settings.lists.method_settings.respected))
        return replace(
            moved,
            settings=moved.settings.changed("lists.method_settings", respected=respected),
            people=session.people.renamed(self.id_of) if self.user_ids else session.people,
            series=tuple(series.with_ids(self.id_of, self.item_id) for series in session.series),
            choices=self._of_items(session.choices),
            test_choices=self._of_items(session.test_choices),
            leavers=session.leavers.with_ids(self.id_of, self.item_id),
            side_files=tuple(replace(file, listed=self.roster(file.listed)) for file in session.side_files),
        )

    def _of_items(self, choices: Choices) -> Choices:
        return choices.with_item_ids(self.item_id) if self.item_ids else choices

    def roster(self, roster: Roster) -> Roster:
        return roster.renamed(self.id_of) if self.user_ids else roster

    def staying(self, groups: Groups) -> Groups:
        edits = tuple(edits.renamed(self.item_id) for edits in groups.provenance.edits)
        roster = self.roster(groups.roster(self.before.users))
        return Groups.among(self.after.users, roster, replace(groups.provenance, edits=edits))

    def staying_if_any(self, groups: Groups | None) -> Groups | None:
        return None if groups is None else self.staying(groups)


def renumbered(before: Ratings, after: Ratings) -> dict[str, str]:
    """The new id of each person who goes by the order of the rows."""
    # The number of someone who has gone may be another's now, so it is marked.
    people = zip(before.users, unnumbered(before.users), same_people(before, after).tolist(), strict=True)
    return {
        user: after.users[place] if place >= 0 else f"{user} (of an earlier file)"
        for user, name, place in people
        if place >= 0 or name != user
    }


def asking_for(settings: Settings, count: int | None, users: int) -> Settings:
    """With the least change that gives so many groups of these users, or else with what they allow."""
    own = settings.grouping
    for grouping in (own, replace(own, count=count)):
        with suppress(InputError):
            if grouping.count_for(users) == count or count is None:
                return replace(settings, grouping=grouping)
    return replace(settings, grouping=replace(own, count=None, size=min(own.size, users)))


def keeping_method(before: Session, after: Session) -> Session:
    """Other ratings outdate the test that the advice came from. The lists stay with the method that it advised."""
    if before.settings.chosen or not before.results or not (before.has_ratings and after.has_ratings):
        return after
    advice = before.decision_request().tested_advice
    if advice is None or after.decision_request().tested_advice is not None:
        return after
    return replace(after, settings=after.settings.with_chosen(advice.entrant))
