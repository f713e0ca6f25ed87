// Showing failed requests and findings.

import { el } from "./dom.js";
import { capitalised, describeField, describeFinding, isolated } from "./text.js";
import { inPageWords } from "./wording.js";

/**
 * Shows a Problem in `box`, with a button for `retry` if trying again may help. A box of the class
 * "banner" lies over the top of the page, so that it moves nothing, and can be dismissed.
 */
export function showProblem(box, { message, errors, code, isTemporary }, retry = null) {
  // A problem's message often repeats a finding, and nothing is said twice.
  const isFirstFinding = errors.length > 0 && message.startsWith(errors[0].message);
  const heading = isFirstFinding ? "That didn’t work." : message;
  const findings = errors.filter((finding) => !heading.includes(finding.message));
  const mayRetry = retry && (isTemporary || code === "unauthorized");
  const dismiss = { type: "button", class: "quiet", "aria-label": "Dismiss", onclick: () => box.replaceChildren() };
  const notice = el(
    "div",
    { class: "notice bad problem" },
    el("div", {}, el("strong", {}, inPageWords(heading)), findingList(findings)),
    mayRetry && el("button", { type: "button", onclick: retry }, "Try again"),
    box.matches(".banner") && el("button", dismiss, "×"),
  );
  box.replaceChildren(notice);
}

/** A list of findings. `linkOf(finding)` may give `{ label, go }`, to lead to the finding's place. */
export function findingList(findings, linkOf = () => null) {
  if (findings.length === 0) return null;
  const items = findings.map((finding) => {
    const link = linkOf(finding);
    const place = describePlace(finding);
    const lead = link
      ? el("button", { type: "button", class: "place", onclick: link.go }, link.label)
      : place && el("span", { class: "place" }, place);
    return el("li", {}, lead, lead && ": ", inPageWords(describeFinding(finding)));
  });
  return el("ul", { class: "findings", tabindex: 0 }, items);
}

/** Fills `box` with such a list, or hides it if there are no findings. */
export function showFindings(box, findings, linkOf) {
  box.hidden = findings.length === 0;
  box.replaceChildren(findingList(findings, linkOf) ?? "");
}

export function describePlace({ page_number: page, sheet, cell, line, column, offset, pointer, parameter }) {
  const inFile = [
    page && `page ${page}`,
    sheet && `sheet “${isolated(sheet)}”`,
    cell && `cell ${cell}`,
    line && `line ${line}`,
    line && column && `column ${column}`,
  ].filter(Boolean);
  if (inFile.length > 0) return capitalised(inFile.join(", "));
  if (Number.isInteger(offset)) return `Byte ${offset}`;
  return describeField(pointer ?? parameter ?? "") || null;
}
