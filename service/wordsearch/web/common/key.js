// The API key: asked for when the service wants one, and kept until the tab is closed.

import { closeButton, el, field, openDialog } from "./dom.js";
import { tabMemory } from "./memory.js";

const changes = new EventTarget();
let openQuestion = null;

export const currentKey = () => tabMemory.get("key");

/** Resolves to whether a key was entered. Requests refused at the same time share one dialog. */
export function askForKey() {
  const remark = currentKey()
    ? el("p", { class: "notice bad", role: "alert" }, "That key was not accepted.")
    : el("p", { class: "muted" }, "Whoever runs this service can give you one. Only this tab keeps it.");
  openQuestion ??= showKeyDialog("This service needs a key", remark).then((key) => {
    openQuestion = null;
    setKey(key);
    return key !== null;
  });
  return openQuestion;
}

/** A button for someone whose key is accepted, but is not the one that owns what they are after. */
export function changeKeyButton(attributes = {}) {
  const onclick = async () => {
    const remark = el("p", { class: "muted" }, "Each key has its own puzzles, results and maps. The page will load again.");
    const key = await showKeyDialog("Use another key", remark);
    if (key === null) return;
    setKey(key);
    location.reload();
  };
  const button = el("button", { type: "button", onclick, ...attributes }, "Change key");
  const showIfUseful = () => (button.hidden = !currentKey());
  changes.addEventListener("change", showIfUseful);
  showIfUseful();
  return button;
}

function setKey(key) {
  tabMemory.set("key", key);
  changes.dispatchEvent(new Event("change"));
}

/** Resolves to the key that was entered, or to null. */
function showKeyDialog(title, remark) {
  const input = el("input", {
    type: "password",
    required: true,
    autocomplete: "current-password",
    pattern: "[ -~]+", // fetch refuses other characters in a header
    title: "A key has only ASCII letters, digits and punctuation.",
  });
  const form = el(
    "form",
    { class: "stack", method: "dialog" },
    remark,
    field("API key", input),
    el(
      "div",
      { class: "row actions" },
      closeButton("Cancel"),
      el("button", { class: "primary", value: "entered" }, "Continue"),
    ),
  );
  const dialog = openDialog(title, form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "entered" ? input.value.trim() : null));
  });
}
