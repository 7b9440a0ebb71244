import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError, Setting
from core.grouping import GroupingSettings, GroupSource
from core.grouping.settings import largest_count


@pytest.mark.parametrize(
    ("users", "min_size", "count"), [(2, 5, 1), (29, 5, 1), (30, 5, 2), (119, 5, 7), (943, 5, 8), (120, 50, 2)]
)
def test_default_count(users, min_size, count):
    assert GroupingSettings(min_size=min_size).count_for(users) == count


@given(st.integers(1, 500), st.integers(1, 600))
def test_the_default_can_always_be_met(users, min_size):
    count = GroupingSettings(min_size=min_size).count_for(users)
    assert 1 <= count <= largest_count(users, min_size)
    assert count == 1 or count * min_size <= users


def test_too_many_groups_are_refused_with_the_most_that_fit():
    assert GroupingSettings(count=188).count_for(943) == 188
    with pytest.raises(InputError, match="at most 188 groups") as refusal:
        GroupingSettings(count=189).count_for(943)
    assert refusal.value.settings == (Setting.GROUP_COUNT,)


def test_one_group_is_allowed_below_the_minimum_size():
    assert GroupingSettings(count=1).count_for(2) == 1


@pytest.mark.parametrize(("users", "count"), [(943, 188), (1_000_000, 1000), (5, 1)])
def test_default_number_of_sampled_groups(users, count):
    assert GroupingSettings(GroupSource.SAMPLED).count_for(users) == count


@pytest.mark.parametrize(("choice", "way_out"), [({"count": 5}, "at most 4 groups"), ({"size": 23}, "at most 22")])
def test_samples_that_need_more_users_are_refused(choice, way_out):
    with pytest.raises(InputError, match=way_out):
        GroupingSettings(GroupSource.SAMPLED, **choice).count_for(22)


@pytest.mark.parametrize(
    ("field", "setting"), [("count", Setting.GROUP_COUNT), ("min_size", Setting.MIN_SIZE), ("size", Setting.GROUP_SIZE)]
)
def test_zero_is_refused(field, setting):
    with pytest.raises(InputError, match="1 or more") as refusal:
        GroupingSettings(**{field: 0})
    assert refusal.value.settings == (setting,)
