// The map on the page: its view, and what pointers and keys do on it.

import { announce, byId } from "../common/dom.js";
import { Drawing } from "./drawing.js";
import * as views from "./view.js";

const PAINTS = ["rock", "hole", "dirt"];
const TILE_WORDS = ["rock", "hole", "dirt", "visited", "visited", "on the route"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LEAST_OPENING_SCALE = 6;
const LONGEST_SLIP = 40; // pixels
const ZOOM_STEP = 1.6;
const WHEEL_PIXELS_TO_DOUBLE = 350;
const WHEEL_PIXELS_PER_LINE = 30;

export class Viewport {
  #canvas = byId("canvas");
  #drawing = new Drawing(this.#canvas);
  #session;
  #shown = null; // the workspace as it was when its tiles came
  #view = { x: 0, y: 0, scale: 1, width: 1, height: 1 };
  #pointers = new Map(); // the pixel of each pointer that is down
  #gesture = null; // "scroll", or the tool in use
  #stroke = null; // being drawn
  #strokeEnd = null; // a tile, not a pixel, since the view can zoom in the middle of a stroke
  #pointed = null;

  constructor(session) {
    this.#session = session;
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#release(event));
    canvas.addEventListener("pointerleave", () => this.#point(null));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    byId("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    byId("fit").addEventListener("click", () => this.#change(views.fitted));
    byId("follow").addEventListener("click", () => {
      this.#follows = !this.#follows;
      this.#change((view, map) => this.#towardRover(view, map));
    });
    new ResizeObserver(() => this.#change((view, map) => views.kept(this.#sized(view), map))).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.#drawing.readColours();
      this.#draw();
    });
  }

  /** Moves the view after the rover, and says which tiles it then needs. */
  areaFor({ map, start, search, tiles }) {
    if (!tiles) return views.areaToFetch(this.#openingView(map, start, search), map);
    if (this.#follows && search && !this.#gesture && this.#isNews(search)) {
      this.#view = views.following(this.#view, map, search.position);
    }
    return views.areaToFetch(this.#view, map);
  }

  show({ workspace, isReady }) {
    if (!isReady) this.#dropGesture();
    if (!workspace) return;
    const { map, tiles, start, goal, search } = workspace;
    if (workspace !== this.#shown?.workspace) {
      this.#view = this.#openingView(map, start, search);
      [this.#follows, this.#pointed] = [true, null];
    }
    if (tiles !== this.#shown?.tiles) this.#shown = { workspace, map, tiles, start, goal, search };
    this.#draw();
  }

  /** The whole map, or if its tiles would be too small to see, the part around the rover. */
  #openingView(map, start, search) {
    const whole = views.fitted(this.#sized(this.#view), map);
    const scale = whole.scale >= 2 ? whole.scale : LEAST_OPENING_SCALE;
    return views.kept({ ...whole, ...(search?.position ?? start), scale }, map);
  }

  #dropGesture() {
    this.#pointers.clear();
    [this.#gesture, this.#stroke] = [null, null];
  }

  /** Whether the rover has moved by itself. A new search, after an edit, leaves the view alone. */
  #isNews(search) {
    return search.id === this.#shown?.search?.id && search !== this.#shown.search;
  }

  get #follows() {
    return byId("follow").ariaPressed === "true";
  }

  set #follows(follows) {
    byId("follow").ariaPressed = String(follows);
  }

  get #tool() {
    return byId("tools").querySelector(":checked").value;
  }

  get #radius() {
    return PAINTS.includes(this.#tool) ? byId("brush").valueAsNumber : 0;
  }

  #sized(view) {
    const { width, height } = this.#canvas.getBoundingClientRect();
    return { ...view, width: Math.max(width, 1), height: Math.max(height, 1) };
  }

  #change(changed) {
    if (!this.#shown) return;
    this.#view = changed(this.#view, this.#shown.map);
    this.#draw();
    this.#session.look();
  }

  #draw() {
    if (!this.#shown) return;
    const cursor = this.#pointed && { tile: this.#pointed, radius: this.#radius };
    const strokes = this.#shown.workspace.strokes.concat(this.#stroke ?? []);
    this.#drawing.draw(this.#view, this.#shown, { strokes, cursor });
  }

  #zoom(factor, pixel = null) {
    this.#change((view, map) => {
      const middle = { left: view.width / 2, top: view.height / 2 };
      const zoomed = views.zoomed(view, map, factor, pixel ?? middle);
      return pixel ? zoomed : this.#towardRover(zoomed, map);
    });
  }

  #towardRover(view, map) {
    const { search } = this.#shown;
    return this.#follows && search ? views.following(view, map, search.position) : view;
  }

  #pixelOf(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { left: event.clientX - left, top: event.clientY - top };
  }

  #point(tile) {
    this.#pointed = tile && this.#shown && views.isOnMap(tile, this.#shown.map) ? tile : null;
    byId("pointed").hidden = !this.#pointed;
    byId("pointed").textContent = this.#pointed ? `${tile.x}, ${tile.y}` : "";
    this.#draw();
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_PIXELS_PER_LINE : 1);
    this.#zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), this.#pixelOf(event));
    this.#point(views.tileAt(this.#view, this.#pixelOf(event)));
  }

  #press(event) {
    if (!this.#session.isReady || event.button === 2) return;
    const pixel = this.#pixelOf(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    // A pinch begins with one finger too, and that little stroke is not meant. A longer one is kept.
    if (this.#stroke && (this.#stroke.points.length - 1) * this.#view.scale > LONGEST_SLIP) this.#session.paint(this.#stroke);
    // With any tool, a second finger or the middle button scrolls.
    this.#gesture = this.#pointers.size > 1 || event.button === 1 ? "scroll" : this.#tool;
    this.#stroke = PAINTS.includes(this.#gesture) ? this.#strokeFrom(views.tileAt(this.#view, pixel)) : null;
    this.#point(views.tileAt(this.#view, pixel));
  }

  #move(event) {
    const [before, pixel] = [this.#pointers.get(event.pointerId), this.#pixelOf(event)];
    if (before) {
      if (this.#gesture === "scroll") this.#drag(event.pointerId, before, pixel);
      else if (PAINTS.includes(this.#gesture)) this.#extendStroke(views.tileAt(this.#view, pixel));
      this.#pointers.set(event.pointerId, pixel);
    }
    this.#point(views.tileAt(this.#view, pixel));
  }

  #drag(pointerId, before, pixel) {
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    const share = 1 / this.#pointers.size;
    const by = { left: (pixel.left - before.left) * share, top: (pixel.top - before.top) * share };
    if (!by.left && !by.top) return;
    this.#follows = false;
    this.#change((view, map) => views.scrolled(view, map, by));
    if (!other) return;
    const span = ({ left, top }) => Math.max(Math.hypot(left - other.left, top - other.top), 1);
    const middle = { left: (pixel.left + other.left) / 2, top: (pixel.top + other.top) / 2 };
    this.#zoom(span(pixel) / span(before), middle);
  }

  #strokeFrom(tile) {
    this.#strokeEnd = tile;
    return { tile: this.#tool, radius: this.#radius, points: this.#onMap([tile]) };
  }

  #extendStroke(tile) {
    this.#stroke.points.push(...this.#onMap(views.tilesBetween(this.#strokeEnd, tile)));
    this.#strokeEnd = tile;
  }

  #onMap(tiles) {
    return tiles.filter((tile) => this.#shown && views.isOnMap(tile, this.#shown.map));
  }

  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size) return;
    if (event.type === "pointerup") this.#apply(this.#gesture);
    this.#dropGesture();
    this.#draw();
  }

  #apply(tool) {
    if (["start", "goal"].includes(tool) && this.#pointed) this.#session.change({ [tool]: this.#pointed });
    else if (this.#stroke?.points.length) this.#session.paint(this.#stroke);
  }

  #key(event) {
    if (!this.#session.isReady || this.#gesture || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && this.#pointed) {
      this.#stroke = PAINTS.includes(this.#tool) ? this.#strokeFrom(this.#pointed) : null;
      this.#apply(this.#tool);
      this.#dropGesture();
    } else if (event.key in ARROWS) {
      event.preventDefault();
      this.#pointBy(ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1)));
    }
  }

  #pointBy([dx, dy]) {
    const { map, search, start, tiles } = this.#shown;
    const from = this.#pointed ?? search?.position ?? start;
    const tile = { x: views.clamp(from.x + dx, 0, map.width - 1), y: views.clamp(from.y + dy, 0, map.height - 1) };
    this.#follows = false;
    this.#change((view) => views.following(view, map, tile));
    this.#point(tile);
    announce(`${tile.x}, ${tile.y} ${TILE_WORDS[tiles.rows[tile.y - tiles.y]?.[tile.x - tiles.x]] ?? ""}`);
  }
}
