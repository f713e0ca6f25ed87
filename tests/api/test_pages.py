import re

import pytest

PAGES = ["/", "/play/any-id", "/solve", "/make", "/library", "/rover", "/results"]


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


def frame_ancestors(response):
    return re.search("frame-ancestors ([^;]*)", response.headers["content-security-policy"])[1]


def test_only_a_play_link_can_be_framed_and_only_by_the_listed_sites(client, serve):
    assert frame_ancestors(client.get("/play/any-id")) == "'none'"
    framed = serve(frame_origins="https://school.example, http://localhost:9000")
    link_page = framed.get("/play/any-id")
    assert frame_ancestors(link_page) == "https://school.example http://localhost:9000"
    for path in {*PAGES, "/docs"} - {"/play/any-id"}:
        assert frame_ancestors(framed.get(path)) == "'none'"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/play", "/"),
        ("/play/", "/"),
        ("/play/abc/", "/play/abc"),
        ("/play/a%3Fb/", "/play/a%3Fb"),
        ("/solve/?puzzle=sample", "/solve?puzzle=sample"),
        ("/docs/", "/docs"),
    ],
)
def test_a_mistyped_address_leads_to_its_page(client, typed, meant):
    assert not client.get(typed).headers["location"].startswith(("/", "http"))
    response = client.get(typed, follow_redirects=True)
    assert (response.status_code, response.url.raw_path.decode()) == (200, meant)


@pytest.mark.parametrize("path", ["/nope", "/play/a/b"])
def test_an_unknown_address_is_a_page_for_browsers_and_a_problem_for_programs(client, path):
    browser = {"Accept": "text/html,*/*;q=0.8"}
    page = client.get(path, headers=browser)
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    stylesheet = re.search(r'href="([^"]*css)"', page.text)[1]
    assert client.get(page.url.join(stylesheet)).status_code == 200
    assert client.get(path).json()["code"] == "not_found"
    assert client.get(f"/v1{path}", headers=browser).json()["code"] == "not_found"
