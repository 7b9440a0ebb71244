"""Write the sample. Every viewer, film and rating in it is made up; a title that matches a real film does so by chance.

Run `python resources/sample/make_sample.py [FOLDER]`. The same files come out every time.
"""

import csv
import math
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

SEED = 7
FIRST_SECOND = 1_672_531_200  # 1 January 2023
DAY = 86_400

# By main genre: the genres that often come with it, and the titles.
SHELVES = {
    "Sci-Fi": (
        ("Action", "Adventure", "Thriller"),
        "The Ninth Orbit|Signal from Tethys|Cold Sun Rising|The Kepler Inheritance|Halfway to Andromeda|"
        "Ghosts of Europa Station|The Last Terraformer|Parallax City|A Memory of Gravity|Drift Protocol|"
        "The Copper Android|Lightyear Orphans|Second Earthrise|The Quiet Singularity|Vega Burning|"
        "Tomorrow's Cartographer|The Helium War|Clone Harbor|Beyond the Oort Line|Zero Meridian",
    ),
    "Action": (
        ("Sci-Fi", "Adventure", "Thriller"),
        "Iron Monsoon|Redline Lisbon|The Jakarta Run|Nine Seconds Flat|Hard Currency|Blast Radius Zero|"
        "The Courier's Oath|Steel Vendetta|Midnight Convoy|No Safe Altitude|Operation Kingfisher|Fists of Marseille|"
        "The Last Extraction|Breakwater Siege|Full Throttle Sunday|Code Name Jackdaw|Terminal Pursuit|"
        "The Baltic Job|Ricochet Road|Thunder at Dawn Point",
    ),
    "Romance": (
        ("Comedy", "Drama", "Musical"),
        "Letters to Marguerite|A Summer in Trieste|The Florist Upstairs|Two Tickets to Porto|Almost April|"
        "The Wrong Umbrella|Meet Me at Platform Six|Love in Lowercase|The Lighthouse Waltz|Our Borrowed Paris|"
        "Second First Date|When the Figs Ripen|Postcards from June|A Table by the Window|The Matchmaker's Niece|"
        "Slow Dance in Seville|Yours Until Tuesday|The Bookshop Proposal|Kissing in Translation|Café Amélia",
    ),
    "Comedy": (
        ("Romance", "Romance", "Musical"),
        "My Uncle the Mayor|The Accidental Caterer|Three Weddings Too Many|Office of Lost Causes|Dad's Gap Year|"
        "The Worst Best Man|The Hedge Dispute|Karaoke Diplomacy|A Goat Named Gerald|Reply to All|"
        "The Great Fondue Feud|Honeymoon for Three|Mildly Famous|The Substitute Bride|Bad at Brunch|"
        "Grandma Goes Viral|The Reunion Committee|Plus None|Roommates of the Year|Don't Tell Denise",
    ),
    "Drama": (
        ("History", "Romance", "War"),
        "The Salt Harvest|What the River Kept|A Winter in Tallinn|The Piano Tuner's Son|The Tenant Farmer's Coat|"
        "The Weight of Olives|Eleven Quiet Years|Daughters of the Mill|The Glassblower's Debt|North of Forgiveness|"
        "An Ordinary Tide|The Orchard Ledger|Paper Lanterns Falling|The Understudy's Year|Bread and Ashes|"
        "The Widow of Skerry Bay|A Map of Silences|The Long Vigil|Hymn for a Dry Season|The Translator's House",
    ),
    "Documentary": (
        ("History", "History", "War"),
        "The Seed Keepers|Voices of the Delta|Forty Days of Ice|The Last Typesetter|Concrete Utopias|"
        "A Year Among Cranes|The Silk Railway|Mapping the Deep|The Radio Women|Empire of Spice|"
        "The Village That Moved|The Forgotten Armistice|Clay, Fire, Patience|The Bridge Builders of Mostar|"
        "Night Shift Nation|The Vanishing Alphabet|Portrait of a Glacier|Songs from the Coalface|"
        "The Archive Thieves|One Square Mile of Sea",
    ),
    "Horror": (
        ("Thriller", "Thriller", "Mystery"),
        "The Hollow Stair|Whisper Creek Asylum|Don't Wake the Orchard|The Tallow Man|Room 414|It Waits in the Wheat|"
        "The Drowned Choir|Black Moth Season|The Tenant Below Us|Harvest of Teeth|Static Lullaby|The Guestbook|"
        "Cellar Light|Mother of Crows|The Smiling Portrait|Last Bus to Harrow Fen|Skin of the Lake|"
        "The Wicker Nursery|Nobody Leaves Pinewick|A Knock at Low Tide",
    ),
    "Crime": (
        ("Thriller", "Mystery", "Mystery"),
        "The Velvet Alibi|Murder on Canal Row|The Antwerp Ledger|A Clean Confession|Dead Man's Margin|"
        "The Fourth Witness Lies|Smoke over Dockside|The Forger's Widow|Inspector Okafor's Last Case|Blood and Brine|"
        "The Pawnshop Letters|Seven Grams of Truth|Cold Case Calloway|The Magpie Syndicate|Rain on Mercer Street|"
        "An Honest Thief in Naples|The Juror in Gray|Counterfeit Saints|The Harbor Informant|A Motive in Marble",
    ),
    "Animation": (
        ("Family", "Family", "Fantasy"),
        "Pip and the Paper Moon|The Clockwork Otter|Juniper's Flying Bakery|The Littlest Yeti|Cloud Shepherds|"
        "Marlo the Brave Moth|The Teapot Kingdom|Penguins of Pudding Bay|Nori and the Night Whale|The Crayon Rebellion|"
        "Bramble and Bolt|The Snail Who Raced the Sun|Lantern Foxes|Professor Puddle|The Great Acorn Heist|"
        "Tilly Under the Sea|Robots Don't Hiccup|The Dandelion Express|Oswald's Odd Socks|Moonberry Hollow",
    ),
    "Adventure": (
        ("Family", "Fantasy", "Fantasy"),
        "The Amber Compass|Riders of the Salt Wind|The Dragon of Wren Valley|Island of a Thousand Doors|"
        "The Mapmaker's Apprentice|Secret of the Sunken Bell|The Griffin's Egg|Balloon over Zanzibar|"
        "The Treehouse Expedition|Crown of Thistles|The Wizard of Platt Lane|Voyage of the Marigold|"
        "The Emerald Caravan|Five Kids and a Mammoth|The Giant's Staircase|Keeper of the North Star|"
        "The Lost Library of Ur|Wolf Pass Summer|The Tin Knight|Beyond Firefly Falls",
    ),
}
# Each audience's size, and its feeling for each shelf above, from -1 to 1.
AUDIENCES = (
    (52, (1.0, 0.5, -0.6, -0.2, -0.3, -0.1, 0.0, -0.1, -0.1, 0.1)),
    (46, (-0.5, -0.4, 1.0, 0.3, 0.3, -0.3, -0.9, -0.2, 0.0, -0.2)),
    (41, (-0.2, -0.7, 0.2, -0.3, 1.0, 0.3, -0.5, 0.2, -0.2, -0.4)),
    (38, (-0.2, 0.3, -0.4, -0.2, 0.2, -0.1, 0.1, 1.0, -0.6, -0.4)),
    (35, (-0.1, -0.3, 0.0, 0.2, -0.4, -0.2, -1.0, -0.6, 1.0, 0.7)),
    (32, (0.2, 0.0, -0.7, -0.1, -0.4, -0.4, 1.0, 0.2, -0.5, -0.3)),
    (29, (-0.2, 0.7, -0.1, 1.0, -0.7, -0.6, -0.2, -0.2, -0.1, 0.2)),
    (27, (0.1, -0.6, -0.5, -0.4, 0.2, 1.0, -0.6, 0.0, -0.2, 0.1)),
)


