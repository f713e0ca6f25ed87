import pytest

from tests.formats.helpers import content, contents, faults, placed, reading

RUSSIAN = "WORDSEARCH 3 1\nКОТ\n{кот}"
FILES = {
    "text": "WORDSEARCH 4 2\nCAFÉ\nXGOD\n{café}",
    "plain": "C;A;F;É\nX;G;O;D\n\ncafé",
    "json": '{"grid": ["CAFÉ", "XGOD"], "words": ["café"]}',
}
CAFE = (["CAFÉ", "XGOD"], ["CAFÉ"])


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("name", FILES)
def test_a_byte_order_mark_comes_before_a_declared_charset(name, codec):
    read = reading(f"\ufeff{FILES[name]}".encode(codec), charset="koi8-r")
    assert (read.format, content(read.puzzle), read.warnings) == (name, CAFE, ())


@pytest.mark.parametrize("charset", ["windows-1251", "KOI8-R", "utf-16le", "UTF-16BE", "utf8"])
def test_a_declared_charset_is_used(charset):
    assert contents(RUSSIAN.encode(charset), charset=charset) == (["КОТ"], ["КОТ"])


@pytest.mark.parametrize("name", FILES)
def test_mostly_ascii_that_is_not_utf_8_is_read_as_windows_1252(name):
    read = reading(FILES[name].encode("cp1252"))
    assert (content(read.puzzle), placed(read.warnings)) == (CAFE, [("encoding_assumed",)])


def test_other_bytes_are_not_guessed_at():
    assert faults("КОТЫ\nДОМА\n\nкот".encode("cp1251")) == [("unknown_encoding", 0)]


def test_bytes_that_belie_their_byte_order_mark_are_refused():
    assert faults(b"\xef\xbb\xbfCAF\xc9\nXGOD") == [("unknown_encoding", 6)]


def test_utf_16_without_a_mark_is_refused_and_not_misread():
    assert faults(FILES["plain"].encode("utf-16-le"))


@pytest.mark.parametrize("charset", ["klingon", "base64", "punycode", "rot13", "aliases", "mbcs"])
def test_what_is_no_charset_is_refused_by_name(charset):
    assert faults(RUSSIAN, charset=charset) == [("unknown_encoding", "charset")]


def test_a_separate_list_has_its_own_encoding():
    read = reading("CAFÉ\nXGOD".encode("utf-16"), "café".encode("cp1252"))
    assert (content(read.puzzle), placed(read.warnings)) == (CAFE, [("encoding_assumed", "words")])
