"""Names with * or ?, which the shells of Windows pass on as they were typed."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path


def expanded(paths: Iterable[Path]) -> list[Path]:
    """The paths with patterns expanded. As in a Unix shell, one that matches nothing stays, to be reported."""
    return [match for path in paths for match in _matches(path) or [path]]


def _matches(path: Path) -> list[Path]:
    if os.path.lexists(path):
        return [path]
    # On Windows, brackets are part of a name.
    found = map(Path, sorted(glob.glob(str(path).replace("[", "[[]"))))  # noqa: PTH207
    # Excel keeps a hidden file beside each open workbook.
    return [match for match in found if not match.name.startswith("~$")]
