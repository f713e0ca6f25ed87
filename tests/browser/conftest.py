"""Real pages in a real browser. A console error or a request to another host fails the test."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import CHROMIUM, DESKTOP, FIREFOX, NO_CHROMIUM

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"
PATIENCE = 60_000  # milliseconds

# Chromium logs each refused request, though to a page a refusal is just an answer.
REFUSAL = re.compile(r"Failed to load resource: .*(status of (4\d\d|503)|INTERNET_DISCONNECTED)")


# Playwright keeps an event loop in the main thread, which must be gone before other tests run.
@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    with playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


@pytest.fixture(scope="package")
def firefox(playwright):
    if not FIREFOX:
        pytest.skip("no firefox on PATH")
    # This channel speaks WebDriver BiDi to an ordinary Firefox, rather than to Playwright's build.
    with playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX) as browser:
        yield browser


@pytest.fixture
def browser_name():
    return "chromium"


@pytest.fixture
def browser(request, browser_name):
    return request.getfixturevalue(browser_name)


@pytest.fixture
def open_page(browser, client):
    """Opens a page in a fresh profile. Takes the options of Playwright's `new_context`.

    `other_site` is a second origin that the page may visit.
    """
    contexts, faults = [], []

    def open_page(base_url=client.base_url, other_site=None, **options):
        base_url = str(base_url)
        context = browser.new_context(base_url=base_url, **DESKTOP | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        own = (base_url.rstrip("/") + "/", "blob:", "data:", *filter(None, [other_site]))

        def on_request(request):
            if not request.url.startswith(own):
                faults.append(f"a request to {request.url}")

        def on_console(message):
            is_call = re.search("/v1/|/healthz|/favicon.ico", message.location["url"])
            refusal = is_call and REFUSAL.match(message.text)
            if message.type == "error" and not refusal:
                faults.append(f"{message.text} at {message.location['url']}")

        context.on("request", on_request)
        context.on("console", on_console)
        context.on("weberror", lambda event: faults.append(event.error.stack or event.error))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="module")
def run_js(chromium, client):
    """Calls a JavaScript function with a module of web/ and an argument, and gives its result."""
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(str(client.base_url.join("/healthz")))

        def run_js(module, function, argument=None):
            call = f"async (argument) => ({function})(await import('/assets/{module}'), argument)"
            return page.evaluate(call, argument)

        yield run_js


@pytest.fixture
def check_accessibility():
    """Fails if axe-core finds anything in a page as it stands."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci --prefix tests/browser`")

    def check_accessibility(page):
        page.evaluate(AXE.read_text("utf-8"))
        violations = page.evaluate("async () => (await axe.run()).violations")
        found = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]
        assert not found, "\n".join(found)

    return check_accessibility
