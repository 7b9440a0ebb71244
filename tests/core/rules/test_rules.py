import openpyxl
import pytest

from core.data import Group, Groups, Roster
from core.errors import InputError
from core.reading.side_tables.rules import pasted_exclusion, read_exclusion, read_vetoes
from core.rules import NO_RULES, Condition, Exclusion, Pin, RuleBook, Vetoes
from core.rules.pins import pins_from_texts
from core.rules.review import review, unseen_doubts, with_doubts_seen
from tests.core.rules.support import films

FILMS = films()
GROUPS = Groups.of([Group.of("a", [0]), Group.of("b", [1])], Roster.of([("b", "guest", 1.0)]))


def reviewed(*rules, top=10):
    return review(FILMS, GROUPS, NO_RULES.adding(*rules), top)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("year>1995", "2 4 5 6 007"),
        ("Year <= 1995", "1 3 300"),
        ("year=1995|1990", "1 3 300"),
        ("genre=comedy", "2 007"),
        ("genres!=Drama", "2 007"),
        ("country=UK", "2 3 4"),
        ("country!=UK", "1 5 300 007"),
        ("minutes<127", "2 5"),
        ("release date>=2001-04-25", "5"),
    ],
)
def test_a_condition_keeps_these_and_no_item_without_a_value(text, kept):
    passed = Condition.from_text(FILMS, text).passed(FILMS)
    assert [item for item, passes in zip(FILMS.item_ids, passed, strict=True) if passes] == kept.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("colour=red", "Nothing is known"), ("country>UK", "needs numbers"), ("year>", "Say what"), ("recent", "is like")],
)
def test_a_condition_that_cannot_be_meant_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Condition.from_text(FILMS, text)


def test_a_condition_names_what_has_no_value_and_doubts_a_value_that_nothing_has():
    (own,) = reviewed(Condition.from_text(FILMS, "genre!=Comdy"))
    assert (
        own.effect
        == "3 of 7 items pass. 4 items fail for having no genre: “Hamlet (1996)”, “Amélie”, “300 (2006)” and 1 more."
    )
    assert own.doubts == ("No item's genre is “Comdy”.",)


