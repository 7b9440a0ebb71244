"""Carrying a session's work over to other ratings, in which people and items may have other ids."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from core.data import Ratings
from core.data.id_remap import IdRemap
from core.data.identity import same_people, unnumbered
from core.data.item_search import items_named
from core.errors import InputError
from core.session.evidence import decision_request
from core.session.session import Session
from core.session.settings import Settings
from core.session.stored import Authored


def carried_over(session: Session, remap: IdRemap) -> Session:
    """The session on the remap's data. Everyone stays in their groups, and every stored id follows."""
    carried, has_new_ids = replace(session, dataset=remap.dataset), remap.user_ids or remap.item_ids
    if has_new_ids or remap.after.users is not remap.before.users:
        authored = replace(remap.applied_to(Authored.of(session)), dataset=remap.dataset)
        carried = replace(authored.session(), results=session.results, tonight=session.tonight)
    if has_new_ids or remap.dataset.catalogue is not session.dataset.catalogue:
        # A rule does more than follow: it covers both spellings of an item, and matches its lines again.
        rules = session.rules.carried(remap)
        carried = replace(carried, settings=carried.settings.changed("lists", rules=rules))
    if remap.after.times is None and remap.before.times is not None:
        carried = replace(carried, settings=carried.settings.without_dates())
    return carried


def with_chosen_items(remap: IdRemap, session: Session, removed: Collection[str]) -> IdRemap:
    """The remap with the items that groups chose kept known, unless they now have another spelling."""
    chosen = dict.fromkeys(map(remap.item_id, session.choices.items + session.test_choices.items))
    unrated = [item for item in chosen if remap.after.items.position(item) is None and item not in removed]
    others = remap.dataset.without_items({*unrated})
    twins = {
        item: others.item_ids[matches[0]]
        for item, matches in zip(unrated, items_named(others, unrated), strict=True)
        if len(matches) == 1 and others.item_ids[matches[0]] != item
    }
    dataset = remap.dataset.without_items(twins).with_items(item for item in unrated if item not in twins)
    return replace(remap, dataset=dataset, item_ids={**remap.item_ids, **twins})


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
    """The settings with the least change that gives so many groups, or else with what the users allow."""
    present = settings.grouping
    for grouping in (present, replace(present, count=count)):
        with suppress(InputError):
            if grouping.count_for(users) == count or count is None:
                return replace(settings, grouping=grouping)
    return replace(settings, grouping=replace(present, count=None, size=min(present.size, users)))


def keeping_method(before: Session, after: Session, are_known_to_differ: bool = False) -> Session:
    """The later session, held to the method that a test advised, if its other ratings have outdated that test.

    Unless the ratings `are_known_to_differ`, finding that out means going through them all.
    """
    if before.method_in_use or not before.results or not (before.has_ratings and after.has_ratings):
        return after
    advice = decision_request(before).tested_advice
    if advice is None or not (are_known_to_differ or decision_request(after).tested_advice is None):
        return after
    return replace(after, settings=after.settings.with_chosen(advice.entrant))
