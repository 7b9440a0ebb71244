"""The options for groups, lists, rules and evaluation.

No option has a default here: what is not given stays as in the saved session, or as the core has it.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from core.aggregation import METHODS, UL_PRESETS
from core.evaluation import Protocol, Split
from core.grouping import Description, Sampling
from core.limits import LONGEST_LIST, MOST_REPEATS
from core.lists import ONLY_NEW, TUNED
from core.lists.purpose import Purpose
from core.metrics import METRICS
from core.prediction import PREDICTORS
from core.reports.findings import Section
from core.reranking import RERANKERS


def add_grouping(parser: argparse.ArgumentParser, several: bool = False) -> None:
    add = parser.add_argument_group("groups").add_argument
    add("--groups", type=partial(_whole_numbers, several), metavar="N,..." if several else "N", help="how many groups")
    add("--grouping", choices=list(map(str, Description)), help="what puts users together (default: taste)")
    add("--min-size", type=int, metavar="N", help="the fewest members of a detected group (default: 5)")
    add("--members", type=Path, metavar="FILE", help="your own groups: rows of group,user and optionally weight")
    add("--users", type=Path, metavar="FILE", help="a table about the people; --group-column can name its columns")
    about = f"draw groups for an experiment: {', '.join(Sampling)}"
    add("--sample", type=partial(_samplings, several), metavar="KIND,..." if several else "KIND", help=about)
    about = "the members of each sampled group (default: 5)"
    add("--size", type=partial(_whole_numbers, several), metavar="N,..." if several else "N", help=about)
    add("--seed", type=int, metavar="N", help="the same seed gives the same results (default: 0)")


def add_lists(parser: argparse.ArgumentParser, several: bool = False) -> None:
    add = parser.add_argument_group("lists").add_argument
    add(
        "--methods",
        type=_words,
        metavar="KEY,...",
        help=f"of {_keys(METHODS)}, {ONLY_NEW.key} (default: the paper's 15)",
    )
    default = "5,10,20, or 1,3,5,10 for real choices" if several else "10"
    about = f"the length of a list, up to {LONGEST_LIST:,} (default: {default})"
    add("--top", type=partial(_whole_numbers, several), metavar="K,..." if several else "K", help=about)
    add("--ul", metavar="A,B,C", help=f"the weights of average, approval and agreement, or {', '.join(UL_PRESETS)}")
    add(
        "--variant",
        action="append",
        metavar="NAME=A,B,C",
        help="a further UL column, with the key UL:NAME; may be repeated",
    )
    add("--approval", type=float, metavar="X", help="the lowest liked rating, in the file's scale")
    add("--misery", type=float, metavar="X", help="a rating below this is misery")
    add("--min-raters", type=int, metavar="N", help="leave out items that fewer members rated (default: automatic)")
    add("--well-known", action="store_true", default=None, help="that minimum is half of the most raters of any item")
    add("--hide-seen", type=float, metavar="PERCENT", help="leave out items that more than this share of members rated")
    add("--respected", type=_words, metavar="USER,...", help="the members whom MR follows in their groups")
    add("--predictor", metavar="KEY", help=f"fill the gaps with predictions: none, {_keys(PREDICTORS)}")
    add("--rerank", type=_words, metavar="KEY", help=f"trade accuracy for variety: none, {_keys(RERANKERS)}")
    add("--strength", type=float, metavar="S", help="of the re-ranking, from 0 to 1 (default: 0.5)")
    add("--balance", type=float, metavar="B", help="for mmr: 1 seeks unlike items, 0 little-known ones (default: 0.5)")
    add("--purpose", choices=list(map(str, Purpose)), help="what the lists are for (default: by the data)")
    add("--period", type=int, metavar="DAYS", help="for how long a list is used (default: by the data)")
    add("--save", type=Path, metavar="FILE.cground", help="also save the session")
    add_rules(parser)
    add = parser.add_argument_group("what your own groups chose").add_argument
    add("--choices", type=Path, metavar="FILE", help="rows of group,item and optionally a date or a rank")
    if several:
        add("--test-choices", type=Path, metavar="FILE", help="judge by these, rather than by one choice of each group")


def add_rules(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "Each that takes a value may be repeated.")
    add = partial(group.add_argument, action="append")
    add("--exclude", type=Path, metavar="FILE", help="items never to list, by id or title")
    add("--vetoes", type=Path, metavar="FILE", help="rows of user,item, each for that user's groups")
    add("--only", metavar="CONDITION", help='keep only such items: "year>1995", genre=Comedy')
    add("--pin", metavar="ITEM[@PLACE]", help="always list it: first, or at that place")
    add("--pin-for", metavar="GROUP=ITEM[@PLACE]", help="the same for the group with that key, or for newcomers")
    add("--at-most", metavar="COLUMN=N", help="no more entries than that with the same value: genre=2")
    add("--pin-if-new", action="store_true", help="the pins that are given here skip each person who has had the item")
    add("--accept-doubts", action="store_true", help="go on although a line matches no item or several, or rules clash")


def add_table_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the table as .csv or .xlsx instead")


def add_decision(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the decision").add_argument
    add("--method", metavar="KEY", help="for all groups (default: the session's choice or advice, or Ahead, FC or UL)")
    add(
        "--per",
        choices=("group", "member", "contact"),
        help="a list for each group (default) or member, or a row for each contact",
    )
    add(
        "--personal", action="store_true", default=None, help="each member gets their own ranking; implies --per member"
    )
    _add_title(add)
    add(
        "--out",
        type=Path,
        metavar="FILE",
        help="write the table as .csv or .xlsx, or the brief as .pdf, .docx or .html",
    )


def _add_title(add: Callable[..., object]) -> None:
    add("--title", metavar="TEXT", help="of the brief or the report")


def add_evaluation(parser: argparse.ArgumentParser) -> None:
    add_grouping(parser, several=True)
    add_lists(parser, several=True)
    add = parser.add_argument_group("evaluation").add_argument
    add("--protocol", choices=list(map(str, Protocol)), help="default: held-out")
    about = f"up to {MOST_REPEATS:,} (default: 10, or 100 for the published protocol)"
    add("--repeats", type=int, metavar="N", help=about)
    add(
        "--split",
        choices=list(map(str, Split)),
        help="hide ratings at random, or test on later periods (default: by the dates)",
    )
    add("--metrics", type=_words, metavar="KEY,...", help=f"of {_keys(METRICS)} (default: all that the data supports)")
    add("--reference", metavar="KEY", help="the method that p is against (default: UL)")
    add("--tune", metavar="METRIC", help=f"add {TUNED.key}, whose weights are searched for this metric")
    add("--tune-steps", type=int, metavar="N", help="steps along each side of the triangle (default: 10)")
    add("--sweep", action="store_true", help="try every strength of each approach in --rerank")
    add("--list-counts", action="store_true", help="compare numbers of lists, for taste and best-lists groups")
    _add_title(add)
    add("--search-weights", action="store_true", help="published protocol: replay the paper's search too")
    add("--out", type=Path, metavar="FILE", help="also write the report: .xlsx, .pdf, .html, .docx or .csv")
    about = f"of the report: all, or some of {', '.join(Section)} (default: a short document, or a whole spreadsheet)"
    add("--sections", type=_sections, metavar="KEY,...", help=about)
    add = parser.add_argument_group("your own programs").add_argument
    add("--export-splits", type=Path, metavar="FOLDER", help="also write each repeat's kept ratings, and its groups")
    about = "lists for those splits, as rows of repeat,group,rank,item, with the key Outside:NAME; may be repeated"
    add("--outside", action="append", metavar="NAME=FILE", help=about)
    add("--raw", type=Path, metavar="FILE.csv", help="also write the figures of each repeat and group")


def _keys(registry: Any) -> str:
    return ", ".join(component.key for component in registry)


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


def _samplings(several: bool, text: str) -> tuple[Sampling, ...]:
    try:
        return tuple(dict.fromkeys(map(Sampling, _words(text) if several else [text])))
    except ValueError:
        wanted = f"{'some' if several else 'one'} of {', '.join(Sampling)}"
        raise argparse.ArgumentTypeError(f"“{text}” is not {wanted}") from None


def _sections(text: str) -> tuple[Section, ...]:
    words = _words(text.lower())
    if unknown := [word for word in words if word not in ("all", *Section)]:
        raise argparse.ArgumentTypeError(f"“{unknown[0]}” is no section. Give all, or some of {', '.join(Section)}")
    return tuple(section for section in Section if section in words or "all" in words)


def _whole_numbers(several: bool, text: str) -> tuple[int, ...]:
    try:
        return tuple(dict.fromkeys(map(int, text.split(",") if several else [text])))
    except ValueError:
        wanted = "whole numbers, such as 4,8,16" if several else "one whole number"
        raise argparse.ArgumentTypeError(f"“{text}” is not {wanted}") from None
