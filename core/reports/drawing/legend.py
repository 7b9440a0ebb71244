"""The legend, which takes room of its own above or beside the data."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.reports.drawing.canvas import LINE, Box, Canvas

_SAMPLE = 20  # the width of the sample, with the gap after it
_GAP = 12


@dataclass(frozen=True)
class Key:
    """How a series looks. With neither a line nor a shape it is a block of colour."""

    name: str
    colour: str
    shape: str = ""
    line: bool = False
    dashed: bool = False
    hollow: bool = False


def draw_legend(canvas: Canvas, keys: Sequence[Key], optional: bool = False) -> None:
    """An optional legend is left out where it would crowd the data."""
    keys = [key for key in keys if key.name]
    if not keys:
        return
    room = canvas.room
    most_rows = 2 if canvas.height < 240 else 3
    fits_beside = canvas.width >= 400 and len(keys) * LINE <= room.height - (0 if optional else 2 * LINE)
    if len(_rows(canvas, keys, room.width)) <= (1 if optional and fits_beside else most_rows):
        _draw_above(canvas, keys, room.width)
    elif fits_beside:
        _draw_beside(canvas, keys)
    elif not optional:
        half, third = room.width / 2 - _GAP, room.width / 3 - _GAP
        width = half if len(_rows(canvas, keys, half)) <= most_rows + 1 else third
        if len(_rows(canvas, keys, width)) > most_rows + 1:
            kept = 3 * (most_rows + 1) - 1
            keys = [*keys[:kept], Key(f"{len(keys) - kept} more", "none")]
        _draw_above(canvas, keys, width)


def _rows(canvas: Canvas, keys: Sequence[Key], widest: float) -> list[list[tuple[float, Key]]]:
    rows: list[list[tuple[float, Key]]] = [[]]
    x = 0.0
    for key in keys:
        width = min(_SAMPLE + canvas.width_of(key.name), widest)
        if x + width > canvas.room.width and rows[-1]:
            rows.append([])
            x = 0
        rows[-1].append((x, key))
        x += width + _GAP
    return rows


def _draw_above(canvas: Canvas, keys: Sequence[Key], widest: float) -> None:
    room = canvas.room
    for row in _rows(canvas, keys, widest):
        for x, key in row:
            _draw_key(canvas, key, room.left + x, room.top + LINE / 2, widest)
        room.top += LINE
    room.top += 3


def _draw_beside(canvas: Canvas, keys: Sequence[Key]) -> None:
    room = canvas.room
    width = min(_SAMPLE + canvas.widest([key.name for key in keys]) + 1, 0.38 * room.width)
    for place, key in enumerate(keys):
        _draw_key(canvas, key, room.right - width, room.top + (place + 0.5) * LINE, width)
    room.right -= width + _GAP


def _draw_key(canvas: Canvas, key: Key, x: float, y: float, width: float) -> None:
    if key.line:
        canvas.line([x + 1, x + 15], [y, y], key.colour, 1.6, key.dashed)
    if key.shape:
        canvas.dots([x + 8], [y], key.colour, 10 if key.hollow else 7, key.shape, key.hollow)
    if not key.line and not key.shape:
        canvas.shapes([Box(x + 3, y - 5, x + 13, y + 5).corners], key.colour)
    name = canvas.fitted(key.name, width - _SAMPLE)
    canvas.text(x + _SAMPLE, y, name, "left")
    if name != key.name:
        canvas.spot(x + width / 2, y, key.name)
