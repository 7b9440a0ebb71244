"""From a file to its tables. The content tells the format, as a file's extension is often wrong."""

import io
import math
import re

from core.errors import InputError, Setting
from core.reading import limits
from core.reading.options import OpenQuestion, ReadOptions
from core.reading.sources.containers import WORKBOOK_STARTS, File
from core.reading.sources.delimited import DelimitedTable
from core.reading.sources.json_files import JsonTable
from core.reading.sources.table import Table
from core.reading.sources.workbooks import sheets_of

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac Roman",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
    "utf_16_le": "UTF-16 LE, with no byte-order mark",
}
_RECOGNISED = ["utf_8", "utf_16", "cp1252"]  # the strictest first: nearly any bytes fit the last
_MOST_CHAOS = 0.6  # as Windows-1252, titles with ™ and ® score up to 0.4, and other alphabets over 1
_OTHER_KINDS = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0",
    "a PDF document": rb"%PDF-",
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table|svg)",
    "a database or a statistics file": rb"SQLite format|PAR1|\$FL2",
    "an archive other than zip or gzip": rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar",
}
_JSON_START = re.compile(r'\ufeff?\s*((//|#|```)[^\n]*\s+){0,20}(\{\s*["}]|\[\s*[\[{\]]|\[[^\n]*,[^\n]*\]\s*\[)')


def tables_in(file: File, options: ReadOptions) -> list[Table]:
    """A workbook's sheets, or the one table of any other file."""
    data, name = file.load(), file.name
    if data.startswith(WORKBOOK_STARTS):
        return sheets_of(name, data)
    for kind, start in _OTHER_KINDS.items():
        if re.match(start, data, re.DOTALL):
            raise InputError(f"“{name}” is {kind}, not a table. Choose a CSV file, a workbook or a JSON file.")
    encoding = options.encoding or _encoding_of(name, data)

    def opened() -> io.TextIOWrapper:
        return _Text(name, data, encoding)

    head = opened().read(4096)
    if len(re.findall(r"[\0-\x08\x0e-\x19]", head)) > len(head) / 10:
        raise _not_text(name)
    if _JSON_START.match(head):
        limits.check_size(name, len(data), document=True)
        return [JsonTable(name, opened(), encoding)]
    return [DelimitedTable(name, opened, len(data), encoding, options.separator)]


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def _encoding_of(name: str, data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Short cells with symbols look like noise to the library, which by default would refuse them or misjudge UTF-8.
    matches = from_bytes(data, cp_isolation=_RECOGNISED, threshold=math.inf)
    fitting = [match.encoding for match in matches if match.encoding != "cp1252" or match.chaos < _MOST_CHAOS]
    if not fitting:
        raise _not_text(name)
    return min(fitting, key=_RECOGNISED.index)


def _not_text(name: str) -> InputError:
    return OpenQuestion(
        f"“{name}” is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
        "If it is a table in another encoding, choose that encoding.",
        Setting.ENCODING,
    )


class _Text(io.TextIOWrapper):
    """Text with any line ending, which explains itself when the chosen encoding does not fit."""

    def __init__(self, name: str, data: bytes, encoding: str) -> None:
        try:
            super().__init__(io.BytesIO(data), encoding)
        except (LookupError, ValueError):
            raise InputError(
                f"“{encoding}” is not the name of an encoding, such as cp1250.", Setting.ENCODING
            ) from None
        self._misfit = OpenQuestion(
            f"“{name}” is not written in {encoding_name(encoding)}. Choose another encoding.", Setting.ENCODING
        )

    def read(self, size: int | None = -1, /) -> str:
        try:
            return super().read(size)
        except UnicodeError as error:
            raise self._misfit from error

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        try:
            return super().readline(size)
        except UnicodeError as error:
            raise self._misfit from error
