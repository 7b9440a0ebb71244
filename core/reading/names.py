"""What a column's name says about its content."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

import resources


class Role(Enum):
    USER = auto()
    ITEM = auto()
    TITLE = auto()
    NAME = auto()  # of a person or of an item
    ID = auto()  # of a person, an item or the row
    RATING = auto()
    COUNT = auto()
    RANK = auto()
    TIME = auto()
    GENRES = auto()
    GROUP = auto()
    CREATOR = auto()  # of the item
    ASIDE = auto()  # often a number, but never a rating


WORDS = tomllib.loads((resources.FOLDER / "words.toml").read_text(encoding="utf-8"))
VALUE_ROLES = (Role.RATING, Role.COUNT, Role.RANK)
DATA_WORDS = "ratings|orders|sales|purchases|transactions|loans|plays|events"  # in the name of a file of them

_NAMED = (Role.USER, Role.GROUP, Role.CREATOR)
_ROLES = {noun: Role[role] for role, nouns in WORDS["nouns"].items() for noun in nouns.split()}
_ID_WORDS = {"id", "ids", "no", "nr", "number", "code", "key", "idx", "nummer", "handle", "slug", "codigo"}
_FILLERS = {"your", "full", "address", "e", "of", "out", "at", "on", "given", "unique", "unnamed", "sold", "ordered"}
_TOTAL = re.compile(
    r"((grand|sub|column|overall) ?)?(totals?|totale|totaal|sum|summe|gesamt|average|avg|mean|median|count"
    r"|durchschnitt|mittelwert|moyenne|promedio|gemiddelde|st(d|andard)?\W*dev(iation)?)\W*"
    r"(\(.*\)|ratings?|scores?|result|ergebnis|g[eé]n[eé]ral)?",
    re.IGNORECASE,
)
_FIRST_NAME = re.compile(r"(your )?((first|given|fore)[-_ ]?name|vorname|pr[eé]nom|voornaam)", re.IGNORECASE)
_LAST_NAME = re.compile(r"(your )?((last|family|sur)[-_ ]?name|nachname|nom|achternaam)", re.IGNORECASE)
_ASKS_NAME = re.compile(r"(what('s| is)|(please )?(enter|type|write|give)) your (full )?name\b.*|who are you\W*", re.I)
_NEVER_RATINGS = re.compile(r".*(latitude|longitude)|(helpful|useful|funny|cool|total|up|down|num) ?votes?")
_FACTS = {Role[side]: {noun.removesuffix("s") for noun in nouns.split()} for side, nouns in WORDS["facts"].items()}
_PLAIN_NOUNS = {"user", "customer", "rating", "score", "star", "rank", "count"}


@lru_cache(maxsize=1 << 12)
def role_of(name: str) -> Role | None:
    """What a column of this name holds. The last noun decides: `user_rating` is a rating, and `rating_date` a time."""
    words, is_id = _words(name)
    if not words:
        return Role.ID if is_id or name == "#" else None
    if _FIRST_NAME.fullmatch(name) or _ASKS_NAME.fullmatch(name):
        return Role.NAME
    if _NEVER_RATINGS.fullmatch(" ".join(words)):
        return Role.ASIDE
    if re.fullmatch(r"((directed|written|made|designed|composed) )?by", " ".join(words)):
        return Role.CREATOR
    numbered = any(word.isdigit() for word in words)
    roles = [_noun_role(word) for word in words if not word.isdigit()]
    if not roles or len(roles) > 3 or words[0] == "the":
        return Role.ID if name.casefold().startswith("unnamed") else None
    last = Role.ITEM if is_id and words == ["stock"] else roles[-1]
    if last is Role.NAME and len(roles) > 1:
        return Role.TITLE if roles[-2] is Role.ITEM else roles[-2] if roles[-2] in _NAMED else None
    if last is Role.CREATOR and is_id:
        return Role.ID
    if last in (Role.USER, Role.ITEM, Role.GROUP, Role.CREATOR):
        # "Scary Movie" and "Movie 2" are items, not the names of a column of items.
        return last if not numbered and (is_id or set(roles) == {last}) else None
    if is_id:
        return Role.ID if last is not Role.ASIDE else last
    if roles[0] is Role.TIME and last in (None, Role.RATING) and len(roles) == 2:  # "date rated"
        return Role.TIME
    if roles[0] is Role.RATING and roles[-1] is None and words[0] == "rating":  # "rating food"
        return Role.RATING
    return last if last is not Role.ASIDE or len(roles) == 1 or roles[0] is not None else None


def noun_of(name: str) -> str:
    """The last noun of a name: `movie` for `movieId` and `Movies`."""
    words = _words(name)[0]
    return words[-1].removesuffix("s") if words else ""


def words_of(name: str) -> list[str]:
    return _words(name)[0]


def is_plain(name: str) -> bool:
    """Whether a name can only be a column's, whereas `Mark` and `Guest` may be people who rate."""
    return says_id(name) or noun_of(name) in _PLAIN_NOUNS


