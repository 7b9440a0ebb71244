"""The data, and how it was read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath

from core.data import ValueKind
from core.reading import Account
from core.reports.content.data import left_out_table, liked_share
from core.reports.model import Block, Facts, Paragraph, Points
from core.reports.sections.scope import Scope
from core.words import count_of


def blocks(scope: Scope) -> Iterator[Block]:
    account, ratings = scope.findings.account, scope.dataset.ratings
    yield Paragraph(_summary(scope))
    pairs: list[tuple[str, str | int]] = [(label, without_folders(text, account)) for label, text in account.facts()]
    pairs.append(("Left out", account.skipped or "Nothing"))
    if scope.is_whole:
        pairs += ("Ratings kept", len(ratings)), ("Users", len(ratings.users)), ("Items", len(ratings.items))
    yield Facts("How it was read", pairs)
    if account.left_out:
        table = left_out_table(account)
        rows = [
            tuple(without_folders(own, account) if isinstance(own, str) else own for own in row) for row in table.rows
        ]
        yield replace(table, rows=rows)
    if account.warnings:
        yield Points([without_folders(warning, account) for warning in account.warnings])


def without_folders(text: str, account: Account) -> str:
    """A report is handed on, and the folders of the user's machine are nobody else's business."""
    paths = [source.path for source in account.all_sources] + [account.options.items_file or ""]
    folders = {re.sub(r"[^/\\]*$", "", path) for path in paths}
    for folder in sorted(folders, key=len, reverse=True):
        if PureWindowsPath(folder).name:
            text = text.replace(folder, "")
    return text


def _summary(scope: Scope) -> str:
    ratings, genres = scope.dataset.ratings, len(scope.dataset.catalogue.genres)
    users = count_of(len(ratings.users), "user")
    items = count_of(len(ratings.items), "item") + (f" in {count_of(genres, 'genre')}" if genres else "")
    if ratings.kind is ValueKind.PRESENCE:
        return f"{users} made {count_of(len(ratings), 'choice')} among {items}. Each choice counts as liking the item."
    liked = f"{liked_share(ratings, scope.approval):.0%}"
    if ratings.kind is ValueKind.COUNTS:
        return (
            f"The data holds {count_of(len(ratings), 'count')} for {users} and {items}. The counts were turned into "
            f"1 to 5 stars; {liked} reach {scope.approval:g} stars and count as liked."
        )
    return (
        f"{users} gave {count_of(len(ratings), 'rating')} to {items}, on a scale from {ratings.scale}. "
        f"The mean rating is {ratings.on_scale.mean():,.2f}, and {liked} of the ratings are "
        f"{ratings.scale.from_stars(scope.approval):g} or more, which counts as liked."
    )
