// Play links: making one, and handing it over as an address, a QR code or an iframe.

import { Actions } from "./actions.js";
import { closeButton, el, field, openDialog } from "./dom.js";
import { urlOf } from "./root.js";
import { plural } from "./text.js";

const TITLE = "Share this puzzle";
const HINT_LIMITS = [1, 2, 3, 5, 10];
const explanation = () => el("p", { class: "muted" }, "Everyone who opens the link gets a fresh game of their own.");

/** Built from the page's own address, which is right behind any proxy. */
export const linkTo = (playId) => urlOf(`play/${playId}`).href;

/** The teacher's page for a link. */
export const resultsOf = (puzzleId, playId) => urlOf(`results?${new URLSearchParams({ puzzle: puzzleId, link: playId })}`).href;

/** What a link lets its players do: "Asks for a name · no cheat box · 3 hints". */
export function describeRules({ ask_name: askName, allow_reveal: reveal, allow_hints: hints, max_hints: most }) {
  const hintRule = !hints || most === 0 ? "no hints" : most === null ? "any number of hints" : plural(most, "hint");
  return [askName ? "Asks for a name" : "No names", reveal ? "cheat box" : "no cheat box", hintRule].join(" · ");
}

/** Asks what players may do, and makes a link to the puzzle whose id `storedId(api)` resolves to. */
export function openShareDialog(storedId) {
  const checkbox = (checked) => el("input", { type: "checkbox", checked });
  const [askName, reveal, hints] = [checkbox(false), checkbox(true), checkbox(true)];
  const limits = HINT_LIMITS.map((limit) => el("option", {}, limit));
  const maxHints = el("select", {}, el("option", { value: "" }, "No limit"), limits);
  hints.addEventListener("change", () => (maxHints.disabled = !hints.checked));
  const problem = el("div", { role: "alert" });
  const actions = new Actions(problem);
  const create = () => {
    const rules = { ask_name: askName.checked, allow_reveal: reveal.checked, allow_hints: hints.checked };
    if (hints.checked && maxHints.value) rules.max_hints = Number(maxHints.value);
    const action = async (api) => {
      const puzzleId = await storedId(api);
      const link = await api.post(`v1/puzzles/${puzzleId}/links`, rules);
      dialog.close();
      showLinkDialog(puzzleId, link.play_id);
    };
    actions.run(action, { button });
  };
  const button = el("button", { class: "primary", onclick: create }, "Create link");
  const warning = keylessWarning();
  const dialog = openDialog(
    TITLE,
    explanation(),
    el("label", { class: "check" }, askName, "Ask each player for a name"),
    el("label", { class: "check" }, reveal, "Offer the cheat box, which shows the solution"),
    el("label", { class: "check" }, hints, "Offer hints"),
    field("Hints for each game", maxHints),
    warning,
    problem,
    el("div", { class: "row actions" }, closeButton("Cancel"), button),
  );
  actions.run(async (api) => (warning.hidden = (await api.get("v1/access")).keys_required));
}

function keylessWarning() {
  const text =
    "This service has no keys, so these choices protect nothing: anyone who can open the link can " +
    "also open the rest of the site, with the solution and the results.";
  return el("p", { class: "notice warn", role: "status", hidden: true }, text);
}

export function showLinkDialog(puzzleId, playId) {
  const results = el("a", { class: "button", href: resultsOf(puzzleId, playId) }, "QR code and results");
  openDialog(
    TITLE,
    explanation(),
    linkField(playId),
    embedding(playId),
    el("div", { class: "row actions" }, results, closeButton("Done")),
  );
}

export const linkField = (playId) => copyable("Play link", el("input", { value: linkTo(playId) }), "Copy link");

export function qrCode(playId) {
  const src = urlOf(`v1/links/${playId}/qr?${new URLSearchParams({ url: linkTo(playId) })}`);
  return el("img", { class: "qr", src, alt: "The link as a QR code", width: 240, height: 240 });
}

/** The HTML that puts a link's game in another site. */
export function embedding(playId) {
  const snippet = `<iframe src="${linkTo(playId)}" title="Word search" width="100%" height="640" style="border: 0"></iframe>`;
  const note = "The game shows only on sites that whoever runs this service has allowed.";
  return el(
    "details",
    {},
    el("summary", {}, "Put the game in another site"),
    el(
      "div",
      { class: "stack" },
      copyable("HTML to paste", el("textarea", { rows: 4, class: "small" }, snippet), "Copy HTML"),
      el("p", { class: "muted small" }, note),
    ),
  );
}

function copyable(label, control, buttonLabel) {
  const status = el("span", { class: "muted small", role: "status" });
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(control.value);
      status.textContent = "Copied.";
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      control.select();
      status.textContent = "It is selected: copy it from there.";
    }
  };
  control.readOnly = true;
  control.addEventListener("focus", () => control.select());
  const button = el("button", { type: "button", class: "primary", onclick }, buttonLabel);
  return el("div", { class: "stack" }, field(label, control), el("div", { class: "row" }, button, status));
}
