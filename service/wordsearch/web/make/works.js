// What the page can make. Each kind of work has `render(api, query)`, which resolves to it as a
// file, and `save(options)`. `print` saves it too, so that it can be printed again and mended.
//
// `draft` is `{ fields, seed }`: the form as it was when the work was made. Saving is never
// cancelled, since the page must learn what was stored.

import { api as steadyApi, Problem } from "../common/api.js";
import { tabMemory } from "../common/memory.js";
import { storePuzzle } from "../common/puzzles.js";
import { checkKept, importedLists, keep, keptFor } from "./kept.js";
import { atItsLine, splitLists } from "./lists.js";
import { printSettings } from "./print.js";
import { bookRequest, sheetRequest } from "./recipe.js";

export const SLOW = { patience: 360 };

const READ_ONLY = "sample";
const LONG_LIST = { message: "The list does not fit on the grid’s page. Try larger paper, fewer words or no large print." };
export const CHANGED = "It has been changed elsewhere since you opened it. Save yours as a copy, or open it again from the Library.";

/** One puzzle, made from `request`. Its `copies` each have another grid. */
export function sheet(puzzle, request, draft) {
  const render = (api, query) => api.postForFile("v1/convert", puzzle, { query, patience: 60 });
  const work = { puzzle, language: puzzle.language, render, save: (options) => saveSheet(puzzle, request, draft, options) };
  const warningsOf = async (api, query, file) => (file.warningCodes.includes("list_does_not_fit") ? [LONG_LIST] : []);
  const copies = (count) => classSet(work, request, count, draft);
  return printable(Object.assign(work, { warningsOf, copies }));
}

/** Printing as many copies again after a mend corrects the set that was printed before. */
function classSet(original, generate, copies, draft) {
  const earlier = () => [keptFor(draft, "copies")].find((kept) => kept?.entries[0].copies === copies);
  const body = () => ({ puzzles: [{ generate, copies, based_on: earlier()?.entries[0].based_on }] });
  const render = (api, query) => checkKept(api, "copies").then(() => renderBook(api, body(), query));
  const save = async () => {
    if (keptFor(draft)) await original.save();
    keep({ ...(await storeSet(body(), printSettings(original), earlier())), how: "used", name: generate.title }, draft, "copies");
  };
  return printable({ render, save });
}

/** A book, or a class set that was opened. */
export function book(draft) {
  const lists = splitLists(draft.fields.get("lists"));
  const locate = (finding) => (draft.fields.get("origin") === "book" ? atItsLine(finding, lists) : finding);
  const render = (api, query) =>
    renderBook(api, setRequest(draft), query).catch((problem) => {
      throw Object.assign(problem, problem.errors && { errors: problem.errors.map(locate) });
    });
  const warningsOf = async (api, query, file) => {
    if (file.warningCodes.length === 0) return [];
    const { warnings } = await api.post("v1/books", setRequest(draft), { query: { ...query, to: "json" }, ...SLOW });
    return warnings.map(locate);
  };
  const work = { language: draft.fields.get("language"), render, warningsOf, save: (options) => saveSet(work, draft, options) };
  return printable(work);
}

/** The file comes first, so that what can't be printed is not stored. */
function printable(work) {
  const print = async (api, query) => {
    const file = await work.render(api, query);
    await work.save();
    api.signal.throwIfAborted();
    return file;
  };
  return Object.assign(work, { print });
}

const renderBook = (api, body, query) => api.postForFile("v1/books", body, { query, ...SLOW });

function setRequest(draft) {
  const [{ fields, seed }, kept] = [draft, keptFor(draft)];
  if (fields.get("origin") === "book") return bookRequest(fields, seed, kept, importedLists());
  const { copies, based_on: ids } = kept.entries[0];
  return { puzzles: [{ generate: sheetRequest(fields, seed, kept), copies, based_on: ids }] };
}

/** Resolves to the stored puzzle's id. `how` is as in kept.js. */
async function saveSheet(puzzle, generate, draft, { how = "used", asCopy = false } = {}) {
  const [kept, print] = [keptFor(draft), printSettings(puzzle)];
  const corrected = asCopy || kept?.id === READ_ONLY ? null : kept;
  const id = corrected
    ? await correctPuzzle(corrected.id, puzzle, { generate, print }).catch(explainConflict)
    : await storePuzzle(steadyApi, puzzle, { request: { generate, print }, copyOf: kept?.id });
  keep({ id, how: strongest(how, corrected?.how), name: puzzle.title, entries: [{ generate }], print }, draft);
  return id;
}

async function correctPuzzle(oldId, puzzle, request) {
  const old = await steadyApi.get(`v1/puzzles/${oldId}`);
  const isSame = JSON.stringify(old.puzzle) === JSON.stringify(puzzle);
  const { id } = isSame ? old : await steadyApi.post("v1/puzzles", puzzle, { query: { replaces: oldId } });
  await steadyApi.put(`v1/puzzles/${id}/request`, request);
  if (isSame && old.temporary) await steadyApi.patch(`v1/puzzles/${id}`, { temporary: false });
  return id;
}

async function saveSet(work, draft, { how = "used", asCopy = false } = {}) {
  const corrected = asCopy ? null : keptFor(draft);
  const stored = await storeSet(setRequest(draft), printSettings(work), corrected);
  keep({ ...stored, how: strongest(how, corrected?.how), name: draft.fields.get("title") }, draft);
}

/** Stores a set, or a correction of the kept one. Resolves to what kept.js needs of it. */
async function storeSet(body, print, corrected) {
  const query = { replaces: corrected?.id, version: corrected?.version };
  const { id, version, puzzle_ids: ids } = corrected
    ? await steadyApi.post("v1/sets", { ...body, print }, { query, ...SLOW }).catch(explainConflict)
    : await storeNewSet(body, print);
  const { puzzles, ...front } = body;
  const entries = puzzles.map((entry) => ({ ...entry, based_on: ids.splice(0, entry.copies ?? 1) }));
  return { id, isSet: true, version, entries, front, print };
}

/** Its reference makes a second try store nothing more. */
async function storeNewSet(body, print) {
  const key = JSON.stringify(body);
  const post = (attempt) => {
    tabMemory.set("set", attempt);
    return steadyApi.post("v1/sets", { ...body, print: attempt.print }, { query: { reference: attempt.reference }, ...SLOW });
  };
  const fresh = { key, print, reference: `make-${crypto.getRandomValues(new Uint32Array(3)).join("-")}` };
  const last = tabMemory.get("set");
  if (last?.key !== key) return post(fresh);
  return post(last).catch((problem) => (problem.code === "conflict" ? post(fresh) : Promise.reject(problem))); // corrected since
}

const strongest = (...hows) => ["opened", "saved", "used"].find((how) => hows.includes(how));

function explainConflict(problem) {
  throw problem.code === "conflict" ? new Problem({ code: problem.code, detail: CHANGED }) : problem;
}
