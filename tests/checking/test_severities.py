"""How much each finding matters, and the options that change the verdict."""

import json
import tomllib

import pytest

import wordsearch
from wordsearch.toolkit import check_report
from wordsearch.words.dictionaries import DATA
from wordsearch.words.offensive import offensive_words


def file(rows, words=("qqq",), **fields):
    rows = [row.ljust(12, "Z") for row in (*rows, "QQQ")]
    return json.dumps({"grid": rows, "words": words, **fields}).encode()


def graded(*files, **options):
    report = wordsearch.check(*files, **options)
    return [(each.code, each.severity, each.word) for _, each in report.findings()]


@pytest.mark.parametrize(
    ("row", "language", "word", "severity"),
    [
        ("SHIT", None, "SHIT", "error"),
        ("KCUF", "en", "FUCK", "error"),
        ("CRAP", None, "CRAP", "warning"),
        ("ASS", None, "ASS", "warning"),
        ("SSA", None, "ASS", "note"),
        ("FAP", None, "FAP", "note"),
        ("GYP", None, "GYP", "note"),
        ("CABRON", "es", "CABRON", "error"),
        ("CACA", "es", "CACA", "warning"),
        ("ПИЗДА", None, "ПИЗДА", "error"),
    ],
)
def test_a_rude_word_is_graded_by_what_it_is_and_how_it_reads(row, language, word, severity):
    assert graded(file([row], language=language)) == [("offensive_word", severity, word)]


def test_every_graded_word_is_on_its_languages_list():
    for lists in tomllib.loads((DATA / "grades.toml").read_text("utf-8")).values():
        for language, words in lists.items():
            assert set(words.split()) - set(offensive_words(language, "")) == set()


def test_hundreds_of_harmless_words_hide_no_obscenity():
    rows = ["FAPZFAPZFAPZ", ""] * 60 + ["TWAT"]
    assert graded(file(rows))[0] == ("offensive_word", "error", "TWAT")
    assert graded(file(rows), allow="fap") == [("offensive_word", "error", "TWAT")]


def test_a_word_that_is_also_inside_another_is_only_a_note():
    found = graded(file(["SUNFLOWER", "", "SUN"], ["sun", "sunflower"]))
    assert {severity for _, severity, _ in found} == {"note"}
    assert ("word_repeated", "warning", "SUN") in graded(file(["SUNZSUN"], ["sun"]))


@pytest.mark.parametrize(
    ("row", "passes"),
    [("SHIT", ""), ("CRAP", "error"), ("FAP", "error warning"), ("", "error warning note")],
)
def test_fail_on_decides_the_verdict(row, passes):
    for severity in ("error", "warning", "note"):
        assert wordsearch.check(file([row]), fail_on=severity).passed == (severity in passes)


def test_ignored_codes_and_allowed_words_do_not_count():
    faulty = file(["COCK", "SHIT"], ["qqq", "hen"])
    assert wordsearch.check(faulty).counts == {"error": 3, "warning": 0, "note": 0}
    assert graded(faulty, allow=["Cock"], ignore="word_missing") == [
        ("offensive_word", "error", "SHIT")
    ]
    assert graded(faulty, allow="hen, cock, shit") == [("word_missing", "error", "HEN")]


@pytest.mark.parametrize("options", [{"ignore": ["word_mising"]}, {"fail_on": "fatal"}])
def test_a_mistyped_option_is_refused(options):
    with pytest.raises(wordsearch.InvalidRequest):
        wordsearch.check(file([]), **options)


def test_a_puzzle_that_cannot_be_solved_is_an_error():
    words = ["A" * length + "B" for length in range(100, 256)]
    report = wordsearch.check(
        json.dumps({"grid": ["A" * 600] * 600, "words": words}).encode(),
        options=wordsearch.ReadingOptions(max_axis=600),
    )
    assert [(each.code, each.severity) for _, each in report.findings()] == [
        ("too_complex", "error")
    ]


def test_a_duplicate_is_known_in_any_format_and_order():
    text, legacy = b"WORDSEARCH 3 2 CAT GOD {CAT, DOG}", b"\x03\x02CATGOD{DOG,CAT}"
    report = wordsearch.check(text, b"WORDSEARCH 2 3 CA TG OD {}", legacy)
    assert [[each.code for each in entry.findings] for entry in report.puzzles] == [
        [],
        ["no_word_list"],
        ["duplicate_puzzle"],
    ]


def test_a_full_report_still_counts_everything_and_lists_the_worst(monkeypatch):
    monkeypatch.setattr(check_report, "MAX_REPORT_FINDINGS", 2)
    report = wordsearch.check(file(["CRAP", "SHIT"]), file(["FAP", "CRAP", "", "SHIT"]))
    assert report.counts == {"error": 2, "warning": 2, "note": 1}
    assert [each.word for each in report.puzzles[1].findings] == ["SHIT"]
