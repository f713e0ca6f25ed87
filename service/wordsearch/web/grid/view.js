// The letter grid of every page: an ARIA grid that scrolls, with a keyboard cursor and marks.
// Of a large grid only the part in view is in the document.

import { el } from "../common/dom.js";
import { NO_SPAN, offsetShowing, slide, spanInView } from "../common/window.js";
import { dotAt } from "./geometry.js";
import { Marks } from "./marks.js";

// Cell sizes in pixels. A grid that would need cells below the smallest scrolls instead.
const CELL = { smallest: 15, largest: 52, scrolling: 28 };
const MOST_CELLS_DRAWN_WHOLE = 2500; // so that a screen reader can browse an ordinary puzzle

const CURSOR_KEYS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};

/** Sends "cursor" when a key moves the cursor, and "activate" on Enter or Space. */
export class GridView extends EventTarget {
  letters = [[]];
  cursor = { row: 0, col: 0 };
  #marks = new Marks();
  #rows = el("div", { class: "grid-rows", role: "rowgroup" });
  #sheet = el("div", { class: "grid-sheet" }, this.#marks.element, this.#rows);
  #cellSize = CELL.scrolling;
  #drawn = { rows: NO_SPAN, cols: NO_SPAN };

  constructor(element) {
    super();
    this.element = element;
    Object.assign(element, { role: "grid", tabIndex: 0, dir: "ltr", translate: false });
    element.classList.add("grid");
    element.append(this.#sheet);
    element.addEventListener("scroll", () => this.#draw(), { passive: true });
    element.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("resize", () => this.#fit());
    // The room for it can also change by itself. Fitting at once could set off the observer again.
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(element.parentElement);
  }

  /** Shows a grid without marks. The element must not be hidden, since the cells are sized to it. */
  show(letters, language = null) {
    this.letters = letters;
    const [width, height] = [letters[0].length, letters.length];
    Object.assign(this.element, { ariaColCount: width, ariaRowCount: height });
    this.#rows.lang = language ?? "";
    this.#rows.replaceChildren();
    this.#drawn = { rows: NO_SPAN, cols: NO_SPAN };
    this.#marks.reset(width, height);
    this.element.scrollTo(0, 0);
    this.#fit();
    const row = Math.max(0, letters.findIndex((cells) => cells.some(Boolean)));
    this.moveCursor({ row, col: Math.max(0, letters[row].findIndex(Boolean)) });
  }

  /** Whether all of the grid is in view without scrolling. */
  get fits() {
    return this.element.classList.contains("fits");
  }

  mark(layer, lines) {
    this.#marks.set(layer, lines);
  }

  moveCursor(cell) {
    this.cursor = cell;
    this.mark("cursor", [dotAt(cell)]);
    this.#pointAtCursor();
  }

  /** Where a pointer event is, in cells. */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    return { x: (clientX - left) / this.#cellSize, y: (clientY - top) / this.#cellSize };
  }

  /** Scrolls a line to the middle unless it is in view; of a line that is too long, its start. */
  scrollToLine({ start, endpoint }) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const size = this.#cellSize;
    const along = (first, last, offset, length) => {
      const end = (Math.abs(last - first) + 1) * size > length ? first : last;
      return offsetShowing(Math.min(first, end) * size, (Math.max(first, end) + 1) * size, offset, length);
    };
    this.element.scrollTo(
      along(start.col, endpoint.col, scrollLeft, clientWidth),
      along(start.row, endpoint.row, scrollTop, clientHeight),
    );
    this.#draw();
  }

  #fit() {
    const [width, height] = [this.letters[0].length, this.letters.length];
    const { offsetWidth, style, classList } = this.element;
    if (offsetWidth === 0) return;
    const maxHeight = parseFloat(getComputedStyle(this.element).maxHeight);
    const fitting = Math.floor(Math.min(offsetWidth / width, maxHeight / height));
    const fits = fitting >= CELL.smallest;
    // Half a column at the edge shows that there are more.
    const cutting = Math.round(offsetWidth / (Math.floor(offsetWidth / CELL.scrolling) + 0.5));
    this.#cellSize = fits ? Math.min(fitting, CELL.largest) : cutting;
    classList.toggle("fits", fits);
    style.setProperty("--cell", `${this.#cellSize}px`);
    this.#sheet.style.width = `${width * this.#cellSize}px`;
    this.#sheet.style.height = `${height * this.#cellSize}px`;
    this.#draw({ resized: true });
  }

  #draw({ resized = false } = {}) {
    this.#shadeEdges();
    const before = this.#drawn;
    const { rows, cols } = this.#spansToDraw();
    const same = (a, b) => a.from === b.from && a.to === b.to;
    if (!resized && same(rows, before.rows) && same(cols, before.cols)) return;
    if (!same(cols, before.cols)) {
      [...this.#rows.children].forEach((element, index) => {
        const row = before.rows.from + index;
        if (row < rows.from || row >= rows.to) return;
        slide(element, before.cols, cols, (col) => this.#makeCell(row, col));
      });
    }
    slide(this.#rows, before.rows, rows, (row) => this.#makeRow(row, cols));
    this.#rows.style.top = `${rows.from * this.#cellSize}px`;
    this.#rows.style.left = `${cols.from * this.#cellSize}px`;
    this.#drawn = { rows, cols };
    this.#marks.limitTo({ top: rows.from, bottom: rows.to, left: cols.from, right: cols.to });
    this.#pointAtCursor();
  }

  /** A phone shows no scroll bar, so each edge that has more behind it is shaded. */
  #shadeEdges() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight, classList } = this.element;
    classList.toggle("more-left", scrollLeft > 1);
    classList.toggle("more-above", scrollTop > 1);
    classList.toggle("more-right", scrollLeft + clientWidth < scrollWidth - 1);
    classList.toggle("more-below", scrollTop + clientHeight < scrollHeight - 1);
  }