@dataclass(frozen=True)
class Film:
    title: str
    genres: tuple[str, ...]
    shelf: int
    fame: float
    quality: float  # in stars, above or below the usual
    divisiveness: float  # how many stars it gains with some of any audience, and loses with the rest


def bell(chance: Random, spread: float) -> float:
    """Roughly normal. Only `random()` is promised to give the same numbers in every version of Python."""
    return spread * 2 * (chance.random() + chance.random() + chance.random() - 1.5)


def make_films(chance: Random) -> list[Film]:
    films = []
    for shelf, (genre, (companions, titles)) in enumerate(SHELVES.items()):
        for rank, title in enumerate(titles.split("|")):
            year = 2022 - int(45 * chance.random() * chance.random())
            genres = dict.fromkeys([genre, *(other for other in companions if chance.random() < 0.3)])
            fame = math.exp(bell(chance, 0.35) - rank / 11) / (rank + 2) ** 0.85
            divisiveness = 1.4 if chance.random() < 0.12 else 0.0
            films.append(Film(f"{title} ({year})", tuple(genres), shelf, fame, bell(chance, 0.45), divisiveness))
    return sorted(films, key=lambda film: chance.random())


def make_ratings(chance: Random, films: list[Film]) -> list[tuple[int, int, int, int]]:
    viewers = sorted((tastes for size, tastes in AUDIENCES for _ in range(size)), key=lambda tastes: chance.random())
    rows = []
    for user, tastes in enumerate(viewers, 1):
        feelings = [taste + bell(chance, 0.2) for taste in tastes]
        generosity = bell(chance, 0.3)
        appetite = 14 + int(24 * math.exp(bell(chance, 0.6)))
        # The films with the shortest random waits are a weighted draw without replacement.
        waits = [-math.log(1 - chance.random()) / (film.fame * math.exp(2.1 * feelings[film.shelf])) for film in films]
        joined = 500 * DAY * chance.random() ** 2
        for item in sorted(sorted(range(len(films)), key=waits.__getitem__)[:appetite]):
            film = films[item]
            side = 1 if chance.random() < 0.6 else -1
            stars = 3.3 + generosity + film.quality + 0.85 * feelings[film.shelf] + side * film.divisiveness
            second = FIRST_SECOND + int(joined + (730 * DAY - joined) * chance.random())
            rows.append((user, item + 1, min(max(round(stars + bell(chance, 0.55)), 1), 5), second))
    return rows


def write_sample(folder: Path) -> None:
    chance = Random(SEED)
    films = make_films(chance)
    items = [(item, film.title, "|".join(film.genres)) for item, film in enumerate(films, 1)]
    for name, header, rows in (
        ("made-up-items.csv", ("item", "title", "genres"), items),
        ("made-up-ratings.csv", ("user", "item", "rating", "timestamp"), make_ratings(chance, films)),
    ):
        with (folder / name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    write_sample(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