def is_about(name: str) -> Role | None:
    """Whether a column of this name states a fact about an item, a user, or (ASIDE) either."""
    words = [word.removesuffix("s") for word in words_of(name) if word not in ("by", "in", "first", "last", "per")]
    if not words or len(words) > 2 or any(map(str.isdigit, words)):
        return None
    if role_of(name) is Role.CREATOR:
        return Role.ITEM
    for side, nouns in _FACTS.items():
        # In title case, "Opening Night" is an item, whereas "Meeting night" and "meeting_night" are not.
        known = [word in nouns for word in words]
        if all(known):
            return side
        if any(known) and not all(part[:1].isupper() for part in name.split()):
            return Role.ASIDE
        if known[0] and _noun_role(words[-1]) is not None:
            return Role.ASIDE
    return None


def is_year(name: str) -> bool:
    return bool(re.fullmatch(r"(release[-_ ]?)?year|jahr|ann[eé]e|año|vintage", name, re.IGNORECASE))


def name_columns(names: Sequence[str]) -> tuple[int, int] | None:
    """The positions of a first name and a last name, if there are both."""
    first = [position for position, name in enumerate(names) if _FIRST_NAME.fullmatch(name)]
    last = [position for position, name in enumerate(names) if _LAST_NAME.fullmatch(name)]
    return (first[0], last[0]) if first and last else None


def says_id(name: str) -> bool:
    return _words(name)[1]


def numbered_role(text: str) -> Role | None:
    """What ids such as `u12`, `User 3` and `item_7` stand for."""
    match = re.fullmatch(r"([a-z]+)[-_ #]*\d+", text.casefold())
    return {"u": Role.USER, "i": Role.ITEM, **_ROLES}.get(match[1]) if match else None


def names_items(stem: str) -> bool:
    """Whether a file or a sheet of this name is a list of items: `movies`, `sample-items`."""
    words = _words(stem)[0]
    roles = [_noun_role(word) for word in words]
    rated = any(role in (Role.USER, *VALUE_ROLES) for role in roles)
    return bool(words) and words[-1].endswith("s") and roles[-1] in (Role.ITEM, Role.TITLE) and not rated


def is_total(text: str) -> bool:
    return not text[-1:].isdigit() and bool(_TOTAL.fullmatch(text))


def _noun_role(word: str) -> Role | None:
    return _ROLES.get(word) or _ROLES.get(word.removesuffix("s")) or _ROLES.get(re.sub("(?<=[sc]h)es$", "", word))


def _words(name: str) -> tuple[list[str], bool]:
    """The words of a name that matter, and whether it is the name of an id."""
    bare = re.sub(r":(token|float)(_seq)?$|\(.*\)|\[.*\]", "", name)  # RecBole's types, and units
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    letters = "".join(char for char in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(char))
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+", letters.casefold()):
        joined = re.fullmatch(r"(.+)(id|nr|nummer|name|title|rating|score|date)", word)
        words += joined.groups() if joined and word not in _ROLES and _noun_role(joined[1]) else [word]
    return [word for word in words if word not in _ID_WORDS | _FILLERS], not _ID_WORDS.isdisjoint(words)
