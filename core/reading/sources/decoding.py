"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Sequence
from itertools import chain, filterfalse, islice
from typing import TextIO

from core.errors import InputError
from core.reading.cells import quoted
from core.reading.options import ENCODINGS, MIXED_ENCODING, OpenQuestion, ReadOptions
from core.words import joined

NOT_TEXT = "is not a workbook, nor text in a known encoding."
# Mac Roman would take the curly apostrophe of Windows for a letter.
_RECOGNISED = sorted({*ENCODINGS, "utf_16_be"} - {MIXED_ENCODING, "mac_roman"})
# By the library's scores alone, a few Western names often pass for Czech or Greek. Turkish differs in only six letters.
_WEIGHTS = {"cp1252": 2.5, "cp1254": 3}
_AS_LIKELY = 0.8  # of the best encoding's score
_MOST_LINES, _REACH = 2000, 200
_START, _CHUNK = 4096, 1 << 18


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def encoding_of(name: str, data: bytes, options: ReadOptions) -> str:
    """The given encoding, or else the detected one. Raises a question if it does not fit the whole file."""
    encoding = options.encoding or _detected(name, data, options)
    try:
        stream = decoded(data, encoding)
        is_plain = encoding == "utf_8" and data.isascii()
        while not is_plain and stream.read(_CHUNK):
            pass
    except UnicodeError:
        cause = "is not written in {}." if options.encoding else "is written in {} only in part."
        likeliest = [MIXED_ENCODING] if _has_utf_8(data) or not options.encoding else []
        raise which_encoding(f"“{name}” {cause.format(encoding_name(encoding))}", data, options, likeliest) from None
    except (LookupError, ValueError):
        raise InputError(f"“{encoding}” is not the name of an encoding, such as cp1250.", "encoding") from None
    return encoding


def decoded(data: bytes, encoding: str) -> TextIO:
    """The text, with any line ending."""
    codec, errors = ("utf_8", MIXED_ENCODING) if encoding == MIXED_ENCODING else (encoding, "strict")
    return io.TextIOWrapper(io.BytesIO(data), codec, errors)


def which_encoding(cause: str, data: bytes, options: ReadOptions, likeliest: Sequence[str] = ()) -> OpenQuestion:
    """The question of which encoding a file has. Each choice shows the same words as that encoding reads them."""
    labels, sample = {}, _accented_lines(data)
    for encoding in dict.fromkeys([*likeliest, *ENCODINGS]):
        is_wide = encoding.startswith("utf_16")
        try:
            text = decoded(data[:2000] if is_wide else sample, encoding).read(_START)
        except UnicodeError:
            continue
        if encoding != options.encoding and (not is_wide or b"\0" in data[:2000]):
            words = quoted(list(dict.fromkeys(re.findall(r"\w*[^\0-\x7f][^\0-@]*", text)))[:3])
            labels[encoding] = joined(encoding_name(encoding), words, separator=": ")
    return options.question_on("encoding", f"{cause} In which encoding do its words look right?", labels)


def _detected(name: str, data: bytes, options: ReadOptions) -> str:
    import chardet

    # Plain lines would drown the few that tell one encoding from another. UTF-16 has no such lines.
    is_wide = data[:2] in (codecs.BOM_LE, codecs.BOM_BE) or data[:_START].count(0) > min(len(data), _START) / 10
    sample = data[:_START] if is_wide else _accented_lines(data)
    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_RECOGNISED, compat_names=False)
    if found[0]["encoding"] is None:
        raise InputError(f"“{name}” {NOT_TEXT}")
    scores = {(one["encoding"] or "utf-8").replace("-", "_"): one["confidence"] for one in found}
    if next(iter(scores)).startswith("utf"):
        return next(iter(scores))
    if _has_utf_8(data):
        return "utf_8"
    scores = {encoding: score * _WEIGHTS.get(encoding, 1) for encoding, score in scores.items()}
    ranked = sorted(scores, key=lambda encoding: -scores[encoding])
    best = [encoding for encoding in ranked if scores[encoding] >= _AS_LIKELY * scores[ranked[0]]]
    if len({sample.decode(encoding, "replace") for encoding in best}) > 1:
        raise which_encoding(f"“{name}” has too few accented letters to tell its encoding.", data, options, best)
    return "cp1252" if "cp1252" in best else best[0]


def _accented_lines(data: bytes) -> bytes:
    """The different ones among the first lines that hold a byte beyond ASCII."""
    stream = io.BytesIO(data)
    chunks = filterfalse(bytes.isascii, iter(lambda: stream.read(_CHUNK) + stream.readline(), b""))
    ends = islice(chain.from_iterable(re.finditer(rb"[\x80-\xff][^\r\n]*", chunk) for chunk in chunks), _MOST_LINES)
    starts = ((end.string[max(0, end.start() - _REACH) : end.start()], end[0][:_START]) for end in ends)
    lines = (before.rpartition(b"\n")[2] + rest for before, rest in starts)
    return b"".join(b"\n%b\n" % line for line in dict.fromkeys(lines))


def _has_utf_8(data: bytes) -> bool:
    """Whether more of the letters are in UTF-8 than the bytes of another encoding form by chance."""
    letters = _accented_lines(data).decode("utf_8", "replace")
    return len(re.findall(r"[^\0-\x7f\ufffd]", letters)) >= max(1, letters.count("\ufffd") / 2)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(MIXED_ENCODING, _as_windows_text)
