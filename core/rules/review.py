"""What each rule does to the data, and what about it the analyst must see before anything is handed over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.data import Dataset, Groups
from core.errors import InputError, Setting
from core.rules.rule import Rule, Situation
from core.rules.rules import Rules

_MOST_DOUBTS = 20


@dataclass(frozen=True)
class Reviewed:
    rule: Rule
    text: str
    effect: str
    doubts: tuple[str, ...]

    @property
    def unseen(self) -> list[str]:
        accepted = set(self.rule.accepted)
        return [doubt for doubt in self.doubts if doubt not in accepted] if self.rule.is_on else []

    @property
    def as_seen(self) -> Rule:
        return replace(self.rule, accepted=self.doubts)


def review(dataset: Dataset, groups: Groups, rules: Rules, top: int) -> list[Reviewed]:
    situation = Situation(dataset, groups, list(rules.essence), top)
    return [
        Reviewed(rule, rule.described(dataset), rule.effect(dataset), tuple(dict.fromkeys(rule.doubts(situation))))
        for rule in rules
    ]


def unseen_doubts(reviews: Sequence[Reviewed]) -> list[str]:
    return [doubt for reviewed in reviews for doubt in reviewed.unseen]


def with_doubts_seen(rules: Rules, reviews: Sequence[Reviewed]) -> Rules:
    for reviewed in reviews:
        if reviewed.unseen:
            rules = rules.replacing(reviewed.rule, reviewed.as_seen)
    return rules


def require_no_doubts(reviews: Sequence[Reviewed]) -> None:
    if doubts := unseen_doubts(reviews):
        headline = "The rules may not do what was meant. Correct them, or accept these points:"
        raise InputError("\n".join((headline, *first_doubts(doubts))), Setting.ACCEPT_DOUBTS)


def first_doubts(doubts: Sequence[str]) -> list[str]:
    """As many doubts as a message can hold, and where to read the others."""
    if len(doubts) <= _MOST_DOUBTS + 1:
        return list(doubts)
    rest = f"There are {len(doubts) - _MOST_DOUBTS:,} more points. In the window, “Check the rules…” lists them all."
    return [*doubts[:_MOST_DOUBTS], rest]


def in_a_line(dataset: Dataset, rules: Rules, most: int, names_people: bool = True) -> str:
    """The rules that are on, in words that can follow a colon."""
    texts = [rule.described(dataset, names_people) for rule in rules if rule.is_on]
    shown = "; ".join(text[0].lower() + text[1:] for text in texts[:most])
    return f"{shown}; and {len(texts) - most:,} more" if len(texts) > most else shown
