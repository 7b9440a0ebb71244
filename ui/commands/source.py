"""The options that say how rating files are read, and what `inspect` prints."""

import argparse
import csv
import io
import math
import re
from dataclasses import asdict, fields
from enum import StrEnum
from pathlib import Path
from typing import Any

from core import reading
from core.data import Dataset, Groups, Scale
from core.errors import InputError
from core.reading import ImportReport, OpenQuestion, ReadOptions

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "::": "::"}
_KINDS: dict[str, type[StrEnum]] = {
    "layout": reading.Layout,
    "values": reading.Values,
    "dates": reading.DateOrder,
    "rows": reading.Rows,
    "decimal": reading.DecimalMark,
    "best": reading.End,
    "blanks": reading.Blanks,
    "unnamed": reading.Unnamed,
    "same_names": reading.Sameness,
    "same_titles": reading.Sameness,
    "zeros": reading.Sameness,
    "duplicates": reading.Duplicates,
    "fractions": reading.Fractions,
    "commas": reading.Commas,
    "scales": reading.Scales,
    "other_answers": reading.OtherAnswers,
}
_LISTS = ("ignore", "include", "about_person", "about_item", "as_lowest", "as_highest")
_MOST_CHOICES = 6


def add_source_options(parser: argparse.ArgumentParser) -> None:
    # Left alone, argparse takes "-10,10" for an option, as it is not a plain negative number.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument("source", nargs="+", type=Path, help="rating files, a folder, a zip or a saved session")
    add = parser.add_argument_group(
        "reading the source", "All of these are guessed when left out. A COLUMN is a name, or a number from 1."
    ).add_argument

    def add_choice(name: str, explanation: str) -> None:
        add(_flag(name), choices=[member.value for member in _KINDS[name]], help=explanation)

    def add_list(name: str, metavar: str, explanation: str) -> None:
        add(_flag(name), action="append", metavar=metavar, help=f"{explanation}; may be repeated")

    add(
        "--items", dest="items_file", type=_file_or_none, metavar="FILE", help="titles and genres of the items, or none"
    )
    add_choice("layout", "what a row holds, or that each file or sheet is one person's or one item's")
    add("--user", type=_or_none, metavar="COLUMN", help="who rated; none numbers the rows of a wide table")
    add("--item", type=_or_none, metavar="COLUMN", help="what was rated")
    add("--rating", type=_or_none, metavar="COLUMN", help="the rating; none counts every row as liked")
    add("--time", type=_or_none, metavar="COLUMN", help="when it was rated, or none")
    add("--group-column", metavar="COLUMN", help="the group that each user belongs to")
    add("--columns", metavar="2-101", help="the columns of a wide table that hold ratings")
    add_list("ignore", "COLUMN", "a column not to use")
    add_list("include", "COLUMN", "a column that does hold ratings")
    add_list("about_person", "COLUMN", "a column that tells people of one name apart")
    add_list("about_item", "COLUMN", "a column that tells items of one title apart")
    add_choice("values", "what the numbers are")
    add_choice("best", "which of the file's numbers is the best")
    add("--answers", metavar="WORST,...,BEST", help="answers in words, in order")
    add("--missing", action="append", metavar="VALUE", help="a value that means not rated, or none; may be repeated")
    add_list("as_lowest", "WORD", "a word that counts as the lowest rating")
    add_list("as_highest", "WORD", "a word that counts as the highest rating")
    add_choice("blanks", "what an empty cell of a wide table means, or being left off a ballot")
    add_choice("unnamed", "what to do with a person's row that has no name")
    add_choice("same_names", "whether one name is one person")
    add_choice("same_titles", "whether one title is one item")
    add_choice("zeros", "whether 0042 in one file is 42 in another")
    add_choice("duplicates", "whether counts for one user and item add up")
    add_choice("fractions", "restore reads 10 August as the 8/10 that was typed")
    add_choice("commas", "whether pieces of a ballot that always come together are one title")
    add_choice("scales", "own: some people's files are out of 5, and others out of 10")
    add_choice("other_answers", "what to do with a word that is not among --answers (default: leave-out)")
    add("--scale", metavar="LOW,HIGH", help="the lowest and highest possible rating")
    add("--encoding", help="the text's encoding, such as cp1250 or shift_jis")
    add("--part", metavar="NAME", help="the file to read in a folder or a zip, or * for all")
    add("--sheet", help="a workbook's sheet, by name or number, or * for all")
    add("--separator", choices=list(_SEPARATORS), help="what stands between the cells")
    add("--skip-rows", type=int, metavar="N", help="title rows above the table, not counting empty ones")
    add("--header-rows", type=int, choices=(0, 1, 2, 3), help="rows of column names")
    add_choice("rows", "as-written keeps totals, and fills in or joins no names")
    add_choice("dates", "how to read 01/02/2024")
    add_choice("decimal", "the decimal mark, which settles how to read 1,234")


