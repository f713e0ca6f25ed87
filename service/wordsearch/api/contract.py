"""The OpenAPI document: FastAPI's, completed with what all routes have in common.

Clients are generated from it, so it is also shaped for what their generators can follow.
"""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import orjson
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic.json_schema import models_json_schema

from wordsearch.api.fields import FILE, SCHEMAS, reference_to
from wordsearch.api.problems import MEDIA_TYPE, Problem, problems
from wordsearch.core.grid import Direction
from wordsearch.rover.search import Direction as RoverDirection
from wordsearch.schemas.books import BookRequest
from wordsearch.schemas.puzzles import PuzzleInput

_BYTES = "application/octet-stream"
_EXAMPLES = "#/components/examples/"
# Two enums share a name, so pydantic makes up their keys from module paths. Release 1.0.0
# published these keys, and they must stay wherever the classes move.
_RELEASED_ENUMS = [
    (Direction, "Direction", ["wordsearch__core__grid__Direction", "Direction-Input", "Direction"]),
    (RoverDirection, "RoverDirection", ["wordsearch__rover__search__Direction"]),
]
_KEY_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": "Needed only where the operator has set keys.",
}


def build_contract(app: FastAPI) -> dict[str, Any]:
    contract = get_openapi(
        title=app.title,
        version=app.version,
        description=app.description,
        license_info=app.license_info,
        routes=app.routes,
    )
    _add_schemas(contract["components"]["schemas"])
    contract["components"]["securitySchemes"] = {"key": _KEY_SCHEME}
    tags: dict[str, None] = {}
    for path, operations in contract["paths"].items():
        for method, operation in operations.items():
            tags |= dict.fromkeys(operation["tags"])
            if path.startswith("/v1/"):
                _complete(operation, path, method)
    _pin_enum_keys(contract)
    _accept_answered_puzzles(contract)
    _add_examples(contract)
    contract["tags"] = [{"name": tag} for tag in tags]
    return contract


def _add_schemas(schemas: dict[str, Any]) -> None:
    """Swap FastAPI's error schemas for ours, and add those that are only referred to by name."""
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    _, ours = models_json_schema(
        [(Problem, "serialization"), (PuzzleInput, "validation"), (BookRequest, "validation")],
        ref_template=SCHEMAS + "{model}",
    )
    for name, schema in ours["$defs"].items():
        schemas.setdefault(name, schema)


def _complete(operation: dict[str, Any], path: str, method: str) -> None:
    statuses = [400, 401, 422, 429, 503]
    statuses += [404] if "{" in path else []
    statuses += [403] if method != "get" else []
    statuses += [408, 413, 415] if "requestBody" in operation else []
    refusals = {str(status): answer for status, answer in problems(*statuses).items()}
    operation["responses"] = dict(sorted((operation["responses"] | refusals).items()))
    operation["security"] = [{}, {"key": []}]
    for parameter in operation.get("parameters", []):
        _drop_null(parameter["schema"])
    for answer in operation["responses"].values():
        _offer_file_as_bytes(answer)


def _drop_null(schema: dict[str, Any]) -> None:
    """A query can leave a parameter out, but can't say null."""
    kinds = [kind for kind in schema.get("anyOf", []) if kind != {"type": "null"}]
    if len(kinds) == 1:
        del schema["anyOf"]
        schema.update(kinds[0])


def _offer_file_as_bytes(answer: dict[str, Any]) -> None:
    """A generated client reads every answer as the first media type that it knows.

    Only plain bytes can hold any kind of file. An answer that is JSON by default is left alone.
    """
    content = answer.get("content", {})
    if content and next(iter(content.values()))["schema"] == FILE:
        answer["content"] = {_BYTES: {"schema": FILE}} | content


def _accept_answered_puzzles(contract: dict[str, Any]) -> None:
    """Every Puzzle is a valid PuzzleInput, but a typed client has to be told so."""
    sent, answered = reference_to("PuzzleInput"), reference_to("Puzzle")
    for node in list(_objects_in(contract)):
        if node.get("schema") == sent:
            node["schema"] = {"anyOf": [sent, answered]}
        elif sent in node.get("anyOf", ()):
            node["anyOf"].append(answered)


def _add_examples(contract: dict[str, Any]) -> None:
    """Give every JSON answer one that the service has given. `make openapi` records them."""
    recorded = orjson.loads((files("wordsearch.api") / "examples.json").read_bytes())
    contract["components"]["examples"] = {
        status: {"summary": "One such refusal", "value": problem}
        for status, problem in recorded["refusals"].items()
    }
    for operations in contract["paths"].values():
        for operation in operations.values():
            example = recorded["answers"].get(operation["operationId"])
            for status, answer in operation["responses"].items():
                for media_type, content in answer.get("content", {}).items():
                    if media_type == MEDIA_TYPE:
                        content["examples"] = {status: {"$ref": _EXAMPLES + status}}
                    elif media_type == "application/json":
                        content["example"] = example


def _pin_enum_keys(contract: dict[str, Any]) -> None:
    """Give each of the released enums its keys, and a title that the other does not have."""
    schemas = contract["components"]["schemas"]
    pinned: dict[str, Any] = {}
    new_refs = {}
    for enum, title, keys in _RELEASED_ENUMS:
        values = [member.value for member in enum]
        for key in [key for key, schema in schemas.items() if schema.get("enum") == values]:
            pinned |= dict.fromkeys(keys, schemas.pop(key) | {"title": title})
            if key not in keys:
                new_refs[SCHEMAS + key] = SCHEMAS + keys[0]
    for node in _objects_in(contract):
        if node.get("$ref") in new_refs:
            node["$ref"] = new_refs[node["$ref"]]
    contract["components"]["schemas"] = dict(sorted((schemas | pinned).items()))


def _objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every JSON object in a document, at any depth."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _objects_in(item)
