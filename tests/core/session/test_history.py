import gc
import tracemalloc
from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from core.editing import changes
from core.session.history import Step
from core.session.opening import open_files
from tests.core.session.support import assert_same
from tests.core.session.test_typing_in import do, grid, typed
from tests.made_up import taste_rows, write_ratings


def arrays_of(session):
    ratings = session.dataset.ratings
    return list(ratings.users), list(ratings.items), ratings.starts, ratings.item_of, ratings.values, ratings.times


def copied(arrays):
    return tuple(tuple(part) if isinstance(part, list) else part.copy() for part in arrays)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from("tttcarx"), st.booleans(), st.integers(0, 99), st.integers(0, 99))))
def test_undo_and_redo_give_back_exactly_the_ratings_that_were_there(tmp_path_factory, moves):
    path = write_ratings(tmp_path_factory.mktemp("undo") / "r.csv", taste_rows(8, 8, 3))
    session, steps = open_files([path]).session, []
    states = [copied(arrays_of(session))]
    for number, (kind, is_person, one, two) in enumerate(moves[:8]):
        people, items = grid(session).people, grid(session).items
        side = people if is_person else items
        if kind in "tc":
            after = typed(session, people[one % len(people)], items[two % len(items)], "" if kind == "c" else "2")
        elif kind == "a":
            after = do(session, changes.adding, is_person, f"added {number}")
        elif kind == "r":
            after = do(session, changes.renaming, is_person, side[one % len(side)], f"{'az'[two % 2]} {number}")
        else:
            after = do(session, changes.removing, is_person, range(one % 2, 1))
        steps.append(Step.between(session, after))
        session = after
        states.append(copied(arrays_of(session)))
    for step, state in zip(steps[::-1], states[-2::-1], strict=True):
        session = step.undone(session)
        assert_same(copied(arrays_of(session)), state)
    for step, state in zip(steps, states[1:], strict=True):
        session = step.redone(session)
        assert_same(copied(arrays_of(session)), state)


def test_the_history_of_typed_cells_holds_no_copy_of_the_ratings(tmp_path):
    rng = np.random.default_rng(0)
    rows = [(user, item, rng.integers(1, 6)) for user in range(200) for item in range(200)]
    session, steps = open_files([write_ratings(tmp_path / "r.csv", rows, "user,item,rating")]).session, []
    tracemalloc.start()
    for number in range(30):
        after = typed(session, str(number), "7", "1.5")
        # A step that changes something else must not keep the ratings of its time either.
        later = replace(after, settings=after.settings.changed("lists", top=number + 1))
        steps += [Step.between(session, after), Step.between(after, later)]
        session = later
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    one_copy = len(rows) * 12
    assert held < 3 * one_copy


def test_undo_gives_back_the_very_data_that_is_saved(fresh):
    after = typed(fresh, "u1", "i1", "1.5")
    assert Step.between(fresh, after).undone(after).dataset is fresh.dataset
