"""Colours and marker shapes. Most hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from dataclasses import dataclass

_SHAPES = "osD^vP"


@dataclass(frozen=True)
class Theme:
    text: str
    faint: str  # scales and guides
    grid: str
    muted: str  # bars without emphasis
    paper: str  # what the chart is expected to lie on
    colours: tuple[str, ...]
    ramp: tuple[str, ...]  # from low to high

    def colour(self, place: int) -> str:
        return self.colours[place % len(self.colours)]

    def shape(self, place: int) -> str:
        """The marker of a series. Once the colours run out they start again, with another shape."""
        return _SHAPES[place // len(self.colours) % len(_SHAPES)]


LIGHT = Theme(
    text="#1d2530",
    faint="#5d6773",
    grid="#e3e7ec",
    muted="#b9c4d0",
    paper="#ffffff",
    colours=("#0b6fb0", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#30343a", "#882255"),
    ramp=("#f1f6fb", "#9fcbe8", "#2f8bc6", "#073f6b"),
)
DARK = Theme(
    text="#e6e9ed",
    faint="#a3acb7",
    grid="#3a4049",
    muted="#5b6673",
    paper="#24282e",
    colours=("#5ab4f0", "#f0ad2b", "#2fc79b", "#e093be", "#f0702c", "#f0e442", "#e6e9ed", "#8577e6"),
    ramp=("#2b333d", "#1f5f8e", "#4aa5e2", "#cfeaff"),
)
