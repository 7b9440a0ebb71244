import io
import json
import zipfile
from dataclasses import fields, is_dataclass

import numpy as np

from core.lists import Recommender
from core.session import open_session


def load(path, own_folder=None):
    return open_session(path, own_folder).session


def assert_same(one, other, where="session"):
    assert type(one) is type(other) or isinstance(one, int | float), where
    if is_dataclass(one):
        for field in fields(one):
            assert_same(getattr(one, field.name), getattr(other, field.name), f"{where}.{field.name}")
    elif isinstance(one, dict):
        assert one.keys() == other.keys(), where
        for key in one:
            assert_same(one[key], other[key], f"{where}[{key}]")
    elif isinstance(one, tuple):
        for place, pair in enumerate(zip(one, other, strict=True)):
            assert_same(*pair, f"{where}[{place}]")
    elif isinstance(one, np.ndarray):
        np.testing.assert_array_equal(one, other, where, strict=True)
    else:
        assert one == other, where


def lists_of(session):
    recommender = Recommender(session.dataset, session.settings.seed)
    lists = [recommender.for_group(group, session.settings.lists).all() for group in session.groups]
    return [[made.items.tolist() for made in own.values()] for own in lists]


def seats(session, groups=None):
    """{(group's key, member's id): weight}, with those who have no ratings."""
    roster = (session.groups if groups is None else groups).roster(session.dataset.ratings.users)
    keys = roster.keys.take(roster.group_of)
    return dict(zip(zip(keys, roster.members, strict=True), roster.weights.tolist(), strict=True))


def contents(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return json.loads(members["session.json"]), members


def rewrite(path, change):
    index, members = contents(path)
    change(index, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"session.json": json.dumps(index)}).items():
            archive.writestr(name, data)


def as_npy(array, **options):
    stream = io.BytesIO()
    np.save(stream, array, **options)
    return stream.getvalue()
