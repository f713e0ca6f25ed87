// The Rover routes of the API, as the page uses them.

import { api } from "../common/api.js";

const MAX_STROKE_POINTS = 10_000;
const MAX_ADVANCE = 100_000_000;
const BAND_TILES = 262_144;
const FRAMES_SHOWN = 4;

const mapPath = ({ id }) => `v1/rover/maps/${encodeURIComponent(id)}`;
const searchPath = ({ id }) => `v1/rover/searches/${encodeURIComponent(id)}`;

export const getMap = (map) => api.get(mapPath(map));
export const createMap = (body, name) => api.post("v1/rover/maps", body, { query: { name } });
export const deleteMap = (map) => api.delete(mapPath(map));
export const mapFile = (map) => api.getFile(`${mapPath(map)}/file`);
export const mapTiles = (map, area) => api.get(`${mapPath(map)}/tiles`, { query: area });

export async function listMaps() {
  const maps = [];
  let cursor = null;
  do {
    const page = await api.get("v1/rover/maps", { query: { limit: 1000, cursor } });
    maps.push(...page.maps);
    cursor = page.next_cursor;
  } while (cursor);
  return maps;
}

/** Resolves to the edited map. */
export async function paint(map, { tile, radius, points }) {
  let edited = map;
  for (let first = 0; first < points.length; first += MAX_STROKE_POINTS) {
    const part = points.slice(first, first + MAX_STROKE_POINTS);
    edited = await api.post(`${mapPath(map)}/strokes`, { tile, radius, points: part });
  }
  return edited;
}

/** A sample's own start and goal; or else the first dirt from the bottom left and from the top right. */
export async function suggestEnds(map) {
  if (map.suggested_start) return { start: map.suggested_start, goal: map.suggested_goal };
  const height = Math.floor(BAND_TILES / map.width);
  const bands = [];
  for (let y = 0; y < map.height; y += height) bands.push({ x: 0, y, width: map.width, height });
  const start = await findDirt(map, bands, "indexOf");
  if (!start) return { start: { x: 0, y: 0 }, goal: { x: map.width - 1, y: map.height - 1 } };
  return { start, goal: await findDirt(map, bands.reverse(), "lastIndexOf") };
}

async function findDirt(map, bands, method) {
  for (const band of bands) {
    const { rows } = await mapTiles(map, band);
    const index = rows.join("").replaceAll("3", "2")[method]("2");
    if (index >= 0) return { x: index % map.width, y: band.y + Math.floor(index / map.width) };
  }
  return null;
}

export const getSearch = (search) => api.get(searchPath(search));
export const advance = (search, how) => api.post(`${searchPath(search)}/advance`, how);
export const restart = (search) => api.post(`${searchPath(search)}/restart`);

export function createSearch({ map, start, goal, algorithm }) {
  return api.post("v1/rover/searches", { map_id: map.id, start, goal, algorithm });
}

/** Tidying up is not worth a message when it fails: the search may have gone with its map. */
export const discard = (search) => api.delete(searchPath(search)).catch(() => null);

export function searchTiles(search, area) {
  return api.get(`${searchPath(search)}/tiles`, { query: { ...area, overlay: true } });
}

/** The few frames that the search will work on first. */
export async function nextFrames(search) {
  const isStack = search.algorithm === "dfs";
  const query = { offset: isStack ? Math.max(search.depth - FRAMES_SHOWN, 0) : 0, limit: FRAMES_SHOWN };
  const { frames } = await api.get(`${searchPath(search)}/frames`, { query });
  return isStack ? frames.reverse() : frames;
}

/** How a search with this plan ends. Nothing of it is kept. */
export async function outcomeOf(plan) {
  const search = await createSearch(plan);
  try {
    return await advance(search, { to: MAX_ADVANCE });
  } finally {
    await discard(search);
  }
}
