// The stored sheet or set that the form mends, and the lists that are safe to replace.
//
// A kept work is `{ id, isSet, isBook, version, isStale, how, name, shown, text, entries, front, print }`:
// - `how` is "opened" from the Library, "saved" here, or "used": stored by printing, sharing or playing;
// - `shown` is what the form said then, and `text` its words;
// - `entries` are as in a request to /v1/sets. Those of a book also have their list's `title` and `body`.
//
// The `slot` "kept" has the work in the preview, and "copies" the class set that was printed from it.

import { unlessGone } from "../common/api.js";
import { tabMemory } from "../common/memory.js";
import { sharesMostWords, splitLists } from "./lists.js";
import { changesSince, formRequest } from "./recipe.js";

const SETTINGS = ["level", "shape", "width", "height", "count", "directions", "seed"];

const textOf = (fields) => fields.get({ theme: "dictionary", words: "words", book: "lists" }[fields.get("origin")]) ?? "";

export const lastKept = () => tabMemory.get("kept");

/**
 * The work that saving the form would correct, or null. It must not be lost when the form goes on
 * to something else. The less the user did to choose it, the sooner it is let go.
 */
export function keptFor({ fields, seed }, slot = "kept") {
  const [kept, text] = [tabMemory.get(slot), textOf(fields)];
  if (!kept || kept.isBook !== (fields.get("origin") === "book")) return null;
  if (kept.how === "opened") {
    const lists = splitLists(text);
    return !kept.isBook || kept.entries.some((old) => lists.some(({ body }) => sharesMostWords(old.body, body))) ? kept : null;
  }
  const changes = changesSince(kept, formRequest(fields, seed));
  const isRetitled = "title" in changes && Boolean(kept.name);
  const isVariant = SETTINGS.some((name) => name in changes) && (isRetitled || (kept.how === "used" && !kept.isBook));
  return isVariant || "dictionary" in changes || !sharesMostWords(kept.text, text) ? null : kept;
}

/** Notes that the form, as in the draft, describes this stored work. */
export function keep({ entries, ...work }, { fields, seed }, slot = "kept") {
  const [origin, text] = [fields.get("origin"), textOf(fields)];
  const lists = origin === "book" ? splitLists(text) : [];
  const named = entries.map((entry, index) => ({ ...entry, title: lists[index]?.title, body: lists[index]?.body }));
  tabMemory.set(slot, { ...work, entries: named, isBook: origin === "book", text, shown: formRequest(fields, seed) });
  tabMemory.set(`saved ${origin}`, text);
  const address = work.how === "opened" ? `?${work.isSet ? "set" : "puzzle"}=${work.id}` : location.pathname;
  if (slot === "kept") history.replaceState(null, "", address);
}

/** For a visit that did not ask for the work that was opened before. */
export function loosenKept() {
  const kept = lastKept();
  if (kept?.how === "opened") tabMemory.set("kept", { ...kept, how: "saved" });
}

/** Forgets a work that has been deleted, and marks one that has been changed elsewhere. */
export async function checkKept(api, slot = "kept") {
  const kept = tabMemory.get(slot);
  const stored = kept && (await api.get(`v1/${kept.isSet ? "sets" : "puzzles"}/${kept.id}`).catch(unlessGone));
  const isCurrent = stored && !stored.replaced_by && stored.version === kept.version;
  if (isCurrent || JSON.stringify(kept) !== JSON.stringify(tabMemory.get(slot))) return; // or saved meanwhile
  const remaining = (entry) => ({ ...entry, based_on: entry.based_on?.filter((id) => stored.puzzle_ids.includes(id)) });
  tabMemory.set(slot, stored && slot === "kept" ? { ...kept, isStale: true, entries: kept.entries.map(remaining) } : null);
}

/** Whether the form has words for that origin which no stored work has. */
export function hasUnsavedList(fields, origin) {
  const text = origin === "theme" ? "" : fields.get(origin === "book" ? "lists" : "words");
  return text.trim() !== "" && text !== tabMemory.get(`saved ${origin}`);
}

/** The lists of the last spreadsheet, as `{ title, body, generate }`. */
export const importedLists = () => tabMemory.get("imported") ?? [];

export const rememberImported = (lists) => tabMemory.set("imported", lists);
