"""A matplotlib figure to draw on in logical pixels from the top left.

Charts measure their text and place it themselves. matplotlib's own axes and layout engines are several times slower,
and let labels collide when room is short.
"""

import io
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from numpy.typing import ArrayLike

from core.reports.drawing.theme import Theme
from core.reports.drawing.typefaces import picture, pieces
from core.text import one_line, shortened
from core.views.charts import Spot

Align: TypeAlias = Literal["left", "center", "right"]

SIZE = 12.0  # of text in pixels, which is 9 pt
LINE = 16.0
_POINTS = 0.75  # to a pixel
_LONGEST_TEXT = 300
_PICTURE_HEIGHT = 1.2  # of an emoji, over the size of the text


@dataclass
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]


class Canvas:
    def __init__(self, width: int, height: int, scale: float, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.room = Box(3, 2, width - 3, height - 2)  # what titles, legends and scales have not yet taken
        self.spots: list[Spot] = []
        self._scale, dpi = scale, 96 * scale
        # The extra keeps rounding from costing a row of pixels.
        inches = [(round(length * scale) + 1e-6) / dpi for length in (width, height)]
        self.figure = Figure((inches[0], inches[1]), dpi)
        self.figure.set_layout_engine("none")
        self.transform = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.figure.transFigure
        self._ruler: Any = RendererAgg(1, 1, dpi)  # type: ignore[no-untyped-call]
        self._widths: dict[tuple[str, float, bool], float] = {}

    def width_of(self, text: str, size: float = SIZE, bold: bool = False) -> float:
        if (key := (text, size, bold)) not in self._widths:
            self._widths[key] = sum(self._width(*piece, size, bold) for piece in _pieces(text))
        return self._widths[key]

    def _width(self, text: str, font: tuple[str, ...] | Path, size: float, bold: bool) -> float:
        if isinstance(font, Path):
            height, width, _ = picture(text, font).shape
            return float(_PICTURE_HEIGHT * size * width / height)
        return float(self._ruler.get_text_width_height_descent(text, _font(font, size, bold), False)[0] / self._scale)

    def widest(self, texts: Sequence[str], size: float = SIZE) -> float:
        return max((self.width_of(text, size) for text in texts), default=0)

    def fitted(self, text: str, width: float, size: float = SIZE, bold: bool = False) -> str:
        """The text, or as much of its start as fits."""
        if self.width_of(text, size, bold) <= width:
            return text
        lengths = range(2, min(len(text), _LONGEST_TEXT))
        fitting = bisect_left(lengths, True, key=lambda most: self.width_of(shortened(text, most), size, bold) > width)
        return shortened(text, fitting + 1)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: Align = "center",
        colour: str = "",
        size: float = SIZE,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """`y` is the middle of the line. Upright text reads upward, and `x` is then its middle."""
        parts = _pieces(text)
        drop = 0.35 * size  # from the middle of the line to its baseline
        # A text of one piece is left to matplotlib to align, which saves measuring it.
        is_plain = len(parts) == 1 and not isinstance(parts[0][1], Path)
        along = 0.0 if is_plain else -self.width_of(text, size, bold) * {"left": 0, "center": 0.5, "right": 1}[align]
        for part, font in parts:
            width = 0.0 if is_plain else self._width(part, font, size, bold)
            if isinstance(font, Path):
                half = _PICTURE_HEIGHT * size / 2
                box = (
                    (x - half, y - along, x + half, y - along - width)
                    if upright
                    else (x + along, y + half, x + along + width, y - half)
                )
                image = BboxImage(TransformedBbox(Bbox.from_extents(*box), self.transform), zorder=1)
                image.set_data(np.rot90(picture(part, font), int(upright)))
                self.figure.add_artist(image)
            else:
                artist = Text(
                    *((x + drop, y - along) if upright else (x + along, y + drop)),
                    part,
                    color=colour or self.theme.text,
                    fontproperties=_font(font, size, bold),
                    horizontalalignment=align if is_plain else "left",
                    verticalalignment="baseline",
                    rotation=90 if upright else 0,
                    rotation_mode="anchor",
                    parse_math=False,
                    usetex=False,
                )
                self.add(artist)
            along += width

    def line(self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 1, dashed: bool = False) -> None:
        self.add(Line2D(x, y, color=colour, linewidth=width * _POINTS, linestyle=(0, (4, 3)) if dashed else "-"))

    def strokes(self, ends: Any, colour: str, width: float = 1) -> None:
        """Draw straight lines, each from one (x, y) to another."""
        self.add(LineCollection(ends, colors=colour, linewidths=width * _POINTS))

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        size: float,
        shape: str = "o",
        hollow: bool = False,
        opacity: float = 1,
    ) -> None:
        artist = Line2D(x, y, color=colour, linestyle="", marker=shape, markersize=size * _POINTS, alpha=opacity)
        artist.set(markeredgewidth=1.1 if hollow else 0, markerfacecolor="none" if hollow else colour, snap=False)
        self.add(artist)

    def shapes(self, outlines: Any, colours: Any, **style: Any) -> Artist:
        return self.add(PolyCollection(outlines, facecolors=colours, **{"linewidths": 0, **style}))

    def add(self, artist: Artist) -> Artist:
        """What is added later lies on top."""
        artist.set(transform=self.transform, zorder=1)
        return self.figure.add_artist(artist)

    def spot(self, x: float, y: float, text: str, key: str = "") -> None:
        if np.isfinite(x + y):
            self.spots.append(Spot(float(x), float(y), key, text))

    def saved(self, kind: str, background: str = "none") -> bytes:
        stream = io.BytesIO()
        self.figure.set_facecolor(background)
        # Not `savefig`, which obeys the user's matplotlibrc and imports its backends where no packager sees them.
        backend: Any = FigureCanvasAgg(self.figure) if kind == "png" else FigureCanvasSVG(self.figure)
        if kind == "png":
            backend.print_png(stream, metadata={"Software": None})
        else:
            backend.print_svg(stream, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        return stream.getvalue()


@lru_cache(maxsize=4096)
def _pieces(text: str) -> list[tuple[str, tuple[str, ...] | Path]]:
    return pieces(unicodedata.normalize("NFC", one_line(shortened(text, _LONGEST_TEXT))))


@cache
def _font(families: tuple[str, ...], size: float, bold: bool) -> FontProperties:
    return FontProperties(family=list(families), size=size * _POINTS, weight="bold" if bold else "normal")
