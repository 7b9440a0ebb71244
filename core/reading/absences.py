"""Who misses which meeting."""

from collections import defaultdict
from pathlib import Path

from core.data import Labels
from core.data.identity import familiar_names
from core.errors import InputError, Setting
from core.reading.cells import folded, quoted
from core.reading.names import role_of
from core.reading.options import GUESS, ReadOptions
from core.reading.rule_files import grids_in


def read_absences(path: Path, people: Labels, options: ReadOptions = GUESS) -> dict[int, set[str]]:
    """Rows of a meeting's number from 1 and one or more users. Under a header, the meeting may stand anywhere."""
    absences, unknown, by_spelling = defaultdict(set), [], defaultdict(list)
    for user, name in (*zip(people, people, strict=True), *familiar_names(people).items()):
        by_spelling[_loose(name)].append(user)
    for grid in grids_in(path, options, Setting.ABSENCES).values():
        names = list(map(folded, grid[0]))
        has_header = not any(name.isdecimal() for name in names)
        at = next((at for at, name in enumerate(names) if has_header and "meeting" in name), 0)
        named = [place for place, name in enumerate(names) if has_header and place != at and role_of(name)][:1]
        for cells in grid[has_header:]:
            number = "".join(cells[at : at + 1])
            if not (number.isdecimal() and len(number) < 9 and int(number)):
                raise InputError(f"“{number}” in “{path.name}” is not a meeting's number, from 1.", Setting.ABSENCES)
            for text in (
                text for place, text in enumerate(cells) if text and (place in named if named else place != at)
            ):
                meant = [text] if people.position(text) is not None else by_spelling[_loose(text)]
                absences[int(number)].update(meant)
                unknown += [text] * (len(meant) != 1)
    if unknown:
        raise InputError(
            f"“{path.name}” has ids that are not one person's: {quoted(dict.fromkeys(unknown))}.", Setting.ABSENCES
        )
    return dict(absences)


def _loose(user: str) -> str:
    return user.lstrip("0") if user.isdecimal() else folded(user)
