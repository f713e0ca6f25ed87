"""Answers written as plain objects, which is many times faster than through pydantic models."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import orjson
from fastapi import Response

from wordsearch.core.grid import DIRECTIONS, STEPS
from wordsearch.core.occurrences import Occurrences

_DIRECTION_NAMES = [direction.value for direction in DIRECTIONS]


def json_response(
    content: Any,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    media_type: str = "application/json",
) -> Response:
    return Response(orjson.dumps(content, option=orjson.OPT_UTC_Z), status, headers, media_type)


def occurrence_objects(found: Occurrences) -> list[dict[str, Any]]:
    """Occurrence objects, which share one object for each cell."""
    row_stride = found.grid.width + 1  # wider than the grid, so that no direction's stride is 0
    strides = [down * row_stride + right for down, right in STEPS]

    @cache
    def cell_at(position: int) -> dict[str, int]:
        return {"row": position // row_stride, "col": position % row_stride}

    objects = []
    starts = found.rows * row_stride + found.cols
    columns = starts.tolist(), found.directions.tolist(), found.lengths.tolist()
    for word, start, direction, length in zip(found.spelled(), *columns, strict=True):
        stride = strides[direction]
        cells = list(map(cell_at, range(start, start + stride * length, stride)))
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
