// From the fields of the form to requests for /v1/generate and /v1/books, and back. No DOM.
//
// `fields` is the form's FormData. What is left empty is left out, for the service to choose.
// `kept` is the stored work that the form mends, as kept.js has it. Its requests may say more than
// the form can, so only what the user has changed is laid over them.

import { DIRECTIONS } from "../grid/geometry.js";
import { splitWords } from "../common/text.js";
import { listText, loneHeading, matchLists, OWN_SETTINGS, splitLists, wordFields, wordLines } from "./lists.js";

const FRONT_TEXTS = ["title", "subtitle", "author", "copyright"];
const FRONT_SWITCHES = ["instructions", "contents"];

const textIn = (fields, name) => fields.get(name)?.trim() || undefined;
const numberIn = (fields, name) => textIn(fields, name) && Number(textIn(fields, name));

/** What the form says besides the lists of a book. */
export const formRequest = (fields, seed) =>
  fields.get("origin") === "book" ? { ...gridSettings(fields, seed), ...frontPages(fields) } : generateRequest(fields, seed);

export function sheetRequest(fields, seed, kept) {
  const asked = generateRequest(fields, seed);
  return kept ? overlaid(kept.entries[0].generate, changesSince(kept, asked)) : asked;
}

/** The body for /v1/books or /v1/sets. `imported` are the lists of the last spreadsheet. */
export function bookRequest(fields, seed, kept, imported) {
  const [front, settings, lists] = [frontPages(fields), gridSettings(fields, seed), splitLists(fields.get("lists"))];
  const [earlier, columns] = [matchLists(lists, kept?.entries ?? []), matchLists(lists, imported)];
  const shared = Object.fromEntries(OWN_SETTINGS.map((name) => [name, settings[name]]));
  const changes = kept && changesSince(kept, settings);
  const puzzles = lists.map(({ title, body }, index) => {
    const old = earlier[index];
    const generate = {
      ...(old ? overlaid(old.generate, changes) : settings),
      ...shared,
      ...wordFields(body, (columns[index] ?? old)?.generate),
      ...(body === old?.body && { clues: old.generate.clues }),
      // Each list has its own seed, or lists of like words would give like grids.
      ...((!old || "seed" in changes) && { seed: seed + index }),
      ...(title !== old?.title && { title }),
    };
    return { generate: withoutEmpty(generate), copies: old?.copies, based_on: old?.based_on };
  });
  return withoutEmpty({ ...(kept ? { ...kept.front, ...changesSince(kept, front) } : front), puzzles });
}

/** Those of the values that differ from what the form said when the work was opened or saved. */
export function changesSince({ shown }, values) {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(shown[name])));
}

function overlaid(request, changes) {
  const isChanged = (...names) => names.some((name) => name in changes);
  return {
    ...request,
    ...(isChanged("shape", "width", "height") && { mask: undefined }),
    ...changes,
    ...(isChanged("word_list", "dictionary") && { words: undefined, clues: undefined, word_list: undefined }),
    ...(changes.word_list && wordFields(changes.word_list, request)),
  };
}

const withoutEmpty = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => (value ?? null) !== null));

function generateRequest(fields, seed) {
  const isOwn = fields.get("origin") === "words";
  const message = textIn(fields, "hidden_message");
  return {
    word_list: isOwn ? fields.get("words") : undefined,
    dictionary: isOwn ? undefined : textIn(fields, "dictionary"),
    count: isOwn ? undefined : numberIn(fields, "count"),
    ...gridSettings(fields, seed),
    title: textIn(fields, "title"),
    secret_words: splitWords(fields.get("secret_words")),
    hidden_message: message,
    message_direction: message && "auto",
    exact_message: message && fields.has("exact_message"),
  };
}

/** What all puzzles of a book have in common. */
function gridSettings(fields, seed) {
  const level = numberIn(fields, "level");
  return {
    level,
    language: textIn(fields, "language"),
    shape: textIn(fields, "shape"),
    width: numberIn(fields, "width"),
    height: numberIn(fields, "height"),
    directions: level ? undefined : fields.getAll("directions"),
    seed,
  };
}

function frontPages(fields) {
  const texts = FRONT_TEXTS.map((name) => [name, textIn(fields, name)]);
  return Object.fromEntries([...texts, ...FRONT_SWITCHES.map((name) => [name, fields.has(name) || undefined])]);
}

/** What the form still needs before a request is worth sending, or null. */
export function whatIsLacking(fields) {
  const origin = fields.get("origin");
  if (origin === "words" && !textIn(fields, "words")) return "Type some words to see the puzzle.";
  if (origin === "book" && !textIn(fields, "lists")) return "Type some lists, or open a spreadsheet.";
  const lone = origin === "book" && loneHeading(splitLists(fields.get("lists")));
  if (lone) return `Line ${lone.lines[0]} has no words. Start each list right under its heading.`;
  if (!textIn(fields, "level") && !fields.has("directions")) return "Pick at least one direction.";
  return null;
}

/** The fields that show a sheet's request. */
export function sheetFields(request) {
  const words = wordLines(request).join("\n");
  const source = words ? { origin: "words", words } : { origin: "theme", dictionary: request.dictionary ?? "en", count: request.count };
  const { title, hidden_message: message, exact_message: isExact, secret_words: secrets } = request;
  const texts = { title, hidden_message: message, exact_message: isExact, secret_words: secrets?.join(", ") };
  return { ...source, ...settingFields((name) => request[name]), ...texts };
}

/** The fields that show a book. The form has the settings that all of its puzzles share. */
export function bookFields({ puzzles, ...front }) {
  const [first, ...others] = puzzles.map(({ generate }) => generate);
  const isShared = (name) => others.every((other) => JSON.stringify(other[name]) === JSON.stringify(first[name]));
  const settings = settingFields((name) => (isShared(name) ? first[name] : undefined));
  const lists = puzzles.map(({ generate }) => listText(generate, settings)).join("\n\n");
  const pages = Object.fromEntries([...FRONT_TEXTS, ...FRONT_SWITCHES].map((name) => [name, front[name]]));
  return { origin: "book", lists, ...settings, ...pages };
}

function settingFields(valueOf) {
  const plain = ["level", "shape", "width", "height"].map((name) => [name, valueOf(name)]);
  const language = valueOf("language")?.split("-")[0];
  return { ...Object.fromEntries(plain), language, directions: valueOf("directions") ?? Object.keys(DIRECTIONS) };
}
