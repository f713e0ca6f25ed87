// The Rover routes of the API, as the page uses them. Each takes the client of the action that calls it.

import { api as uncancelled } from "../common/api.js";

const MAX_STROKE_POINTS = 10_000;
export const MAX_ADVANCE = 100_000_000;
const WHOLE_SEARCH_SECONDS = 120;
const BAND_TILES = 262_144;
const FRAMES_SHOWN = 4;

/** Whether a request failed because its map was edited or deleted elsewhere, or its search was pruned. */
export const isStale = ({ code }) => ["map_changed", "not_found"].includes(code);

/** For `.catch`: gives null for a stale search, and passes other failures on. */
export function unlessStale(problem) {
  if (!isStale(problem)) throw problem;
  return null;
}

const mapPath = ({ id }) => `v1/rover/maps/${encodeURIComponent(id)}`;
const searchPath = ({ id }) => `v1/rover/searches/${encodeURIComponent(id)}`;

export const getMap = (api, map) => api.get(mapPath(map));
export const deleteMap = (api, map) => api.delete(mapPath(map));
export const mapFile = (api, map) => api.getFile(`${mapPath(map)}/file`);
export const mapTiles = (api, map, area) => api.get(`${mapPath(map)}/tiles`, { query: area });
export const listMaps = (api) => api.getAll("v1/rover/maps", "maps");

/** A name that is taken gets a number, so that the user can tell their maps apart. */
export async function createMap(api, body, wanted) {
  const taken = new Set((await listMaps(api)).map(({ name }) => name));
  const first = wanted.trim() || "Unnamed map";
  let name = first;
  for (let number = 2; taken.has(name); number++) name = `${first} (${number})`;
  return api.post("v1/rover/maps", body, { query: { name } });
}

/** Resolves to the edited map. */
export async function paint(api, map, { tile, radius, points }) {
  let edited = map;
  for (let first = 0; first < points.length; first += MAX_STROKE_POINTS) {
    const part = points.slice(first, first + MAX_STROKE_POINTS);
    edited = await api.post(`${mapPath(map)}/strokes`, { tile, radius, points: part });
  }
  return edited;
}

/** A sample's own start and goal; or else the first dirt from the bottom left and from the top right. */
export async function suggestEnds(api, map) {
  if (map.suggested_start) return { start: map.suggested_start, goal: map.suggested_goal };
  const height = Math.floor(BAND_TILES / map.width);
  const bands = [];
  for (let y = 0; y < map.height; y += height) bands.push({ x: 0, y, width: map.width, height });
  const start = await findDirt(api, map, bands, "indexOf");
  if (!start) return { start: { x: 0, y: 0 }, goal: { x: map.width - 1, y: map.height - 1 } };
  return { start, goal: await findDirt(api, map, bands.reverse(), "lastIndexOf") };
}

async function findDirt(api, map, bands, method) {
  for (const band of bands) {
    const { rows } = await mapTiles(api, map, band);
    const index = rows.join("").replaceAll("3", "2")[method]("2");
    if (index >= 0) return { x: index % map.width, y: band.y + Math.floor(index / map.width) };
  }
  return null;
}

export const getSearch = (api, search) => api.get(searchPath(search));
export const restart = (api, search) => api.post(`${searchPath(search)}/restart`);

/** Goes to a count of operations, which is safe to ask for twice. */
export function advance(api, search, to) {
  return api.post(`${searchPath(search)}/advance`, { to }, to === MAX_ADVANCE ? { patience: WHOLE_SEARCH_SECONDS } : {});
}

export function createSearch(api, { map, start, goal, algorithm }) {
  return api.post("v1/rover/searches", { map_id: map.id, start, goal, algorithm });
}

/** Tidying up is not worth a wait, or a message when it fails: the search may have gone with its map. */
export function discard(search) {
  uncancelled.delete(searchPath(search)).catch(() => null);
}

export function searchTiles(api, search, area) {
  return api.get(`${searchPath(search)}/tiles`, { query: { ...area, overlay: true } });
}

/** The few frames that the search will work on first. */
export async function nextFrames(api, search) {
  const isStack = search.algorithm === "dfs";
  const query = { offset: isStack ? Math.max(search.depth - FRAMES_SHOWN, 0) : 0, limit: FRAMES_SHOWN };
  const { frames } = await api.get(`${searchPath(search)}/frames`, { query });
  return isStack ? frames.reverse() : frames;
}

/** How a search with this plan ends. Nothing of it is kept. */
export async function outcomeOf(api, plan) {
  const search = await createSearch(api, plan);
  try {
    return await advance(api, search, MAX_ADVANCE);
  } finally {
    discard(search);
  }
}