def add_inspection_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--members", type=Path, metavar="FILE", help="a file of your own groups, to be read too")
    parser.add_argument("--skip-choices", type=int, default=0, metavar="N", help="print a question's later choices")


def read_options(args: argparse.Namespace) -> ReadOptions:
    converters: dict[str, Any] = {
        **_KINDS,
        **dict.fromkeys(_LISTS, lambda texts: tuple(dict.fromkeys(filter(None, texts)))),
        "items_file": str,
        "scale": _scale,
        "separator": _SEPARATORS.get,
        "answers": lambda text: tuple(next(csv.reader([text], skipinitialspace=True), ())),
        "missing": lambda values: tuple(dict.fromkeys(filter(_or_none, values))),
    }
    given = {field.name: value for field in fields(ReadOptions) if (value := getattr(args, field.name)) is not None}
    return ReadOptions(
        **{name: converters[name](value) if name in converters else value for name, value in given.items()}
    )


def arguments_for(options: ReadOptions) -> list[str]:
    """What `read_options` makes these options from."""
    arguments = []
    for name, value in options.given.items():
        for text in _texts(name, value):
            is_like_a_flag = re.match(r"-(?!\.?\d)", text)
            arguments += [f"{_flag(name)}={text}"] if is_like_a_flag else [_flag(name), text]
    return arguments


def question_of(question: OpenQuestion, skipped: int) -> dict[str, Any]:
    """Each choice has all the options to run with. Of too many, the last leads to the others."""
    start = skipped if 0 < skipped < len(question.choices) else 0
    choices = [
        {"label": choice.label, "options": [*arguments_for(choice.options), *["--skip-choices", "0"] * bool(skipped)]}
        for choice in question.choices[start:]
    ]
    if len(choices) > _MOST_CHOICES:
        shown = _MOST_CHOICES - 1
        shared = set.intersection(*(set(choice.options.given.items()) for choice in question.choices))
        options = [*arguments_for(ReadOptions(**dict(sorted(shared)))), "--skip-choices", str(start + shown)]
        choices[shown:] = [{"label": "Something else", "options": options}]
    return {"question": str(question), "choices": choices}


def inspection(dataset: Dataset, account: ImportReport, groups: Groups | None) -> dict[str, Any]:
    ratings = dataset.ratings
    return {
        "users": len(ratings.users),
        "items": len(ratings.items),
        "ratings": len(ratings),
        "min": _plain(ratings.values.min()),
        "max": _plain(ratings.values.max()),
        "sum": _plain(math.fsum(ratings.values)),
        "scale": [_plain(ratings.scale.low), _plain(ratings.scale.high)],
        "duplicates": account.duplicates,
        "skipped": account.skipped,
        "left_out": [asdict(part) for part in account.left_out],
        "warnings": list(account.warnings),
        "read_as": dict(account.facts()),
        "sources": [asdict(source) for source in account.all_sources],
        **({} if groups is None else _membership(groups)),
    }


def _flag(name: str) -> str:
    return "--items" if name == "items_file" else f"--{name.replace('_', '-')}"


def _texts(name: str, value: Any) -> list[str]:
    if name == "scale":
        return [f"{value.low:.15g},{value.high:.15g}"]
    if name == "separator":
        return [word for word, mark in _SEPARATORS.items() if mark == value]
    if name == "answers":
        csv.writer(line := io.StringIO(), lineterminator="").writerow(value)
        return [line.getvalue()]
    if name == "missing":  # the word none itself is always "not rated"
        return list(value) or ["none"]
    return list(value) if name in _LISTS else [str(value) or "none"]


def _or_none(text: str) -> str:
    return "" if text == "none" else text


def _file_or_none(text: str) -> Path | str:
    return _or_none(text) and Path(text)


def _scale(text: str) -> Scale:
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise InputError(f"A scale is two numbers, such as 1,5, which “{text}” is not.", "scale") from None
    return Scale(low, high)


def _plain(number: Any) -> float:
    value = float(f"{number:.15g}")
    return int(value) if value.is_integer() else value


def _membership(groups: Groups) -> dict[str, Any]:
    return {"group_sizes": groups.sizes.tolist(), "members_left_out": list(dict.fromkeys(groups.unrated.members))}
