// Draws the tiles, the ends, the rover and the brush on a canvas.

import { toScreen } from "./view.js";

const TILE_NAMES = ["rock", "hole", "dirt", "visited", "waiting", "route"]; // by a window's digits
const MARKER_NAMES = ["surface", "text", "good", "rover"];
const ANGLES = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };
const GRID_FROM_SCALE = 12;
const LEAST_MARKER_RADIUS = 8;
const ZERO = "0".charCodeAt(0);

export class Drawing {
  #context;
  #image = document.createElement("canvas"); // a pixel for each tile of #imageOf
  #imageOf = null;
  #colours;

  constructor(canvas) {
    this.#context = canvas.getContext("2d");
    this.readColours();
  }

  readColours() {
    const style = getComputedStyle(this.#context.canvas);
    const read = (name) => [name, style.getPropertyValue(`--${name}`).trim()];
    this.#colours = Object.fromEntries([...TILE_NAMES, ...MARKER_NAMES].map(read));
    this.#imageOf = null;
  }

  draw(view, { map, tiles, start, goal, search }, { strokes, cursor }) {
    this.#reset(view);
    if (tiles?.rows.length) this.#drawTiles(view, tiles);
    for (const stroke of strokes) this.#drawStroke(view, map, stroke);
    if (view.scale >= GRID_FROM_SCALE) this.#drawGrid(view, map);
    this.#drawEnd(view, start, "S", this.#colours.text);
    this.#drawEnd(view, goal, "G", this.#colours.good);
    if (search) this.#drawRover(view, search);
    if (cursor) this.#drawCursor(view, cursor);
  }

  #reset(view) {
    const context = this.#context;
    const [width, height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    context.setTransform(width / view.width, 0, 0, height / view.height, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
  }

  #drawTiles(view, tiles) {
    if (tiles !== this.#imageOf) this.#makeImage(tiles);
    const { width, height } = this.#image;
    // Where tiles are smaller than pixels, blending keeps a thin route from vanishing.
    this.#context.imageSmoothingEnabled = view.scale * devicePixelRatio < 1;
    this.#context.imageSmoothingQuality = "high";
    this.#context.drawImage(this.#image, ...rectangle(view, { x: tiles.x, y: tiles.y, width, height }));
  }

  #makeImage(tiles) {
    const [width, height] = [tiles.rows[0].length, tiles.rows.length];
    const bytes = TILE_NAMES.flatMap((name) => [...channels(this.#colours[name]), 255]);
    const palette = new Uint32Array(Uint8Array.from(bytes).buffer);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    tiles.rows.forEach((row, y) => {
      const first = (height - 1 - y) * width;
      for (let x = 0; x < width; x += 1) pixels[first + x] = palette[row.charCodeAt(x) - ZERO];
    });
    Object.assign(this.#image, { width, height }).getContext("2d").putImageData(image, 0, 0);
    this.#imageOf = tiles;
  }

  #drawStroke(view, map, { tile, radius, points }) {
    const context = this.#context;
    context.save();
    context.beginPath();
    context.rect(...rectangle(view, { x: 0, y: 0, width: map.width, height: map.height }));
    context.clip();
    context.fillStyle = this.#colours[tile];
    for (const point of points) context.fillRect(...rectangle(view, squareAround(point, radius)));
    context.restore();
  }

  #drawGrid(view, map) {
    const context = this.#context;
    const [left, top, width, height] = rectangle(view, { x: 0, y: 0, width: map.width, height: map.height });
    const first = (edge) => (edge < 0 ? edge % view.scale : edge);
    const [right, bottom] = [Math.min(left + width, view.width), Math.min(top + height, view.height)];
    context.fillStyle = "rgb(128 128 128 / 18%)";
    for (let at = first(left); at < right; at += view.scale) context.fillRect(at, top, 1, height);
    for (let at = first(top); at < bottom; at += view.scale) context.fillRect(left, at, width, 1);
  }

  #drawEnd(view, tile, letter, colour) {
    this.#drawMarker(view, tile, colour, (context) => {
      context.fillStyle = this.#colours.surface;
      context.font = "bold 13px sans-serif";
      context.textAlign = "center";
      context.fillText(letter, 0, 4.7);
    });
  }

  #drawRover(view, { position, facing }) {
    this.#drawMarker(view, position, this.#colours.rover, (context) => {
      context.fillStyle = this.#colours.surface;
      context.rotate(ANGLES[facing] ?? 0);
      context.fill(new Path2D(facing ? "M7 0 L-5 5.5 L-2.5 0 L-5 -5.5 Z" : "M-3 -3 h6 v6 h-6 Z"));
    });
  }

  /** A disc on a tile. `drawFace` draws on it as if its radius were 10. */
  #drawMarker(view, { x, y }, colour, drawFace) {
    const context = this.#context;
    const { left, top } = toScreen(view, { x: x + 0.5, y: y + 0.5 });
    const size = Math.max(view.scale * 0.45, LEAST_MARKER_RADIUS) / 10;
    context.save();
    context.transform(size, 0, 0, size, left, top);
    Object.assign(context, { fillStyle: colour, strokeStyle: this.#colours.surface, lineWidth: 3 });
    context.beginPath();
    context.arc(0, 0, 10, 0, 2 * Math.PI);
    context.stroke();
    context.fill();
    drawFace(context);
    context.restore();
  }

  #drawCursor(view, { tile, radius }) {
    const outline = rectangle(view, squareAround(tile, radius));
    for (const [name, lineWidth] of [["surface", 3.5], ["text", 1.5]]) {
      Object.assign(this.#context, { strokeStyle: this.#colours[name], lineWidth });
      this.#context.strokeRect(...outline);
    }
  }
}

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

function squareAround({ x, y }, radius) {
  return { x: x - radius, y: y - radius, width: 2 * radius + 1, height: 2 * radius + 1 };
}

/** An area of the map as the left, top, width and height of a rectangle on the screen. */
function rectangle(view, { x, y, width, height }) {
  const { left, top } = toScreen(view, { x, y: y + height });
  return [left, top, width * view.scale, height * view.scale];
}
