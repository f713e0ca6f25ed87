import pytest
import webencodings

from tests.formats.helpers import content, contents, faults, placed, reading
from wordsearch.findings import Report
from wordsearch.formats.encoding import decode, encoding_of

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


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("Windows-31J", "cp932", "髙橋"),
        ("shift_jis", "cp932", "髙橋"),
        ("x-sjis", "cp932", "髙橋"),
        ("gb2312", "gbk", "镕"),
        ("gbk", "gb18030", "𠮷"),
        ("euc-kr", "cp949", "똠"),
        ("ks_c_5601-1987", "cp949", "똠"),
        ("iso-8859-9", "cp1254", "KUŞ’"),
        ("tis-620", "cp874", "ไก่…"),
        ("iso-8859-8-i", "iso8859_8", "כלב"),
        ("x-mac-cyrillic", "mac_cyrillic", "кот"),
        ("iso-2022-kr", "iso2022_kr", "개"),
        ("cp437", "cp437", "café"),
        ("us-ascii", "utf-8", "café"),
    ],
)
def test_a_label_means_its_superset(label, codec, text):
    assert decode(text.encode(codec), label, Report()) == text


def test_every_whatwg_label_of_a_real_charset_is_known():
    unreal = ("replacement", "x-user-defined")
    labels = [label for label, name in webencodings.LABELS.items() if name not in unreal]
    assert {
        decode(webencodings.encode("cat", encoding_of(each)), each, Report()) for each in labels
    } == {"cat"}


@pytest.mark.parametrize("data", [b"\3\1CAT{CAT}", b"WORDSEARCH 3 1 CAT {CAT}"])
def test_binary_is_no_charset(data):
    assert contents(data, charset="binary") == (["CAT"], ["CAT"])


@pytest.mark.parametrize(
    ("language", "codec", "text"),
    [
        ("cs", "cp1250", "KOČKA"),
        ("ru-RU", "cp1251", "КОШКА"),
        ("sr", "cp1251", "МАЧКА"),
        ("sr_Latn_RS", "cp1250", "MAČKA"),
        ("tr", "cp1254", "KUŞ"),
        ("zh-TW", "cp950", "貓"),
        ("fr", "cp1252", "CAFÉ"),
    ],
)
def test_the_language_picks_the_code_page_with_a_warning(language, codec, text):
    report = Report()
    assert decode(text.encode(codec), None, report, language=language) == text
    assert placed(report.warnings.listed()) == [("encoding_assumed",)]


@pytest.mark.parametrize(("charset", "codec"), [(None, "utf-8"), ("koi8-r", "koi8-r")])
def test_utf_8_and_a_declared_charset_come_before_the_language(charset, codec):
    assert decode("КОТ".encode(codec), charset, Report(), language="ru") == "КОТ"
