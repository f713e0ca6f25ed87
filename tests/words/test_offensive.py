import pytest

from wordsearch.core.answers import spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.letters import Spelling
from wordsearch.findings import Report
from wordsearch.words.offensive import languages, offensive_words


@pytest.mark.parametrize(
    ("language", "letters", "word"),
    [
        ("en-GB", "", "shit"),
        ("FR", "ABC", "merde"),
        ("nb", "", "faen"),
        (None, ["", "É"], "shit"),
        (None, "ЖA", "сука"),
        (None, "ЖA", "shit"),
        (None, "Ω", "σκατά"),
    ],
)
def test_the_list_follows_the_language_or_else_the_scripts(language, letters, word):
    assert word in offensive_words(language, letters)


@pytest.mark.parametrize(("language", "letters"), [("cy", "ABC"), (None, "ა"), (None, "123")])
def test_there_may_be_no_list(language, letters):
    assert offensive_words(language, letters) == ()


def test_everyday_words_are_not_offensive():
    assert not {"escort", "snatch", "die"} & set(offensive_words("en", ""))
    assert not {"martillo", "trio"} & set(offensive_words("es", ""))
    assert not {"cerveja", "comer"} & set(offensive_words("pt", ""))


@pytest.mark.parametrize("language", sorted(languages()))
def test_every_entry_is_a_word_long_enough_for_filler_to_avoid(language):
    report = Report()
    typed = TypedWords.of(offensive_words(language, ""))
    words = spell_answers(typed, Spelling(), report).words
    assert report.errors.listed() == ()
    assert words.lengths.min() >= (2 if language in ("hi", "ja", "ko", "th", "zh") else 3)
