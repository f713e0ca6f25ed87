import pytest

from wordsearch.errors import InvalidRequest
from wordsearch.printing.options import FrontMatter, PrintOptions


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("page", "a3", "a4, letter, 6x9, 7x10 or 8x10"),
        ("page", ["a4"], "a4, letter"),
        ("letter_case", "title", "upper or lower"),
        ("solution", "no", "True or False"),
        ("name_line", 0, "True or False"),
        ("answers_per_page", 3, "1, 2, 4 or 6"),
        ("answers_per_page", 2.0, "1, 2, 4 or 6"),
        ("dpi", 601, "a whole number from 36 to 600"),
        ("dpi", "300", "a whole number"),
        ("page_number", 0, "a whole number from 1"),
        ("font", "", "sans, serif, mono"),
        ("heading_language", "en\n", "a language tag"),
    ],
)
def test_a_bad_option_is_named_with_what_was_expected(name, value, expected):
    with pytest.raises(InvalidRequest, match=f"^{name} is .*; expected {expected}") as refusal:
        PrintOptions(**{name: value})
    assert refusal.value.findings[0].place.parameter == name


@pytest.mark.parametrize(("name", "limit"), [("author", 2048), ("copyright", 10_000)])
def test_front_matter_has_a_limit(name, limit):
    assert FrontMatter(**{name: "a" * limit}).texts()[name]
    with pytest.raises(InvalidRequest, match=f"{name} has {limit + 1:,} characters"):
        FrontMatter(**{name: "a" * (limit + 1)})
