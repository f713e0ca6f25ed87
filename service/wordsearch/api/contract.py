"""The OpenAPI document: FastAPI's, completed with what all routes have in common."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic.json_schema import models_json_schema

from wordsearch.api.exports.books import BookRequest
from wordsearch.api.problems import Problem, problems
from wordsearch.api.uploads import PuzzleInput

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
    contract["tags"] = [{"name": tag} for tag in tags]
    return contract


def _add_schemas(schemas: dict[str, Any]) -> None:
    """Swap FastAPI's error schemas for ours, and add those that are only referred to by name."""
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    _, ours = models_json_schema(
        [(Problem, "serialization"), (PuzzleInput, "validation"), (BookRequest, "validation")],
        ref_template="#/components/schemas/{model}",
    )
    for name, schema in ours["$defs"].items():
        schemas.setdefault(name, schema)


def _complete(operation: dict[str, Any], path: str, method: str) -> None:
    statuses = [400, 401, 422, 429, 503]
    statuses += [404] if "{" in path else []
    statuses += [403] if method != "get" else []
    statuses += [408, 413] if "requestBody" in operation else []
    refusals = {str(status): answer for status, answer in problems(*statuses).items()}
    operation["responses"] = dict(sorted((operation["responses"] | refusals).items()))
    operation["security"] = [{}, {"key": []}]
    for parameter in operation.get("parameters", []):
        _drop_null(parameter["schema"])


def _drop_null(schema: dict[str, Any]) -> None:
    """A query can leave a parameter out, but can't say null."""
    kinds = [kind for kind in schema.get("anyOf", []) if kind != {"type": "null"}]
    if len(kinds) == 1:
        del schema["anyOf"]
        schema.update(kinds[0])
