"""The fonts that ship with the application, so that text looks the same on a machine that has none."""

from importlib.util import find_spec
from pathlib import Path

import resources

# A character comes from the first that has it: European scripts, then symbols and rarer scripts, then CJK.
FAMILIES = ("Open Sans", "DejaVu Sans", "WenQuanYi Micro Hei")


def font_files() -> list[Path]:
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None and matplotlib.origin is not None
    ours = resources.FOLDER / "fonts"
    matplotlibs = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    return [
        ours / "OpenSans-Regular.ttf",
        ours / "OpenSans-Bold.ttf",
        matplotlibs / "DejaVuSans.ttf",
        matplotlibs / "DejaVuSans-Bold.ttf",
        ours / "wqy-microhei.ttc",
    ]
