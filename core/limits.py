"""The largest lists and evaluations that can be asked for.

The settings do not check these themselves, as a saved session may hold larger values and must still open.
"""

from collections.abc import Sequence

from core.errors import InputError, Setting

LONGEST_LIST = 1_000
MOST_REPEATS = 1_000
MOST_COMPARED = 20  # list lengths in one evaluation, and likewise numbers of groups


def check_length(top: int) -> None:
    if top > LONGEST_LIST:
        raise InputError(f"A list holds up to {LONGEST_LIST:,} items. Choose a shorter length.", Setting.TOP)


def check_sizes(tops: Sequence[int] = (), counts: Sequence[int] = (), repeats: int = 1) -> None:
    """Refuse list lengths, numbers of groups or repeats that pass a limit."""
    check_length(max(tops, default=0))
    if len(tops) > MOST_COMPARED:
        raise InputError(f"An evaluation compares up to {MOST_COMPARED} list lengths. Choose fewer.", Setting.TOP)
    if len(counts) > MOST_COMPARED:
        raise InputError(
            f"An evaluation compares up to {MOST_COMPARED} numbers of groups. Choose fewer.", Setting.GROUP_COUNT
        )
    if repeats > MOST_REPEATS:
        raise InputError(f"An evaluation has up to {MOST_REPEATS:,} repeats. Choose fewer.", Setting.REPEATS)
