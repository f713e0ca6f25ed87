import random
import unicodedata

import pytest
import regex

from tests.builders import codes, puzzle_of
from wordsearch.core.answers import spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import overlong_run, tokenize
from wordsearch.core.letters import Spelling
from wordsearch.core.scan import solve
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report

# A one-row grid, an answer as typed, options, and the word that must be found.
FOUND = {
    "lower case": ("cat", "Cat", {}, "CAT"),
    "space": ("ICECREAM", "Ice cream", {}, "ICECREAM"),
    "dash": ("TREX", "T-Rex", {}, "TREX"),
    "curly apostrophe": ("OCLOCK", "o’clock", {}, "OCLOCK"),
    "soft hyphen and stops": ("STLOUIS", "St. Lou\u00adis", {}, "STLOUIS"),
    "middle dot": ("COLLEGI", "col·legi", {}, "COLLEGI"),
    "decomposed answer": ("ÉTÉ", "e\u0301te\u0301", {}, "ÉTÉ"),
    "decomposed grid": ("E\u0301TE\u0301", "été", {}, "ÉTÉ"),
    "sharp s in the grid": ("fuß", "Fuß", {}, "FUẞ"),
    "sharp s spelled out": ("FUSS", "Fuß", {}, "FUSS"),
    "oe in the grid": ("CŒUR", "cœur", {}, "CŒUR"),
    "oe spelled out": ("COEUR", "cœur", {}, "COEUR"),
    "ae spelled out when keeping accents": ("AEON", "æon", {"accents": "keep"}, "AEON"),
    "a ligature from a PDF": ("OFFICE", "oﬃce", {}, "OFFICE"),
    "turkish by language": ("kedi", "kedi", {"language": "tr"}, "KEDİ"),
    "turkish by grid": ("KEDİ", "kedi", {}, "KEDİ"),
    "dotless i": ("KIZİ", "kız", {}, "KIZ"),
    "french folded": ("ELEPHANT", "éléphant", {}, "ELEPHANT"),
    "greek folded": ("ΓΑΤΑ", "γάτα", {}, "ΓΑΤΑ"),
    "final sigma": ("ΦΩΣ", "φως", {}, "ΦΩΣ"),
    "yo folded": ("ЕЖ", "ёж", {}, "ЕЖ"),
    "short i is no accent": ("МАЙ", "май", {"accents": "strip"}, "МАЙ"),
    "only the absent accent folds": ("ÑANDU", "ñandú", {}, "ÑANDU"),
    "strip folds the grid": ("NIÑO", "nino", {"accents": "strip"}, "NINO"),
    "georgian keeps its case": ("კატა", "კატა", {}, "კატა"),
    "conjunct": ("क्षति", "क्षति", {}, "क्षति"),
    "conjunct across a space": ("जगत्गुरु", "जगत् गुरु", {}, "जगत्गुरु"),
    "persian half space": ("میرود", "می\u200cرود", {}, "میرود"),
    "ampersand": ("FISHCHIPS", "Fish & Chips", {}, "FISHCHIPS"),
    "exclamation mark": ("JEOPARDY", "Jeopardy!", {}, "JEOPARDY"),
    "spanish question": ("QUETAL", "¿Que tal?", {}, "QUETAL"),
    "slash": ("ACDC", "AC/DC", {}, "ACDC"),
    "burmese": ("မြန်မာ", "မြန်မာ", {}, "မြန်မာ"),
    "tibetan tsheg": ("བོདཡིག", "བོད་ཡིག་", {}, "བོདཡིག"),
    "gershayim": ("צהל", "צה״ל", {}, "צהל"),
    "hebrew points folded": ("כלב", "כֶּלֶב", {}, "כלב"),
    "hebrew points in the grid": ("דָג", "דָג", {}, "דָג"),
    "arabic vowels folded": ("قطة", "قِطَّةٌ", {}, "قطة"),
    "hamza is no accent": ("أسد", "أَسَد", {}, "أسد"),
    "digits": ("1984", "1984", {"digits": True}, "1984"),
}


@pytest.mark.parametrize(("row", "typed", "options", "word"), FOUND.values(), ids=FOUND)
def test_a_typed_answer_is_found(row, typed, options, word):
    puzzle = puzzle_of([row], [typed], **options)

    assert [each.word for each in solve(puzzle)] == [word]
    again = puzzle_of(puzzle.grid.rows(), puzzle.words, **options)
    assert (again.grid, again.words) == (puzzle.grid, puzzle.words)


def test_a_cluster_is_one_cell():
    assert puzzle_of(["क्षति"]).grid.rows() == [["क्ष", "ति"]]


def test_upper_case_never_splits_a_cell():
    assert puzzle_of(["ßŉᾳﬁ"]).grid.rows() == [["ẞ", "ŉ", "ᾼ", "ﬁ"]]


def test_keep_never_folds():
    assert len(solve(puzzle_of(["ELEPHANT"], ["éléphant"], accents="keep"))) == 0


def test_labels_are_kept_where_more_than_case_differs():
    puzzle = puzzle_of(["X"], ["cat", " Ice  cream ", "e\u0301te\u0301", "ice-cream"])

    assert list(puzzle.words) == ["CAT", "ICECREAM", "ETE"]
    assert puzzle.labels == {"ICECREAM": "Ice cream", "ETE": "été"}


