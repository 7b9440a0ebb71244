"""Taking a file of what the groups chose into a session."""

from dataclasses import replace

from core.aggregation import HISTORY
from core.data import Choices
from core.data.id_remap import IdRemap
from core.data.ids import Holds, ids_in
from core.session.session import Session
from core.session.stored import Authored


def with_choices(session: Session, choices: Choices, are_tests: bool = False) -> Session:
    """The session with these choices. Their items become known, and the method History joins the columns."""
    changed = replace(session, test_choices=choices) if are_tests else replace(session, choices=choices)
    methods = session.settings.lists.methods
    if choices and not are_tests and HISTORY not in methods:
        changed = replace(changed, settings=session.settings.with_methods((HISTORY, *methods)))
    dropped = {*(session.test_choices if are_tests else session.choices).items} - ids_in(
        Authored.of(changed), Holds.ITEMS
    )
    dataset = session.dataset.without_items(dropped).with_items(choices.items)
    rules = session.rules.carried(IdRemap(session.dataset.ratings, dataset))
    return replace(changed, dataset=dataset, settings=changed.settings.changed("lists", rules=rules))
