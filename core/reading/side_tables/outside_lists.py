"""A file of lists that another program made for exported splits."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from core.data import Labels
from core.data.id_matcher import IdMatcher
from core.data.outside_lists import OutsideLists, stamp_in
from core.errors import InputError, Setting
from core.reading.cells import number
from core.reading.names import Role
from core.reading.options import GUESS
from core.reading.side_tables.kinds import ColumnKind, TableKind
from core.reading.side_tables.opening import origin_of, side_tables
from core.reading.sources.containers import File

_COLUMNS = {
    "repeat": ColumnKind(other_names="repeat|period|split|fold"),
    "group": ColumnKind((Role.GROUP,)),
    "rank": ColumnKind((Role.RANK,)),
    "item": ColumnKind((Role.ITEM,)),
}
_LISTS = TableKind("your method's lists", Setting.OUTSIDE, tuple(_COLUMNS.values()))


def read_outside_lists(path: Path, name: str, items: Labels, stamps: Mapping[str, int]) -> OutsideLists:
    """The lists in a file. `stamps` are those of the present splits, each with its split's number from 0."""
    matcher, file = IdMatcher(items), File(path)
    item_id = cache(lambda text: matcher.id_of(text) or text)
    by_group: dict[str, dict[float, str]] = {}
    with side_tables(_LISTS, file, {}, GUESS) as (table,):
        columns = []
        for heading, kind in _COLUMNS.items():
            if (column := table.take(table.named(kind))) is None:
                raise InputError(f"It has no column “{heading}”. Its first row should be {','.join(_COLUMNS)}.")
            columns.append(table.cells(column))
        for row, repeat, group, rank, item in zip(table.rows, *columns, strict=True):
            if (split := stamps.get(stamp_in(group))) is None or number(repeat) != split + 1:
                raise InputError(
                    f"Line {row.line} is for other splits: repeat {repeat} has no group “{group}” here. Copy each "
                    "group from members.csv as it stands. If the data, the groups, the seed or the way of testing "
                    "have changed, export the splits again."
                )
            ranked, place = by_group.setdefault(group, {}), number(rank)
            if not place >= 0 or place in ranked:
                raise InputError(f"Line {row.line} has the rank “{rank}”. Number each list's items 1, 2, 3 and so on.")
            ranked[place] = item_id(item)
        lists = {group: [ranked[place] for place in sorted(ranked)] for group, ranked in by_group.items()}
        for group, listed in lists.items():
            if len(set(listed)) < len(listed):
                raise InputError(f"The list of group “{group}” holds an item twice, which would count a hit twice.")
        if not any(items.position(item) is not None for listed in lists.values() for item in listed):
            raise InputError("It lists none of the items in the data. Use the ids of the exported files.")
    return OutsideLists.of(name, lists, origin_of(file))
