"""The options that say how rating files are read, and what `inspect` prints."""

import argparse
import csv
import math
import re
from dataclasses import asdict, fields
from enum import StrEnum
from pathlib import Path
from typing import Any

from core.data import Dataset, Scale
from core.errors import InputError, Setting
from core.reading import Account, DateOrder, DecimalMark, Layout, ReadOptions, Rows, Values

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "::": "::"}


def add_source_options(parser: argparse.ArgumentParser) -> None:
    # Left alone, argparse takes "-10,10" for an option, as it is not a plain negative number.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument("source", nargs="+", type=Path, help="rating files, a folder, a zip or a saved session")
    add = parser.add_argument_group(
        "reading the source", "All of these are guessed when left out. A COLUMN is a name, or a number from 1."
    ).add_argument
    add("--items", dest="items_file", type=_or_none, metavar="FILE", help="titles and genres of the items, or none")
    add("--layout", choices=_names(Layout), help="a rating a row, a person a row, or an item a row")
    add("--user", type=_or_none, metavar="COLUMN", help="who rated; none numbers the rows of a wide table")
    add("--item", type=_or_none, metavar="COLUMN", help="what was rated")
    add("--rating", type=_or_none, metavar="COLUMN", help="the rating; none counts every row as liked")
    add("--time", type=_or_none, metavar="COLUMN", help="when it was rated, or none")
    add("--group-column", metavar="COLUMN", help="the group that each user belongs to")
    add("--columns", metavar="2-101", help="the columns of a wide table that hold ratings")
    add("--values", choices=_names(Values), help="what the numbers are")
    add("--answers", metavar="WORST,...,BEST", help="answers in words, in order")
    add("--missing", action="append", metavar="VALUE", help="a value that means not rated, or none; may be repeated")
    add("--scale", metavar="LOW,HIGH", help="the lowest and highest possible rating")
    add("--encoding", help="the text's encoding, such as cp1250 or shift_jis")
    add("--part", metavar="NAME", help="the file to read in a folder or a zip")
    add("--sheet", help="a workbook's sheet, by name or number")
    add("--separator", choices=list(_SEPARATORS), help="what stands between the cells")
    add("--skip-rows", type=int, metavar="N", help="title rows above the table, not counting empty ones")
    add("--header-rows", type=int, choices=(0, 1, 2, 3), help="rows of column names")
    add("--rows", choices=_names(Rows), help="as-written keeps totals, and fills in or joins no names")
    add("--dates", choices=_names(DateOrder), help="how to read 01/02/2024")
    add("--decimal", choices=_names(DecimalMark), help="the decimal mark, which settles how to read 1,234")


def read_options(args: argparse.Namespace) -> ReadOptions:
    converters: dict[str, Any] = {
        "layout": Layout,
        "values": Values,
        "dates": DateOrder,
        "rows": Rows,
        "decimal": DecimalMark,
        "scale": _scale,
        "separator": _SEPARATORS.get,
        "answers": lambda text: tuple(next(csv.reader([text], skipinitialspace=True))),
        "missing": lambda values: tuple(filter(_or_none, values)),
    }
    given = {field.name: value for field in fields(ReadOptions) if (value := getattr(args, field.name)) is not None}
    return ReadOptions(
        **{name: converters[name](value) if name in converters else value for name, value in given.items()}
    )


def inspection(dataset: Dataset, account: Account) -> dict[str, Any]:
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
    }


def _names(kind: type[StrEnum]) -> list[str]:
    return [member.value for member in kind]


def _or_none(text: str) -> str:
    return "" if text == "none" else text


def _scale(text: str) -> Scale:
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise InputError(f"A scale is two numbers, such as 1,5, which “{text}” is not.", Setting.SCALE) from None
    return Scale(low, high)


def _plain(number: Any) -> float:
    value = float(f"{number:.15g}")
    return int(value) if value.is_integer() else value
