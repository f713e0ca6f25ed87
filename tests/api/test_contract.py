import json
from pathlib import Path

import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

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


@schemathesis.openapi.from_dict(CONTRACT).parametrize()
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
def test_no_generated_request_gets_an_answer_outside_the_contract(client, case):
    case.call_and_validate(base_url=str(client.base_url), checks=WITHIN_CONTRACT, timeout=300)
