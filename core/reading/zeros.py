"""Ids that have lost their leading zeros in one of two files."""

from collections import defaultdict
from collections.abc import Iterable

from core.data import Labels


def padded_twins(listed: Iterable[str], ids: Labels) -> tuple[dict[str, str], bool]:
    """For each listed id that is not among `ids`, the one that differs from it in leading zeros alone.

    That is beyond doubt if one side pads all its numbers to one length, and the other pads none.
    """
    numbers = [text for text in listed if text.isdigit()]
    unknown = [text for text in numbers if ids.position(text) is None]
    if not unknown:
        return {}, False
    own = [text for text in ids if text.isdigit()]
    by_value = defaultdict(list)
    for text in own:
        by_value[text.lstrip("0")].append(text)
    present = set(numbers)
    twins = {
        text: found[0]
        for text in unknown
        if len(found := by_value.get(text.lstrip("0"), [])) == 1 and found[0] not in present
    }
    return twins, any(_is_padded(one) and not _has_zeros(other) for one, other in ((own, numbers), (numbers, own)))


def _is_padded(numbers: list[str]) -> bool:
    return len(numbers) > 1 and len(set(map(len, numbers))) == 1


def _has_zeros(numbers: list[str]) -> bool:
    return any(text.startswith("0") and text != "0" for text in numbers)
