import json
import re
from collections import Counter

import pytest


def occurrences(client, **body):
    found, offset = [], 0
    while offset is not None:
        page = client.post(f"/v1/solve?limit=10000&offset={offset}", **body).json()
        found += page["occurrences"]
        offset = page["next_offset"]
    return found


def test_the_original_legacy_file(client, outside_data):
    file = (outside_data / "original/word_data_1.wrd").read_bytes()

    counts = Counter(each["word"] for each in occurrences(client, content=file))

    assert counts.pop("GUN") == 3
    assert list(counts.values()) == [1] * 40


def test_the_exercism_cases(client, outside_data):
    cases = json.loads((outside_data / "exercism/canonical-data.json").read_text())["cases"]

    def from_one(cell):
        return {"column": cell["col"] + 1, "row": cell["row"] + 1}

    assert len(cases) == 24
    for case in cases:
        words = case["input"]["wordsToSearchFor"]
        found = dict.fromkeys(words)
        for each in occurrences(client, json={"grid": case["input"]["grid"], "words": words}):
            ends = {"start": from_one(each["start"]), "end": from_one(each["endpoint"])}
            found[each["word"].lower()] = ends
        assert found == case["expected"], case["description"]


@pytest.mark.parametrize(("name", "count"), [("4x7", 8), ("50x50", 976), ("250x250", 25_251)])
def test_the_cs2150_grids(client, outside_data, name, count):
    folder = outside_data / "cs2150"
    _, width, letters = (folder / f"{name}.grid.txt").read_text().split()
    words = re.findall(r"^[a-z]{3,}$", (folder / "words.txt").read_text(), re.MULTILINE)
    output = (folder / f"{name}.out.txt").read_text()
    published = {
        (word.upper(), int(row), int(col), direction)
        for direction, row, col, word in re.findall(r"(\w+) ?\((\d+), (\d+)\):\s+(\w+)", output)
        if word != word[::-1] or direction in ("E", "S", "SE", "SW")
    }

    found = occurrences(client, json={"grid": re.findall(f".{{{width}}}", letters), "words": words})

    assert len(found) == count
    assert {(x["word"], *x["start"].values(), x["direction"]) for x in found} == published
