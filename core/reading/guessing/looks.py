"""Whether some labels look like people or like items."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from core.reading.cells import folded, is_date, quoted
from core.reading.guessing.guess import Guess, Sureness
from core.reading.names import WORDS, Role, numbered_role

SIDES: dict[Role | None, Role] = {Role.USER: Role.USER, Role.ITEM: Role.ITEM, Role.TITLE: Role.ITEM}
NOUNS = {Role.USER: "people", Role.ITEM: "items"}
_RELATIVES = re.compile(r"m[ou]m(my)?|dad(dy)?|grand[mp]a|granny|grandad|wife|husband|mama|maman|papa|oma|opa", re.I)
_FIRST_NAMES = frozenset(WORDS["first_names"].split())
_TITLE = re.compile(r"(the|a|an|le|la|les|der|die|das|el) .+|.+ (of|the|and|in|on|for|to|&) .+|.+\(\d{4}\)|.+: .+")
_PRODUCT = re.compile(r"B0[0-9A-Z]{8}|(97[89])?\d{9}[\dX]|tt\d{7,8}")  # an ASIN, an ISBN, an IMDb id
_MOST_LOOKED_AT = 300


def looks_of(labels: Collection[str], subject: str) -> Iterator[Guess[Role]]:
    """The clues that these are users, or items. `subject` names them at the start of a sentence."""
    texts = list(islice(filter(None, labels), _MOST_LOOKED_AT))
    if not texts:
        return
    if len(kinds := set(map(numbered_role, texts))) == 1 and (kind := kinds.pop()) in (Role.USER, Role.ITEM):
        assert kind
        yield Guess(kind, f"{subject} are numbered as {NOUNS[kind]} are: {quoted(texts[:2])}.", Sureness.STATED)
    if len(relatives := list(filter(_RELATIVES.fullmatch, texts))) > 1:
        yield Guess(Role.USER, f"{subject} are relatives: {quoted(relatives[:2])}.", Sureness.STATED)
    surely = [text for text in texts if "@" in text or folded(text) in _FIRST_NAMES]
    # "John Wick" may be a film.
    maybe = [text for text in texts if folded(text).partition(" ")[0] in _FIRST_NAMES and text.count(" ") == 1]
    titles = [text for text in texts if _TITLE.fullmatch(folded(text)) or _PRODUCT.fullmatch(text) or is_date(text)]
    for side, sure, examples in ((Role.USER, surely, surely + maybe), (Role.ITEM, titles, titles)):
        if len(examples) >= max(min(2, len(texts) / 2), len(texts) / 4):
            sureness = Sureness.LIKELY if len(sure) >= max(2, len(texts) / 2) else Sureness.DOUBTFUL
            yield Guess(side, f"{subject} look like {NOUNS[side]}: {quoted(examples[:2])}.", sureness)


def are_codes(texts: Collection[str]) -> bool:
    """Whether these were given out to tell things apart, as `u12` and an address are, whereas a name may be shared."""
    sample = list(islice(filter(None, texts), _MOST_LOOKED_AT))
    return sum(bool(re.fullmatch(r"\S*[\d@]\S*", text)) for text in sample) > len(sample) / 2
