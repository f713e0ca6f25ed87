import pytest

from tests.printing.reading import sheet
from wordsearch.printing.casing import in_case


def labels(printed):
    return [entry.label for entry in printed.entries]


@pytest.mark.parametrize(
    ("typed", "language", "shown"),
    [
        (["cat", "Dog"], None, ["CAT", "DOG"]),
        (["Cake", "Ice cream"], None, ["Cake", "Ice cream"]),
        (["cake", "ice cream"], None, ["cake", "ice cream"]),
        (["CAKE", "ICE CREAM"], None, ["CAKE", "ICE CREAM"]),
        (
            ["fox", "polar bear", "T-Rex", "sea lion"],
            None,
            ["fox", "polar bear", "T-Rex", "sea lion"],
        ),
        (["Φως", "Γάτα"], "el", ["Φως", "Γάτα"]),
        (["Ilık", "İki", "Kış günü"], "tr", ["Ilık", "İki", "Kış günü"]),
        (["IJs", "Den Haag"], "nl", ["IJs", "Den Haag"]),
    ],
)
def test_plain_words_follow_the_way_the_labels_were_typed(typed, language, shown):
    accents = "keep" if language == "tr" else "auto"
    [printed] = in_case([sheet(words=typed, language=language, accents=accents)], "upper")
    assert labels(printed) == shown


def test_all_lists_of_a_book_look_alike():
    first, second = in_case([sheet(words=["Cat"]), sheet(words=["Sea lion"])], "upper")
    assert labels(first) + labels(second) == ["Cat", "Sea lion"]


@pytest.mark.parametrize(
    ("row", "word", "language", "cells", "label"),
    [
        ("ILIKİ", "ILIK", "tr", "ılıki", "ılık"),
        ("ILIK", "ILIK", "tr", "ılık", "ılık"),
        ("ILIKİ", "İKİ", None, "ılıki", "iki"),
        ("IRIS", "IRIS", "en", "iris", "iris"),
        ("FUẞ", "FUẞ", "de", "fuß", "fuß"),
        ("ΦΩΣ", "ΦΩΣ", "el", "φωσ", "φως"),
        ("TREX", "T-Rex", None, "trex", "t-rex"),
    ],
)
def test_lower_case_follows_the_language(row, word, language, cells, label):
    [printed] = in_case([sheet([row], [word], language=language)], "lower")
    assert printed.rows == [list(cells)]
    assert labels(printed) == [label]
