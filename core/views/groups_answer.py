"""The Groups page's answer: how many groups there are, where they came from, and how clear they are."""

import numpy as np

from core.arrays import Floats
from core.data import Basis, Groups
from core.grouping import GroupingSettings, GroupSource, Sampling, Suggestion
from core.views.groups import has_likeness, unlike_notice
from core.words import count_of, joined

NO_OWN_GROUPS = (
    "You have no groups of your own yet.",
    "Bring them from a file or a column, or pick one by hand. Until then, the faded groups below stay in use.",
)
# By how much groups foretell of hidden ratings. That is about 0.7 in the film sample and in MovieLens 100K.
_CLARITY = (0.5, "clear"), (0.1, "real, but moderate"), (0, "real, but slight")
_NEARLY_AS_GOOD = 0.9
_LIKENESS = (0.3, "much more alike than"), (0.05, "a little more alike than"), (-0.05, "about as alike as")
_FOUND = {
    Basis.TASTE: "People with similar tastes were put together.",
    Basis.RAW: "People were put together by the raw data, which mostly sorts them by how active they are.",
    Basis.BEST_LISTS: "People who should be offered the same things were put together.",
}
_DRAWN = {
    Sampling.RANDOM: "at random",
    Sampling.SIMILAR: "from people whose tastes agree",
    Sampling.DIVERGENT: "from people whose tastes differ",
}


def can_be_clear(groups: Groups, settings: GroupingSettings) -> bool:
    """Whether the groups were found by likeness, so that the ratings can speak for or against their number."""
    return settings.source is GroupSource.DETECTED and groups.provenance.basis is not Basis.BEST_LISTS


def enough_groups(groups: Groups, settings: GroupingSettings, advice: Suggestion | None) -> int | None:
    """A smaller number of groups, past which more were found to add little."""
    if advice is None or advice.count is None or not can_be_clear(groups, settings):
        return None
    return advice.count if advice.count < min(len(groups), advice.counts[-1]) else None


def groups_answer(
    groups: Groups,
    users: int,
    settings: GroupingSettings,
    cohesion: Floats | None,
    advice: Suggestion | None,
    tested: str = "",
) -> tuple[str, str]:
    """A headline and what follows it. `cohesion` and `advice` are None while they are not known.

    `tested` is a test's advice for other groups. It goes by the lists themselves, so it overrules that from taste.
    """
    if settings.source is GroupSource.DETECTED:
        if not tested:
            return _found(groups, users, settings, cohesion, advice)
        clarity = _clarity(advice) if advice and advice.count and can_be_clear(groups, settings) else ""
        headline, _ = _found(groups, users, settings, cohesion, None)
        return headline, joined(clarity, tested, "You can take that advice on the Decide page.")
    sizes = f"{count_of(len(groups), 'group')} of {_sizes(groups)}"
    if settings.source is GroupSource.SAMPLED:
        headline = f"{sizes} {'was' if len(groups) == 1 else 'were'} drawn {_DRAWN[settings.sampling]}."
        origin = "Sampled groups are not real ones. They show how the methods would serve such groups."
    else:
        headline, origin = f"You have {sizes}.", _own_origin(groups)
    likeness = _likeness(groups, cohesion) if has_likeness(groups, users) else ""
    return headline, joined(origin, _coverage(groups, users), likeness)


def _found(
    groups: Groups, users: int, settings: GroupingSettings, cohesion: Floats | None, advice: Suggestion | None
) -> tuple[str, str]:
    is_judged = can_be_clear(groups, settings)
    advice = advice if is_judged else None
    if len(groups) == 1:
        whole = f"All {users:,} people are one group." if users > 1 else "There is only one person."
        return whole, _advice_on(advice, 1) if advice else ""
    headline = f"The {users:,} people are split into {len(groups):,} groups of {_sizes(groups)}"
    origin = _FOUND.get(groups.provenance.basis, "")
    if groups.provenance.origin:
        origin = "The groups were carried over from earlier data or rules, so everyone has stayed where they were."
    unlike = "" if cohesion is None else unlike_notice(groups, cohesion)
    if advice is None:
        return f"{headline}.", joined(origin, "How clear the groups are is not known yet." if is_judged else unlike)
    if advice.count is None:
        arbitrary = "The borders are arbitrary, and one list for everyone may serve as well."
        return f"{headline}, but these are not clear.", joined(
            advice.text, arbitrary, origin if groups.provenance.origin else ""
        )
    return f"{headline}.", joined(origin, _advice_on(advice, len(groups)), unlike)


def _clarity(advice: Suggestion) -> str:
    return f"The differences in taste are {next(words for least, words in _CLARITY if max(advice.quality) >= least)}."


def _advice_on(advice: Suggestion, count: int) -> str:
    if advice.count is None:
        return advice.text
    best, clarity = max(advice.quality), _clarity(advice)
    if count == 1:
        return f"{clarity} If you want to split the people, {advice.count} groups fit best."
    if count == advice.count:
        return f"{clarity} {advice.text}"
    if count < advice.count:
        is_close = np.interp(count, advice.counts, advice.quality) >= _NEARLY_AS_GOOD * best
        better = "a little better" if is_close else "better"
        return f"{clarity} {advice.count} groups would fit {better}, as people of different tastes now share a group."
    if advice.count == advice.counts[-1]:
        return f"{clarity} No more than {advice.count} groups were tried, and that number fit best."
    return f"{clarity} {advice.count} groups would be enough, as more add little."


def _sizes(groups: Groups) -> str:
    least, most = int(groups.sizes.min()), int(groups.sizes.max())
    return count_of(most, "member") if least == most else f"{least:,} to {most:,} members"


def _own_origin(groups: Groups) -> str:
    provenance = groups.provenance
    if provenance.file:
        return f"The members come from “{provenance.file}”."
    if provenance.basis is Basis.COLUMN:
        column = f"the column “{provenance.attribute}”" if provenance.attribute else "a column of the data"
        return f"The members come from {column}."
    return "Your own groups stay as they are, whatever the settings." if provenance.basis.is_ratings else ""


def _coverage(groups: Groups, users: int) -> str:
    placed = len(np.unique(groups.members))
    return joined(
        f"{users - placed:,} of the {users:,} people {'is' if users - placed == 1 else 'are'} in no group."
        if placed < users
        else "",
        "Some people are in more than one group." if placed < len(groups.members) else "",
    )


def _likeness(groups: Groups, cohesion: Floats | None) -> str:
    if cohesion is None or np.isnan(cohesion).all():
        return ""
    typical = np.nanmedian(cohesion)
    words = next((words for least, words in _LIKENESS if typical >= least), "less alike than")
    whose = "its members" if len(groups) == 1 else "the members of a typical group"
    exceptions = unlike_notice(groups, cohesion) if words.endswith("more alike than") else ""
    return joined(f"In taste, {whose} are {words} strangers.", exceptions)
