"""The HTTP contract's promises, and the ways to break them."""

from tests.release.schemas import Comparison, bare, closed_object


def promises(openapi):
    """What a client may rely on in an OpenAPI document."""
    return {
        "routes": {
            f"{method.upper()} {path}": _route(operation)
            for path, operations in openapi["paths"].items()
            for method, operation in operations.items()
        },
        "schemas": {name: bare(each) for name, each in openapi["components"]["schemas"].items()},
    }


def breaks(old, new):
    """A line for each promise of `old` that `new` doesn't keep."""
    sent = Comparison(True, old["schemas"], new["schemas"])
    received = Comparison(False, old["schemas"], new["schemas"])
    # Generated clients name their types after schemas, and their methods after operation ids.
    yield from _gone(old["schemas"], new["schemas"], "schema")
    yield from _gone(old["routes"], new["routes"], "route")
    for route, before, after in _shared(old["routes"], new["routes"]):
        if before["id"] != after["id"]:
            yield f"{route}: its id was {before['id']}, is {after['id']}"
        if after["needs_body"] and not before["needs_body"]:
            yield f"{route}: now needs a body"
        yield from _gone(before["security"], after["security"], f"{route} security")
        yield from sent.breaks(before["parameters"], after["parameters"], f"{route} parameters")
        yield from _content(sent, before["body"], after["body"], f"{route} body")
        yield from _gone(before["answers"], after["answers"], route)
        for status, *contents in _shared(before["answers"], after["answers"]):
            yield from _content(received, *contents, f"{route} {status}")
        for status in sorted(after["answers"].keys() - before["answers"].keys()):
            if status < "300":
                yield f"{route}: may now succeed with {status}"


def _route(operation):
    parameters = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", [])}
    body = operation.get("requestBody", {})
    return {
        "id": operation["operationId"],
        "security": ["+".join(each) or "none" for each in operation.get("security", [{}])],
        "parameters": closed_object(
            {name: bare(each["schema"]) for name, each in parameters.items()},
            [name for name, each in parameters.items() if each.get("required")],
        ),
        "needs_body": body.get("required", False),
        "body": _by_media_type(body),
        "answers": {status: _by_media_type(it) for status, it in operation["responses"].items()},
    }


def _by_media_type(message):
    return {name: bare(each["schema"]) for name, each in message.get("content", {}).items()}


def _content(comparison, old, new, place):
    yield from _gone(old, new, place)
    for _, before, after in _shared(old, new):
        yield from comparison.breaks(before, after, place)


def _gone(old, new, place):
    return (f"{place} {name}: is gone" for name in old if name not in new)


def _shared(old, new):
    return ((name, old[name], new[name]) for name in old if name in new)
