"""What to do, what it should gain, and each group's list: for a reader who knows none of the terms."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from core import progress
from core.data import Group, Labels
from core.data.roster import NEWCOMERS
from core.data.sendings import last_sent
from core.lists.newcomers import newcomer_lists
from core.reports.findings import Section
from core.reports.model import Block, Callout, Card, Cards, Paragraph
from core.reports.sections.scope import MOST_GROUPS, Scope, group_label
from core.views.final_lists import reasons
from core.views.people import who_they_are
from core.views.tables import Cell, Column, Table
from core.words import count_of, joined

_MOST_CARDS = 1000
_EXAMPLES = 6
_LONGEST_LIST = 15
_POPULAR = "It is among the most popular."
_COLUMNS = Column("Group"), Column("Name"), Column("Rank", 0), *map(Column, ("Item", "Title", "Method", "Why"))


def blocks(scope: Scope) -> Iterator[Block]:
    decision = scope.decision
    count = len(scope.findings.groups) + len(decision.further_groups)
    with progress.stage(0, 0):
        gain, on_groups = decision.gain, decision.offer if scope.advice and scope.advice.point else ()
        offer = joined(*(sentence for sentence in on_groups if sentence not in gain))  # each caveat is said once
        details = gain, offer, decision.novelty, scope.rules_kept, decision.cost, decision.outsiders
        callout = Callout(decision.action, list(filter(None, details)))
    yield callout
    if decision.one_list:
        titles = list(map(scope.dataset.name_of, decision.one_list.items[:_LONGEST_LIST]))
        yield Cards([Card("The list for everyone", "", titles, "")])
    for_newcomers, dataset = _for_newcomers(scope), scope.dataset
    if scope.is_whole:
        rows = [row for group in _decided_groups(scope, count) for row in _rows(scope, group)]
        for rank, item in enumerate(for_newcomers, 1):
            rows.append((NEWCOMERS, "Newcomers", rank, dataset.item_ids[item], dataset.titles[item], "", _POPULAR))
        yield Table("Final lists", _COLUMNS, rows, decision.rests)
    else:
        # The report's length should hardly grow with the data.
        in_a_report = count if count <= 2 * MOST_GROUPS else _EXAMPLES
        most = _MOST_CARDS if scope.sections == {Section.BRIEF} else in_a_report
        cards = [_card(scope, group) for group in _decided_groups(scope, min(count, most))]
        if for_newcomers:
            who = scope.words.fit("Contacts with no ratings yet get what is most popular.")
            cards.append(Card("Newcomers", who, list(map(dataset.name_of, for_newcomers[:_LONGEST_LIST])), ""))
        yield Cards(cards)
        if count > most:
            yield Paragraph(f"These are the first {most:,} of the {count:,} groups. The table of lists has them all.")
    yield Paragraph(decision.ground)


def _for_newcomers(scope: Scope) -> list[int]:
    """The list that most newcomers get in the file for a mailing tool."""
    if not (newcomers := scope.findings.newcomers):
        return []
    request, items = scope.decision.request, scope.dataset.item_ids
    sent = last_sent(request.sendings, Labels.of(newcomers), items)
    usual = np.array([Counter(map(tuple, sent.tolist())).most_common(1)[0][0]], dtype=np.int32)
    book, places = scope.decision.recommender.rule_book(request.settings.rules), min(request.settings.top, len(items))
    table = newcomer_lists(book, NEWCOMERS, [""], usual, scope.approval, places)
    return [item for item in table[0].tolist() if item >= 0]


def _decided_groups(scope: Scope, count: int) -> Iterator[Group]:
    groups = chain(scope.findings.groups, scope.decision.further_groups)
    for position, group in enumerate(islice(groups, count)):
        with progress.stage_of_group(position, count):
            scope.decision.final(group)
        yield group


def _card(scope: Scope, group: Group) -> Card:
    final, dataset = scope.decision.final(group), scope.dataset
    titles = [dataset.name_of(item) for item in final.items[:_LONGEST_LIST]]
    more = len(final.items) - len(titles)
    contrast = scope.findings.grouper.contrast(dataset, scope.findings.groups, scope.approval)
    who = who_they_are(dataset, group, scope.traits(group), contrast, scope.names_people)
    note = joined(
        f"The table of lists has {count_of(more, 'more item')}." if more else "",
        f"The method for this group is {final.entrant.name}." if final.entrant != scope.decision.entrant else "",
        scope.decision.resting_note(group),
        *final.notes,
    )
    return Card(group_label(group.title), who, titles, note)


def _rows(scope: Scope, group: Group) -> Iterator[tuple[Cell, ...]]:
    final, dataset = scope.decision.final(group), scope.dataset
    whys = reasons(scope.decision, group)
    for rank, (item, why) in enumerate(zip(final.items, whys, strict=True), 1):
        yield group.key, group.name, rank, dataset.item_ids[item], dataset.titles[item], final.entrant.name, why
