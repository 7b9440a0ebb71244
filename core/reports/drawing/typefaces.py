"""Which font draws each character: one of ours if it can, and otherwise one of this machine's."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from matplotlib.font_manager import findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font
from PIL import Image, ImageDraw, ImageFont

from core.reports.fonts import FAMILIES, font_files

_JOINERS = "\u200d\ufe0f"  # they make one emoji of several
_STYLES = ("bold", "italic", "oblique", "light", "thin", "black", "serif")
_PICTURE_SIZES = (109, 160, 128, 64)  # a font of pictures opens only at a size that it holds


def pieces(text: str) -> list[tuple[str, tuple[str, ...] | Path]]:
    """Stretches of the text, each with the families that draw it, or with the file of a font of coloured pictures."""
    _load_ours()
    fonts: list[tuple[str, Path | None]] = []
    for character in text:
        joins = character in _JOINERS and fonts and fonts[-1][1]
        fonts.append((character, fonts[-1][1] if joins else _picture_font(character)))
    stretches = [("".join(letter for letter, _ in run), path) for path, run in groupby(fonts, key=lambda pair: pair[1])]
    return [(stretch, path) if path else _in_outlines(stretch) for stretch, path in stretches]


@cache
def picture(text: str, path: Path) -> np.ndarray:
    """The text in RGBA, a line high. matplotlib draws only outlines, and the emoji of Linux and macOS are pictures."""
    font = _opened(path)
    assert font is not None
    image = Image.new("RGBA", (max(round(font.getlength(text)), 1), sum(font.getmetrics())))
    ImageDraw.Draw(image).text((0, 0), text, font=font, embedded_color=True)
    return np.asarray(image)


def _in_outlines(text: str) -> tuple[str, tuple[str, ...]]:
    """The text with a mark for each visible character that no font has, and the families that draw it."""
    drawable = "".join(char if _family(char) else "\ufffd" for char in text if _family(char) or not _is_invisible(char))
    return drawable, tuple(dict.fromkeys((*FAMILIES, *filter(None, map(_family, text)))))


def _is_invisible(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) == "Cf"


@cache
def _family(character: str) -> str:
    if ord(character) in _load_ours():
        return FAMILIES[0]
    return next((_registered(path) for path, font in _fonts_having(character) if _has_outlines(font)), "")


@cache
def _picture_font(character: str) -> Path | None:
    if _family(character) or _is_invisible(character):
        return None
    return next((path for path, _ in _fonts_having(character) if _opened(path)), None)


def _fonts_having(character: str) -> Iterator[tuple[Path, FT2Font]]:
    for path in _machine_fonts():
        with suppress(OSError, RuntimeError):
            if (font := FT2Font(str(path))).get_char_index(ord(character)):
                yield path, font


def _has_outlines(font: FT2Font) -> bool:
    return font.scalable and not font.num_fixed_sizes


@cache
def _machine_fonts() -> list[Path]:
    """This machine's fonts, plain faces first. The last-resort fonts, which draw only boxes, are left out."""
    paths = (Path(path) for path in findSystemFonts() if "lastresort" not in path.casefold())
    return sorted(paths, key=lambda path: (any(word in path.name.casefold() for word in _STYLES), path.name))


@cache
def _opened(path: Path) -> ImageFont.FreeTypeFont | None:
    for size in _PICTURE_SIZES:
        with suppress(OSError):
            return ImageFont.truetype(path, size)
    return None


@cache
def _registered(path: Path) -> str:
    """Register the font as plain and as bold under a new name, which is returned, so matplotlib takes just it."""
    fontManager.addfont(path)
    entry = next(font for font in fontManager.ttflist if font.fname == str(path))
    name = f"machine font {len(fontManager.ttflist)}"
    fontManager.ttflist += [replace(entry, name=name, style="normal", weight=weight) for weight in (400, 700)]
    return name


@cache
def _load_ours() -> frozenset[int]:
    """Make our fonts known to matplotlib, and return the characters that they have."""
    for path in font_files():
        fontManager.addfont(path)
    # The CJK font has one weight. Unless it also stands for bold, matplotlib complains at each title.
    fontManager.ttflist += [replace(entry, weight=700) for entry in fontManager.ttflist if entry.name == FAMILIES[-1]]
    return frozenset(code for path in font_files() if "Bold" not in path.name for code in get_font(path).get_charmap())
