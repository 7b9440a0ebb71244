"""Text that a spreadsheet will not run."""

import re

# A cell also starts after a semicolon, a tab or a line break for a spreadsheet that splits the file there, as Excel
# does in much of Europe. Spreadsheets look past blanks and quotes, and in East Asia take the full-width signs too.
_FORMULA = re.compile('(?:^|(?<=[;\t\r\n]))(?=[\\s\x00-\x1f\ufeff\u200b"]*+[-=+@＝＋－＠])')
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def defused(text: str) -> str:
    """With an apostrophe wherever a formula could start. A number, such as -3.5, stays as it is."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text)
