import pytest

from wordsearch.api.solve import Validation


def warnings_of(client, grid, words=(), **query):
    response = client.post("/v1/validate", params=query, json={"grid": grid, "words": list(words)})
    validation = Validation.model_validate_json(response.raise_for_status().content)
    assert validation.valid
    return response.json()["warnings"]


def test_a_missing_word_comes_with_its_likely_typo(client):
    [warning] = warnings_of(client, ["QQQQQQQ", "QREGITQ"], ["timer"])
    assert (warning["code"], warning["word"]) == ("word_missing", "TIMER")
    assert warning["suggestion"] == {
        "start": {"row": 1, "col": 5},
        "direction": "W",
        "endpoint": {"row": 1, "col": 1},
        "found": "TIGER",
        "cell": {"row": 1, "col": 3},
    }


def test_every_kind_of_warning_comes_in_one_answer_and_only_from_validating(client):
    grid, words = ["ELEPHANT", "DOGQQDOG", "QQQQPARC"], ["elephant", "ant", "dog", "emu"]
    warnings = warnings_of(client, grid, words)
    assert [(each["code"], each["word"], len(each.get("cells", []))) for each in warnings] == [
        ("word_missing", "EMU", 0),
        ("word_repeated", "DOG", 6),
        ("word_inside_word", "ANT", 3),
        ("offensive_word", "CRAP", 4),
    ]
    assert client.post("/v1/solve", json={"grid": grid, "words": words}).json()["warnings"] == []


@pytest.mark.parametrize(
    ("row", "query", "offensive"),
    [
        ("QMERDEQ", {}, []),
        ("QMERDEQ", {"language": "fr-CA"}, ["MERDE"]),
        ("QCABRÓN", {"language": "es"}, ["CABRÓN"]),
        ("QCABRON", {"language": "es"}, ["CABRON"]),
        ("ЯАПОЖЯ", {}, ["ЖОПА"]),
        ("ΩΣΚΑΤΑ", {}, ["ΣΚΑΤΑ"]),
        ("QCRAPQ", {"language": "cy"}, []),
        ("QGRAPEQ", {}, []),
    ],
)
def test_offensive_words_follow_the_language_or_script(client, row, query, offensive):
    warnings = warnings_of(client, [row], ["grape"], **query)
    assert [each["word"] for each in warnings if each["code"] == "offensive_word"] == offensive


def test_a_grid_full_of_offensive_words_gets_a_cut_list(client):
    warnings = warnings_of(client, ["X" * 256] * 256)
    assert len(warnings) == 100
    assert "258,980 more" in warnings[-1]["message"]


def test_a_grid_with_more_offensive_words_than_a_scan_holds_is_still_valid(serve):
    [warning] = warnings_of(serve(max_axis=1024), ["X" * 1024] * 600)
    assert (warning["code"], "too many" in warning["message"]) == ("offensive_word", True)