  #spansToDraw() {
    const [width, height] = [this.letters[0].length, this.letters.length];
    if (width * height <= MOST_CELLS_DRAWN_WHOLE) {
      return { rows: { from: 0, to: height }, cols: { from: 0, to: width } };
    }
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const size = this.#cellSize;
    return {
      rows: spanInView({ offset: scrollTop, length: clientHeight, size, count: height }),
      cols: spanInView({ offset: scrollLeft, length: clientWidth, size, count: width }),
    };
  }

  #makeRow(row, cols) {
    const element = el("div", { role: "row", "aria-rowindex": row + 1 });
    slide(element, NO_SPAN, cols, (col) => this.#makeCell(row, col));
    return element;
  }

  #makeCell(row, col) {
    const letter = this.letters[row][col];
    const attributes = {
      role: "gridcell",
      id: this.#idOf({ row, col }),
      "aria-colindex": col + 1,
      "aria-label": letter === null && "blank",
      class: letter?.length > 2 && "wide",
    };
    return el("div", attributes, letter);
  }

  #idOf({ row, col }) {
    return `${this.element.id}-${row}-${col}`;
  }

  #pointAtCursor() {
    const id = this.#idOf(this.cursor);
    if (document.getElementById(id)) this.element.setAttribute("aria-activedescendant", id);
    else this.element.removeAttribute("aria-activedescendant");
  }

  #onKey(event) {
    if (event.altKey || event.metaKey) return;
    if (event.key in CURSOR_KEYS) {
      const [down, across] = CURSOR_KEYS[event.key];
      const within = (index, count) => Math.max(0, Math.min(count - 1, index));
      this.moveCursor({
        row: within(this.cursor.row + down, this.letters.length),
        col: within(this.cursor.col + across, this.letters[0].length),
      });
      this.scrollToLine(dotAt(this.cursor));
      this.dispatchEvent(new Event("cursor"));
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.dispatchEvent(new Event("activate"));
    } else {
      return;
    }
    event.preventDefault();
  }
}
