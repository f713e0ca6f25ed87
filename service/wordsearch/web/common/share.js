// Play links: making one, and handing it over.

import { api } from "./api.js";
import { closeButton, el, field, openDialog } from "./dom.js";
import { attempt } from "./problems.js";
import { urlOf } from "./root.js";

const TITLE = "Share this puzzle";
const explanation = () => el("p", { class: "muted" }, "Everyone who opens the link gets a fresh game of their own.");

/** Built from the page's own address, which is right behind any proxy. */
export const linkTo = (playId) => urlOf(`play/${playId}`).href;

/** Asks what players may do, and makes a link to the puzzle whose id `storedId()` resolves to. */
export function openShareDialog(storedId) {
  const reveal = el("input", { type: "checkbox", checked: true });
  const hints = el("input", { type: "checkbox", checked: true });
  const problem = el("div", { role: "alert" });
  const create = async () => {
    const rules = { allow_reveal: reveal.checked, allow_hints: hints.checked };
    const link = await api.post(`v1/puzzles/${await storedId()}/links`, rules);
    dialog.close();
    showLinkDialog(link.play_id);
  };
  const onclick = ({ target }) => attempt(problem, create, target);
  const dialog = openDialog(
    TITLE,
    explanation(),
    el("label", { class: "check" }, reveal, "Offer the cheat box, which shows the solution"),
    el("label", { class: "check" }, hints, "Offer hints"),
    problem,
    el("div", { class: "row actions" }, closeButton("Cancel"), el("button", { class: "primary", onclick }, "Create link")),
  );
}

export function showLinkDialog(playId) {
  const input = el("input", { readonly: true, value: linkTo(playId), onfocus: () => input.select() });
  const status = el("p", { class: "muted small", role: "status" });
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(input.value);
      status.textContent = "Copied.";
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      input.select();
      status.textContent = "The link is selected: copy it from there.";
    }
  };
  openDialog(
    TITLE,
    explanation(),
    field("Play link", input),
    el("div", { class: "row actions" }, status, closeButton("Done"), el("button", { class: "primary", onclick }, "Copy link")),
  );
}
