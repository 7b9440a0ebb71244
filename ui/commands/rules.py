"""The options for rules. They add to those that a session has."""

import argparse
from pathlib import Path

from core.data import Dataset
from core.reading import ReadOptions
from core.reading.rule_files import read_exclusion, read_vetoes
from core.rules import Condition, Rules


def add_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("rules", "Each of the first four may be repeated.").add_argument
    add("--exclude", type=Path, action="append", metavar="FILE", help="items never to list, by id or title")
    add("--only", action="append", metavar="CONDITION", help='keep only such items: "year>1995", genre=Comedy')
    add("--pin", action="append", metavar="ITEM[@PLACE]", help="always list it: first, or at that place")
    add(
        "--vetoes",
        type=Path,
        action="append",
        metavar="FILE",
        help="rows of user,item; each holds in that user's groups",
    )
    add("--accept-doubts", action="store_true", help="go on although a line matches no item or several, or rules clash")


def with_rules(rules: Rules, args: argparse.Namespace, dataset: Dataset) -> Rules:
    options = ReadOptions(encoding=args.encoding)
    return rules.adding(
        *(read_exclusion(path, dataset, options) for path in args.exclude or ()),
        *(Condition.from_text(dataset, text) for text in args.only or ()),
        *(read_vetoes(path, dataset, options) for path in args.vetoes or ()),
    ).with_pins_from_texts(dataset, args.pin or ())
