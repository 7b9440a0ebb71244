"""PrefLib's orders (.soc, .soi, .toc, .toi, .cat): `3: 2,{1,4}` is three voters who put 2 first, and tie 1 with 4."""

import re
from collections.abc import Iterator

from core.errors import InputError
from core.reading import limits
from core.reading.exports.export import Export, FormProgram
from core.reading.options import Layout, ReadOptions, Rows, Values
from core.reading.sources.formats import CommentedLines
from core.reading.sources.table import Rewritten, Row, SourceTable

_NAME = re.compile(r"# ?ALTERNATIVE NAME (\d+): ?(.*)")
_ORDER = re.compile(r"(\d{1,12}) ?:([\d,{} ]*)")


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    if not isinstance(table, CommentedLines):
        return None
    names: dict[str, str] = {}
    orders: list[tuple[int, int, list[list[str]]]] = []
    for line, (text, *_) in table.filled_rows():
        if name := _NAME.match(text):
            names[name[1]] = name[2].strip() or name[1]
        elif order := _ORDER.fullmatch(text):
            tiers = [re.findall(r"\d+", tier) for tier in re.findall(r"\{.*?\}|\d+", order[2])]
            orders.append((line, int(order[1]), tiers))
            names |= {item: item for tier in tiers for item in tier if item not in names}
        elif not text.startswith("#"):
            raise InputError(f"Line {line} of “{table.name}” is no PrefLib order, such as 3: 2,1,4. Correct it.")
    if sum(count for _, count, _ in orders) * len(names) > limits.MAX_SHEET_CELLS:
        raise limits.too_large(table.name, f"{limits.MAX_SHEET_CELLS:,} voters times alternatives")

    has_categories = any(re.match("# ?DATA TYPE: cat", row.cells[0]) for row in table.sample)

    def rows() -> Iterator[Row]:
        yield Row(0, list(names.values()))
        for line, count, tiers in orders:
            ranks: dict[str, str] = {}
            for place, tier in enumerate(tiers, 1):
                ranks |= dict.fromkeys(tier, str(place if has_categories else len(ranks) + 1))
            yield from [Row(line, [ranks.get(item, "") for item in names])] * count

    ballots = Rewritten(table, rows)
    ballots.has_header = True
    defaults = ReadOptions(
        layout=Layout.WIDE, user="", time="", columns="1-", values=Values.RANKS, missing=(), rows=Rows.AS_WRITTEN
    )
    return Export(FormProgram.PREFLIB, ballots, defaults)
