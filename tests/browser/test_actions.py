"""The shared way to run an action, on a page that has only a button and a result."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, in_firefox_too
from tests.browser.network import Held, settle

# `go(how, name)` starts an action that asks for `?name`, and then adds that name to the result.
SET_UP = """async () => {
    const { Actions } = await import("/assets/common/actions.js");
    const { el, openDialog, closeButton } = await import("/assets/common/dom.js");
    const box = el("div", { role: "alert" });
    const [result, trigger] = [el("p", { id: "result" }), el("button", {}, "Go")];
    document.body.replaceChildren(box, result, trigger);
    const actions = new Actions(box, { region: result });
    window.go = (how, name, withButton = false) => void actions[how](async (api) => {
        await api.get(`healthz?${name}`);
        result.append(name);
    }, { button: withButton ? trigger : null });
    window.moveToDialog = () => void openDialog("Dialog", box, closeButton("Cancel"));
}"""


@pytest.fixture
def result(page):
    page.clock.install()
    page.goto("/assets/common/root.js")
    page.evaluate(SET_UP)
    return page.locator("#result")


@pytest.mark.parametrize(
    ("how", "meanwhile", "finally_shown"),
    [("run", "b", "ba"), ("replace", "b", "b"), ("enqueue", "", "ab")],
)
def test_a_later_action_joins_replaces_or_follows_a_slow_one(
    page, result, how, meanwhile, finally_shown
):
    slow = Held(page, r"GET \?a$")
    page.evaluate(f"go('{how}', 'a')")
    slow.wait()
    page.evaluate(f"go('{how}', 'b')")
    settle(page)
    expect(result).to_have_text(meanwhile)
    slow.release()
    settle(page)
    expect(result).to_have_text(finally_shown)
    expect(result).not_to_have_attribute("aria-busy", "true")


@in_firefox_too
def test_a_busy_button_ignores_a_second_press(page, result):
    slow = Held(page, r"GET \?a$")
    page.evaluate("go('replace', 'a', true), go('replace', 'b', true)")
    expect(button(page, "Go")).to_have_attribute("aria-busy", "true")
    expect(result).to_have_attribute("aria-busy", "true")
    slow.release()
    expect(result).to_have_text("a")
    expect(button(page, "Go")).not_to_have_attribute("aria-busy", "true")


@pytest.mark.parametrize(
    ("ending", "message"), [(Held.fail, "could not be reached"), (Held.time_out, "in time")]
)
def test_a_lost_request_frees_the_queue_and_can_be_tried_again(page, result, ending, message):
    lost = Held(page, r"GET \?a$")
    page.evaluate("go('enqueue', 'a'), go('enqueue', 'b')")
    ending(lost)
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(result).to_have_text("b")
    button(page, "Try again").click()
    expect(result).to_have_text("ba")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_slow_action_can_be_stopped(page, result):
    slow = Held(page, r"GET \?a$")
    page.evaluate("go('run', 'a')")
    slow.wait()
    page.clock.fast_forward(3000)
    button(page, "Stop waiting").click()
    slow.release()
    settle(page)
    expect(result).to_be_empty()
    button(page, "Try again").click()
    expect(result).to_have_text("a")


@in_firefox_too
def test_closing_a_dialog_drops_its_action(page, result):
    slow = Held(page, r"GET \?a$")
    page.evaluate("moveToDialog(), go('run', 'a')")
    slow.wait()
    button(page, "Cancel").click()
    slow.release()
    settle(page)
    expect(result).to_be_empty()
