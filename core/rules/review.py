"""What each rule does to the data, and what about it the analyst must see before anything is handed over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.data import Dataset, Groups
from core.data.item_facts import item_facts
from core.errors import InputError, Setting
from core.rules.conditions import Condition
from core.rules.rules import IN_THE_RATINGS, Exclusion, Pin, Rule, Rules, Vetoes
from core.words import count_of, listing

_MOST_NAMED = 3
_MOST_LISTED = 8
_MOST_DOUBTS = 20


@dataclass(frozen=True)
class Reviewed:
    rule: Rule
    text: str
    effect: str  # how many items pass a condition, or which are excluded
    doubts: tuple[str, ...]

    @property
    def unseen(self) -> list[str]:
        accepted = set(self.rule.accepted)
        return [doubt for doubt in self.doubts if doubt not in accepted] if self.rule.is_on else []


def review(dataset: Dataset, groups: Groups, rules: Rules, top: int) -> list[Reviewed]:
    reviewed = []
    for rule in rules:
        match rule:
            case Exclusion():
                doubts = list(_of_lines(dataset, rule, "all are excluded"))
            case Vetoes():
                doubts = list(_of_lines(dataset, rule, "all are vetoed"))
                doubts += _of_authors(dataset, groups, rule) if rule.origin != IN_THE_RATINGS else ()
            case Condition():
                doubts = list(_of_condition(dataset, rule))
            case Pin():
                doubts = list(_of_pin(dataset, rules.essence, rule, top))
        reviewed.append(Reviewed(rule, described(dataset, rule), _effect(dataset, rule), tuple(dict.fromkeys(doubts))))
    return reviewed


def unseen_doubts(reviewed: Sequence[Reviewed]) -> list[str]:
    return [doubt for own in reviewed for doubt in own.unseen]


def with_doubts_seen(rules: Rules, reviewed: Sequence[Reviewed]) -> Rules:
    for own in reviewed:
        if own.unseen:
            rules = rules.replacing(own.rule, replace(own.rule, accepted=own.doubts))
    return rules


def require_no_doubts(reviewed: Sequence[Reviewed]) -> None:
    if doubts := unseen_doubts(reviewed):
        headline = "The rules may not do what was meant. Correct them, or accept these points:"
        raise InputError("\n".join((headline, *first_doubts(doubts))), Setting.ACCEPT_DOUBTS)


def first_doubts(doubts: Sequence[str]) -> list[str]:
    """As many as a message can hold, and where to read the others."""
    if len(doubts) <= _MOST_DOUBTS + 1:
        return list(doubts)
    rest = f"There are {len(doubts) - _MOST_DOUBTS:,} more points. In the window, “Check the rules…” lists them all."
    return [*doubts[:_MOST_DOUBTS], rest]


def described(dataset: Dataset, rule: Rule, names_people: bool = True) -> str:
    match rule:
        case Exclusion():
            origin = f", from {rule.origin}" if rule.origin and names_people else ""
            return f"Exclude {_items(dataset, rule.items)}{origin}"
        case Condition():
            test = rule.test.in_words(rule.attribute)
            return f"Keep only items whose {rule.attribute} {test} {rule.value.replace('|', ' or ')}"
        case Pin():
            return f"Pin {_items(dataset, [rule.item])} at place {rule.place}"
        case Vetoes():
            users, items = (list(dict.fromkeys(pair[side] for pair in rule.pairs)) for side in (0, 1))
            who = f"“{users[0]}”" if len(users) == 1 and names_people else count_of(len(users), "member")
            return f"Veto of {_items(dataset, items)} by {who}"


def in_a_line(dataset: Dataset, rules: Rules, most: int, names_people: bool = True) -> str:
    """Those that are on, to follow a colon."""
    texts = [described(dataset, rule, names_people) for rule in rules if rule.is_on]
    shown = [text[0].lower() + text[1:] for text in texts[:most]]
    return "; ".join([*shown, *[f"and {len(texts) - most:,} more"] * (len(texts) > most)])


def _items(dataset: Dataset, ids: Sequence[str]) -> str:
    if len(ids) != 1:
        return count_of(len(ids), "item")
    position = dataset.item_ids.position(ids[0])
    return f"“{ids[0] if position is None else dataset.name_of(position)}”"


def _effect(dataset: Dataset, rule: Rule) -> str:
    if isinstance(rule, Exclusion) and len(rule.items) > 1:
        more = [f"{len(rule.items) - _MOST_LISTED:,} more"] * (len(rule.items) > _MOST_LISTED)
        return f"{listing([*(_items(dataset, [item]) for item in rule.items[:_MOST_LISTED]), *more])}."
    if not isinstance(rule, Condition):
        return ""
    rated, column = len(dataset.ratings.items), item_facts(dataset).get(rule.attribute)
    blank = rated if column is None else int(np.count_nonzero(column.codes[:rated] < 0))
    passing = f"{np.count_nonzero(rule.passed(dataset)[:rated]):,} of {count_of(rated, 'item')} pass."
    return passing + f" {count_of(blank, 'item fails', 'items fail')} for having no {rule.attribute}." * bool(blank)


def _of_lines(dataset: Dataset, rule: Exclusion | Vetoes, fate: str) -> Iterator[str]:
    yield from rule.remarks
    for line, items in rule.meanings(dataset):
        if not items:
            yield f"“{line}” matches no item."
        elif len(items) > 1:
            meant = listing([f"“{dataset.titles[item]}” (id {dataset.item_ids[item]})" for item in items], _MOST_NAMED)
            yield f"“{line}” matches {len(items):,} items, and {fate}: {meant}."


def _of_authors(dataset: Dataset, groups: Groups, rule: Vetoes) -> Iterator[str]:
    is_member = np.bincount(groups.members, minlength=len(dataset.ratings.users)) > 0
    for user in dict.fromkeys(user for user, _ in (*rule.pairs, *rule.lines)):
        position = dataset.ratings.users.position(user)
        if groups.unrated.members.position(user) is None and (position is None or not is_member[position]):
            who = f"Nobody has the id “{user}”" if position is None else f"“{user}” is in none of the groups"
            yield f"{who}, so their veto holds nowhere."


def _of_condition(dataset: Dataset, rule: Condition) -> Iterator[str]:
    if rule.attribute not in item_facts(dataset):
        yield f"Nothing is known about the items' {rule.attribute} any more, so none passes."
    yield from (f"No item's {rule.attribute} is “{value}”." for value in rule.unknown_values(dataset))
    if near := [f"“{cell}”" for cell in rule.near_misses(dataset)]:
        yield f"Items still pass whose {rule.attribute} is {listing(near, 2 * _MOST_NAMED)}."


def _of_pin(dataset: Dataset, rules: Rules, pin: Pin, top: int) -> Iterator[str]:
    item, name = dataset.item_ids.position(pin.item), _items(dataset, [pin.item])
    if item is None:
        yield f"{name} is pinned, but is no longer among the items."
        return
    if pin.place > top:
        yield f"{name} is pinned at place {pin.place}, but the lists end at {top}."
    if any(other.place == pin.place and other.item != pin.item for other in rules.pins):
        yield f"{name} shares place {pin.place} with another pin, so one of them stands beside it."
    if any(pin.item in rule.items for rule in rules.exclusions):
        yield f"{name} is pinned but also excluded, so it is on no list."
    for condition in rules.conditions:
        if not condition.passed(dataset)[item]:
            yield f"{name} is pinned but fails the condition on {condition.attribute}, so it is on no list."
    for user in (user for rule in rules.vetoes for user, vetoed in rule.pairs if vetoed == pin.item):
        yield f"{name} is pinned but vetoed by “{user}”, so it is off the list of any group that they are in."
