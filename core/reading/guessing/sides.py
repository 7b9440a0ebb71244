"""Which side of a wide table the people are on, and whether they rate or rank."""

import math
import re
from collections.abc import Collection
from dataclasses import replace

from core.errors import Setting
from core.reading.cells import folded, number, quoted
from core.reading.guessing.arrangement import LAYOUTS, Arrangement
from core.reading.guessing.fields import Field, labels_of, named
from core.reading.names import Role, numbered_role, role_of, words_of
from core.reading.options import Choice, Layout, OpenQuestion, ReadOptions, Values

_RELATIVES = re.compile(r"m[ou]m(my)?|dad(dy)?|grand[mp]a|granny|grandad|wife|husband|mama|maman|papa", re.IGNORECASE)
_FIRST_NAMES = (
    "adam ahmed alex ali alice amy ana andrew ann anna anne ben beth bob carl carla carlos carol chris claire dan "
    "daniel dave david ed elena ella emily emma eva eve frank george hana hannah hans helen ian jack james jan jane "
    "jean jill jim joe john jose juan julia kate ken kim laura lena leo lisa liz lucy luis maria marie mark martin "
    "mary matt max mia michael mike mohammed nick nina olivia omar paul peter pierre priya raj robert sam sara sarah "
    "sofia sophie steve sue susan thomas tim tom wei zoe"
)
_SIDES: dict[Role | None, Role] = {Role.USER: Role.USER, Role.ITEM: Role.ITEM, Role.TITLE: Role.ITEM}


def rows_are(
    labels: Field, block: list[Field], fields: list[Field], options: ReadOptions, *, is_form: bool
) -> Role | None:
    """Users or items. None where only the custom of a person a row speaks for it, and a question where nothing does."""
    if labels.role in _SIDES:
        return _SIDES[labels.role]
    across = {numbered_role(field.name) for field in block}
    down = set(map(numbered_role, labels.counts))
    if across == {Role.USER} or down == {Role.ITEM}:
        return Role.ITEM
    if across == {Role.ITEM} or down == {Role.USER} or is_form or any(field.question for field in block):
        return Role.USER
    if side := _SIDES.get(role_of("".join(words_of(labels.name)[-1:]))):  # "Board game", "Team member"
        return side
    relatives = sum(bool(_RELATIVES.fullmatch(field.name)) for field in block)
    if relatives > 1:
        return Role.ITEM
    if _are_people(labels.counts):
        return Role.USER
    has_genres = any(not field.is_rated for field in named(fields, Role.GENRES) if "genre" in field.name.casefold())
    customary = labels.role is not None or labels.is_numeric or all(not f.name or f.name.isdigit() for f in block)
    if customary and not has_genres and (labels.is_numeric or not _are_people([field.name for field in block])):
        return None
    raise OpenQuestion(
        f"Nothing tells who the people are: the rows, such as {quoted(list(labels.counts)[:2])}, or the columns, "
        f"such as {labels_of(block[:2])}. What is in a row?",
        Setting.LAYOUT,
        tuple(Choice(LAYOUTS[each], replace(options, layout=each)) for each in (Layout.WIDE, Layout.WIDE_BY_ITEM)),
    )


def check_sides(arrangement: Arrangement, options: ReadOptions, *, are_named: bool) -> None:
    """Ask where a long table has its users first by custom alone, and the people seem to stand second."""
    user, item = arrangement.user, arrangement.item
    if not (user and item) or are_named or options.user is not None or options.item is not None:
        return
    if _are_people(item.counts) and not _are_people(user.counts):
        choices = (
            Choice(
                f"The people are {quoted(list(who.counts)[:3])}", replace(options, user=who.option, item=what.option)
            )
            for who, what in ((item, user), (user, item))
        )
        raise OpenQuestion(
            f"Nothing says which are the people: {quoted(list(user.counts)[:2])}, or {quoted(list(item.counts)[:2])}.",
            (Setting.USER, Setting.ITEM),
            tuple(choices),
        )


def _are_people(texts: Collection[str]) -> bool:
    """Whether a good part of these are common first names, relatives or e-mail addresses."""
    found = sum(
        "@" in text or bool(_RELATIVES.fullmatch(text)) or folded(text).partition(" ")[0] in _FIRST_NAMES.split()
        for text in texts
    )
    return found >= max(2, len(texts) / 3)


def kind_of(block: list[Field], options: ReadOptions, *, by_item: bool) -> Values:
    """Ranks, if both the names and the numbers say so. One of the two is cause to ask."""
    if options.answers:
        return Values.RATINGS
    named_so = all(re.search(r"\brank(s|ed|ing)?\b", f"{f.question} {f.name}".replace("_", " "), re.I) for f in block)
    columns = [field.cells for field in block]
    counted = _count_from_one([list(cells) for cells in (columns if by_item else zip(*columns, strict=True))])
    if named_so and counted:
        return Values.RANKS
    if options.scale or not (counted or (named_so and block[0].is_numeric)):
        return Values.RATINGS
    sign = "Each person uses 1, 2 and so on once each." if counted else "The columns' names speak of ranks."
    raise OpenQuestion(
        f"{sign} Are these ranks, with 1 the best, or ratings?",
        Setting.VALUES,
        (
            Choice("Ranks: 1 is the best", replace(options, values=Values.RANKS)),
            Choice("Ratings: higher is better", replace(options, values=Values.RATINGS)),
        ),
    )


def _count_from_one(people: list[list[str]]) -> bool:
    """Whether nearly everybody numbers some or all of the items from 1, too often for it to be chance."""
    given = [sorted(value for value in map(number, cells) if not math.isnan(value)) for cells in people[:200]]
    ranked = [values for values in given if values and values == list(range(1, len(values) + 1))]
    return len(ranked) >= 0.8 * sum(map(bool, given)) and sum(len(values) - 1 for values in ranked) >= 4
