// What the page can make. Each kind of work has `render(api, query)`, which resolves to it as a
// file. One that the library can hold also has `save(api)`, and `print` saves it first, so that it
// can be printed again with the same grids and key.

import { storeOnce, storePuzzle } from "../common/puzzles.js";

const SLOW = { patience: 360 };

const book = (api, body, query) => api.postForFile("v1/books", body, { query, ...SLOW });
const byIds = (ids) => ids.map((id) => ({ id }));

/** One puzzle. With the `request` that made it, there can be copies that each have another grid. */
export function sheet(puzzle, request = null) {
  const render = (api, query) => api.postForFile("v1/convert", puzzle, { query, patience: 60 });
  const save = (api) => storePuzzle(api, puzzle);
  const print = (api, query) => save(api).then(() => render(api, query));
  const copies = request && ((count) => generatedBook({}, [{ generate: request, copies: count }]));
  return { puzzle, language: puzzle.language, render, save, print, copies };
}

export function generatedBook(front, puzzles) {
  const save = (api) => storeOnce(api, "v1/sets", { puzzles }, SLOW);
  return {
    render: (api, query) => book(api, { ...front, puzzles }, query),
    save,
    print: async (api, query) => book(api, { ...front, puzzles: byIds((await save(api)).puzzle_ids) }, query),
  };
}

export function storedBook(ids) {
  const render = (api, query) => book(api, { puzzles: byIds(ids) }, query);
  return { render, print: render };
}

export function spreadsheetBook(front, file, settings) {
  const form = new FormData();
  form.append("file", file);
  form.append("generate", JSON.stringify(settings));
  for (const [name, value] of Object.entries(front)) form.append(name, value);
  const render = (api, query) => book(api, form, query);
  return { render, print: render };
}
