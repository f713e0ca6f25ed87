// The capsules drawn behind the letters, in layers. A layer's name is its class in grid.css.

import { centreOf, touches } from "./geometry.js";

const THICKNESS = 0.8; // of a cell

export class Marks {
  element = svg("svg", { class: "grid-marks", "aria-hidden": "true" });
  #layers = new Map();
  #area = { top: 0, bottom: 0, left: 0, right: 0 };

  reset(width, height) {
    this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.replaceChildren();
    this.#layers.clear();
  }

  /** Sets the lines of a layer. A layer lies above those that were first set before it. */
  set(name, lines) {
    if (!this.#layers.has(name)) {
      const group = this.element.appendChild(svg("g", { class: name }));
      this.#layers.set(name, { group, drawn: new Map() });
    }
    this.#draw(Object.assign(this.#layers.get(name), { lines }));
  }

  /** Keeps in the document only the marks that touch `area`. */
  limitTo(area) {
    this.#area = area;
    for (const layer of this.#layers.values()) this.#draw(layer);
  }

  #draw({ group, drawn, lines }) {
    const wanted = new Set(lines.filter((line) => touches(line, this.#area)));
    for (const [line, shape] of drawn) {
      if (wanted.has(line)) continue;
      shape.remove();
      drawn.delete(line);
    }
    for (const line of wanted) {
      if (!drawn.has(line)) drawn.set(line, group.appendChild(capsule(line)));
    }
  }
}

function capsule({ start, endpoint }) {
  const [down, across] = [endpoint.row - start.row, endpoint.col - start.col];
  const { x, y } = centreOf(start);
  return svg("rect", {
    x: -THICKNESS / 2,
    y: -THICKNESS / 2,
    width: Math.hypot(down, across) + THICKNESS,
    height: THICKNESS,
    rx: THICKNESS / 2,
    transform: `translate(${x} ${y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`,
  });
}

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
