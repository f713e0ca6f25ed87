import dataclasses

import pytest

from tests.api.checks import refusal
from tests.oracle import exhaustive_scan
from wordsearch.api.generate import GeneratedPuzzle
from wordsearch.generator.recipe import Recipe
from wordsearch.schemas.generating import GenerateRequest
from wordsearch.toolkit.generating import generate_series


def generate(client, **fields):
    response = client.post("/v1/generate", json=fields)
    assert response.status_code == 200, response.text
    return response.json()


def test_no_body_gives_the_classic_game(client):
    response = client.post("/v1/generate")

    answer = GeneratedPuzzle.model_validate_json(response.content)
    assert answer.model_dump(mode="json") == response.json()
    assert sorted(answer.word_classes.values()) == ["easy"] * 5 + ["hard"] * 5 + ["medium"] * 5
    assert (answer.puzzle.language, answer.unplaced, answer.warnings) == ("en", [], [])
    assert exhaustive_scan(answer.puzzle.grid, answer.puzzle.words) == [
        (each.word, (each.start.row, each.start.col), each.direction) for each in answer.occurrences
    ]


def test_the_returned_seed_repeats_the_answer(client):
    first = generate(client)

    assert generate(client, seed=first["seed"]) == first
    assert generate(client)["puzzle"] != first["puzzle"]


@pytest.mark.parametrize(
    "fields",
    [
        {"dictionary": "animals", "shape": "heart", "hidden_message": "Well done!"},
        {"words": ["Ice cream", "T-Rex", "tin", "platinum"], "title": " Cafe\u0301 "},
        {"words": ["éléphant", "cœur", "garçon"], "language": "fr"},
        {"words": ["éléphant", "cœur", "Straße", "İzmir", "ink"]},
        {"words": ["niño", "árbol"], "language": "es", "accents": "strip"},
        {"words": ["Größe", "Äpfel"], "language": "de", "accents": "keep"},
        {"words": ["ırmak", "istanbul"], "language": "tr"},
        {"words": ["γάτα", "σκύλος"], "hidden_message": "Μπράβο"},
        {"words": ["क्षति", "भारत", "नमस्ते"], "hidden_message": "शाबाश"},
        {"words": ["학교", "사과"], "mask": ["#.##", "####", ".###"]},
        {"word_list": "1. owl - it hoots\n2. Fish & Chips", "secret_words": ["ice cream"]},
        {"dictionary": "food-de", "level": 2, "hidden_message": "Iss 5 Äpfel!"},
        {"words": ["1984", "2001"], "digits": True},
        {"words": ["impossible"], "width": 2, "height": 2, "on_no_fit": "omit"},
    ],
)
def test_a_generated_puzzle_reads_back_unchanged(client, fields):
    generated = generate(client, seed=1, **fields)
    puzzle = generated["puzzle"]

    assert client.post("/v1/validate", json=puzzle).json()["puzzle"] == puzzle
    solution = client.post("/v1/solve?include_leftover=true", json=puzzle).json()
    assert solution["occurrences"] == generated["occurrences"]
    assert (solution["missing"], solution["warnings"]) == ([], [])
    assert solution["leftover"].startswith(puzzle["hidden_message"] or "")


def test_every_documented_example_works(client):
    operation = client.get("/openapi.json").json()["paths"]["/v1/generate"]["post"]
    examples = operation["requestBody"]["content"]["application/json"]["examples"]

    assert len(examples) > 1
    for example in examples.values():
        assert generate(client, **example["value"])["occurrences"]


def test_words_that_do_not_fit_are_named(client):
    body = {"words": ["cat", "elephant"], "width": 4, "height": 4}

    errors = refusal(client.post("/v1/generate", json=body), 422, "words_do_not_fit")

    assert [(each["code"], each.get("word")) for each in errors] == [
        ("word_does_not_fit", "ELEPHANT"),
        ("size_that_works", None),
    ]


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        ({"word": ["cat"]}, "unknown_field", "/word"),
        ({"words": []}, "invalid_value", "/words"),
        ({"words": ["a"] * 4097}, "invalid_value", "/words"),
        ({"words": ["cat", "d0g"]}, "invalid_letter", "/words/1"),
        ({"words": ["c\x00t"]}, "invalid_value", "/words/0"),
        ({"forbidden": ["a"] * 10_001}, "invalid_value", "/forbidden"),
        ({"directions": ["e", "up"]}, "invalid_value", "/directions/1"),
        ({"directions": []}, "invalid_value", "/directions"),
        ({"seed": 2**53}, "invalid_value", "/seed"),
        ({"count": "5"}, "invalid_value", "/count"),
        ({"level": 0}, "invalid_value", "/level"),
        ({"words": ["cat"], "clues": {"dog": "It barks"}}, "invalid_value", "/clues/dog"),
        ({"width": 257}, "bad_dimensions", "/width"),
        ({"dictionary": "klingon"}, "unknown_dictionary", "/dictionary"),
    ],
)
def test_a_fault_is_refused_with_its_place(client, body, code, pointer):
    errors = refusal(client.post("/v1/generate", json=body), 422, "invalid_request")

    assert [(each["code"], each["pointer"]) for each in errors] == [(code, pointer)]


def test_a_theme_gives_its_title_unless_there_is_another(client):
    requests = [{}, {"title": "Zoo"}, {"title": ""}, {"words": ["cat"]}, {"dictionary": "en"}]

    puzzles = [generate(client, **{"dictionary": "animals"} | each)["puzzle"] for each in requests]

    assert [each["title"] for each in puzzles] == ["Animals", "Zoo", None, None, None]


def test_the_request_has_the_fields_of_a_recipe():
    assert {*GenerateRequest.model_fields, "pointer", "places"} == {
        each.name for each in dataclasses.fields(Recipe)
    }


def test_the_operator_can_allow_larger_grids(serve):
    puzzle = generate(serve(max_axis=300), width=300, height=20)["puzzle"]

    assert (puzzle["width"], puzzle["height"]) == (300, 20)


def test_an_operators_dictionary_brings_its_language(serve, tmp_path):
    (tmp_path / "fr.txt").write_text("éléphant\nforêt\nmaïs\n", "utf-8")

    puzzle = generate(serve(dictionaries=tmp_path), dictionary="fr")["puzzle"]

    assert puzzle["language"] == "fr"
    assert puzzle["labels"] == {"ELEPHANT": "éléphant", "FORET": "forêt", "MAIS": "maïs"}


def test_a_series_begins_with_the_puzzle_of_its_seed(client):
    made = list(generate_series(client.services.toolkit, Recipe(seed=5), copies=3))

    assert made[0].puzzle.grid.rows() == generate(client, seed=5)["puzzle"]["grid"]
    assert len({word for each in made for word in each.puzzle.words}) == 45


def test_each_listed_shape_is_what_its_name_generates(client):
    shapes = client.get("/v1/shapes").json()["shapes"]

    assert len(shapes) >= 12
    for shape in shapes:
        grid = generate(client, shape=shape["name"], width=15, height=15, count=5)["puzzle"]["grid"]
        assert ["".join("#" if cell else "." for cell in row) for row in grid] == shape["mask"]
