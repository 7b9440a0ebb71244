"""Users' text, made fit for a page."""

import re

_BREAKS = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")
_LINE_ENDS = re.compile("\r\n|[\n-\r\x85\u2028\u2029]")
# XML and fonts have no place for these. The overrides would turn the text that follows them back to front.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """The text with spaces for tabs and line breaks, and a visible mark for other control characters."""
    return text if text.isprintable() else _UNSHOWABLE.sub("\ufffd", _BREAKS.sub(" ", text))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def abridged(text: str, most_lines: int, most_letters: int) -> str:
    """The text's beginning, with an ellipsis if there is more."""
    start = "\n".join(_LINE_ENDS.split(text[: most_letters + 1], most_lines)[:most_lines])[:most_letters]
    is_whole = len(text) <= most_letters and len(_LINE_ENDS.findall(text)) < most_lines
    return text if is_whole else f"{start.rstrip()}…"
