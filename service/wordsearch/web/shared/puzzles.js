// Requests about puzzles and dictionaries that several pages make.

import { api } from "./api.js";
import { el } from "./dom.js";
import { urlOf } from "./root.js";
import { titleOf } from "./text.js";

const GENERAL_DICTIONARIES = { en: "Everyday English", "en-large": "Large English dictionary" };

/** Stores a puzzle, and resolves to its id. */
export const storePuzzle = async (puzzle) => (await api.post("v1/puzzles", puzzle)).id;

export const playStored = (id) => location.assign(urlOf(`./?puzzle=${id}`));

const listDictionaries = async () => (await api.get("v1/dictionaries")).dictionaries;

export async function listThemes() {
  return (await listDictionaries()).map(({ name }) => name).filter((name) => !(name in GENERAL_DICTIONARIES));
}

/** An <option> for each dictionary. */
export async function dictionaryOptions() {
  const option = ({ name }) => el("option", { value: name }, GENERAL_DICTIONARIES[name] ?? titleOf(name));
  return (await listDictionaries()).map(option);
}
