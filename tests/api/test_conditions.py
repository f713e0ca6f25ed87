"""Entity tags: changing only what one has seen, and telling encodings apart."""

import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import at_once

LARGE = {"grid": ["CAT" * 20] * 60, "words": ["cat"]}
PLAIN, GZIP = ({"Accept-Encoding": each} for each in ("identity", "gzip"))


@pytest.fixture
def path(client):
    return client.post("/v1/puzzles", json=LARGE).headers["location"]


def retag(client, path, tag, condition):
    return client.patch(path, json={"tags": [tag]}, headers={"If-Match": condition})


@pytest.mark.parametrize("encoding", [PLAIN, GZIP], ids=["plain", "gzip"])
def test_a_stale_tag_changes_and_deletes_nothing(client, path, encoding):
    stale = client.get(path, headers=encoding).headers["etag"]
    fresh = retag(client, path, "first", f'"other", {stale}').raise_for_status().headers["etag"]

    without_release = fresh.partition("-")[0] + '"'
    for condition in (stale, f"W/{fresh}", without_release, "nonsense"):
        refusal(retag(client, path, "second", condition), 412, "precondition_failed")
        refusal(client.delete(path, headers={"If-Match": condition}), 412, "precondition_failed")

    assert client.get(path).json()["tags"] == ["first"]
    assert retag(client, path, "first", "*").status_code == 200
    assert client.delete(path, headers={"If-Match": fresh}).status_code == 204


def test_of_editors_who_saw_the_same_puzzle_one_wins(serve):
    replicas = serve(), serve()
    path = replicas[0].post("/v1/puzzles", json=LARGE).headers["location"]
    seen = replicas[0].get(path).headers["etag"]

    answers = at_once(lambda number: retag(replicas[number % 2], path, str(number), seen), 8)

    assert sorted(each.status_code for each in answers) == [200] + [412] * 7


def test_a_gzipped_answer_has_a_tag_of_its_own(client, path):
    for address in (path, "/assets/solve/main.js"):
        plain, zipped = (client.get(address, headers=each) for each in (PLAIN, GZIP))
        assert zipped.headers["content-encoding"] == "gzip"
        assert plain.headers["etag"] != zipped.headers["etag"]

        for first, encoding in ((plain, PLAIN), (zipped, GZIP)):
            again = client.get(address, headers=encoding | {"If-None-Match": first.headers["etag"]})
            assert (again.status_code, again.headers["etag"]) == (304, first.headers["etag"])
            assert again.headers["vary"] == first.headers["vary"] == "Accept-Encoding"
