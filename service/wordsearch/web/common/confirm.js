// Asking before something that can't be undone.

import { closeButton, el, openDialog } from "./dom.js";
import { attempt } from "./problems.js";

/** Runs `action` if the button named `label` is pressed. The dialog stays open if it fails. */
export function confirmThen(question, consequence, label, action) {
  const problem = el("div", { role: "alert" });
  const onclick = ({ target }) => attempt(problem, () => action().then(() => dialog.close()), target);
  const confirm = el("button", { class: "primary", onclick }, label);
  const actions = el("div", { class: "row actions" }, closeButton("Cancel"), confirm);
  const dialog = openDialog(question, el("p", { class: "muted" }, consequence), problem, actions);
}
