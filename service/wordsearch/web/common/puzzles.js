// Requests about puzzles and dictionaries that several pages make.

import { unlessGone } from "./api.js";
import { el } from "./dom.js";
import { tabMemory } from "./memory.js";
import { urlOf } from "./root.js";

const MOST_REMEMBERED = 5;

/**
 * Puts a puzzle in the library, and resolves to its id. The same puzzle is stored only once, and
 * once more as a copy of each puzzle `copyOf`. `request` is stored with it.
 */
export async function storePuzzle(api, puzzle, { request = null, copyOf = null } = {}) {
  const key = JSON.stringify([puzzle, copyOf]);
  const earlier = tabMemory.get("stored") ?? [];
  const [, knownId] = earlier.find(([other]) => other === key) ?? [];
  const known = knownId && (await api.get(`v1/puzzles/${knownId}`).catch(unlessGone));
  // It is temporary until its id is known, so a lost answer leaves no copy in the library.
  const stored = known && !known.replaced_by ? known : await api.post("v1/puzzles", puzzle, { query: { temporary: true } });
  tabMemory.set("stored", [[key, stored.id], ...earlier.filter(([other]) => other !== key)].slice(0, MOST_REMEMBERED));
  if (request) await api.put(`v1/puzzles/${stored.id}/request`, request);
  if (stored.temporary) await api.patch(`v1/puzzles/${stored.id}`, { temporary: false });
  return stored.id;
}

export const playStored = (id) => location.assign(urlOf(`./?puzzle=${id}`));

/** An <option> for each dictionary. */
export const dictionaryOptions = async (api) =>
  (await api.get("v1/dictionaries")).dictionaries.map(({ name, title }) => el("option", { value: name }, title));
