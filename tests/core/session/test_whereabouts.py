import shutil
from pathlib import Path

import pytest

from core.reading import ReadOptions, read
from core.session import save
from core.session.building import build
from core.session.source_paths import SourceWatch, known_paths, opened_paths
from tests.core.session.support import contents, load, rewrite
from tests.made_up import taste_rows, write_ratings


@pytest.fixture
def client(tmp_path):
    (folder := tmp_path / "secret-client").mkdir()
    write_ratings(folder / "ratings.csv", taste_rows())
    write_ratings(folder / "items.csv", [(f"i{item}", f"Film {item}") for item in range(40)], "item,title")
    return folder


def session_of(path, **options):
    return build(read([path], ReadOptions(**options)), [path])


@pytest.mark.parametrize("chosen", ["", "ratings.csv"])
def test_no_outside_folder_is_stored_and_only_this_machine_knows_it(client, tmp_path, chosen):
    (work := tmp_path / "work").mkdir()
    session = session_of(client / chosen, items_file=str(client / "items.csv"))
    save(session, work / "a.cground", tmp_path / "own")
    stored = b"".join(contents(work / "a.cground")[1].values())
    assert b"secret-client" not in stored and tmp_path.name.encode() not in stored
    here, elsewhere = load(work / "a.cground", tmp_path / "own"), load(work / "a.cground", tmp_path / "another")
    assert (here.opened, here.account) == (session.opened, session.account)
    assert (known_paths(elsewhere), opened_paths(elsewhere), elsewhere.title) == ([], [], "ratings.csv")


def test_a_folder_that_is_moved_with_its_session_is_still_found(client, tmp_path):
    save(session_of(client / "ratings.csv"), client / "a.cground")
    assert b"secret-client" not in b"".join(contents(client / "a.cground")[1].values())
    moved = Path(shutil.move(client, tmp_path / "moved"))
    assert opened_paths(load(moved / "a.cground")) == [moved / "ratings.csv"]


def test_a_session_from_elsewhere_reaches_nothing_outside_its_folder(client):
    save(session_of(client / "ratings.csv"), client / "a.cground")
    rewrite(client / "a.cground", lambda index, _: index["authored"].update(opened=["./../secret-client/ratings.csv"]))
    assert opened_paths(load(client / "a.cground")) == []


def test_a_change_of_content_is_noticed_and_a_touch_is_not(client):
    session, watch = session_of(client / "ratings.csv"), SourceWatch()
    (client / "ratings.csv").touch()
    assert not watch.changed(session)
    write_ratings(client / "ratings.csv", taste_rows()[1:])
    assert list(watch.changed(session)) == ["ratings.csv"]
    (client / "ratings.csv").unlink()
    assert not watch.changed(session)


def test_a_new_members_file_is_noticed_and_a_stray_file_is_not(tmp_path):
    for name in ("ann", "bob"):
        write_ratings(tmp_path / f"{name}.csv", [("Heat", 4), ("Up", len(name))], "Title,Rating")
    session = session_of(tmp_path)
    (tmp_path / "readme.txt").write_text("Send in your lists by Friday.")
    assert not SourceWatch().changed(session)
    write_ratings(tmp_path / "cy.csv", [("Heat", 2), ("Up", 5)], "Title,Rating")
    assert list(SourceWatch().changed(session)) == ["cy.csv"]
    (tmp_path / "ann.csv").unlink()
    assert "ann.csv" in SourceWatch().changed(session)
