// Which part of a map is on the screen, and where. No DOM.
//
// A view is `{ x, y, scale, width, height }`: the point of the map at the middle of the screen, the
// pixels to a tile, and the screen's size. On the screen y goes down; on the map it goes up, and
// the tile (x, y) reaches from there to (x + 1, y + 1).

export const MAX_WINDOW_TILES = 1_048_576;
const MIN_SCALE = 1 / 16;
const MAX_SCALE = 64;
const BORDER = 12; // pixels beyond the map's edges, so that a marker there is whole
const FOLLOWING_SHARE = 0.3; // of the screen, each way from its middle, in which the rover roams

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const isOnMap = ({ x, y }, map) => x >= 0 && y >= 0 && x < map.width && y < map.height;

function toMap(view, { left, top }) {
  return {
    x: view.x + (left - view.width / 2) / view.scale,
    y: view.y - (top - view.height / 2) / view.scale,
  };
}

export function toScreen(view, { x, y }) {
  return {
    left: view.width / 2 + (x - view.x) * view.scale,
    top: view.height / 2 - (y - view.y) * view.scale,
  };
}

/** The tile under a pixel, which may be off the map. On the screen, a tile owns its top left edges. */
export function tileAt(view, pixel) {
  const { x, y } = toMap(view, pixel);
  return { x: Math.floor(x), y: Math.ceil(y) - 1 };
}

/**
 * The nearest view that shows as much of the map as it can, and no more than one window holds.
 * Zooming may have left the view `before` with empty space at one side; then it may keep that much.
 */
export function kept(view, map, before = {}) {
  const scale = clamp(view.scale, leastScale(view, map), MAX_SCALE);
  const centre = (axis, side) => {
    const half = Math.min((view[side] / 2 - BORDER) / scale, map[side] / 2);
    const was = before[axis] ?? half;
    return clamp(view[axis], Math.min(half, was), Math.max(map[side] - half, was));
  };
  return { ...view, x: centre("x", "width"), y: centre("y", "height"), scale };
}

function leastScale({ width, height }, map) {
  const [across, up] = [(width - 2 * BORDER) / map.width, (height - 2 * BORDER) / map.height];
  const whole = clamp(Math.min(across, up), MIN_SCALE, MAX_SCALE);
  if (map.width * map.height <= MAX_WINDOW_TILES) return whole;
  const spare = 1.05; // for the tiles that the screen's edges cut
  return Math.max(whole, spare * Math.sqrt((width * height) / MAX_WINDOW_TILES));
}

export const fitted = (view, map) => kept({ ...view, scale: 0 }, map);

export function scrolled(view, map, { left, top }) {
  return kept({ ...view, x: view.x - left / view.scale, y: view.y + top / view.scale }, map, view);
}

/** Zooms so that what is under `pixel` stays there. Zooming out as far as it goes fits the map. */
export function zoomed(view, map, factor, pixel) {
  if (view.scale * factor <= leastScale(view, map)) return fitted(view, map);
  const scale = Math.min(view.scale * factor, MAX_SCALE);
  const pointed = toMap(view, pixel);
  const centre = (axis, side) => {
    const fixed = clamp(pointed[axis], 0, map[side]); // beside the map, its edge stays, so that it can't leave the screen
    return fixed + ((view[axis] - fixed) * view.scale) / scale;
  };
  return { ...view, x: centre("x", "width"), y: centre("y", "height"), scale };
}

/** Scrolls as little as it takes to have `tile` well inside the screen. */
export function following(view, map, tile) {
  const near = (at, target, pixels) => {
    const reach = (FOLLOWING_SHARE * pixels) / view.scale;
    return clamp(at, target + 0.5 - reach, target + 0.5 + reach);
  };
  const [x, y] = [near(view.x, tile.x, view.width), near(view.y, tile.y, view.height)];
  return kept({ ...view, x, y }, map, view);
}

/** The tiles on the screen, and `margin` more on each side, as far as the map goes. */
export function visibleArea(view, map, margin = 0) {
  const low = toMap(view, { left: 0, top: view.height });
  const high = toMap(view, { left: view.width, top: 0 });
  const x = Math.max(Math.floor(low.x) - margin, 0);
  const y = Math.max(Math.floor(low.y) - margin, 0);
  const width = Math.min(Math.ceil(high.x) + margin, map.width) - x;
  const height = Math.min(Math.ceil(high.y) + margin, map.height) - y;
  return { x, y, width, height };
}

/** What to ask the service for: with a margin to scroll into, if a window has room for one. */
export function areaToFetch(view, map) {
  const generous = visibleArea(view, map, 48);
  return generous.width * generous.height <= MAX_WINDOW_TILES ? generous : visibleArea(view, map);
}

/** The tiles after `from`, up to `to`, each beside the one before: a quick drag leaves no gaps. */
export function tilesBetween(from, to) {
  const [across, up] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const [stepX, stepY] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  const tiles = [];
  for (let [dx, dy] = [0, 0]; dx < across || dy < up; ) {
    if ((dx + 0.5) * up < (dy + 0.5) * across) dx += 1;
    else dy += 1;
    tiles.push({ x: from.x + dx * stepX, y: from.y + dy * stepY });
  }
  return tiles;
}
