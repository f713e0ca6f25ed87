// Selecting a line: by dragging, by two clicks or taps, or by Enter at each end.

import { cellAt, cellsOf, centreOf, dotAt, letterAt, sameCell, snap } from "../grid/geometry.js";
import { announce } from "../common/dom.js";

export class Selector {
  enabled = true;
  /** The line being selected, or null. */
  line = null;
  /** While a pointer is down: whether this press began the line, and whether it has left its cell. */
  #press = null;

  constructor(grid, onSelect) {
    this.grid = grid;
    this.onSelect = onSelect;
    const listen = (type, listener) =>
      grid.element.addEventListener(type, (event) => event.isPrimary && listener.call(this, event));
    listen("pointerdown", this.#onPress);
    listen("pointermove", this.#onMove);
    listen("pointerup", this.#onRelease);
    listen("pointercancel", this.#onScroll);
    grid.addEventListener("activate", () => this.#onEnter());
    grid.addEventListener("cursor", () => this.#onCursor());
    grid.element.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.line) return;
      this.clear();
      announce("Selection cleared.");
    });
  }

  clear() {
    this.#press = null;
    this.#show(null);
  }

  #onPress(event) {
    const cell = cellAt(this.grid.pointOf(event));
    // A press on a scroll bar has the grid itself as its target.
    if (!this.enabled || event.button !== 0 || event.target === this.grid.element) return;
    if (letterAt(this.grid.letters, cell) === null) return this.clear();
    this.#press = { began: !this.line, cell, moved: false };
    this.grid.moveCursor(cell);
    this.grid.element.setPointerCapture(event.pointerId);
    if (this.line) this.#stretch(centreOf(cell));
    else this.#show(dotAt(cell));
  }

  #onMove(event) {
    if (!this.line) return;
    const point = this.grid.pointOf(event);
    if (!this.#press) return this.#stretch(centreOf(cellAt(point)));
    const { x, y } = centreOf(this.#press.cell);
    if (!this.#press.moved && Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) > 0.7) {
      // A drag always starts where it was pressed, whatever an earlier click left waiting.
      this.#press.moved = true;
      this.line = dotAt(this.#press.cell);
    }
    if (!this.#press.moved) return;
    this.#stretch(point);
    this.#scrollTowards(event);
  }

  #onRelease() {
    if (!this.#press) return;
    const { began, moved } = this.#press;
    this.#press = null;
    if (moved || !began) this.#finish();
  }

  /** The browser took the touch for scrolling. A first tap keeps waiting for its second. */
  #onScroll() {
    if (!this.#press) return;
    const { began } = this.#press;
    this.#press = null;
    this.#show(began ? null : dotAt(this.line.start));
  }

  #scrollTowards({ clientX, clientY }) {
    const { left, right, top, bottom } = this.grid.element.getBoundingClientRect();
    const past = (at, low, high) => (Math.min(0, at - low) + Math.max(0, at - high)) / 4;
    this.grid.element.scrollBy(past(clientX, left, right), past(clientY, top, bottom));
  }

  #onEnter() {
    const { cursor, letters } = this.grid;
    if (this.line) return this.#finish();
    if (!this.enabled || letterAt(letters, cursor) === null) return;
    this.#show(dotAt(cursor));
    announce(`Starting at ${letterAt(letters, cursor)}. Move to the last letter and press Enter.`);
  }

  #onCursor() {
    if (!this.line) return;
    const { cursor, letters } = this.grid;
    this.#stretch(centreOf(cursor));
    const spelled = cellsOf(this.line).map((cell) => letterAt(letters, cell));
    announce(sameCell(this.line.endpoint, cursor) ? spelled.join(" ") : "Not in a straight line.");
  }

  #stretch(point) {
    this.#show(snap(this.grid.letters, this.line.start, point));
  }

  #finish() {
    const { line } = this;
    this.clear();
    this.onSelect(line);
  }

  #show(line) {
    this.line = line;
    this.grid.mark("selection", line ? [line] : []);
  }
}
