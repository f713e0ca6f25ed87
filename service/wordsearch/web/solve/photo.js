// The user's own photo, with the answers and the doubtful cells drawn on it.

import { byId, el } from "../common/dom.js";
import { cellsOf, sameCell } from "../grid/geometry.js";

const COLOURS = ["#e6194b", "#0a8f3c", "#2b59d9", "#e06c00", "#911eb4", "#008f9c"];

export class Photo {
  #figure = byId("photo");
  #marks = svg("svg", { "aria-hidden": "true" });
  #url = null;
  #map = null;
  #corrected = [];

  /** `onTap(cell)` is called for the cell under a tap. */
  constructor(onTap) {
    this.#marks.addEventListener("click", (event) => {
      const cell = this.#cellAt(event);
      if (cell) onTap(cell);
    });
  }

  /**
   * Takes a picture and the map of its cells. `convert()` resolves to the same picture in a format
   * that browsers show, since most show neither HEIC nor TIFF.
   */
  async load(file, map, convert, signal) {
    const image = await imageOf(file).catch(async () => imageOf(await convert()));
    signal.throwIfAborted();
    this.clear();
    [this.#url, this.#map] = [image.src, map];
    this.#marks.setAttribute("viewBox", `0 0 ${map.width} ${map.height}`);
    const caption = el("figcaption", { class: "muted small" }, "Tap a letter to correct it. Doubtful ones are boxed.");
    this.#figure.replaceChildren(el("div", {}, image, this.#marks), caption);
    this.#figure.hidden = false;
  }

  clear() {
    if (this.#url) URL.revokeObjectURL(this.#url);
    [this.#url, this.#map, this.#corrected] = [null, null, []];
    this.#figure.hidden = true;
  }

  /** Whether the photo is of a grid of this size. */
  fits({ width, height }) {
    return this.#map?.cells.length === height && this.#map.cells[0].length === width;
  }

  alternativesOf({ row, col }) {
    return this.#map?.cells[row][col].alternatives ?? [];
  }

  /** The user has said what this cell is, so it is doubtful no longer. */
  confirm(cell) {
    this.#corrected.push(cell);
  }

  draw(occurrences) {
    if (!this.#map) return;
    const doubtful = this.#cells().filter(
      (each) => each.alternatives.length > 0 && !this.#corrected.some((cell) => sameCell(cell, each)),
    );
    this.#marks.replaceChildren(
      ...occurrences.map((occurrence, index) => this.#highlight(occurrence, COLOURS[index % COLOURS.length])),
      ...doubtful.map(({ corners }) => svg("polygon", { class: "doubt", points: pointList(corners) })),
    );
  }

  /** Through the middle of every cell, so that it follows a curved page. */
  #highlight(occurrence, stroke) {
    const cells = cellsOf(occurrence).map(({ row, col }) => this.#map.cells[row][col]);
    const points = pointList([cells[0], ...cells].map(({ center }) => center));
    return svg("polyline", { points, stroke, "stroke-width": 0.7 * sideOf(cells[0]) });
  }

  #cells() {
    return this.#map.cells.flatMap((cells, row) => cells.map((cell, col) => ({ ...cell, row, col })));
  }

  #cellAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.#marks.getScreenCTM().inverse());
    const away = (cell) => distance(cell.center, point);
    const nearest = this.#cells().reduce((best, cell) => (away(cell) < away(best) ? cell : best));
    return away(nearest) < sideOf(nearest) ? { row: nearest.row, col: nearest.col } : null;
  }
}

async function imageOf(file) {
  const image = el("img", { src: URL.createObjectURL(file), alt: "Your picture, with the answers marked" });
  await image.decode().catch((error) => {
    URL.revokeObjectURL(image.src);
    throw error;
  });
  return image;
}

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const sideOf = ({ corners: [first, second, third] }) => Math.min(distance(first, second), distance(second, third));
const pointList = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");
