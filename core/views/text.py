"""Users' text, made fit for a page."""

import re

_BREAKS = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")
# XML and fonts have no place for these. The overrides would turn the text that follows them back to front.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Tabs and line breaks become spaces, and other control characters a visible mark."""
    return text if text.isprintable() else _UNSHOWABLE.sub("\ufffd", _BREAKS.sub(" ", text))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
