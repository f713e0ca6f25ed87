// Filling the form from a stored sheet, a stored set or a spreadsheet.
//
// Each function resolves to `{ origin, apply }`. Nothing changes until `apply(seed)` is called, so
// that the page can ask first.

import { Problem } from "../common/api.js";
import { fillIn, form } from "./form.js";
import { keep, rememberImported } from "./kept.js";
import { listText, splitLists } from "./lists.js";
import { setPrintSettings } from "./print.js";
import { bookFields, sheetFields } from "./recipe.js";
import { SLOW } from "./works.js";

const ABOUT_THE_FILE = ["ignored_line", "encoding_assumed"]; // the other warnings come again with the preview

/** A puzzle that has been corrected opens as its correction. */
export async function openPuzzle(api, id) {
  const path = `v1/puzzles/${encodeURIComponent(id)}`;
  const [{ puzzle, replaced_by: successor }, { generate, print }] = await Promise.all([api.get(path), api.get(`${path}/request`)]);
  if (successor) return openPuzzle(api, successor);
  return opened({ id, name: puzzle.title, entries: [{ generate }], print }, sheetFields(generate));
}

/** Copies of one sheet open as that sheet, and any other set as a book. */
export async function openSet(api, id) {
  const path = `v1/sets/${encodeURIComponent(id)}`;
  const { version } = await api.get(path); // first, so that a change in between shows as a conflict
  const { print, ...request } = await api.get(`${path}/request`);
  const { puzzles: entries, ...front } = request;
  const work = { id, isSet: true, version, entries, front, print, name: front.title ?? entries[0].generate.title };
  const isClassSet = entries.length === 1 && entries[0].copies > 1 && Object.keys(front).length === 0;
  return opened(work, isClassSet ? sheetFields(entries[0].generate) : bookFields(request));
}

function opened(work, fields) {
  const apply = (seed) => {
    fillIn(fields);
    if (fields.origin === "book") rememberImported([]);
    setPrintSettings(work.print);
    keep({ ...work, how: "opened" }, { fields: new FormData(form), seed });
  };
  return { origin: fields.origin, apply };
}

/** Its lists become the text of the book, and the file is not needed again. */
export async function openSpreadsheet(api, file) {
  const content = await file.arrayBuffer().catch(() => {
    throw new Problem({ detail: `${file.name} has changed or moved since it was chosen. Open it again.` });
  });
  const body = new FormData();
  body.append("file", new Blob([content]), file.name);
  body.append("generate", JSON.stringify({ language: form.elements.language.value || undefined }));
  const summary = await api.post("v1/books", body, { query: { to: "json" }, ...SLOW });
  const text = summary.lists.map((request) => listText(request)).join("\n\n");
  const apply = () => {
    rememberImported(splitLists(text).map((list, index) => ({ ...list, generate: summary.lists[index] })));
    fillIn({ origin: "book", lists: text });
  };
  return { origin: "book", apply, warnings: summary.warnings.filter(({ code }) => ABOUT_THE_FILE.includes(code)) };
}
