import pytest

from tests.api.checks import refusal
from tests.operations.calls import PUZZLE

LISTED = {"Origin": "https://school.example"}
UNLISTED = {"Origin": "https://elsewhere.example"}
PREFLIGHT = {
    "Access-Control-Request-Method": "DELETE",
    "Access-Control-Request-Headers": "authorization, content-type",
}


def test_a_listed_origin_may_write_and_read_the_headers_that_matter(serve):
    client = serve(cors_origins="http://localhost:3000, HTTPS://School.example:443/")

    stored = client.post("/v1/puzzles", json=PUZZLE, headers=LISTED)

    assert stored.status_code == 201
    assert stored.headers["access-control-allow-origin"] == LISTED["Origin"]
    exposed = stored.headers["access-control-expose-headers"].split(", ")
    assert {"Location", "ETag", "Retry-After", "Content-Disposition"} <= set(exposed)


def test_a_preflight_needs_no_key_and_a_refusal_can_be_read(serve):
    client = serve(cors_origins=LISTED["Origin"], api_keys="ann:secret")

    allowed = client.options("/v1/puzzles/any", headers=LISTED | PREFLIGHT)
    refused = client.get("/v1/puzzles", headers=LISTED)

    assert allowed.status_code == 200
    assert "authorization" in allowed.headers["access-control-allow-headers"]
    refusal(refused, 401, "unauthorized")
    assert refused.headers["access-control-allow-origin"] == LISTED["Origin"]


def test_a_star_lists_every_origin(serve):
    stored = serve(cors_origins="*").post("/v1/puzzles", json=PUZZLE, headers=UNLISTED)

    assert (stored.status_code, stored.headers["access-control-allow-origin"]) == (201, "*")


@pytest.mark.parametrize("listed", ["", LISTED["Origin"]])
def test_an_unlisted_origin_can_neither_write_nor_read(serve, listed):
    client = serve(cors_origins=listed)

    refusal(client.post("/v1/puzzles", json=PUZZLE, headers=UNLISTED), 403, "forbidden")
    refusal(client.options("/v1/puzzles", headers=UNLISTED | PREFLIGHT), 403, "forbidden")
    read = client.get("/v1/puzzles", headers=UNLISTED)
    assert read.json()["puzzles"] == []
    assert "access-control-allow-origin" not in read.headers


@pytest.mark.parametrize(
    ("origin", "headers", "status"),
    [
        ("http://ours.example:8000", {"Host": "ours.example:8000"}, 201),
        ("https://ours.example", {"Host": "ours.example:443"}, 201),
        ("https://ours.example", {"X-Forwarded-Host": "ours.example"}, 201),
        ("https://ours.example:8443", {"Host": "ours.example", "X-Forwarded-Port": "8443"}, 201),
        ("https://ours.example", {"Sec-Fetch-Site": "same-origin"}, 201),
        ("http://ours.example:3000", {"Host": "ours.example:8000"}, 403),
        ("http://ours.example", {"Host": "ours.example", "Sec-Fetch-Site": "cross-site"}, 403),
        ("https://blog.ours.example", {"Sec-Fetch-Site": "same-site"}, 403),
        ("null", {}, 403),
    ],
)
def test_only_the_services_own_pages_may_write_unlisted(client, origin, headers, status):
    response = client.post("/v1/puzzles", json=PUZZLE, headers={"Origin": origin, **headers})

    assert response.status_code == status
