"""The guide in docs/integrating.md, followed from its first command to its last."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.actions import cell
from tests.browser.chromium import CHROMIUM, DESKTOP, NO_CHROMIUM, launched
from tests.clients.examples import ADDRESS, guide_and_clients, need, run

SECRET = "the-secret-of-my-site"
SECTIONS, _ = guide_and_clients()
LAST_SECTION = "Read the results"


@pytest.fixture
def site(tmp_path):
    """The origin at which the guide's folder is served."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def joined(language, headings):
    return "".join(text for each in headings for its, text in SECTIONS[each] if its == language)


def follow(folder, client, *headings, before=""):
    """Run those sections' commands in one shell, and check what they print."""
    script = joined("sh", headings).replace(ADDRESS, str(client.base_url).rstrip("/"))
    printed = run(folder, "bash", "-eo", "pipefail", "-c", f"SECRET={SECRET}\n{before}\n{script}")
    assert printed == joined("text", headings).strip()


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_the_guide_leads_to_a_game_in_another_site_and_its_result(serve, site, tmp_path):
    need("curl")
    need("jq")
    client = serve(api_keys=f"mysite:{SECRET}", frame_origins=site)
    client.headers["Authorization"] = f"Bearer {SECRET}"

    follow(tmp_path, client, *(heading for heading in SECTIONS if heading != LAST_SECTION))

    assert (tmp_path / "fruit.pdf").read_bytes().startswith(b"%PDF")
    (puzzle,) = client.get("/v1/puzzles").json()["puzzles"]
    with launched() as browser:
        page = browser.new_page(**DESKTOP)
        page.goto(site)
        game = page.frame_locator("iframe")
        for occurrence in client.get(f"/v1/puzzles/{puzzle['id']}/occurrences").json()[
            "occurrences"
        ]:
            cell(game, **occurrence["start"]).drag_to(
                cell(game, **occurrence["endpoint"]), force=True
            )
        expect(page.locator("#score")).to_have_text("Well done!", timeout=60_000)

    follow(tmp_path, client, "Start the service", LAST_SECTION, before=f"ID={puzzle['id']}")
