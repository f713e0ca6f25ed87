"""Every error as RFC 9457 problem details."""

from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Annotated, Any, TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match, Mount

from wordsearch.api.fields import ResponseBody, open_string
from wordsearch.api.findings import Finding
from wordsearch.api.responses import json_response
from wordsearch.application.lanes import CallerGone
from wordsearch.errors import InvalidRequest, WordsearchError
from wordsearch.findings import Finding as CoreFinding
from wordsearch.findings import Findings, Place, excerpt, finding_objects, quoted
from wordsearch.formats.exact.json_syntax import pointer

Model = TypeVar("Model", bound=BaseModel)

MEDIA_TYPE = "application/problem+json"
STATUS_OF = {
    "invalid_puzzle": 422,
    "invalid_map": 422,
    "invalid_request": 422,
    "words_do_not_fit": 422,
    "cannot_export": 422,
    "bad_request": 400,  # not HTTP, a URL past 64 KiB, or damaged gzip
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "timeout": 408,
    "conflict": 409,
    "map_changed": 409,
    "too_large": 413,
    "unsupported_encoding": 415,
    "rate_limited": 429,
    "internal_error": 500,
    "busy": 503,
    "storage_unavailable": 503,
}
_HEADERS_OF = {
    401: {"WWW-Authenticate": "Bearer"},
    415: {"Accept-Encoding": "gzip"},
    503: {"Retry-After": "2"},
}
_CALLER_GONE = 499  # seen only in the log and the metrics; nginx uses it for the same
_FRAMEWORK_CODES = {404: "not_found", 405: "method_not_allowed"}
_FINDING_CODES = {"extra_forbidden": "unknown_field", "missing": "missing_field"}


class Problem(ResponseBody):
    """Why a request was refused, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    """The cause, fit to show to a person."""
    code: Annotated[str, open_string("The cause, for programs.", STATUS_OF)]
    errors: list[Finding]
    """Each fault, with its place."""


def problem_response(
    code: str,
    detail: str,
    findings: Iterable[CoreFinding] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    status = STATUS_OF[code]
    content = {
        "type": f"urn:wordsearch:problem:{code}",
        "title": code.replace("_", " ").capitalize(),
        "status": status,
        "detail": detail,
        "code": code,
        "errors": finding_objects(findings),
    }
    all_headers = {**_HEADERS_OF.get(status, {}), **(headers or {})}
    return json_response(content, status, all_headers, MEDIA_TYPE)


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """OpenAPI answers for refusals. `api/contract.py` adds those common to all routes."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": _describe(status), "content": content} for status in statuses}


def validated(model: type[Model], value: Any, *where: str | int) -> Model:
    """The value as a model, or a refusal. `where` is "body" or "query", and any path within."""
    try:
        return model.model_validate(value)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False, include_input=False)
        raise _as_refusal([{**each, "loc": (*where, *each["loc"])} for each in errors]) from None


def handle_problems(app: FastAPI) -> None:
    app.exception_handler(WordsearchError)(_refusal)
    app.exception_handler(CallerGone)(_caller_gone)
    app.exception_handler(RequestValidationError)(_invalid_request)
    app.exception_handler(HTTPException)(_framework_error)
    app.exception_handler(Exception)(_internal_error)


def _as_refusal(errors: Sequence[Mapping[str, Any]]) -> InvalidRequest:
    """Pydantic's errors as a refusal, without the input. A `loc` starts with its source."""
    findings = Findings()
    for error in errors:
        source, *path = error["loc"]
        if source == "body":
            place = Place(pointer=pointer(*path))
            subject = f"The field {quoted(str(place.pointer))}" if path else "The body"
        else:
            place = Place(parameter=excerpt(str(path[0])) if path else None)
            subject = f"The parameter {place.parameter}" if path else "The query"
        code = _FINDING_CODES.get(error["type"], "invalid_value")
        findings.add(code, f"{subject} {_complaint(code, error['msg'])}", place)
    return InvalidRequest.of(findings.listed())


def _complaint(code: str, reason: str) -> str:
    if code == "unknown_field":
        return "is unknown; check its spelling."
    if code == "missing_field":
        return "is required."
    return f"is invalid: {reason.removeprefix('Value error, ').rstrip('.')}."


def _describe(status: int) -> str:
    return " or ".join(f"`{code}`" for code, its in STATUS_OF.items() if its == status)


async def _refusal(_request: Request, error: WordsearchError) -> Response:
    return problem_response(error.code, error.detail, error.findings)


async def _invalid_request(request: Request, error: RequestValidationError) -> Response:
    return await _refusal(request, _as_refusal(error.errors()))


async def _framework_error(request: Request, error: HTTPException) -> Response:
    code = _FRAMEWORK_CODES.get(error.status_code, "invalid_request")
    target = f"{excerpt(request.method)} {quoted(request.scope['path'])}"
    detail = f"{HTTPStatus(error.status_code).phrase}: {target}. See /docs for the routes."
    if code == "method_not_allowed":
        return problem_response(code, detail, headers={"Allow": _allowed_methods(request)})
    return problem_response(code, detail, headers=error.headers)


def _allowed_methods(request: Request) -> str:
    """Starlette names only those of the first route with this path."""
    methods = {
        method
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        for route in request.app.routes
        if route.matches({**request.scope, "method": method})[0] is Match.FULL
        and (method == "GET" or not isinstance(route, Mount))  # static files are only read
    }
    return ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))


async def _caller_gone(_request: Request, _error: CallerGone) -> Response:
    return Response(status_code=_CALLER_GONE)


async def _internal_error(_request: Request, _error: Exception) -> Response:
    return problem_response("internal_error", "The service failed. Its log has the cause.")