@pytest.mark.parametrize(
    "content",
    [
        "Heat (1995)\nFull Monty, The (1997)\nAmélie\n",
        "heat\r\nThe Full Monty\r\n\r\n  amelie  \r\n",
        '\ufeffTitle\n"Heat (1995)"\n"Full Monty, The (1997)"\nAmélie\n',
        "1\n2\n5\n",
        "1,2,5",
        "movieId,title\n1,Heat (1995)\n2,Full Monty\n5,Amelie\n",
        "No.;Film;Until\n1;Amélie;2027\n2;Heat;2027\n3;The Full Monty;2028\n",
        'id,title\n3,Heat\n4,"Full Monty, The"\n6,Amélie\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_of_items_as_people_save_it(tmp_path, content, encoding):
    (path := tmp_path / "list.csv").write_bytes(content.encode(encoding))
    rule = read_exclusion(path, FILMS)
    assert (sorted(rule.items), reviewed(rule)[0].doubts) == (["1", "2", "5"], ())


def test_every_sheet_of_a_workbook_counts(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Title", "Reason"], ["Heat", "expired"], ["Se7en", "expired"]):
        book.active.append(row)
    book.create_sheet("More").append([7])
    book.save(tmp_path / "list.xlsx")
    rule = read_exclusion(tmp_path / "list.xlsx", FILMS)
    assert sorted(rule.items) == ["007", "1", "300"] and "All 2 sheets were read" in reviewed(rule)[0].doubts[0]


@pytest.mark.parametrize(
    ("content", "items", "doubt"),
    [
        ("Title\n300\n", "6", ""),
        ("Title,Country\nHeat,Amélie\n", "1", ""),
        ("Title,Year\nHamlet,1996\nHeat,2020\n", "4", "“Heat (2020)” matches no item"),
        ("Title,Ends,Title,Ends\nHeat,May,Amélie,June\nSeven,May,,\n", "1 300 5", ""),
        ("No,ID\n1,300\n2,5\n3,4\n", "300 4 5", ""),
        ("1,300\n2,5\n3,4\n", "300 4 5", ""),
        ("6,300\n2,5\n", "2 300 5 6", "from 2 columns"),
        ("tmdbId\n4\n5\n", "4 5", "were taken for the ids"),
        ("movieId,title\n1,Heat\n5,Amélie\n3,Seven\n", "1 300 5", "The id 3 beside “Seven” is that of “Hamlet (1990)”"),
        ("Licences\n\nTitle,Studio\nHeat,WB\nFull Monty,Fox\n", "1 2", ""),
        ("Heat\nNo Such Film\nThe Full Monty\n", "1 2", "“No Such Film” matches no item"),
        ("Full Monty, The\nProduct, The\n", "2", "“Product, The” matches no item"),
        ("movieId\n300.0\n5.0\n", "300 5", ""),
    ],
)
def test_a_list_is_applied_whole_or_says_what_is_in_doubt(tmp_path, content, items, doubt):
    (path := tmp_path / "list.csv").write_text(content, encoding="utf-8")
    (own,) = reviewed(read_exclusion(path, FILMS))
    assert sorted(own.rule.items) == items.split()
    assert doubt in own.doubts[0] if doubt else not own.doubts


def test_several_vetoes_in_a_row(tmp_path):
    for content in (
        "Name,Veto 1,Veto 2\nann,Heat,Seven\nbobby,,\n",
        "Name,Not for me\nann,Heat,Seven\n",
        "ann,1,300\n",
    ):
        (path := tmp_path / "vetoes.csv").write_text(content)
        assert read_vetoes(path, FILMS).pairs == (("ann", "1"), ("ann", "300"))


def test_a_line_that_matches_nothing_or_several_is_a_doubt_until_it_is_seen():
    rule = pasted_exclusion("Hamlet\nHeat (2020)\n300\nHamlet (1996)", FILMS)
    assert sorted(rule.items) == ["3", "300", "4", "6"]
    doubts = unseen_doubts(reviewed(rule))
    assert [doubt.partition(",")[0] for doubt in doubts] == [
        "“Hamlet” matches 2 items",
        "“Heat (2020)” matches no item.",
        "“300” matches 2 items",
    ]
    assert not unseen_doubts(reviewed(*with_doubts_seen(NO_RULES.adding(rule), reviewed(rule))))


@pytest.mark.parametrize(
    "content",
    [
        "ann,2\nguest,1\n",
        "Film;Member\nThe Full Monty;ann\nHeat;guest\n",
        "user,item\nann,Full Monty, The\nguest,Heat\n",
    ],
)
def test_a_veto_holds_in_its_authors_groups_even_if_they_have_no_ratings(tmp_path, content):
    (path := tmp_path / "vetoes.csv").write_text(content)
    rule = read_vetoes(path, FILMS)
    book = RuleBook(FILMS, NO_RULES.adding(rule))
    assert [(~book.allowed_for(group)).nonzero()[0].tolist() for group in GROUPS] == [[1], [0]]
    assert not reviewed(rule)[0].doubts and "Nobody has the id “zed”" in reviewed(Vetoes((("zed", "1"),)))[0].doubts[0]


@pytest.mark.parametrize(
    ("other", "doubt"),
    [
        (Exclusion(("1",)), "also excluded"),
        (Condition.from_text(FILMS, "year>1995"), "fails the condition on year"),
        (Vetoes((("ann", "1"),)), "vetoed by “ann”"),
        (Pin("2", 3), "shares place 3"),
    ],
)
def test_a_pin_that_clashes_with_another_rule_is_a_doubt(other, doubt):
    assert doubt in unseen_doubts(reviewed(Pin("1", 3), other))[0]
    assert not unseen_doubts(reviewed(Pin("1", 3, is_on=False), other))


def test_pins_by_id_or_title():
    rules = NO_RULES.adding(*pins_from_texts(FILMS, ["Heat", "007@1", "the full monty"]))
    assert rules.essence.pins == (Pin("007", 1), Pin("1", 2), Pin("2", 3))
    assert "lists end at 2" in unseen_doubts(reviewed(*rules, top=2))[0]
    for text, cause in (("Hamlet", "several items"), ("Jaws@2", "No item"), ("Heat@0", "count from 1")):
        with pytest.raises(InputError, match=cause):
            pins_from_texts(FILMS, [text])
