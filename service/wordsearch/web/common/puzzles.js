// Requests about puzzles and dictionaries that several pages make.

import { unlessGone } from "./api.js";
import { el } from "./dom.js";
import { tabMemory } from "./memory.js";
import { urlOf } from "./root.js";

const MOST_REMEMBERED = 5;

/** Puts a puzzle in the library, and resolves to its id. The same puzzle is stored only once. */
export async function storePuzzle(api, puzzle) {
  // It is temporary until its id is known, so a lost answer leaves no copy in the library.
  const stored = await storeOnce(api, "v1/puzzles", puzzle, { query: { temporary: true } });
  if (stored.temporary) await api.patch(`v1/puzzles/${stored.id}`, { temporary: false });
  return stored.id;
}

/** Posts `body` to a collection, unless this tab has done so before and the result is still there. */
export async function storeOnce(api, path, body, options) {
  const key = JSON.stringify([path, body]);
  const [, knownId] = tabMemory.get("stored")?.find(([other]) => other === key) ?? [];
  const known = knownId && (await api.get(`${path}/${knownId}`).catch(unlessGone));
  if (known && !known.replaced_by) return known;
  const stored = await api.post(path, body, options);
  rememberStored(path, body, stored.id);
  return stored;
}

export function rememberStored(path, body, id) {
  const earlier = tabMemory.get("stored") ?? [];
  tabMemory.set("stored", [[JSON.stringify([path, body]), id], ...earlier].slice(0, MOST_REMEMBERED));
}

export const playStored = (id) => location.assign(urlOf(`./?puzzle=${id}`));

/** An <option> for each dictionary. */
export const dictionaryOptions = async (api) =>
  (await api.get("v1/dictionaries")).dictionaries.map(({ name, title }) => el("option", { value: name }, title));
