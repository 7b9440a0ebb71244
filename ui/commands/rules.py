"""The options for rules. They add to those that a session has."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.data import Dataset
from core.errors import Setting
from core.reading import ReadOptions
from core.reading.rule_files import read_exclusion, read_vetoes
from core.rules import Condition, Quota, Rule, Rules
from core.rules.pins import pins_from_texts
from ui.commands.flags import flag_of
from ui.commands.output import note


@dataclass(frozen=True)
class _Given:
    values: list[Any]  # a path or a text for each use of the option
    dataset: Dataset
    reading: ReadOptions
    earlier: Rules


# For each option: what it takes, its help, and the rules that it makes.
RULE_OPTIONS: dict[Setting, tuple[str, str, Callable[[_Given], Iterable[Rule]]]] = {
    Setting.EXCLUDE: (
        "FILE",
        "items never to list, by id or title",
        lambda given: (read_exclusion(path, given.dataset, given.reading) for path in given.values),
    ),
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
    Setting.VETOES: (
        "FILE",
        "rows of user,item; each holds in that user's groups",
        lambda given: (read_vetoes(path, given.dataset, given.reading) for path in given.values),
    ),
    Setting.AT_MOST: (
        "COLUMN=N",
        "no more entries than that with the same value: genre=2",
        lambda given: (Quota.from_text(given.dataset, text) for text in given.values),
    ),
}


def add_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("rules", "Each but the last may be repeated.").add_argument
    for setting, (metavar, help_text, _) in RULE_OPTIONS.items():
        add(flag_of(setting), type=Path if metavar == "FILE" else str, action="append", metavar=metavar, help=help_text)
    add("--accept-doubts", action="store_true", help="go on although a line matches no item or several, or rules clash")


def with_rules(rules: Rules, args: argparse.Namespace, dataset: Dataset) -> Rules:
    """The rules with those of the options. Their caveats go to standard error."""
    for setting, (_, _, make) in RULE_OPTIONS.items():
        given = _Given(getattr(args, setting) or [], dataset, ReadOptions(encoding=args.encoding), rules)
        rules = rules.adding(*make(given))
    note(*dict.fromkeys(rule.caveat(dataset) for rule in rules if rule.is_on))
    return rules
