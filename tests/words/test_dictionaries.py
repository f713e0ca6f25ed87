import itertools
import string

import pytest

from wordsearch.core.letters import Spelling
from wordsearch.limits import MAX_DICTIONARY_WORDS
from wordsearch.words.dictionaries import UnusableDictionary, built_in, in_folder
from wordsearch.words.offensive import words_to_avoid

KEEP = Spelling(folds="none")
FRENCH = "éléphant\ncœur\npomme de terre\n"
THEMES = [each for each in built_in().values() if each.kind == "theme"]


def words_of(dictionary, spelling=KEEP):
    return list(dictionary.spelled(spelling).words)


def saved(folder, content, name="mine.txt"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    [dictionary] = in_folder(folder).values()
    return dictionary


def test_everyday_english_is_base_forms_fit_for_a_classroom():
    words = set(words_of(built_in()["en"]))
    assert {"GIRAFFE", "CAT", "WALK", "EVENING", "GRAPE", "ASSESS"} <= words
    assert not {"CATS", "WALKED", "ABSCOND", "MURDER", "VODKA", "GUN", "CANCER"} & words


def test_large_english_has_inflections_and_both_spellings_but_no_slurs_or_oaths():
    words = set(words_of(built_in()["en-large"]))
    assert len(words) > 100_000
    assert {"CATS", "ABSCOND", "COLOR", "COLOUR", "DEAD", *words_of(built_in()["en"])} <= words
    assert not {"FUCKED", "SHITHEAD", "WOPS"} & words


@pytest.mark.parametrize("dictionary", [built_in()["en"], *THEMES], ids=lambda each: each.name)
def test_a_list_to_draw_from_is_long_enough_and_clean(dictionary):
    words = words_of(dictionary)
    assert len(words) == len(dictionary.text.strip().splitlines()) >= 60
    offensive = words_to_avoid(dictionary.language, "A")
    assert not {word.upper() for word in offensive} & set(words)
    assert dictionary.title != dictionary.name


def test_six_themes_come_in_four_languages():
    for language in ("es", "fr", "de"):
        names = {each.name for each in THEMES if each.language == language}
        assert len(names) == 6
        assert {built_in()[name.removesuffix(f"-{language}")].language for name in names} == {"en"}


def test_an_operators_short_list_is_a_theme_and_its_header_the_title(tmp_path):
    assert saved(tmp_path, "# title: Pets\ncat\ndog").theme_title == "Pets"
    assert saved(tmp_path, "cat\ndog").theme_title is None
    many = map("".join, itertools.product(string.ascii_lowercase[:11], repeat=3))
    assert not saved(tmp_path, "\n".join(many)).is_theme


def test_a_phrase_keeps_its_label():
    assert built_in()["food"].spelled(KEEP).labels["ICECREAM"] == "ice cream"


@pytest.mark.parametrize(
    "content",
    [
        FRENCH.encode(),
        FRENCH.encode("utf-8-sig"),
        FRENCH.encode("utf-16"),
        b"\xfe\xff" + FRENCH.encode("utf-16-be"),
        FRENCH.replace("\n", "\r\n").encode("cp1252"),
        ("# mots\n" + FRENCH).replace("\n", "\r").encode(),
        FRENCH.replace("é", "e\u0301").encode(),
        '"éléphant",cœur;\n\n  pomme de terre\t12'.encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert words_of(saved(tmp_path, content)) == ["ÉLÉPHANT", "COEUR", "POMMEDETERRE"]


def test_entries_that_are_not_words_are_skipped(tmp_path):
    dictionary = saved(tmp_path, f"# one, two\nкот\nКОТ\nr2d2\nand+or\n---\n{'a' * 257}\nपानी")
    assert words_of(dictionary) == ["КОТ", "पानी"]
    assert (dictionary.name, dictionary.title, dictionary.kind) == ("mine", "mine", "custom")


@pytest.mark.parametrize(
    ("name", "content", "title", "language"),
    [
        ("mine.txt", "\ufeff# Title: Mes mots\r\n# language: fr\r\nmot", "Mes mots", "fr"),
        ("pt-BR.txt", "gato", "pt-BR", "pt-BR"),
        ("my-words.TXT", "cat", "my-words", None),
    ],
)
def test_a_file_can_say_what_it_holds(tmp_path, name, content, title, language):
    dictionary = saved(tmp_path, content, name)
    assert (dictionary.title, dictionary.language) == (title, language)


def test_other_files_in_the_folder_are_ignored(tmp_path):
    (tmp_path / "._mine.txt").write_bytes(b"\0\5\26\7")
    (tmp_path / "notes.md").write_text("notes")
    (tmp_path / "old.txt").mkdir()
    assert saved(tmp_path, "cat").name == "mine"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("кот\nсобака".encode("cp1251"), "UTF-8"),
        ("cat\ndog".encode("utf-16-le"), "UTF-8"),
        (b"", "0 words"),
        (b"# language: French\nmot", '"French"'),
    ],
)
def test_an_unusable_file_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(UnusableDictionary, match=rf"mine\.txt.*{cause}"):
        saved(tmp_path, content)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UnusableDictionary, match="nowhere"):
        in_folder(tmp_path / "nowhere")


def test_a_file_holds_a_million_words_and_no_more(tmp_path):
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=5))
    most = "\n".join(itertools.islice(words, MAX_DICTIONARY_WORDS))
    assert saved(tmp_path, most).word_count == MAX_DICTIONARY_WORDS
    with pytest.raises(UnusableDictionary, match="1,000,001 words"):
        saved(tmp_path, most + "\nmore")


@pytest.mark.parametrize(
    "text", ["cat", "İz\nkız\nkiz", "niño\nstraße\ncœur\nr2d2", "ǆ\nﬁn", "γάτα"]
)
def test_the_relevant_rules_spell_the_same_words(tmp_path, text):
    dictionary = saved(tmp_path, text)
    kept_sets = [frozenset(letters) for letters in ("", "Ñ", "ẞŒÉ", "İΆ")]
    for rules in itertools.product([0, 1], [0, 1], ["all", "greek", "none"], kept_sets):
        spelling = Spelling(*rules)
        assert words_of(dictionary, dictionary.relevant(spelling)) == words_of(dictionary, spelling)


def test_accents_and_digits_are_irrelevant_to_english():
    spelling = Spelling(digits=True, folds="none", kept=frozenset("ÉÑ"))
    assert built_in()["en"].relevant(spelling) == Spelling()
