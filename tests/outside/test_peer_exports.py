import pytest

WORDS = ["FASTAPI", "GRID", "LETTER", "PUZZLE", "PYTHON", "SEARCH", "SOLVER", "TRIE"]
SIZES = {
    "wsg_plain.csv": (10, 10),
    "wsg_plain.json": (10, 10),
    "wsg_plain_show.txt": (10, 10),
    "wsg_heart.csv": (13, 13),
    "wsg_heart.json": (13, 13),
    "wsg_rect_offset.json": (10, 8),
}


@pytest.fixture
def validated(client, outside_data):
    folder = outside_data / "peer-exports"
    return lambda name: client.post("/v1/validate", content=(folder / name).read_bytes()).json()


@pytest.mark.parametrize("name", SIZES)
def test_an_export_has_its_size_and_all_its_words_in_the_grid(validated, name):
    answer = validated(name)
    puzzle = answer["puzzle"]

    assert (puzzle["width"], puzzle["height"]) == SIZES[name]
    assert sorted(puzzle["words"]) == WORDS
    assert "word_missing" not in [warning["code"] for warning in answer["warnings"]]


@pytest.mark.parametrize("name", ["wsg_plain.csv", "wsg_plain_show.txt", "wsg_heart.csv"])
def test_a_typed_export_has_the_grid_of_its_json_twin(validated, name):
    twin = "wsg_heart.json" if "heart" in name else "wsg_plain.json"

    assert validated(name)["puzzle"]["grid"] == validated(twin)["puzzle"]["grid"]
