import hashlib
import json
import shutil

import pytest

import main
from core.reading import read
from tests.support import SHARED, shared

EXPECTED = SHARED / "expected/readings.json"
ENTRIES = json.loads(EXPECTED.read_text(encoding="utf-8")) if EXPECTED.exists() else []


@pytest.fixture
def inspect(capsys):
    def run(*arguments):
        code = main.main(["inspect", *map(str, arguments)])
        printed = capsys.readouterr()
        return json.loads(printed.out) if code == 0 else (code, printed.err)

    return run


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return tmp_path / "data.csv"

    return save


def test_all_the_real_files_are_here():
    assert len(json.loads(shared("expected/readings.json").read_text(encoding="utf-8"))) == len(ENTRIES) >= 13


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["files"][0])
def test_real_files_are_read_right(inspect, entry):
    paths = [shared(f"data/{name}") for name in entry["files"]]
    found = inspect(*paths, *entry["options"])
    assert {key: found[key] for key in entry["right"]} == entry["right"]
    if "items_file" in entry:
        assert found["read_as"]["Items file"].startswith(entry["items_file"].partition("/")[2])
    if "title" in entry:
        dataset, (item, title) = read(paths).dataset, entry["title"]
        assert dataset.catalogue.titles[dataset.ratings.items.position(item)] == title
        assert "Drama" in dataset.catalogue.genres_of(dataset.ratings.items.position(item))


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("restaurant-uci/rating_final.csv", "--rating"),
        ("jester/jester-data-3.csv", "--missing"),
        ("starwars-survey/StarWars.csv", "--columns"),
        ("lastfm/user_artists.dat", "--rating"),
        ("book-crossing/BX-semicolon.csv", "--missing"),
    ],
)
def test_an_open_question_exits_with_2_and_names_its_option(inspect, name, option):
    code, message = inspect(shared(f"data/{name}"))
    assert code == 2
    assert option in message


@pytest.mark.parametrize(("name", "count"), [("ml-100k", 100_000), ("movietweetings", 10_000), ("filmtrust", 35_494)])
def test_a_folder_and_its_zip_are_read_alike(inspect, tmp_path, name, count):
    folder = shared(f"data/{name}")
    packed = shutil.make_archive(str(tmp_path / name), "zip", folder.parent, name)
    assert inspect(folder)["ratings"] == inspect(packed)["ratings"] == count


def test_negative_numbers_in_options(inspect, saved):
    path = saved("user,item,rating\na,x,-7.5\na,y,-1\nb,x,9\nb,x,3\nb,y,99\n")
    found = inspect(path, "--scale", "-10,10", "--missing", "-1", "--missing", "99")
    right = {"ratings": 2, "min": -7.5, "max": 3, "sum": -4.5, "scale": [-10, 10], "duplicates": 1, "skipped": 2}
    assert {key: found[key] for key in right} == right
    assert found["left_out"][0]["where"] == "lines 3 and 6"
    assert found["sources"][0]["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()


def test_answers_and_none(inspect, saved):
    path = saved('user,item,rating\na,x,"No, never"\nb,x,Gladly\nb,y,Gladly\n')
    assert inspect(path, "--answers", '"No, never", So-so, Gladly')["sum"] == 7
    assert inspect(path, "--rating", "none")["sum"] == 15


@pytest.mark.parametrize("scale", ["5", "5,1", "a,b", "1,nan"])
def test_a_bad_scale_is_explained(inspect, saved, scale):
    code, message = inspect(saved("a,x,1\nb,x,5\n"), "--scale", scale)
    assert code == 2
    assert "--scale" in message
