"""Every error as RFC 9457 problem details."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match, Mount

from wordsearch.api.fields import ResponseBody, open_string, reference_to
from wordsearch.api.findings import Finding
from wordsearch.api.responses import json_response
from wordsearch.application.turns import CallerGone
from wordsearch.errors import WordsearchError
from wordsearch.findings import Finding as CoreFinding
from wordsearch.findings import excerpt, finding_objects, quoted
from wordsearch.schemas.checking import as_refusal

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
    "precondition_failed": 412,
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
    schema = reference_to("Problem")
    return {
        status: {"description": _describe(status), "content": {MEDIA_TYPE: {"schema": schema}}}
        for status in statuses
    }


def handle_problems(app: FastAPI) -> None:
    app.exception_handler(WordsearchError)(_refusal)
    app.exception_handler(CallerGone)(_caller_gone)
    app.exception_handler(RequestValidationError)(_invalid_request)
    app.exception_handler(HTTPException)(_framework_error)
    app.exception_handler(Exception)(_internal_error)


def _describe(status: int) -> str:
    return " or ".join(f"`{code}`" for code, its in STATUS_OF.items() if its == status)


async def _refusal(_request: Request, error: WordsearchError) -> Response:
    return problem_response(error.code, error.detail, error.findings)


async def _invalid_request(request: Request, error: RequestValidationError) -> Response:
    return await _refusal(request, as_refusal(error.errors()))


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
