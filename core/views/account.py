"""The account of a reading, fit to leave this machine."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PureWindowsPath

from core.reading import ImportReport
from core.words import count_of

_CLAUSE_BEFORE_QUOTE = re.compile(r"([^“]*)(?:: | \(|\. )[^“]*“")
_UNQUOTED_CELLS = "Answers"


def without_folders(account: ImportReport) -> ImportReport:
    """Its texts name files alone: the folders of the user's machine are nobody else's business."""
    paths = [source.path for source in account.all_sources] + [account.options.items_file or ""]
    folders = {folder for path in paths if PureWindowsPath(folder := re.sub(r"[^/\\]*$", "", path)).name}

    def shortened(text: str) -> str:
        for folder in sorted(folders, key=len, reverse=True):
            text = text.replace(folder, "")
        return text

    return _reworded(account, shortened)


def without_quotes(account: ImportReport) -> ImportReport:
    """With counts, but nothing from the files, whose cells may hold names, addresses or anything else."""
    cut = _reworded(account, _before_quote)
    warnings = [f"{text.removesuffix('.')}." for text in cut.warnings if text]
    if withheld := len(account.warnings) - len(warnings):
        warnings.append(f"The Excel or CSV export has {count_of(withheld, 'further warning')}.")
    numbered = tuple(replace(source, name=f"File {at}") for at, source in enumerate(account.sources, 1))
    return replace(
        cut,
        sources=numbered if account.names_people_by_file else account.sources,
        how=tuple(fact for fact in account.how if "“" not in "".join(fact) and fact[0] != _UNQUOTED_CELLS),
        left_out=tuple(replace(part, reason=part.reason or "Another reason") for part in cut.left_out),
        warnings=tuple(warnings),
    )


def _before_quote(text: str) -> str:
    if "“" not in text:
        return text
    found = _CLAUSE_BEFORE_QUOTE.match(text)
    return found[1] if found else ""


def _reworded(account: ImportReport, reword: Callable[[str], str]) -> ImportReport:
    return replace(
        account,
        how=tuple((reword(label), reword(text)) for label, text in account.how),
        left_out=tuple(
            replace(part, reason=reword(part.reason), where=reword(part.where)) for part in account.left_out
        ),
        warnings=tuple(map(reword, account.warnings)),
    )
