// The user's own photo, with the answers and the doubtful cells drawn on it.

import { byId, el } from "../common/dom.js";
import { cellsOf } from "../grid/geometry.js";

const COLOURS = ["#e6194b", "#0a8f3c", "#2b59d9", "#e06c00", "#911eb4", "#008f9c"];
const MARGIN = 0.6; // cells around the grid, where the picture is cut down to it

export class Photo {
  #figure = byId("photo");
  #marks = svg("svg", { "aria-hidden": "true" });
  #url = null;
  #map = null;
  #highlights = [];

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
    const frame = el("div", { class: "frame" }, el("div", {}, image, this.#marks));
    const toggle = el("button", { type: "button", class: "quiet" }, "Whole picture");
    const showPart = (isWhole) => {
      toggle.ariaPressed = String(isWhole);
      cutTo(frame, isWhole ? { left: 0, top: 0, ...map } : this.#gridArea(), map);
    };
    toggle.addEventListener("click", () => showPart(toggle.ariaPressed !== "true"));
    showPart(false);
    const caption = el("figcaption", { class: "muted small" }, "Tap a letter to correct it. Doubtful ones are boxed. ", toggle);
    this.#figure.replaceChildren(frame, caption);
    this.#figure.hidden = false;
  }

  clear() {
    if (this.#url) URL.revokeObjectURL(this.#url);
    [this.#url, this.#map, this.#highlights] = [null, null, []];
    this.#figure.hidden = true;
  }

  /** Whether the photo is of a grid of this size. */
  fits({ width, height }) {
    return this.#map?.cells.length === height && this.#map.cells[0].length === width;
  }

  alternativesOf({ row, col }) {
    return this.#map?.cells[row][col].alternatives ?? [];
  }

  /** `isAnswered(cell)` says which of the doubtful cells are so no longer. */
  draw(occurrences, isAnswered) {
    if (!this.#map) return;
    const doubtful = this.#cells().filter((cell) => cell.alternatives.length > 0 && !isAnswered(cell));
    this.#highlights = occurrences.map((each, index) => this.#highlight(each, COLOURS[index % COLOURS.length]));
    this.#marks.replaceChildren(
      ...this.#highlights,
      ...doubtful.map(({ corners }) => svg("polygon", { class: "doubt", points: pointList(corners) })),
    );
  }

  /** Makes the selected occurrence stand out, and the revealed ones. */
  follow({ selected, revealed }) {
    this.#highlights.forEach((line, index) => {
      line.classList.toggle("selected", index === selected);
      line.classList.toggle("revealed", revealed.has(index));
    });
  }

  /** The part of the picture that the grid takes up. */
  #gridArea() {
    const corners = this.#cells().flatMap((cell) => cell.corners);
    const margin = MARGIN * sideOf(this.#map.cells[0][0]);
    const span = (axis, length) => {
      const places = corners.map((corner) => corner[axis]).sort((a, b) => a - b);
      const from = Math.max(0, places[0] - margin);
      return [from, Math.min(length, places.at(-1) + margin) - from];
    };
    const [[left, width], [top, height]] = [span("x", this.#map.width), span("y", this.#map.height)];
    return { left, top, width, height };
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

/** Shows only an area of the picture that is in the frame. solve.css reads these shares of the area's size. */
function cutTo(frame, { left, top, width, height }, picture) {
  const shares = { ratio: width / height, left: left / width, top: top / height, width: picture.width / width };
  for (const [name, share] of Object.entries(shares)) frame.style.setProperty(`--${name}`, share);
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
