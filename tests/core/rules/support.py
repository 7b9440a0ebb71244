from core.data import Attributes, Catalogue, Dataset
from tests.made_up import ratings_from

TITLES = {
    "1": "Heat (1995)",
    "2": "Full Monty, The (1997)",
    "3": "Hamlet (1990)",
    "4": "Hamlet (1996)",
    "5": "Amélie",
    "6": "300 (2006)",
    "300": "Seven (a.k.a. Se7en) (1995)",
    "007": "Brand New (2027)",
}


def films():
    """Made up. Nobody has rated the last."""
    rows = [
        (user, item, 1 + (at + len(user)) % 5) for user in ("ann", "bobby") for at, item in enumerate(list(TITLES)[:-1])
    ]
    ratings = ratings_from(rows)
    genres = {"1": ["Crime", "Drama"], "2": ["Comedy"], "3": ["Drama"], "007": ["Comedy"]}
    columns = {
        "Country": ["US", "UK", "UK; US", "uk", "France", "", "US", "US"],
        "minutes": ["170", "91", "135", "242", "122", "", "127", ""],
        "release date": ["", "", "", "", "2001-04-25", "", "", ""],
    }
    return Dataset(ratings, Catalogue.of(ratings.items, TITLES, genres, Attributes.of(list(TITLES), columns)))
