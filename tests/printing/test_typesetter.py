import pytest
import uharfbuzz as hb

from tests.printing.reading import write_font
from wordsearch.errors import InvalidRequest
from wordsearch.printing.font_repairs import shaping_language
from wordsearch.printing.fonts import fonts_to_try
from wordsearch.printing.headings import all_headings, headings_for
from wordsearch.printing.marks import TextStyle
from wordsearch.printing.typesetter import Typesetter

PLAIN = TextStyle()


def ink(shaper, text, language="und"):
    """The left, top, width and height of each glyph of a shaped text."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = language
    buffer.guess_segment_properties()
    hb.shape(shaper, buffer)
    pen, boxes = 0, []
    for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        left, top, width, height = shaper.get_glyph_extents(glyph.codepoint)
        boxes.append((pen + at.x_offset + left, at.y_offset + top, width, -height))
        pen += at.x_advance
    return boxes


def cut_down(text, bold=False):
    return hb.Font(hb.Face(next(fonts_to_try(None, bold=bold)).subset(text)))


def test_mixed_directions_come_in_the_order_in_which_they_are_seen():
    runs = Typesetter().runs("חיות 12 חלק", PLAIN)
    assert [(run.text.strip(), run.right_to_left) for run in runs] == [
        ("חלק", True),
        ("12", False),
        ("חיות", True),
    ]


def test_each_script_is_shaped_by_itself():
    assert [run.text for run in Typesetter().runs("Class हिन्दी", PLAIN)] == ["Class ", "हिन्दी"]


@pytest.mark.parametrize(
    "text", ["น้ำตาล", "क्षत्रिय कृष्ण धर्म", "سَلَام لا", "שֶׁמֶשׁ (א)", "Việt office", "ᾄδω", "ქართული"]
)
def test_a_subset_shapes_its_text_as_the_whole_font_does(text):
    assert ink(cut_down(text), text) == ink(next(fonts_to_try(None, bold=False)).shaper, text)


@pytest.mark.parametrize("bold", [False, True])
def test_a_vowel_sits_on_top_of_the_thai_letter_yo_ying(bold):
    (left, top, width, _), (x, y, breadth, height) = ink(cut_down("ญิ", bold), "ญิ")
    assert left < x + breadth / 2 < left + width
    assert y - height > top


@pytest.mark.parametrize(("language", "text"), [("th", "ญู"), ("mr-IN", "ट्र")])
def test_naming_a_language_loses_none_of_its_scripts_rules(language, text):
    shaper = next(fonts_to_try(None, bold=False)).shaper
    assert ink(shaper, text, shaping_language(language)) == ink(shaper, text)


@pytest.mark.parametrize(
    ("text", "part"),
    [("cat 猫", "猫"), ("தமிழ்", "த"), ("a\x00", "\x00"), ("a\uffff", "\uffff"), ("بډَ", "ډَ")],
)
def test_what_no_font_draws_well_is_named(text, part):
    assert Typesetter().undrawable(text)[0] == part


def test_invisible_characters_and_symbols_need_no_more_fonts():
    assert Typesetter().undrawable("می\u200cخواهم ❤\ufe0f ★") == []


def test_a_folder_adds_fonts_and_its_broken_files_are_passed_over(tmp_path):
    (tmp_path / "deeper").mkdir()
    (tmp_path / "broken.ttf").write_text("not a font")
    (tmp_path / "empty.otf").touch()
    (tmp_path / "folder.ttf").mkdir()
    write_font(tmp_path / "deeper" / "squares.OTF", "猫")
    assert Typesetter(tmp_path).undrawable("猫犬") == ["犬"]


def test_a_font_without_shaping_rules_does_not_count_for_a_script_that_needs_them(tmp_path):
    write_font(tmp_path / "squares.otf", "கொ")
    assert Typesetter(tmp_path).undrawable("கொ") == ["கொ"]


@pytest.mark.parametrize("text", ["a few short words " * 5 + "end", "W" * 50, "ก" * 80])
def test_wrapping_keeps_every_letter_within_the_width(text):
    typesetter = Typesetter()
    lines = typesetter.wrap(text, PLAIN, 8)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(typesetter.width(line, PLAIN) for line in lines) < 8.1


def test_text_past_the_last_line_ends_in_an_ellipsis():
    assert Typesetter().wrap("one two three four five", PLAIN, 4.4, most=1) == ["one two…"]


def test_headings_need_more_fonts_only_for_chinese_japanese_and_korean():
    lacking = {
        tag for tag, texts in all_headings().items() if Typesetter().undrawable("".join(texts))
    }
    assert lacking == {"ja", "ko", "zh", "zh-hant"}


@pytest.mark.parametrize(
    ("language", "answers"), [("pt-BR", "Solução"), ("NO", "Løsning"), ("cy", ""), ("", "")]
)
def test_headings_follow_the_language_or_are_left_out(language, answers):
    assert headings_for(Typesetter(), language).answers == answers


def test_every_language_has_every_heading():
    for headings in all_headings().values():
        assert all(headings)
        assert headings.from_the_left != headings.from_the_right
        assert "{}" in headings.words_to_find
        assert "{}" in headings.secret_words


@pytest.mark.parametrize(
    ("family", "names"), [("serif", ["Noto Serif", "FiraGO"]), ("mono", ["Fira Mono", "FiraGO"])]
)
def test_the_chosen_font_comes_first_and_the_others_fill_its_gaps(family, names):
    assert [run.font.family for run in Typesetter(None, family).runs("Жук ไทย", PLAIN)] == names


def test_a_font_of_the_folder_is_chosen_by_its_family(tmp_path):
    write_font(tmp_path / "a.otf", "A")
    runs = Typesetter(tmp_path, "squares").runs("AB", PLAIN)
    assert [run.font.family for run in runs] == ["Squares", "FiraGO"]
    with pytest.raises(InvalidRequest, match="expected one of sans, serif, mono, Squares"):
        Typesetter(tmp_path, "Circles")
