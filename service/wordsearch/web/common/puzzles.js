// Requests about puzzles and dictionaries that several pages make.

import { api } from "./api.js";
import { el } from "./dom.js";
import { urlOf } from "./root.js";

/** Stores a puzzle, and resolves to its id. */
export const storePuzzle = async (puzzle) => (await api.post("v1/puzzles", puzzle)).id;

export const playStored = (id) => location.assign(urlOf(`./?puzzle=${id}`));

export const listDictionaries = async () => (await api.get("v1/dictionaries")).dictionaries;

/** An <option> for each dictionary. */
export const dictionaryOptions = async () =>
  (await listDictionaries()).map(({ name, title }) => el("option", { value: name }, title));
