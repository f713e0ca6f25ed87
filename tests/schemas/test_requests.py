"""A request means the same on every route, in the commands and in Python."""

import itertools
import json
from types import MappingProxyType

import pytest

import wordsearch
from tests.api.checks import refusal
from tests.operations.calls import PUZZLE, command
from wordsearch.generator.recipe import Recipe
from wordsearch.printing.options import PrintOptions
from wordsearch.schemas.generating import recipe_of
from wordsearch.schemas.printing import export_arguments


def places(findings, prefix=""):
    return [(each["code"], each["pointer"].removeprefix(prefix)) for each in findings]


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"words": {"cat": 1}}, "/words"),
        ({"words": "cat"}, "/words"),
        ({"words": []}, "/words"),
        ({"words": ["cat", 5]}, "/words/1"),
        ({"words": ["c\x00t"]}, "/words/0"),
        ({"words": ["cat"], "word_list": "dog"}, "/word_list"),
        ({"forbidden": ["a"] * 10_001}, "/forbidden"),
        ({"exclude": {"cat": 1}}, "/exclude"),
        ({"level": 6}, "/level"),
        ({"clues": ["owl"]}, "/clues"),
        ({"clues": {"owl": None}}, "/clues/owl"),
        ({"clues": {"o\x07wl": "It hoots"}}, "/clues/o\\x07wl"),
        ({"word_list": "a" * 500_001}, "/word_list"),
        ({"count": 0}, "/count"),
        ({"count": True}, "/count"),
        ({"width": "5"}, "/width"),
        ({"seed": 2**53}, "/seed"),
        ({"difficulty": "tough"}, "/difficulty"),
        ({"directions": ["e", "up"]}, "/directions/1"),
        ({"language": "French"}, "/language"),
        ({"title": "x" * 2049}, "/title"),
        ({"title": "a" + "\u0301" * 31}, "/title"),
        ({"dictionary": None}, "/dictionary"),
        ({"digits": 1}, "/digits"),
    ],
    ids=map(str, itertools.count()),
)
def test_a_bad_field_is_the_same_finding_everywhere(client, fields, pointer):
    expected, entries = [("invalid_value", pointer)], {"puzzles": [{"generate": fields}]}
    answers = {
        "": [client.post("/v1/generate", json=fields)],
        "/puzzles/0/generate": [client.post(f"/v1/{to}", json=entries) for to in ("books", "sets")],
        "/generate": [
            client.post(
                "/v1/books", files={"file": b"A\ncat"}, data={"generate": json.dumps(fields)}
            )
        ],
    }
    for prefix, responses in answers.items():
        for response in responses:
            assert places(refusal(response, 422, "invalid_request"), prefix) == expected
    with pytest.raises(wordsearch.InvalidRequest) as caught:
        wordsearch.generate(**fields)
    assert [(each.code, each.place.pointer) for each in caught.value.findings] == expected


def test_a_number_too_long_to_print_is_refused():
    with pytest.raises(wordsearch.InvalidRequest, match="/seed"):
        wordsearch.generate(seed=10**5000)


def test_a_command_gives_the_services_message(client):
    [finding] = refusal(client.post("/v1/generate", json={"count": 0}), 422, "invalid_request")

    assert finding["message"] in command("generate", "--count", "0").stderr


@pytest.mark.parametrize("kind", [tuple, set, iter, lambda words: dict.fromkeys(words).keys()])
def test_python_takes_any_collection(kind):
    def grid(words, clues):
        return wordsearch.generate(words=words, clues=clues, seed=1).puzzle

    words, clues = ["cat", "dog", "owl"], {"owl": "It hoots"}
    assert grid(kind(words), MappingProxyType(clues)) == grid(words, clues)


def test_the_schemas_have_the_defaults_of_their_dataclasses():
    checked = {k: tuple(v) if isinstance(v, list) else v for k, v in vars_of(recipe_of({})).items()}

    assert checked == vars_of(Recipe())
    assert export_arguments("pdf", {}).options() == PrintOptions()


def vars_of(recipe):
    return {name: getattr(recipe, name) for name in recipe.__slots__}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("to", "rtf"),
        ("page", "a3"),
        ("page", ["a4"]),
        ("letter_case", "title"),
        ("solution", "no"),
        ("name_line", 0),
        ("answers_per_page", 3),
        ("answers_per_page", 2.0),
        ("dpi", 601),
        ("dpi", "300"),
        ("page_number", 0),
        ("font", ""),
        ("heading_language", "en\n"),
        ("colour", "red"),
    ],
)
def test_a_bad_print_option_is_named(name, value):
    puzzle = wordsearch.read(json.dumps(PUZZLE).encode()).puzzle

    with pytest.raises(wordsearch.InvalidRequest) as caught:
        wordsearch.export(puzzle, **{name: value})

    assert [each.place.parameter for each in caught.value.findings] == [name]


@pytest.mark.parametrize(
    ("name", "limit"), [("author", 2048), ("copyright", 10_000), ("instructions", 10_000)]
)
def test_front_matter_is_text_within_a_limit(client, name, limit):
    def book(value):
        return client.post("/v1/books", json={name: value, "contents": None, "puzzles": [PUZZLE]})

    assert book(" " + "a " * (limit // 2)).status_code == book(None).status_code == 200
    for value in ("a" * (limit + 1), "a\x07", 5):
        assert places(refusal(book(value), 422, "invalid_request")) == [
            ("invalid_value", f"/{name}")
        ]
