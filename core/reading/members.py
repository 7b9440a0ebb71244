"""Groups that the user lists in a file."""

from pathlib import Path

from core.data import Group, Groups, Labels, natural_order
from core.reading.reader import rows_of


def read_members(path: Path, users: Labels) -> Groups:
    rows = rows_of(path)
    listed: dict[str, dict[int, float]] = {}
    left_out = []
    for group, user, *weight in rows[rows[0][0].casefold() == "group" :]:
        if (position := users.position(user)) is None:
            left_out.append(user)
        else:
            listed.setdefault(group, {})[position] = float(weight[0]) if weight else 1
    keys = list(listed)
    ordered = [keys[at] for at in natural_order(keys)]
    return Groups.of([Group.of(key, list(listed[key]), list(listed[key].values())) for key in ordered], left_out)
