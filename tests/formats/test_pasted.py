import pytest

from tests.formats.helpers import placed
from tests.formats.test_plain import LISTS
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place, Report
from wordsearch.formats.lists.pasted import read_pasted_list, split_clue


def entries(text):
    return [(entry.word, entry.clue) for entry in read_pasted_list(text, Report())]


@pytest.mark.parametrize("listed", [*LISTS, "➢ cat\r\n➢ dog\r\n➢ owl\r\n", "cat\n\ndog\nowl"])
def test_a_pasted_list_takes_the_forms_of_a_plain_list(listed):
    assert entries(listed) == [("cat", None), ("dog", None), ("owl", None)]


@pytest.mark.parametrize("form", ["{} - {}", "{} – {}", "{}: {}", "{} = {}", "{} ({})", "{}\t{}"])
@pytest.mark.parametrize("marker", ["", "12. ", "  - ", "(3) ", "•\t"])
def test_each_word_keeps_its_clue(marker, form):
    expected = [
        ("Owl", "It hoots, and it hunts at night."),
        ("sea turtle", "has 4 flippers and 1 shell"),
        ("key", "a ____ opens a door"),
    ]
    assert entries("\n".join(marker + form.format(*each) for each in expected)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat\nowl - a bird (mostly)", [("cat", None), ("owl", "a bird (mostly)")]),
        ("cat, owl - it hoots", [("cat", None), ("owl", "it hoots")]),
        ("cat - purrs; owl - hoots", [("cat", "purrs"), ("owl", "hoots")]),
        ("cat (a pet), owl", [("cat", "a pet"), ("owl", None)]),
        ("cat- purrs\nowl—it hoots", [("cat", "purrs"), ("owl", "it hoots")]),
        ("cat\nowl,-", [("cat", None), ("owl", None)]),
        ("cat (3)\nowl (3)", [("cat", None), ("owl", None)]),
        ("Farm: cow, guinea pig", [("cow", None), ("guinea pig", None)]),
    ],
)
def test_words_with_and_without_clues_mix(text, expected):
    assert entries(text) == expected


def test_phrases_stay_whole():
    typed = ["Black hole", "mars", "t-rex", "fish & chips", "ac/dc", "happy new year!"]
    assert entries("\n".join(typed)) == [(word, None) for word in typed]


def test_entries_have_their_places_and_other_lines_a_warning():
    report = Report()
    text = "Week 3\n\n1. cat\n2. dog\n\nLearn all of these words by Friday."
    read = read_pasted_list(text, report, Place(pointer="/word_list"))

    assert [entry.place for entry in read] == [Place(n, 4, pointer="/word_list") for n in (3, 4)]
    assert placed(report.warnings.listed()) == [
        ("ignored_line", "/word_list", n, 1) for n in (1, 6)
    ]


def test_a_long_list_keeps_all_its_clues():
    assert entries("owl - it hoots, at night\n" * 1000) == [("owl", "it hoots, at night")] * 1000


def test_too_long_a_list_is_refused_where_it_passes_the_limit():
    with pytest.raises(InvalidRequest) as refusal:
        entries("owl\n" * 20_000)
    assert placed(refusal.value.findings) == [("too_many_words", 4097, 1)]


def test_one_entry_is_split_from_its_marker_and_clue():
    assert split_clue(" 1. owl - it hoots ") == ("owl", "it hoots")
    assert split_clue("• owl") == ("owl", None)


@pytest.mark.parametrize("entry", ["T-Rex", "sea turtle", "Fish & Chips", "- owl", "owl -", ""])
def test_a_phrase_has_no_clue(entry):
    assert split_clue(entry)[1] is None
