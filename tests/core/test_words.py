from core.words import joined, listing, quoted_listing


def test_empty_texts_leave_no_gap():
    assert joined("One.", "", None, "Two.") == "One. Two."
    assert joined("", "a", "b", separator=", ") == "a, b"


def test_a_listing_counts_the_names_that_it_leaves_out():
    assert listing([]) == ""
    assert listing(["a", "b", "c"], 3) == "a, b and c"
    assert listing(["a", "b", "c"], 2) == "a, b and 1 more"
    assert listing(["a", "b"], total=1202) == "a, b and 1,200 more"
    assert quoted_listing(["Alien", "Up", "Heat"], 2, longest=4) == "“Ali…”, “Up” and 1 more"
