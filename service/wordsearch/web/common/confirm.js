// Asking before something that can't be undone.

import { Actions } from "./actions.js";
import { closeButton, el, openDialog } from "./dom.js";

/** Runs `action(api)` if the button named `label` is pressed. The dialog stays open if it fails. */
export function confirmThen(question, consequence, label, action) {
  const problem = el("div", { role: "alert" });
  const actions = new Actions(problem);
  const onclick = () => actions.run((api) => action(api).then(() => dialog.close()), { button });
  const button = el("button", { class: "primary", onclick }, label);
  const buttons = el("div", { class: "row actions" }, closeButton("Cancel"), button);
  const dialog = openDialog(question, el("p", { class: "muted" }, consequence), problem, buttons);
}
