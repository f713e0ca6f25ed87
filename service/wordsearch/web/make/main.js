// The Make page.

import { Actions } from "../common/actions.js";
import { byId } from "../common/dom.js";
import { onFileDropped } from "../common/files.js";
import { tabMemory } from "../common/memory.js";
import { playStored, rememberStored } from "../common/puzzles.js";
import { openShareDialog } from "../common/share.js";
import { plural } from "../common/text.js";
import { fillIn, form, loadChoices, prepareForm } from "./form.js";
import { showPage, showPreview } from "./preview.js";
import { openPrintDialog } from "./print.js";
import { bookEntries, fieldsOf, frontPages, generateRequest, gridSettings, whatIsLacking } from "./recipe.js";
import { generatedBook, sheet, spreadsheetBook, storedBook } from "./works.js";

const TYPING_PAUSE = 250; // milliseconds

const making = new Actions(byId("problem"), { region: byId("preview") });
const using = new Actions(byId("problem"));
let spreadsheet = null;
let work = null; // what the form describes; null while that is not known, so nothing acts on an old one

// What can be done with a work, by the id of the button: what the work needs for it, and the deed.
const USES = {
  play: ["puzzle", ({ save }, button) => using.run(async (api) => playStored(await save(api)), { button })],
  share: ["puzzle", ({ save }) => openShareDialog(save)],
  save: ["save", ({ save }, button) => using.run((api) => save(api).then(showSaved), { button })],
  print: ["print", (chosen) => openPrintDialog(chosen, showPage)],
};

function setWork(next) {
  work = next;
  for (const [id, [needed]] of Object.entries(USES)) byId(id).disabled = !work?.[needed];
  byId("saved").hidden = true;
}

function show(preview) {
  setWork(preview.work ?? null);
  showPreview(preview);
}

function showSaved() {
  byId("saved").hidden = false;
}

/** Makes what the form describes now. */
function refresh(delay = 0) {
  using.cancel();
  setWork(null);
  history.replaceState(null, "", location.pathname); // it is no longer a stored puzzle
  const [fields, file] = [new FormData(form), spreadsheet];
  // The same seed keeps the puzzle as it is while, say, its title is typed.
  const seed = tabMemory.get("seed") ?? shuffle();
  making.replace(async (api) => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    api.signal.throwIfAborted();
    const lacking = whatIsLacking(fields, file);
    if (lacking) show({ summary: lacking });
    else if (fields.get("origin") === "book") show(bookPreview(fields, file, seed));
    else show(await puzzlePreview(api, generateRequest(fields, seed)));
  });
}

async function puzzlePreview(api, request) {
  const { puzzle, occurrences, warnings } = await api.post("v1/generate", request).catch((problem) => {
    if (!api.signal.aborted) show({}); // the old puzzle is not what the form describes
    throw problem;
  });
  return { work: sheet(puzzle, request), occurrences, warnings };
}

function bookPreview(fields, file, seed) {
  const [front, language] = [frontPages(fields), fields.get("language")];
  const entries = bookEntries(fields, seed);
  const book = file ? spreadsheetBook(front, file, gridSettings(fields, seed)) : generatedBook(front, entries);
  return { work: { ...book, language }, title: front.title, summary: file?.name ?? plural(entries.length, "puzzle") };
}

function shuffle() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  tabMemory.set("seed", seed);
  return seed;
}

function useSpreadsheet(file) {
  spreadsheet = file;
  byId("lists").hidden = Boolean(file);
  Object.assign(byId("remove-spreadsheet"), { hidden: !file, textContent: `Remove ${file?.name}` });
  fillIn({ origin: "book" });
  refresh();
}

/** Shows a stored puzzle as it is. The form describes one like it, which the first change makes. */
async function openPuzzle(api, id) {
  const path = `v1/puzzles/${encodeURIComponent(id)}`;
  const [{ puzzle }, { occurrences }] = await Promise.all([api.get(path), api.get(`${path}/occurrences`)]);
  rememberStored("v1/puzzles", puzzle, id);
  fillIn(fieldsOf(puzzle));
  show({ work: sheet(puzzle), occurrences });
}

async function openSet(api, id) {
  const { puzzle_ids: ids } = await api.get(`v1/sets/${encodeURIComponent(id)}`);
  const { title, language } = (await api.get(`v1/puzzles/${ids[0]}`)).puzzle;
  show({ work: { ...storedBook(ids), language }, title, summary: `A stored set of ${plural(ids.length, "puzzle")}` });
}

async function start(api) {
  await loadChoices(api);
  const asked = new URLSearchParams(location.search);
  if (!asked.has("puzzle") && !asked.has("set")) return refresh();
  await making.replace((api) => (asked.has("set") ? openSet(api, asked.get("set")) : openPuzzle(api, asked.get("puzzle"))));
  if (asked.has("print") && work) openPrintDialog(work, showPage);
}

for (const [id, [, use]] of Object.entries(USES)) byId(id).addEventListener("click", () => use(work, byId(id)));
byId("shuffle").addEventListener("click", () => {
  shuffle();
  refresh();
});
byId("spreadsheet").addEventListener("change", ({ target }) => {
  if (target.files[0]) useSpreadsheet(target.files[0]);
  target.value = ""; // so that picking the same file again, once mended, is a change
});
byId("remove-spreadsheet").addEventListener("click", () => useSpreadsheet(null));
onFileDropped(form, useSpreadsheet);
prepareForm();
form.addEventListener("input", ({ target }) => target.type === "file" || refresh(TYPING_PAUSE));
form.addEventListener("submit", (event) => event.preventDefault());
new Actions(byId("problem")).run(start);
