// The Make page.

import { Actions } from "../common/actions.js";
import { confirmThen } from "../common/confirm.js";
import { byId } from "../common/dom.js";
import { onFileDropped } from "../common/files.js";
import { tabMemory } from "../common/memory.js";
import { playStored } from "../common/puzzles.js";
import { openShareDialog } from "../common/share.js";
import { isolated, plural } from "../common/text.js";
import { form, loadChoices, prepareForm } from "./form.js";
import { checkKept, hasUnsavedList, keptFor, lastKept, loosenKept } from "./kept.js";
import { splitLists } from "./lists.js";
import { openPuzzle, openSet, openSpreadsheet } from "./opening.js";
import { showPage, showPreview } from "./preview.js";
import { openPrintDialog, setPrintSettings } from "./print.js";
import { sheetRequest, whatIsLacking } from "./recipe.js";
import { book, CHANGED, sheet } from "./works.js";

const TYPING_PAUSE = 250; // milliseconds

const making = new Actions(byId("problem"), { region: byId("preview") });
const using = new Actions(byId("problem"));
const opening = new Actions(byId("open-problem"));
let work = null; // what the form describes; null while that is not known, so nothing acts on an old one

// What can be done with a work, by the id of the button: what the work needs for it, and the deed.
const USES = {
  play: ["puzzle", (chosen, button) => using.run(async (api) => playStored(await saved(api, chosen)), { button })],
  share: ["puzzle", (chosen) => openShareDialog((api) => saved(api, chosen))],
  save: ["save", (chosen, button) => save(chosen, button, { how: "saved" })],
  "save-copy": ["save", (chosen, button) => save(chosen, button, { how: "saved", asCopy: true })],
  print: ["print", print],
};

async function saved(api, chosen, options) {
  const id = await chosen.save(options);
  showKept();
  api.signal.throwIfAborted();
  return id;
}

function save(chosen, button, options) {
  byId("saved").hidden = true;
  using.run((api) => saved(api, chosen, options).then(() => (byId("saved").hidden = false)), { button });
}

function print(chosen) {
  openPrintDialog(chosen, () => {
    showPage();
    showKept();
  });
}

function setWork(next) {
  work = next;
  for (const [id, [needed]] of Object.entries(USES)) byId(id).disabled = !work?.[needed];
  byId("saved").hidden = true;
}

function show(preview) {
  setWork(preview.work ?? null);
  showPreview(preview);
  showKept();
}

function showKept() {
  const kept = keptFor({ fields: new FormData(form), seed: currentSeed() });
  const name = kept?.name ? `“${isolated(kept.name)}”` : "this";
  const effect = kept?.isStale ? CHANGED : "Saving, printing or sharing corrects it there, and its tags and links follow.";
  byId("kept").hidden = !kept;
  byId("kept-note").textContent = `The Library has ${name}. ${effect}`;
}

/** Makes what the form describes now. `warnings` are those of a file that was just opened. */
function refresh(delay = 0, warnings = []) {
  using.cancel();
  setWork(null);
  const draft = { fields: new FormData(form), seed: currentSeed() };
  return making.replace(async (api) => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    api.signal.throwIfAborted();
    const lacking = whatIsLacking(draft.fields);
    if (lacking) return show({ summary: lacking });
    await checkKept(api);
    const kept = keptFor(draft);
    const isSet = kept?.isSet || draft.fields.get("origin") === "book";
    return show(isSet ? { ...setPreview(draft, kept), warnings } : await puzzlePreview(api, draft, kept));
  });
}

async function puzzlePreview(api, draft, kept) {
  const request = sheetRequest(draft.fields, draft.seed, kept);
  const query = { based_on: kept?.id };
  const { puzzle, occurrences, warnings } = await api.post("v1/generate", request, { query }).catch((problem) => {
    if (!api.signal.aborted) show({}); // the old puzzle is not what the form describes
    throw problem;
  });
  return { work: sheet(puzzle, request, draft), occurrences, warnings };
}

function setPreview(draft, kept) {
  const { fields } = draft;
  const summary =
    fields.get("origin") === "book"
      ? plural(splitLists(fields.get("lists")).length, "list")
      : `A set of ${plural(kept.entries[0].copies, "puzzle")}`;
  return { work: book(draft), title: fields.get("title").trim() || undefined, summary };
}

/** The same seed keeps the puzzle as it is while, say, its title is typed. */
const currentSeed = () => tabMemory.get("seed") ?? shuffle();

function shuffle() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  tabMemory.set("seed", seed);
  return seed;
}

/** Fills the form with what `read(api)` of opening.js gives, but asks before a list would be lost. */
function open(read, onOpened = () => {}) {
  return opening.replace(async (api) => {
    const { origin, apply, warnings } = await read(api);
    const replace = async () => {
      apply(currentSeed());
      refresh(0, warnings).then(onOpened);
    };
    if (!hasUnsavedList(new FormData(form), origin)) return replace().then(() => true);
    confirmThen("Replace your list?", "The words on this page have not been saved.", "Replace", replace);
    return false;
  });
}

const useSpreadsheet = (file) => open((api) => openSpreadsheet(api, file));

async function start(api) {
  await loadChoices(api);
  const asked = new URLSearchParams(location.search);
  const id = asked.get("set") ?? asked.get("puzzle");
  const [{ type }] = performance.getEntriesByType("navigation");
  const isBack = type !== "navigate" && id === lastKept()?.id; // what was changed before a reload stays
  setPrintSettings(lastKept()?.print ?? {});
  if (isBack) return refresh();
  loosenKept();
  const read = (api) => (asked.has("set") ? openSet(api, id) : openPuzzle(api, id));
  const isOpen = id && (await open(read, () => asked.has("print") && work && print(work)));
  return isOpen || refresh();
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
onFileDropped(form, useSpreadsheet);
prepareForm();
form.addEventListener("input", ({ target }) => target.type === "file" || refresh(TYPING_PAUSE));
form.addEventListener("submit", (event) => event.preventDefault());
new Actions(byId("problem")).run(start);
