// The list of occurrences: a listbox of which only the rows in view are in the document.

import { DIRECTIONS } from "../grid/geometry.js";
import { el, unseen } from "../common/dom.js";
import { describeStart } from "../common/text.js";
import { NO_SPAN, offsetShowing, slide, spanInView } from "../common/window.js";

const ROW_HEIGHT = 36;

export class OccurrenceList {
  #rows = el("div");
  #sheet = el("div", { class: "sheet" }, this.#rows);
  #span = NO_SPAN;
  #occurrences = [];
  #selection = null;

  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
    element.style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    element.append(this.#sheet);
    element.addEventListener("scroll", () => this.#draw(), { passive: true });
    window.addEventListener("resize", () => this.#draw());
  }

  show(occurrences, selection) {
    this.#occurrences = occurrences;
    this.#selection = selection;
    this.#span = NO_SPAN;
    this.element.hidden = occurrences.length === 0;
    this.#sheet.style.height = `${occurrences.length * ROW_HEIGHT}px`;
    this.element.scrollTop = 0;
    this.#draw();
  }

  /** Shows a new selection, with its selected row in view. */
  update(selection) {
    this.#selection = selection;
    const top = selection.selected * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = offsetShowing(top, top + ROW_HEIGHT, scrollTop, clientHeight);
    this.#draw();
  }

  #draw() {
    const { scrollTop: offset, clientHeight: length } = this.element;
    const span = spanInView({ offset, length, size: ROW_HEIGHT, count: this.#occurrences.length });
    slide(this.#rows, this.#span, span, (index) => this.#makeRow(index));
    this.#span = span;
    this.#rows.style.top = `${span.from * ROW_HEIGHT}px`;
    this.element.removeAttribute("aria-activedescendant");
    [...this.#rows.children].forEach((row, place) => this.#markRow(row, span.from + place));
  }

  #makeRow(index) {
    const { word, start, direction } = this.#occurrences[index];
    const attributes = {
      id: `occurrence-${index}`,
      role: "option",
      "aria-posinset": index + 1,
      "aria-setsize": this.#occurrences.length,
      onclick: () => this.onPick(index),
    };
    return el(
      "div",
      attributes,
      el("bdi", {}, word),
      el("span", { class: "muted small number", "aria-hidden": "true" }, `${start.row + 1}, ${start.col + 1}`),
      el("span", { class: "muted", "aria-hidden": "true" }, DIRECTIONS[direction].arrow),
      unseen(""), // says the place and the state in words
    );
  }

  #markRow(row, index) {
    const selected = index === this.#selection.selected;
    const revealed = this.#selection.revealed.has(index);
    row.ariaSelected = String(selected);
    const description = `${describeStart(this.#occurrences[index])}, ${revealed ? "revealed" : "hidden"}`;
    if (row.lastChild.textContent !== description) row.lastChild.textContent = description;
    row.classList.toggle("revealed", revealed);
    if (selected) this.element.setAttribute("aria-activedescendant", row.id);
  }
}
