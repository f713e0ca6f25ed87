"""The first promise, for HTTP: nothing that was released disappears or narrows."""

import json
from copy import deepcopy
from functools import reduce

import pytest

import wordsearch
from tests.release import contract, snapshots
from tests.release.corrections import ONLY_WHEN_ASKED
from wordsearch.api.app import create_app
from wordsearch.settings import Settings

GONE = object()
SOLVE = "paths|/v1/solve|post"
SCHEMAS = "components|schemas"
WORDS = "paths|/v1/puzzles/{id}/words|get"
REQUEST = f"{SCHEMAS}|GenerateRequest|properties"
GAME = f"{SCHEMAS}|Game|properties"
STRING, NULL = {"type": "string"}, {"type": "null"}

# Where in the OpenAPI document, the new value, and what the check must then say.
BREAKS = {
    "route": ("paths|/v1/shapes", GONE, "route GET /v1/shapes: is gone"),
    "method": ("paths|/v1/games/{id}|patch", GONE, "PATCH /v1/games/{id}: is gone"),
    "operation id": (f"{SOLVE}|operationId", "crack", "is crack"),
    "key required": (f"{SOLVE}|security", [{"key": []}], "security none: is gone"),
    "parameter": (f"{WORDS}|parameters|found", GONE, "query:found: is gone"),
    "parameter moved": (f"{WORDS}|parameters|found|in", "header", "query:found: is gone"),
    "parameter required": (f"{WORDS}|parameters|found|required", True, "found: is now required"),
    "default": (f"{WORDS}|parameters|limit|schema|default", 5, "default was 1000, is 5"),
    "maximum": (f"{WORDS}|parameters|limit|schema|maximum", 9, "maximum was 10000, is 9"),
    "minimum": (f"{WORDS}|parameters|limit|schema|minimum", 1, "minimum was 0, is 1"),
    "new bound": (f"{SOLVE}|parameters|charset|schema|maxLength", 5, "maxLength was None, is 5"),
    "pattern": (f"{SOLVE}|parameters|charset|schema|pattern", "^utf", "is ^utf"),
    "parameter value": (f"{SOLVE}|parameters|format|schema|enum", ["text"], "format: lost json"),
    "closed list": (f"{SOLVE}|parameters|charset|schema|enum", ["ascii"], "only listed values"),
    "body required": (
        "paths|/v1/puzzles/{id}/links|post|requestBody|required",
        True,
        "now needs a body",
    ),
    "kind of body": (f"{SOLVE}|requestBody|content|multipart/form-data", GONE, "data: is gone"),
    "request field": (f"{REQUEST}|seed", GONE, "POST /v1/generate body/seed: is gone"),
    "nested request field": (f"{REQUEST}|mask", GONE, "puzzles[]/generate/mask: is gone"),
    "request field required": (f"{SCHEMAS}|GenerateRequest|required", ["seed"], "now required"),
    "request type": (f"{REQUEST}|digits|type", "string", "digits: no longer takes boolean"),
    "request null": (f"{REQUEST}|title", STRING, "title: no longer takes null"),
    "request item": (f"{REQUEST}|exclude|items|minLength", 3, "exclude[]: minLength"),
    "request value": (f"{REQUEST}|overlap|enum", ["allow", "avoid"], "overlap: lost prefer"),
    "unknown keyword": (f"{REQUEST}|digits|not", {"const": True}, "digits: not was None"),
    "status": (f"{SOLVE}|responses|413", GONE, "POST /v1/solve 413: is gone"),
    "new success": (f"{SOLVE}|responses|202", {}, "may now succeed with 202"),
    "kind of answer": (f"{SOLVE}|responses|200|content", {}, "200 application/json: is gone"),
    "answer field": (f"{GAME}|hints_used", GONE, "200/hints_used: is gone"),
    "nested answer field": (f"{SCHEMAS}|Cell|properties|col", GONE, "[]/start/col: is gone"),
    "answer field optional": (f"{SCHEMAS}|Game|required", [], "grid: may now be absent"),
    "answer type": (f"{GAME}|hints_used|type", "number", "hints_used: may now be number"),
    "answer null": (f"{GAME}|id", {"anyOf": [STRING, NULL]}, "id: may now be null"),
    "answer format": (f"{GAME}|started_at|format", GONE, "format was date-time"),
    "answer value": (f"{GAME}|status|enum", ["playing"], "status: lost complete"),
    "new answer value": (f"{GAME}|status|enum", ["playing", "complete", "lost"], "now be lost"),
    "answer list opened": (f"{GAME}|status|enum", GONE, "status: may now be any value"),
    "problem code": (
        f"{SCHEMAS}|Problem|properties|code|description",
        "Known values: `busy`.",
        "code: lost not_found",
    ),
}
ADDITIONS = {
    "route": ("paths|/v1/news", {"get": {"operationId": "news", "responses": {}}}),
    "refusal": (f"{SOLVE}|responses|409", {}),
    "prose": (f"{GAME}|title|description", "What it is called."),
    "higher maximum": (f"{WORDS}|parameters|limit|schema|maximum", 20_000),
    "no pattern": (f"{SOLVE}|parameters|charset|schema|pattern", GONE),
    "request field": (f"{REQUEST}|colour", STRING),
    "request value": (f"{REQUEST}|overlap|enum", ["allow", "prefer", "avoid", "never"]),
    "request type": (f"{REQUEST}|digits", {"anyOf": [{"type": "boolean"}, NULL], "default": False}),
    "request field optional": (f"{SCHEMAS}|NewSearch|required", ["map_id"]),
    "answer field": (f"{GAME}|score", STRING),
    "answer never null": (f"{GAME}|title", STRING),
}


@pytest.fixture(scope="module")
def openapi():
    return create_app(Settings()).openapi()


def breaks_after(openapi, path, value):
    """What a change breaks. In a list of parameters, a step of the path is a name."""

    def key(parent, step):
        return [each["name"] for each in parent].index(step) if isinstance(parent, list) else step

    changed = deepcopy(openapi)
    *steps, last = path.split("|")
    parent = reduce(lambda parent, step: parent[key(parent, step)], steps, changed)
    if value is GONE:
        del parent[key(parent, last)]
    else:
        parent[last] = value
    return list(contract.breaks(contract.promises(openapi), contract.promises(changed)))


def test_this_version_is_frozen():
    assert wordsearch.__version__ in snapshots.VERSIONS, "run `python -m tests.release.freeze`"


@pytest.mark.parametrize("version", snapshots.VERSIONS)
def test_the_released_contract_holds(openapi, version):
    released = snapshots.load(version, "contract")
    assert set(contract.breaks(released, contract.promises(openapi))) <= ONLY_WHEN_ASKED


@pytest.mark.parametrize(("path", "value", "complaint"), BREAKS.values(), ids=BREAKS)
def test_a_break_is_noticed(openapi, path, value, complaint):
    assert complaint in "\n".join(breaks_after(openapi, path, value))


@pytest.mark.parametrize(("path", "value"), ADDITIONS.values(), ids=ADDITIONS)
def test_an_addition_is_no_break(openapi, path, value):
    assert breaks_after(openapi, path, value) == []


def test_a_renamed_schema_is_noticed(openapi):
    renamed = json.loads(json.dumps(openapi).replace('GameWord"', 'Clue"'))
    found = contract.breaks(contract.promises(openapi), contract.promises(renamed))
    assert list(found) == ["schema GameWord: is gone"]
