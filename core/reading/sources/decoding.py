"""From bytes to text."""

import codecs
import io
import re
from itertools import islice

from core.errors import InputError
from core.reading.cells import quoted
from core.reading.options import ENCODINGS, MIXED_ENCODING, OpenQuestion, ReadOptions
from core.words import joined

NOT_TEXT = "is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252."
_RECOGNISED = ["utf_8", "utf_16", "cp1252"]  # the strictest first: nearly any bytes fit the last
_MOST_CHAOS = 0.6  # titles with ™ and ® score up to 0.5, and another alphabet taken for Windows-1252 over 1
_SAMPLE_BYTES = 1 << 20


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def encoding_of(name: str, data: bytes, options: ReadOptions) -> str:
    from charset_normalizer import from_bytes

    fitting = [match.encoding for match in from_bytes(data, cp_isolation=_RECOGNISED, threshold=_MOST_CHAOS)]
    encoding = min(fitting, key=_RECOGNISED.index, default="")
    if encoding in ("utf_8", "utf_16"):
        return encoding
    if not data.decode("utf_8", "ignore").isascii():
        cause = f"“{name}” is written in UTF-8 only in part, as when text was pasted in from another program."
        raise which_encoding(cause, data, options)
    if not encoding:
        raise which_encoding(f"“{name}” {NOT_TEXT}", data, options)
    return encoding


def which_encoding(cause: str, data: bytes, options: ReadOptions) -> OpenQuestion:
    """The question of which encoding a file has. Each choice shows the same words as that encoding reads them."""
    from charset_normalizer import from_bytes

    odd_lines = re.finditer(rb"(?m)^[\0-\t\v-\x7f]*+[\x80-\xff].*", data)
    sample = b"\n".join(match[0][:500] for match in islice(odd_lines, 200))
    known = [encoding for encoding in ENCODINGS if encoding != MIXED_ENCODING]
    whole_lines = data if len(data) < _SAMPLE_BYTES else sample
    likely = [match.encoding for match in from_bytes(whole_lines, cp_isolation=known)]
    letters = sample.decode("utf_8", "replace")
    is_mostly_utf_8 = len(re.findall(r"[^\0-\x7f\ufffd]", letters)) >= letters.count("\ufffd") / 2
    first = [MIXED_ENCODING, "cp1252"] if is_mostly_utf_8 else []
    labels = {}
    for encoding in dict.fromkeys([*first, *likely, *ENCODINGS]):
        is_wide = encoding.startswith("utf_16")
        try:
            text = (data[:2000] if is_wide else sample).decode(*_codec(encoding))
        except UnicodeError:
            continue
        if encoding != options.encoding and (not is_wide or b"\0" in data[:2000]):
            words = quoted(list(dict.fromkeys(re.findall(r"\w*[^\0-\x7f][^\0-@]*", text)))[:3])
            labels[encoding] = joined(encoding_name(encoding), words, separator=": ")
    return options.question_on("encoding", f"{cause} In which encoding do its words look right?", labels)


def _codec(encoding: str) -> tuple[str, str]:
    return ("utf_8", MIXED_ENCODING) if encoding == MIXED_ENCODING else (encoding, "strict")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(MIXED_ENCODING, _as_windows_text)


class Decoded(io.TextIOWrapper):
    """Text with any line ending, which explains itself when the chosen encoding does not fit."""

    def __init__(self, name: str, data: bytes, encoding: str, options: ReadOptions) -> None:
        try:
            super().__init__(io.BytesIO(data), *_codec(encoding))
        except (LookupError, ValueError):
            raise InputError(f"“{encoding}” is not the name of an encoding, such as cp1250.", "encoding") from None
        self._misfit = f"“{name}” is not written in {encoding_name(encoding)}.", data, options

    def read(self, size: int | None = -1, /) -> str:
        try:
            return super().read(size)
        except UnicodeError as error:
            raise which_encoding(*self._misfit) from error

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return super().readline(size)
        except UnicodeError as error:
            raise which_encoding(*self._misfit) from error
