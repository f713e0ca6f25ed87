"""Answers as plain objects and ready JSON: many times faster than through pydantic models."""

from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import Response


def json_response(
    content: Any,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    media_type: str = "application/json",
) -> Response:
    return Response(orjson.dumps(content, option=orjson.OPT_UTC_Z), status, headers, media_type)


def written_json(content: bytes) -> Response:
    """An answer whose JSON is written already."""
    return Response(content, media_type="application/json")
