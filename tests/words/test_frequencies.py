import string

import pytest

from wordsearch.core.letters import Spelling
from wordsearch.words.dictionaries import DATA
from wordsearch.words.frequencies import letter_weights
from wordsearch.words.scripts import scripts_of

ROWS = [line.split() for line in (DATA / "letters.txt").read_text("utf-8").splitlines()[1:]]


def test_english_has_its_alphabet_in_proportion():
    weights = letter_weights(None, "CAT")
    assert set(weights) == set(string.ascii_uppercase)
    assert weights["E"] > weights["M"] > 10 * weights["Q"] > 0


@pytest.mark.parametrize(
    ("language", "letters", "has", "lacks"),
    [
        ("es-MX", "GATO", "Ñ", "Ä"),
        ("de", "", "Ä", "Ñ"),
        ("tr", "KEDİ", "Ş", "Ä"),
        ("cy", "CATH", "E", "É"),
        (None, "CAFÉ", "É", "È"),
        (None, "КОТ", "Ы", "Ї"),
        (None, "КІТ", "Ї", "Ы"),
        (None, "ЂАК", "Ј", "Ы"),
        ("ru", "KOT", "W", "Ж"),
        ("ja", "ねこ", "の", "ン"),
        ("ja", "コーヒー", "ン", "の"),
        (None, "猫", "人", "の"),
        (None, ["पा", "नी"], "का", "A"),
        ("en", "123", "0", "A"),
        (None, "١٢", "٩", "9"),
    ],
)
def test_filler_follows_the_language_or_else_the_script(language, letters, has, lacks):
    weights = letter_weights(language, letters)
    assert has in weights
    assert lacks not in weights


@pytest.mark.parametrize("letter", "ΑשبกაԱ한தతಕമગਕକකកກሀ")
def test_a_script_is_filled_from_itself(letter):
    weights = letter_weights(None, [letter])
    assert len(weights) > 20
    assert scripts_of(weights) == scripts_of([letter])


def test_an_unknown_script_has_no_weights():
    assert letter_weights("chr", "ᎠᎡ") == letter_weights(None, "") == {}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0] + row[1])
def test_every_filler_is_one_upper_case_letter(row):
    letters = row[1::2]
    assert [getattr(Spelling().letter(each), "upper", None) for each in letters] == letters
    assert min(map(float, row[2::2])) > 0
