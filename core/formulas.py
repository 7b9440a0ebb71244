"""The guard, an apostrophe that keeps a spreadsheet from running text: putting it on, and taking it off again."""

import re
from collections.abc import Iterable

from core.words import count_of

# A cell also starts after a semicolon, a tab or a line break for a spreadsheet that splits the file there, as Excel
# does in much of Europe. Spreadsheets look past blanks and quotes, and in East Asia take the full-width signs too.
_START = "(?:^|(?<=[;\t\r\n]))"
_BLANK = '[\\s\x00-\x1f\ufeff\u200b"]'
_SIGN = "[-=+@＝＋－＠]"
_FORMULA = re.compile(f"{_START}(?={_BLANK}*+({_SIGN}))")
_FORMULA_IN_LINES = re.compile(f"[;\t\r\n](?:(?![\t\r\n]){_BLANK})*+{_SIGN}")
_GUARD = re.compile(f"{_START}'(?=(?:[\t\r\n]'|{_BLANK}){{0,100}}+{_SIGN})")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?%?", re.ASCII)
_CALLS = "()[]{}|!（）［］｛｝｜！"  # a function, another program or another file is reached through one of these


def defused(text: str) -> str:
    """The text with an apostrophe wherever a formula could start. A number, such as -3.5 or -4%, stays as it is."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text)


def defused_for_mailing(text: str) -> str:
    """The text with an apostrophe only where it could run something, as a mailing tool keeps every apostrophe."""

    def guard(start: re.Match[str]) -> str:
        return "'" if start[1] in "=＝" or start.end(1) <= last_call else ""

    if not _FORMULA.search(text):
        return text
    last_call = max(map(text.rfind, _CALLS))
    return _FORMULA.sub(guard, text)


def may_hold_a_formula(texts: Iterable[str]) -> bool:
    """Whether a guard could change any of the texts. One search of a whole column saves asking about each cell."""
    return bool(_FORMULA_IN_LINES.search("\n" + "\n".join(texts)))


def without_guard(text: str) -> str:
    """The text as it was before it was defused. An apostrophe before anything else, as in 'Allo 'Allo, stays."""
    return _GUARD.sub("", text)


def guard_notice(cells: int) -> str:
    if not cells:
        return ""
    return (
        f"{count_of(cells, 'cell')} got an apostrophe, as a spreadsheet could run the text as a formula. "
        "An Excel file needs none."
    )
