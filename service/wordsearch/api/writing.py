"""Answers written as plain objects, which is many times faster than through pydantic models."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import orjson
from fastapi import Response

from wordsearch.core.grid import DIRECTIONS, STEPS
from wordsearch.core.occurrences import Occurrences
from wordsearch.limits import DEFAULT_MAX_AXIS, HIGHEST_MAX_AXIS

_DIRECTION_NAMES = [direction.value for direction in DIRECTIONS]
_ROW_STRIDE = HIGHEST_MAX_AXIS
_STRIDES = [down * _ROW_STRIDE + right for down, right in STEPS]


def json_response(
    content: Any,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    media_type: str = "application/json",
) -> Response:
    return Response(orjson.dumps(content, option=orjson.OPT_UTC_Z), status, headers, media_type)


def occurrence_objects(found: Occurrences) -> list[dict[str, Any]]:
    """Occurrence objects. Those for their cells are shared, so they must not be changed."""
    objects = []
    columns = (found.rows, found.cols, found.directions, found.lengths)
    numbers = (column.tolist() for column in columns)
    for word, row, col, direction, length in zip(found.spelled(), *numbers, strict=True):
        start, stride = row * _ROW_STRIDE + col, _STRIDES[direction]
        cells = list(map(_cell_object, range(start, start + stride * length, stride)))
        objects.append(
            {
                "word": word,
                "start": cells[0],
                "direction": _DIRECTION_NAMES[direction],
                "endpoint": cells[-1],
                "cells": cells,
            }
        )
    return objects


@lru_cache(maxsize=DEFAULT_MAX_AXIS**2)
def _cell_object(position: int) -> dict[str, int]:
    return {"row": position // _ROW_STRIDE, "col": position % _ROW_STRIDE}
