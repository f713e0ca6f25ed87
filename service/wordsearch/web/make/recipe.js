// From the fields of the form to requests for /v1/generate and /v1/books. No DOM.
//
// `fields` is the form's FormData. What is left empty is left out, for the service to choose.

import { splitWords } from "../common/text.js";

const textIn = (fields, name) => fields.get(name)?.trim() || undefined;
const numberIn = (fields, name) => textIn(fields, name) && Number(textIn(fields, name));

export function generateRequest(fields, seed) {
  const words =
    fields.get("origin") === "words"
      ? { word_list: fields.get("words") }
      : { dictionary: textIn(fields, "dictionary"), count: numberIn(fields, "count") };
  const message = textIn(fields, "hidden_message");
  return {
    ...words,
    ...gridSettings(fields, seed),
    title: textIn(fields, "title"),
    secret_words: splitWords(fields.get("secret_words")),
    ...(message && { hidden_message: message, message_direction: "auto", exact_message: fields.has("exact_message") }),
  };
}

/** What all puzzles of a book have in common. */
export function gridSettings(fields, seed) {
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

export function frontPages(fields) {
  const texts = ["title", "subtitle", "author", "copyright"].map((name) => [name, textIn(fields, name)]);
  const switches = ["instructions", "contents"].map((name) => [name, fields.has(name)]);
  return Object.fromEntries([...texts, ...switches].filter(([, value]) => value));
}

/** One entry for each typed list. A list of a single line has no heading. */
export function bookEntries(fields, seed) {
  const lists = fields.get("lists").split(/\n\s*\n/).filter((list) => list.trim());
  return lists.map((list, index) => {
    const lines = list.trim().split(/\r?\n/);
    const title = lines.length > 1 ? lines.shift().trim() : undefined;
    return { generate: { ...gridSettings(fields, seed + index), title, word_list: lines.join("\n") } };
  });
}

/** What the form still needs before a request is worth sending, or null. */
export function whatIsLacking(fields, spreadsheet) {
  const origin = fields.get("origin");
  if (origin === "words" && !textIn(fields, "words")) return "Type some words to see the puzzle.";
  if (origin === "book" && !spreadsheet && !textIn(fields, "lists")) return "Type some lists, or open a spreadsheet.";
  if (!textIn(fields, "level") && !fields.has("directions")) return "Pick at least one direction.";
  return null;
}

/** The fields that describe a puzzle like this one. */
export function fieldsOf({ words, labels, clues, secret_words: secrets, ...puzzle }) {
  const typed = (word) => labels[word] ?? word;
  const entry = (word) => (word in clues ? `${typed(word)} - ${clues[word]}` : typed(word));
  return {
    origin: "words",
    words: words.filter((word) => !secrets.includes(word)).map(entry).join("\n"),
    secret_words: secrets.map(typed).join(", "),
    title: puzzle.title ?? "",
    language: puzzle.language?.split("-")[0] ?? "",
    width: puzzle.width,
    height: puzzle.height,
    hidden_message: puzzle.message_label ?? puzzle.hidden_message ?? "",
  };
}
