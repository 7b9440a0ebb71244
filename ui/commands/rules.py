"""The options for rules. They add to those that a session has."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from core.data import Dataset
from core.errors import Setting
from core.rules import Condition, Quota, Rule, Rules
from core.rules.pins import pins_from_texts
from ui.commands.flags import flag_of
from ui.commands.output import note


@dataclass(frozen=True)
class _Given:
    values: list[str]  # one for each use of the option
    dataset: Dataset
    earlier: Rules


# For each option that does not name a side file: what it takes, its help, and the rules that it makes.
RULE_OPTIONS: dict[Setting, tuple[str, str, Callable[[_Given], Iterable[Rule]]]] = {
    Setting.ONLY: (
        "CONDITION",
        'keep only such items: "year>1995", genre=Comedy',
        lambda given: (Condition.from_text(given.dataset, text) for text in given.values),
    ),
    Setting.PIN: (
        "ITEM[@PLACE]",
        "always list it: first, or at that place",
        lambda given: pins_from_texts(given.dataset, given.values, given.earlier.pins),
    ),
    Setting.AT_MOST: (
        "COLUMN=N",
        "no more entries than that with the same value: genre=2",
        lambda given: (Quota.from_text(given.dataset, text) for text in given.values),
    ),
}


def add_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("rules", "Each but the last may be repeated.").add_argument
    add("--exclude", type=Path, action="append", metavar="FILE", help="items never to list, by id or title")
    add("--vetoes", type=Path, action="append", metavar="FILE", help="rows of user,item, each for that user's groups")
    for setting, (metavar, help_text, _) in RULE_OPTIONS.items():
        add(flag_of(setting), action="append", metavar=metavar, help=help_text)
    add("--accept-doubts", action="store_true", help="go on although a line matches no item or several, or rules clash")


def with_rules(rules: Rules, args: argparse.Namespace, dataset: Dataset) -> Rules:
    """The rules with those of the options. Their caveats go to standard error."""
    for setting, (_, _, make) in RULE_OPTIONS.items():
        given = _Given(getattr(args, setting) or [], dataset, rules)
        rules = rules.adding(*make(given))
    note(*dict.fromkeys(rule.caveat(dataset) for rule in rules if rule.is_on))
    return rules
