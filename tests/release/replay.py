"""Sending a recorded request, and comparing what is promised about its answer.

Wording is never promised, and an answer may gain fields and warnings. A generated grid and a
printed page may change from release to release, so those are reduced to facts about them.
"""

import re
from base64 import b64decode
from collections import Counter
from io import BytesIO
from xml.etree import ElementTree

from pypdf import PdfReader

from tests.oracle import exhaustive_scan, line

WORDING = {"message", "detail"}
MAPS = {"labels", "clues"}  # their keys are data, so a new key is a change and not a new field


def outcome(client, request):
    """What a program may rely on in the answer to this request."""
    response = _send(client, request)
    media_type = response.headers["content-type"].partition(";")[0]
    seen = {"status": response.status_code, "media_type": media_type}
    if disposition := response.headers.get("content-disposition"):
        seen["disposition"] = disposition
    if response.is_error:
        body = _without_wording(response.json())
        del body["title"]
    elif request["url"] == "/v1/generate":
        body = _generated(request["json"], response.json())
        body["same_again"] = _send(client, request).content == response.content
    elif media_type == "application/json":
        body = _without_wording(response.json())
    elif media_type == "application/pdf":
        body = _pdf(request["json"], response.content)
    elif media_type == "image/svg+xml":
        body = _svg(request["json"], response.content)
    else:
        body = response.content.decode(errors="backslashreplace")
    return seen | {"body": body}


def differences(then, now, path=""):
    """A line for each part of `then` that `now` has lost or changed."""
    name = path.rpartition("/")[2]
    are_lists = isinstance(then, list) and isinstance(now, list)
    if isinstance(then, dict) and isinstance(now, dict) and name not in MAPS:
        for field, value in then.items():
            if field in now:
                yield from differences(value, now[field], f"{path}/{field}")
            else:
                yield f"{path}/{field}: is gone"
    elif are_lists and name == "warnings":
        for warning in then:
            if all(any(differences(warning, each)) for each in now):
                yield f"{path}: lost {warning}"
    elif are_lists and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif then != now or type(then) is not type(now):
        yield f"{path}: was {then!r}, is {now!r}"


def _send(client, request):
    if isinstance(content := request.get("content"), dict):
        request = request | {"content": b64decode(content["base64"])}
    return client.post(**request)


def _without_wording(value):
    if isinstance(value, list):
        return [_without_wording(each) for each in value]
    if isinstance(value, dict):
        return {name: _without_wording(each) for name, each in value.items() if name not in WORDING}
    return value


def _generated(recipe, answer):
    """The fields that the request decides, and the promises of docs/generating.md."""
    puzzle = answer["puzzle"]
    grid, words = puzzle["grid"], puzzle["words"]
    chosen = {"grid"} | {"width", "height"} - recipe.keys()
    if not recipe.keys() & {"words", "word_list"} or "count" in recipe:
        chosen |= {"words", "labels"}
    found = [
        (each["word"], (each["start"]["row"], each["start"]["col"]), each["direction"])
        for each in answer["occurrences"]
    ]
    uses = Counter(cell for word, start, way in found for cell in line(start, way, len(word)))
    leftover = "".join(
        letter
        for row, letters in enumerate(grid)
        for col, letter in enumerate(letters)
        if letter and (row, col) not in uses
    )
    forbidden, excluded = (
        [word.upper() for word in recipe.get(name, [])] for name in ("forbidden", "exclude")
    )
    facts = {
        "fields": dict.fromkeys(answer, True),
        "occurrence_fields": dict.fromkeys(answer["occurrences"][0], True),
        "puzzle": {name: value for name, value in puzzle.items() if name not in chosen},
        "seed": answer["seed"],
        "unplaced": answer["unplaced"],
        "warnings": [{"code": each["code"]} for each in answer["warnings"]],
        "word_count": len(words),
        "word_classes": dict(Counter((answer["word_classes"] or {}).values())),
        "size_is_the_grids": (puzzle["height"], puzzle["width"]) == (len(grid), len(grid[0])),
        "has_blanks": any(None in row for row in grid),
        "occurrences_are_all_there_are": found == exhaustive_scan(grid, words),
        "occurrence_counts": sorted(Counter(word for word, _, _ in found).values()),
        "forbidden_words_found": exhaustive_scan(grid, forbidden),
        "excluded_words_used": sorted(set(words) & set(excluded)),
        "leftover_spells_message": leftover.startswith(puzzle["hidden_message"] or ""),
    }
    if "directions" in recipe:
        facts["other_directions"] = sorted({way for *_, way in found} - set(recipe["directions"]))
    if "mask" in recipe:
        facts["mask"] = ["".join("#" if cell else "." for cell in row) for row in grid]
    if recipe.get("overlap") == "avoid":
        facts["words_cross"] = max(uses.values()) > 1
    return facts


def _pdf(body, file):
    pages = PdfReader(BytesIO(file), strict=True).pages
    sizes = {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages}
    return {
        "page_count": len(pages),
        "page_sizes": [list(size) for size in sorted(sizes)],
        "shows": _shown(body, "".join(page.extract_text() for page in pages)),
    }


def _svg(body, file):
    picture = ElementTree.fromstring(file)
    text = "".join("".join(each.itertext()) for each in picture.iterfind(".//{*}text"))
    return {"width": picture.get("width"), "shows": _shown(body, text)}


def _shown(body, text):
    """Whether each title, row and word of a puzzle or a book is in its printed text."""

    def letters(text):
        return re.sub(r"\W", "", text).upper()

    parts = [body, *(entry.get("generate", entry) for entry in body.get("puzzles", []))]
    expected = [part["title"] for part in parts if "title" in part]
    expected += [each for part in parts for each in part.get("grid", []) + part.get("words", [])]
    return {each: letters(each) in letters(text) for each in expected}
