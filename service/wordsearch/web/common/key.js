// The API key: asked for when the service wants one, and kept until the tab is closed.

import { closeButton, el, field, openDialog } from "./dom.js";
import { tabMemory } from "./memory.js";

let openQuestion = null;

export const currentKey = () => tabMemory.get("key");

/** Resolves to whether a key was entered. Requests refused at the same time share one dialog. */
export function askForKey() {
  openQuestion ??= showKeyDialog().finally(() => (openQuestion = null));
  return openQuestion;
}

function showKeyDialog() {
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
    currentKey()
      ? el("p", { class: "notice bad", role: "alert" }, "That key was not accepted.")
      : el("p", { class: "muted" }, "Whoever runs this service can give you one. Only this tab keeps it."),
    field("API key", input),
    el(
      "div",
      { class: "row actions" },
      closeButton("Cancel"),
      el("button", { class: "primary", value: "entered" }, "Continue"),
    ),
  );
  const dialog = openDialog("This service needs a key", form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const entered = dialog.returnValue === "entered";
      tabMemory.set("key", entered ? input.value.trim() : null);
      resolve(entered);
    });
  });
}
