import json
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.api import examples

CONTRACT = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_text())
OPERATIONS = {
    operation["operationId"]: (path, method, operation)
    for path, operations in CONTRACT["paths"].items()
    for method, operation in operations.items()
}
WITHIN_CONTRACT = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_the_committed_contract_is_current(client):
    assert client.get("/openapi.json").json() == CONTRACT, "run `make openapi`"


def test_solving_comes_first():
    assert next(iter(CONTRACT["paths"])) == "/v1/solve"


def test_every_answer_is_typed_and_every_refusal_a_problem():
    for name, (_, _, operation) in OPERATIONS.items():
        for status, answer in operation["responses"].items():
            content = answer.get("content", {})
            if status in ("204", "304"):
                assert not content, name
            elif status >= "400":
                assert list(content) == ["application/problem+json"], name
            else:
                assert content, name
                assert all(each["schema"] for each in content.values()), name


def test_every_json_answer_has_an_example_that_the_service_gives():
    assert examples.RECORDED.read_text("utf-8") == examples.record(), "run `make openapi`"
    for name, (_, _, operation) in OPERATIONS.items():
        for status, answer in operation["responses"].items():
            if status >= "400":
                assert CONTRACT["components"]["examples"][status]["value"]["status"] == int(status)
            elif content := answer.get("content", {}).get("application/json"):
                assert content["example"], name


def first_example(holder):
    """What Swagger UI fills in for a parameter or a body."""
    if "examples" in holder:
        return next(iter(holder["examples"].values()))["value"]
    schema = holder["schema"]
    schema = CONTRACT["components"]["schemas"].get(schema.get("$ref", "").split("/")[-1], schema)
    if "examples" in schema:
        return schema["examples"][0]
    return {name: field["default"] for name, field in schema["properties"].items()}


# These show, change or delete something of the caller's own, whose id no example can know.
NEED_AN_ID = {"paint_map", "clear_map_visits", *(name for name in OPERATIONS if "delete" in name)}
NEED_AN_ID |= {"update_puzzle", "get_set", "preview_play_link", "get_play_link_qr"}
NEED_AN_ID |= {"list_link_games", "list_link_words"}
NEED_AN_ID |= {"export_set", "get_set_request", "put_puzzle_request"}


@pytest.mark.parametrize("name", sorted(OPERATIONS.keys() - NEED_AN_ID))
def test_the_first_example_of_a_route_works_as_it_stands(client, name):
    path, method, operation = OPERATIONS[name]
    required = [each for each in operation.get("parameters", []) if each["required"]]
    values = {each["name"]: first_example(each) for each in required}
    query = {each["name"]: values[each["name"]] for each in required if each["in"] == "query"}
    bodies = operation.get("requestBody", {}).get("content")
    body = bodies and first_example(bodies["application/json"])

    response = client.request(method, path.format(**values), params=query, json=body)

    assert response.is_success, response.text


@schemathesis.openapi.from_dict(CONTRACT).parametrize()
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
def test_no_generated_request_gets_an_answer_outside_the_contract(client, case):
    case.call_and_validate(base_url=str(client.base_url), checks=WITHIN_CONTRACT, timeout=300)
