import pytest

from tests.builders import codes
from tests.generator.making import check, make, make_many, refused


def test_a_clue_is_keyed_by_its_word_however_that_was_typed():
    clues = {"ICECREAM": "Cold", "Éclair": " Has  cream ", "pie": ""}

    puzzle = make(words=["ice cream", "eclair", "pie"], clues=clues, language="fr").puzzle

    assert puzzle.clues == {"ICECREAM": "Cold", "ECLAIR": "Has cream"}


def test_clues_alone_bring_their_words():
    assert list(make(clues={"owl": "Hoots", "cow": "Moos"}).puzzle.words) == ["OWL", "COW"]


def test_only_the_words_that_were_picked_keep_their_clues():
    puzzle = make(clues={"owl": "Hoots", "cow": "Moos", "cat": "Purrs"}, count=2).puzzle

    assert list(puzzle.clues) == list(puzzle.words)


def test_a_pasted_list_gives_words_labels_and_clues():
    pasted = "1. owl - it hoots\r\n2. Fish & Chips\r\n3. cow: it moos\r\n"

    puzzle = make(word_list=pasted, clues={"cow": "Gives milk"}).puzzle

    assert list(puzzle.words) == ["OWL", "FISHCHIPS", "COW"]
    assert puzzle.labels == {"FISHCHIPS": "Fish & Chips"}
    assert puzzle.clues == {"OWL": "it hoots", "COW": "Gives milk"}


def test_a_pasted_list_makes_the_puzzle_of_its_words():
    assert make(word_list="• cat\n• dog").puzzle == make(words="cat dog").puzzle


def test_a_fault_in_a_pasted_list_has_its_line():
    [finding] = refused(word_list="1. cat\n2. d0g\n3. owl").findings

    assert (finding.place.pointer, finding.place.line, finding.place.column) == ("/word_list", 2, 4)


def test_an_entry_that_looks_like_a_word_with_a_clue_is_pointed_out():
    [warning] = make(words=["T-Rex", "ice cream", "owl - it hoots"]).warnings

    assert (warning.code, warning.place.pointer) == ("word_with_clue", "/words/2")
    assert codes(refused(words=["owl: it hoots"]).findings) == ["invalid_letter", "word_with_clue"]


def test_secret_words_may_be_among_the_words_or_extra():
    puzzle = check(words="cat dog", secret_words=["ice cream", "Cat"]).puzzle

    assert list(puzzle.words) == ["CAT", "DOG", "ICECREAM"]
    assert puzzle.secret_words == ("CAT", "ICECREAM")
    assert puzzle.labels == {"ICECREAM": "ice cream"}


@pytest.mark.parametrize("seed", range(5))
def test_secret_words_are_never_swapped_for_shorter_ones(seed):
    made = check(secret_words="treasure", count=14, width=8, height=8, seed=seed)

    assert made.puzzle.secret_words == ("TREASURE",)
    assert set(made.word_classes) == set(made.puzzle.words) - {"TREASURE"}


def test_no_picked_word_gives_a_secret_word_away():
    for made in make_many(5, dictionary="animals", secret_words=["bear", "a" * 15 + "b" * 15]):
        assert "POLARBEAR" not in list(made.puzzle.words)
        assert len(made.puzzle.secret_words) == 2


@pytest.mark.parametrize(
    ("word_list", "clues"),
    [
        ("bat - a mammal - it flies", {"BAT": "a mammal - it flies"}),
        ("owl - hoots\nbat - mammal - flies", {"OWL": "hoots", "BAT": "mammal - flies"}),
        ("Igel - ein Tier - es sticht\nEule", {"IGEL": "ein Tier - es sticht", "EULE": None}),
        ("cat - purrs\nowl - big, old - wise", {"CAT": "purrs", "OWL": "big, old - wise"}),
        ("cat - purrs, owl - hoots", {"CAT": "purrs", "OWL": "hoots"}),
        ("cat - guinea pig - owl", dict.fromkeys(["CAT", "GUINEAPIG", "OWL"])),
    ],
)
def test_a_clue_may_have_a_dash(word_list, clues):
    puzzle = make(word_list=word_list).puzzle

    assert {word: puzzle.clues.get(word) for word in puzzle.words} == clues


def test_pairs_between_tabs_are_hidden_with_a_warning_that_says_how_to_make_clues():
    made = make(word_list="perro\tdog\ngato\tcat", language="es")

    [warning] = made.warnings
    assert (len(made.puzzle.words), warning.code, warning.place.line) == (4, "word_with_clue", 1)
    assert warning.message.endswith('"perro - dog".')


def test_a_list_sets_its_own_shape_and_level():
    own = make(word_list="# Shape: Heart\r\ncat\r\ndog\r\n#level=2", level=5, shape="star")

    assert (own.puzzle, own.warnings) == (make(words="cat dog", level=2, shape="heart").puzzle, ())


@pytest.mark.parametrize("setting", ["# shape: blob", "# level: 9", "# level: easy"])
def test_a_faulty_setting_is_refused_at_its_line(setting):
    [finding] = refused(word_list=f"cat\n{setting}\ndog").findings

    assert (finding.place.pointer, finding.place.line) == ("/word_list", 2)
