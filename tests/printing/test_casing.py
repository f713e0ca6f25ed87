import pytest

from tests.printing.reading import sheet
from wordsearch.printing.casing import in_case


def labels(printed):
    return [entry.label for entry in printed.entries]


@pytest.mark.parametrize(
    ("typed", "language", "shown"),
    [
        (["cat", "Dog"], None, ["CAT", "DOG"]),
        (["NASA", "Mars", "black hole"], None, ["NASA", "MARS", "BLACK HOLE"]),
        (["chat", "éléphant", "cœur"], "fr", ["CHAT", "ÉLÉPHANT", "CŒUR"]),
        (["Weg", "Straße"], "de", ["WEG", "STRASSE"]),
        (["Φως", "Γάτα", "Άρης"], "el", ["ΦΩΣ", "ΓΑΤΑ", "ΑΡΗΣ"]),
        (["Ilık", "iki kişi"], "tr", ["ILIK", "İKİ KİŞİ"]),
        (["cat", "შავი ზღვა"], None, ["CAT", "შავი ზღვა"]),
    ],
)
def test_a_list_whose_typed_case_is_lost_prints_in_capitals(typed, language, shown):
    accents = "keep" if language == "tr" else "auto"
    [printed] = in_case([sheet(words=typed, language=language, accents=accents)], "upper")
    assert labels(printed) == shown


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        (["Ice cream", "T-Rex"], {}),
        (["Ice cream", "שלום"], {}),
        (["NASA", "Mars", "black hole"], {"MARS": "Mars"}),
    ],
)
def test_a_list_whose_labels_keep_the_typed_case_prints_as_typed(typed, given):
    [printed] = in_case([sheet(words=typed, labels=given)], "upper")
    assert labels(printed) == typed


def test_a_label_that_does_not_spell_its_word_keeps_its_case():
    [printed] = in_case([sheet(labels={"CAT": "le chat"})], "upper")
    assert labels(printed) == ["le chat", "DOG"]


def test_all_lists_of_a_book_look_alike():
    first, second = in_case([sheet(words=["Cat"]), sheet(words=["Sea lion"])], "upper")
    assert labels(first) + labels(second) == ["CAT", "SEA LION"]


def test_a_clue_keeps_its_case():
    [printed] = in_case([sheet(clues={"CAT": "Tom, or Felix"})], "lower")
    assert printed.entries[0].text(solved=True) == "cat – Tom, or Felix"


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
