"""Checking a value against its schema, with each fault as a finding."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from wordsearch.errors import InvalidRequest
from wordsearch.findings import Findings, Place, excerpt, quoted
from wordsearch.formats.exact.json_syntax import pointer

Model = TypeVar("Model", bound=BaseModel)

_FINDINGS = {
    "extra_forbidden": ("unknown_field", "is unknown; check its spelling"),
    "missing": ("missing_field", "is required"),
    "model_type": ("invalid_value", "is invalid: Input should be an object"),
}


def validated(model: type[Model], value: Any, *where: str | int) -> Model:
    """The value as a model, or a refusal. `where` is "body" or "query", and any path within."""
    try:
        return model.model_validate(value)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False, include_input=False)
        raise as_refusal({**each, "loc": (*where, *each["loc"])} for each in errors) from None


def as_refusal(errors: Iterable[Mapping[str, Any]]) -> InvalidRequest:
    """Pydantic's errors as a refusal, without the input. A `loc` starts with its source."""
    findings = Findings()
    for error in errors:
        source, *path = error["loc"]
        if source == "body":
            place = Place(pointer=pointer(*path).removesuffix("/[key]"))  # a fault in a map's key
            subject = f"The field {quoted(str(place.pointer))}" if path else "The body"
        else:
            place = Place(parameter=excerpt(str(path[0])) if path else None)
            subject = f"The parameter {place.parameter}" if path else "The query"
        reason = error["msg"].removeprefix("Value error, ").rstrip(".")
        code, complaint = _FINDINGS.get(error["type"], ("invalid_value", f"is invalid: {reason}"))
        findings.add(code, f"{subject} {complaint}.", place)
    return InvalidRequest.of(findings.listed())