def test_signs_in_a_phrase_stay_in_its_label():
    typed = ["Fish & Chips", "Jeopardy!", "AC/DC", "Oh! Susanna"]

    assert list(puzzle_of(["X"], typed).labels.values()) == typed


def test_vowel_points_that_the_grid_lacks_are_warned_of():
    report = Report()
    puzzle_of(["כלב"], ["כֶּלֶב"], report)

    assert codes(report.warnings.listed()) == ["accents_folded"]


def test_given_labels_belong_to_their_normalised_words():
    puzzle = puzzle_of(["X"], ["trex", "cat"], labels={"t rex": "T-Rex", "DOG": "Dog!"})

    assert puzzle.labels == {"TREX": "T-Rex"}


def test_folded_repeated_and_empty_answers_are_warned_of():
    report = Report()
    puzzle = puzzle_of(["ETE"], ["été", "ETE", "", "--"], report)

    assert list(puzzle.words) == ["ETE"]
    assert sorted(codes(report.warnings.listed())) == [
        *("accents_folded", "duplicate_word", "empty_word", "empty_word")
    ]


def faults(*arguments, **options):
    with pytest.raises(InvalidPuzzle) as refusal:
        puzzle_of(*arguments, **options)
    return refusal.value.findings


@pytest.mark.parametrize("cell", ["0", "?", "😀", "\u0301", "AB", "A.", "A!", "&", " ", "\ud800"])
def test_a_cell_that_is_no_letter_is_refused_with_its_place(cell):
    [fault] = faults([["A", "B"], ["C", cell]])

    assert (fault.code, fault.cells) == ("invalid_letter", ((1, 1),))


@pytest.mark.parametrize("typed", ["KO?KA", "P!nk", "???", "?tat"])
def test_a_sign_in_a_letter_s_place_is_refused(typed):
    [fault] = faults(["X"], [typed])

    assert fault.code == "invalid_letter"
    assert "ends no word" in fault.message


@pytest.mark.parametrize("typed", ["A&B", "A!", "A/B"])
def test_strict_mode_takes_no_signs(typed):
    report = Report()
    spell_answers(TypedWords.of([typed]), Spelling(strict=True), report)

    assert codes(report.errors.listed()) == ["invalid_letter"]


def test_all_independent_faults_come_in_one_refusal():
    found = faults(["C0T", "AB"], ["d0g", "A" * 257])

    assert codes(found) == ["row_length", "invalid_letter", "invalid_letter", "word_too_long"]


def test_the_hundredth_finding_counts_the_rest():
    found = faults(["0" * 130])

    assert len(found) == 100
    assert "30 more" in found[-1].message


def test_a_fault_in_an_answer_points_at_its_character():
    report = Report()
    typed = TypedWords("क्षति, d0g", lambda offset: Place(offset=offset), separators=",")

    spell_answers(typed, Spelling(), report)

    assert [fault.place.offset for fault in report.errors.listed()] == [8]


def test_an_overlong_run_of_marks_is_refused():
    assert overlong_run("ab" + "\u0301" * 30) is None
    assert overlong_run("ab" + "\u0301" * 31) == 2
    assert codes(faults(["A"], ["a" + "\u0301" * 200_000])) == ["invalid_letter", "word_too_long"]


def test_too_many_different_letters_are_refused():
    letters = [chr(point) for point in range(0x20000, 0x20000 + 29_792)]

    assert len(puzzle_of([letters[0]], letters[:-1]).words) == 29_791
    assert codes(faults([letters[0]], letters)) == ["too_complex"]


@pytest.mark.parametrize(
    ("text", "words", "empty_answers"),
    [
        ("", [], 0),
        (" \n ", [], 0),
        ("A,", ["A"], 1),
        (",A", ["A"], 1),
        ("A,\r\n\r\nB\n;C\n", ["A", "B", "C"], 0),
        ("A, \n ,B", ["A", "B"], 1),
    ],
)
def test_only_nothing_between_separators_is_an_empty_answer(text, words, empty_answers):
    report = Report()

    answers = spell_answers(TypedWords(text, separators=",;"), Spelling(), report)

    assert list(answers.words) == words
    assert codes(report.warnings.listed()) == ["empty_word"] * empty_answers


@pytest.mark.parametrize(
    ("language", "accents", "typed", "word"),
    [
        ("fr", "auto", "cœur brûlé", "COEURBRULE"),
        ("es-MX", "auto", "ñandú", "ÑANDU"),
        ("de", "auto", "Größe", "GRÖSSE"),
        ("el", "auto", "γάτα", "ΓΑΤΑ"),
        ("tr", "auto", "çiçek", "ÇİÇEK"),
        (None, "auto", "γάτα été", "ΓΑΤΑÉTÉ"),
        ("fr", "keep", "été", "ÉTÉ"),
        ("es", "strip", "niño", "NINO"),
    ],
)
def test_without_a_grid_accents_follow_the_language(language, accents, typed, word):
    spelling = Spelling.for_language(language, accents, digits=False)

    assert list(spell_answers(TypedWords.of([typed]), spelling).words) == [word]


def test_a_long_text_is_cut_in_slices_as_it_would_be_whole():
    pieces = ["क्ष", "ति", "र्मा", "e\u0301", "a", "\n", unicodedata.normalize("NFD", "한")]
    text = "".join(random.Random(1).choices(pieces, k=40_000))

    distinct, tokens = tokenize(text)

    assert [distinct[token] for token in tokens] == regex.findall(r"\X", text)
