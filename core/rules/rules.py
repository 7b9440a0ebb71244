"""All the rules as the analyst made them. They know items and people by id."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, get_args

from core.data import Dataset
from core.data.id_remap import IdRemap
from core.rules.conditions import Condition
from core.rules.exclusions import Exclusion
from core.rules.pins import Pin
from core.rules.quotas import Quota
from core.rules.rule import Rule
from core.rules.vetoes import IN_THE_RATINGS, Vetoes


@dataclass(frozen=True)
class Rules:
    """Its fields are the one list of the kinds of rule."""

    exclusions: tuple[Exclusion, ...] = ()
    conditions: tuple[Condition, ...] = ()
    pins: tuple[Pin, ...] = ()
    vetoes: tuple[Vetoes, ...] = ()
    quotas: tuple[Quota, ...] = ()

    @classmethod
    def of(cls, rules: Iterable[Rule | None]) -> "Rules":
        by_field: dict[str, Any] = {name: [] for name in _FIELD_OF_KIND.values()}
        for rule in filter(None, rules):
            by_field[_FIELD_OF_KIND[type(rule)]].append(rule)
        return cls(*map(tuple, by_field.values()))

    def __iter__(self) -> Iterator[Rule]:
        return (rule for name in _FIELD_OF_KIND.values() for rule in getattr(self, name))

    def __bool__(self) -> bool:
        """Whether any rule is switched on."""
        return any(rule.is_on for rule in self)

    @cached_property
    def essence(self) -> "Rules":
        """Just what has a say in the lists, in a standard order."""
        in_force = {kind: [rule for rule in self if rule.is_on and type(rule) is kind] for kind in _FIELD_OF_KIND}
        return Rules.of(rule for kind, rules in in_force.items() for rule in kind.essence_of(rules))

    @cached_property
    def on_items(self) -> "Rules":
        """The rules that remove an item for everyone."""
        return Rules.of(rule for rule in self.essence if rule.removes_for_everyone)

    def adding(self, *added: Rule) -> "Rules":
        """Each new rule takes the place of any that has the same identity."""
        rules = list(self)
        for new in added:
            rules = [*(rule for rule in rules if rule.identity != new.identity), new]
        return Rules.of(rules)

    def replacing(self, old: Rule, new: Rule | None) -> "Rules":
        return Rules.of(new if rule == old else rule for rule in self)

    def editing(self, old: Rule, new: Rule) -> "Rules":
        """The new rule takes the old one's place and is switched on, and any other with its identity goes."""
        others = Rules.of(rule for rule in self if rule == old or rule.identity != new.identity)
        return others.replacing(old, replace(new, is_on=True))

    def carried(self, remap: IdRemap) -> "Rules":
        return Rules.of(rule.carried(remap) for rule in self)

    @property
    def vetoes_of_file(self) -> tuple[tuple[str, str], ...]:
        return tuple(pair for rule in self.vetoes if rule.origin == IN_THE_RATINGS for pair in rule.pairs)

    def with_vetoes_of_file(self, pairs: tuple[tuple[str, str], ...]) -> "Rules":
        """The rules with these vetoes in place of those of an earlier rating file."""
        if (old := next((rule for rule in self.vetoes if rule.origin == IN_THE_RATINGS), None)) is None:
            return self.adding(Vetoes(pairs, origin=IN_THE_RATINGS)) if pairs else self
        return self.replacing(old, old.with_pairs(pairs) if pairs else None)

    def without_vetoes(self, dataset: Dataset, is_lifted: Callable[[str, str], bool]) -> "Rules":
        return replace(self, vetoes=tuple(filter(None, (rule.without(dataset, is_lifted) for rule in self.vetoes))))


_FIELD_OF_KIND: dict[type[Rule], str] = {get_args(field.type)[0]: field.name for field in fields(Rules)}
NO_RULES = Rules()
