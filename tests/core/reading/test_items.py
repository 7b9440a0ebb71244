import pytest

from core.errors import InputError
from core.reading import ReadOptions, read

RATINGS = "user,item,rating\nann,1,5\nann,2,3\nbob,1,1\n"
ITEMS = 'item,title,genres\n1,"One, The",Drama|Comedy\n2,Two,\n3,Three,Horror\n'


def described(reading):
    catalogue = reading.dataset.catalogue
    return [(title, catalogue.genres_of(at)) for at, title in enumerate(catalogue.titles)]


RIGHT = [("One, The", ["Comedy", "Drama"]), ("Two", [])]


@pytest.mark.parametrize(
    ("ratings", "name", "content"),
    [
        ("ratings.csv", "items.csv", ITEMS),
        ("ratings.csv", "Movies.CSV", ITEMS.partition("\n")[2]),
        ("club-ratings.csv", "club-items.csv", 'Genre;Year;Name;ID\n"Drama, Comedy";1999;One, The;1\n;2001;Two;2\n'),
        ("ratings.dat", "movies.dat", "1::One, The::Drama|Comedy\n2::Two::(no genres listed)\n"),
        (
            "ratings.csv",
            "items.xlsx",
            {"A": [["id", "title", "Comedy", "Drama", "War"], [1, "One, The", 1, 1, 0], [2, "Two", 0, 0, 0]]},
        ),
        (
            "ratings.csv",
            "items.json",
            '[{"id":1,"title":"One, The","genres":["Drama","Comedy"]},{"id":2,"title":"Two"}]',
        ),
        ("a.inter", "a.item", "item_id:token\ttitle:token_seq\tclass:token_seq\n1\tOne, The\tDrama Comedy\n2\tTwo\t\n"),
    ],
)
def test_an_items_file_is_found_beside_the_ratings(saved, ratings, name, content):
    saved(content, name)
    assert described(read([saved(RATINGS, ratings)])) == RIGHT


@pytest.mark.parametrize(
    ("ratings", "header", "name", "content"),
    [
        ("survey.csv", "item", "items.csv", ITEMS),
        ("ratings.csv", "placeID", "movies.csv", ITEMS.replace("item", "movieId")),
        ("ratings.csv", "placeID", "movies.csv", ITEMS),
        ("ratings.csv", "item", "items.csv", ITEMS.replace("\n2,", "\n9,")),
        ("ratings.csv", "item", "items.csv", "item,price\n1,3.50\n2,9\n"),
        ("ratings.csv", "item", "items.csv", b"\x89PNG\r\n"),
        ("ratings.csv", "item", "items.csv", ""),
        ("ratings.csv", "item", "items.csv/inside.txt", ITEMS),
    ],
)
def test_an_unrelated_or_unreadable_neighbour_is_left_alone(saved, ratings, header, name, content):
    saved(content, name)
    assert described(read([saved(RATINGS.replace("item", header), ratings)])) == [("1", []), ("2", [])]


def test_an_items_file_can_be_chosen_handed_over_or_refused(saved):
    ratings, items = saved(RATINGS, "ratings.csv"), saved(ITEMS, "items.csv")
    assert described(read([ratings], ReadOptions(items_file=str(saved(ITEMS, "other/list.txt"))))) == RIGHT
    assert described(read([items, saved(RATINGS, "survey.csv")])) == RIGHT
    assert described(read([ratings], ReadOptions(items_file=""))) == [("1", []), ("2", [])]
    with pytest.raises(InputError, match="None of the rated items"):
        read([ratings], ReadOptions(items_file=str(saved("item,title\n8,Eight\n", "wrong.csv"))))


def test_titles_come_from_the_ratings_file_itself(reading_of):
    merged = "userId,movieId,rating,title,genres\n1,1,5,One,Drama\n1,2,3,Two,\n2,1,1,One,Drama\n"
    assert described(reading_of(merged)) == [("One", ["Drama"]), ("Two", [])]
    sheets = {"Films": [["id", "title"], [1, "One"], [2, "Two"]], "Data": [row.split(",") for row in RATINGS.split()]}
    assert described(reading_of(sheets)) == [("One", []), ("Two", [])]
