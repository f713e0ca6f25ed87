"""Swagger UI is slow to load, so each test makes several checks on one page."""

import json

from playwright.sync_api import expect

from tests.browser.actions import button

SWAGGER_PATIENCE = 120_000  # milliseconds


def try_out(page, operation_id):
    page.set_default_timeout(SWAGGER_PATIENCE)
    page.goto("/docs")
    operation = page.locator(f".opblock[id$='-{operation_id}']")
    operation.locator(".opblock-summary-control").click()
    operation.locator(".try-out__btn").click()
    return operation


def execute(operation):
    """The response to what the form now holds."""
    with operation.page.expect_response("**/v1/**") as response:
        operation.locator(".execute").click()
    return response.value


def test_solving_a_file_then_json_then_with_the_examples_of_the_cell_filters(page):
    solve = try_out(page, "solve_puzzle")
    kind = solve.locator(".body-param-content-type select")
    kind.select_option("application/octet-stream")
    file = {"name": "ox.txt", "mimeType": "text/plain", "buffer": b"WORDSEARCH 2 1 OX {OX}"}
    solve.locator("input[type=file]").set_input_files(file)
    execute(solve)
    answer = solve.locator(".live-responses-table .response")
    expect(answer).to_contain_text('"OX"')

    kind.select_option("application/json")
    shown = json.loads(solve.locator("textarea").input_value())
    assert execute(solve).request.post_data_json == shown
    expect(answer).to_contain_text('"CAT"')

    button(solve, "Show 17 optional parameters").click()
    for name in "start", "endpoint", "cell":
        button(solve.locator(f"[data-param-name={name}]"), "Add string item").click()
    assert execute(solve).json()["total"] == 1


def test_a_large_answer_is_plain_text_and_the_page_leads_back_to_the_site(page):
    store = try_out(page, "create_puzzle")
    store.locator("textarea").fill(json.dumps({"grid": ["AB" * 125] * 250, "words": ["BB"]}))
    assert execute(store).status == 201
    store.locator(".live-responses-table .response pre.plain").wait_for()
    assert store.locator("*").count() < 10_000
    page.locator("nav a", has_text="Rover").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Rover")


def test_the_page_opens_on_the_main_job_with_a_body_in_view_and_real_answers(page):
    solve = try_out(page, "solve_puzzle")
    opened = page.locator(".opblock-tag[data-is-open=true]")
    expect(opened).to_have_text(["Solving", "Checking", "Stored puzzles"])
    solve.evaluate("solve => solve.scrollIntoView()")
    expect(solve.locator("textarea")).to_be_in_viewport(ratio=1)
    expect(solve.locator(".execute")).to_be_in_viewport()
    expect(solve.locator(".responses-table")).to_contain_text('"word": "CAT"')
    expect(solve.locator(".responses-table")).not_to_contain_text('"string"')

    page.goto("/healthz")
    page.goto("/docs#/Exporting/convert_puzzle")
    expect(page.locator("[data-param-name=to]")).to_be_visible()
    expect(page.locator("[data-param-name=dpi]")).to_be_hidden()
