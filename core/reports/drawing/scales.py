"""From values to pixels, and the ticks, grid lines and names of the two scales."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.reports.drawing.canvas import LINE, Canvas

BOTTOM_HEIGHT = 2 * LINE + 3  # of the labels and the name below the room
_GAP = 6


@dataclass(frozen=True, eq=False)
class Extent:
    """What a scale must cover."""

    values: Floats
    margin: float = 0.05  # left free at each end, as a share of the span
    from_zero: bool = False
    is_share: bool = False
    is_log: bool = False  # it needs `ticks`
    ticks: Sequence[float] | None = None


class AxisScale:
    def __init__(self, extent: Extent, start: float, end: float) -> None:
        self._extent, self._start, self._end = extent, start, end
        self._values = values = extent.values[np.isfinite(extent.values)]
        self._is_log = extent.is_log and values.min() > 0
        ends = np.log([values.min(), values.max()]) if self._is_log else (values.min(), values.max())
        low, high = (min(ends[0], 0), max(ends[1], 0)) if extent.from_zero else ends
        if math.isclose(low, high, abs_tol=1e-12):
            half = abs(low) / 10 or 1
            low, high = (low if extent.from_zero else low - half), high + half
        margin = (high - low) * extent.margin
        self._low = low if extent.from_zero and low >= 0 else low - margin
        self._high = high + margin

    def __call__(self, values: ArrayLike) -> Floats:
        plain = np.asarray(values, dtype=float)
        share = ((np.log(plain) if self._is_log else plain) - self._low) / (self._high - self._low)
        pixels: Floats = np.where(np.isfinite(share), self._start + share * (self._end - self._start), np.nan)
        return pixels

    def ticks(self, spacing: float) -> list[tuple[float, str]]:
        """The places and labels of round values that lie about `spacing` pixels apart or more."""
        if self._extent.ticks is not None:
            values = np.sort(np.asarray(self._extent.ticks, dtype=float))
        else:
            whole = not self._extent.is_share and not (self._values % 1).any()
            bins = min(max(int(abs(self._end - self._start) / spacing), 2), 9)
            locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
            values = np.asarray(locator.tick_values(self._low, self._high))
        low, high = sorted((self._start, self._end))
        values = values[(self(values) >= low - 0.01) & (self(values) <= high + 0.01)]
        return list(zip(self(values).tolist(), tick_labels(values, self._extent.is_share), strict=True))


def tick_labels(values: Floats, is_share: bool = False) -> list[str]:
    """The values as text, with the fewest decimals that show them all."""
    largest = np.abs(values).max(initial=0)
    step = np.diff(values).min(initial=largest)
    factor, unit = (100, "%") if is_share else (1e-6, "M") if largest >= 2e6 and step >= 1e5 else (1, "")
    shown = values * factor
    decimals = next((n for n in range(10) if np.allclose(shown.round(n), shown, rtol=0, atol=step * factor / 1e3)), 9)
    return [f"{value:z,.{decimals}f}{unit}" if value or is_share else "0" for value in shown]


def value_text(value: float, is_share: bool = False) -> str:
    if is_share:
        return f"{value:z.0%}"
    return f"{value:z,.0f}" if abs(value) >= 100 or value % 1 == 0 else f"{value:z#.3g}"


def name_below(canvas: Canvas, name: str, centre: float) -> None:
    """Write the scale's name on the last line of the canvas, as near to `centre` as fits."""
    # The corner at the left belongs to the other scale's name.
    start = min(canvas.room.left, LINE + 6)
    text = _fitted_name(canvas, name, canvas.width - start - 3)
    centre = max(centre, start + canvas.width_of(text) / 2)
    canvas.text(_kept_inside(canvas, centre, text), canvas.height - 2 - LINE / 2, text, colour=canvas.theme.faint)


def left_scale(canvas: Canvas, extent: Extent, name: str) -> AxisScale:
    """Draw the scale at the left. It takes its width from the room, whose top and bottom must be settled."""
    room, faint = canvas.room, canvas.theme.faint
    scale = AxisScale(extent, room.bottom, room.top)
    ticks = _thinned(scale.ticks(26), LINE)
    # The name may run down past the ticks of the other scale, as that corner is empty.
    text = _fitted_name(canvas, name, min(room.height + LINE + 10, canvas.height - 2 - room.top))
    middle = max(room.centre[1], room.top + canvas.width_of(text) / 2)
    canvas.text(room.left + LINE / 2 - 1, middle, text, colour=faint, upright=True)
    room.left += LINE + 3
    room.left += canvas.widest([label for _, label in ticks]) + _GAP
    for y, label in ticks:
        canvas.text(room.left - _GAP, y, label, "right", faint)
    canvas.strokes([[(room.left, y), (room.right, y)] for y, _ in ticks], canvas.theme.grid)
    return scale


def bottom_scale(canvas: Canvas, extent: Extent, name: str) -> AxisScale:
    """Draw the scale below the room, where `BOTTOM_HEIGHT` must have been left for it."""
    room = canvas.room
    scale = AxisScale(extent, room.left, room.right)
    ticks = scale.ticks(max(50, canvas.widest([label for _, label in scale.ticks(50)]) + 20))
    ticks = labels_below(canvas, ticks)
    canvas.strokes([[(x, room.top), (x, room.bottom)] for x, _ in ticks], canvas.theme.grid)
    name_below(canvas, name, room.centre[0])
    return scale


def labels_below(canvas: Canvas, ticks: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """Write as many labels as have room, and return their ticks."""
    shown, taken = [], -math.inf
    for x, label in _thinned(ticks, canvas.widest([label for _, label in ticks]) + _GAP):
        middle, half = _kept_inside(canvas, x, label), canvas.width_of(label) / 2
        if middle - half > taken:
            canvas.text(middle, canvas.room.bottom + 3 + LINE / 2, label, colour=canvas.theme.faint)
            shown.append((x, label))
            taken = middle + half + 3
    return shown


def _thinned(ticks: list[tuple[float, str]], least: float) -> list[tuple[float, str]]:
    kept = ticks[:1]
    for tick in ticks[1:]:
        if abs(tick[0] - kept[-1][0]) >= least - 0.01:
            kept.append(tick)
    return kept


def _kept_inside(canvas: Canvas, x: float, text: str) -> float:
    half = canvas.width_of(text) / 2 + 1
    return min(max(x, half), canvas.width - half)


def _fitted_name(canvas: Canvas, name: str, width: float) -> str:
    """The name, cut to the width. A remark in brackets is the first thing to go."""
    return canvas.fitted(name if canvas.width_of(name) <= width else name.rsplit(" (", 1)[0], width)
