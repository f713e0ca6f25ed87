import re

import pytest

PAGES = ["/", "/play/any-id", "/solve", "/make"]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_comes_with_a_strict_policy(client, path):
    response = client.get(path)
    assert response.headers["content-type"] == "text/html; charset=utf-8"
    assert response.headers["x-content-type-options"] == "nosniff"
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", PAGES)
def test_every_address_in_a_page_is_relative_and_answers(client, path):
    page = client.get(path)
    addresses = re.findall(r'(?:href|src)="([^"]*)"', page.text)
    assert addresses
    for address in addresses:
        assert address.startswith(("./", "../"))
        assert client.get(page.url.join(address)).status_code == 200


def test_an_unchanged_asset_is_not_sent_again(client):
    first = client.get("/assets/common/api.js")
    assert first.headers["content-type"] == "text/javascript; charset=utf-8"
    assert first.headers["cache-control"] == "no-cache"
    known = {"If-None-Match": f"W/{first.headers['etag']}"}  # a compressing proxy weakens the tag
    assert client.get("/assets/common/api.js", headers=known).status_code == 304
    assert client.get("/assets/common/dom.js", headers=known).status_code == 200


@pytest.mark.parametrize("name", ["nope.js", "play.html", "common", "%2e%2e/errors.py", "%00"])
def test_nothing_but_assets_is_served_from_the_folder(client, name):
    response = client.get(f"/assets/{name}")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_pages_answer_head_and_refuse_writes(client):
    assert client.head("/").status_code == 200
    assert client.post("/solve").json()["code"] == "method_not_allowed"
