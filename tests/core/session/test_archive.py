import io
import json
import zipfile
from dataclasses import fields, is_dataclass

import numpy as np
import pytest

from core.errors import InputError
from core.lists import Recommender
from core.session import Session, load, save
from tests.support import FIXTURES


def assert_same(one, other, where="session"):
    assert type(one) is type(other) or isinstance(one, int | float), where
    if is_dataclass(one):
        for field in fields(one):
            assert_same(getattr(one, field.name), getattr(other, field.name), f"{where}.{field.name}")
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


@pytest.fixture
def saved(full, tmp_path):
    save(full, tmp_path / "work.cground")
    return tmp_path / "work.cground"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members["session.json"])
    change(index, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"session.json": json.dumps(index)}).items():
            archive.writestr(name, data)


def test_everything_comes_back(full, saved):
    assert all(getattr(full, field.name) for field in fields(Session))
    loaded = load(saved)
    assert_same(full, loaded)
    assert lists_of(loaded) == lists_of(full)
    assert all(map(loaded.is_current, (loaded.evaluation, loaded.replication, loaded.sweep, loaded.tuning)))


def test_the_groups_are_stored_and_not_found_again(fresh, tmp_path, monkeypatch):
    save(fresh, tmp_path / "work.cground")
    monkeypatch.delattr("sklearn.cluster.KMeans")
    assert_same(load(tmp_path / "work.cground").groups, fresh.groups)


def test_the_file_is_json_and_plain_arrays(saved):
    with zipfile.ZipFile(saved) as archive:
        assert json.loads(archive.read("session.json"))["version"] == 1
        arrays = [np.load(io.BytesIO(archive.read(name))) for name in archive.namelist() if name != "session.json"]
    assert {array.dtype.kind for array in arrays} == set("fibu")


def test_a_file_of_version_1_opens_whole(tmp_path):
    """The fixture holds made-up data, and must never be written again: it stands for the files that users have."""
    old = FIXTURES / "version-1.cground"
    session = load(old)
    assert (session.dataset.ratings.shape, len(session.dataset.ratings)) == ((60, 40), 900)
    assert session.dataset.catalogue.titles[10] == "Épisode 10 千"
    assert (session.groups[0].name, session.groups[0].weights.tolist()) == ("The =1+1 family", list(range(1, 10)))
    assert (session.settings.seed, session.notes) == (7, "Made-up data.\nSecond line.")
    assert all(map(session.is_current, (session.evaluation, session.replication, session.sweep, session.tuning)))
    save(session, tmp_path / "again.cground")
    with zipfile.ZipFile(old) as before, zipfile.ZipFile(tmp_path / "again.cground") as after:
        assert json.loads(after.read("session.json"))["session"] == json.loads(before.read("session.json"))["session"]
        assert all(after.read(name) == before.read(name) for name in before.namelist() if name != "session.json")


def test_a_newer_file_says_so(saved):
    rewrite(saved, lambda index, _: index.update(version=2, session="anything"))
    with pytest.raises(InputError, match="newer Common Ground"):
        load(saved)


def as_npy(array, **options):
    stream = io.BytesIO()
    np.save(stream, array, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda index, _: index.pop("format"),
        lambda index, _: index["session"].pop("groups"),
        lambda index, _: index["session"].update(notes=7),
        lambda index, _: index["session"].update(surprise=1),
        lambda index, _: index["session"]["settings"]["lists"].update(methods=["none such"]),
        lambda index, members: members.pop(index["session"]["groups"]["members"]),
        lambda index, members: members.update({index["session"]["groups"]["members"]: as_npy(np.arange(34) + 999)}),
        lambda index, members: members.update({"arrays/0.npy": as_npy(np.array([print]), allow_pickle=True)}),
        lambda index, members: members.update(
            {"arrays/1.npy": members["arrays/1.npy"].replace(b"(61,), }      ", b"(9999999999,)}")}
        ),
    ],
)
def test_a_file_that_was_written_wrongly_is_refused(saved, change):
    rewrite(saved, change)
    with pytest.raises(InputError, match="damaged"):
        load(saved)


def test_a_cut_off_or_damaged_file_is_refused_or_unharmed(full, saved):
    whole, rng = saved.read_bytes(), np.random.default_rng(0)
    for length in (0, 10, len(whole) // 2, len(whole) - 1):
        saved.write_bytes(whole[:length])
        with pytest.raises(InputError, match="cut off"):
            load(saved)
    for at in rng.integers(len(whole), size=150):
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            loaded = load(saved)
        except InputError as error:
            assert "damaged" in str(error)
        else:
            assert_same(full, loaded)


def test_a_failed_save_leaves_the_old_file(fresh, saved, monkeypatch):
    before = saved.read_bytes()

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(InputError, match="disk is full"):
        save(fresh, saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])
