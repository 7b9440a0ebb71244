from dataclasses import dataclass, make_dataclass
from typing import Annotated

import pytest

from core.data import Labels
from core.data.ids import Holds, ItemId, PersonId, PlainText, ids_in, with_new_ids

UPPER = {Holds.PEOPLE: str.upper, Holds.ITEMS: lambda item: f"new {item}"}


@dataclass(frozen=True)
class Sending:
    date: PlainText
    rows: tuple[tuple[PersonId, ItemId, int], ...]
    held_back: Annotated[Labels, Holds.PEOPLE] | None


def test_a_new_stored_thing_needs_only_its_marks():
    sending = Sending("may", (("ann", "tea", 1), ("bob", "ale", 2)), Labels.of(["cy"]))
    changed = with_new_ids(sending, UPPER)
    assert (changed.date, changed.rows) == ("may", (("ANN", "new tea", 1), ("BOB", "new ale", 2)))
    assert (list(changed.held_back), ids_in(sending, Holds.ITEMS)) == (["CY"], {"tea", "ale"})
    assert with_new_ids(Sending("may", (), None), UPPER).held_back is None


def test_what_has_no_changed_id_stays_the_same_object():
    sending = Sending("may", (("ann", "tea", 1),), Labels.of(["cy"]))
    assert with_new_ids(sending, {Holds.PEOPLE: lambda user: user}) is sending


@pytest.mark.parametrize("kind", [str, Labels, tuple[str, ...], str | None, list[PersonId], dict[PersonId, int]])
def test_text_without_a_mark_and_ids_out_of_reach_are_refused(kind):
    forgetful = make_dataclass("Forgetful", [("who", kind)])
    with pytest.raises(TypeError, match=r"Forgetful\.who holds"):
        with_new_ids(forgetful(None), UPPER)
