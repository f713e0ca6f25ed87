// From the fields of the form to a request for /v1/generate. No DOM.

import { splitWords } from "../common/text.js";

/** `fields` is the form's FormData. What is left empty is left out, for the service to choose. */
export function generateRequest(fields) {
  const text = (name) => fields.get(name)?.trim() || undefined;
  const number = (name) => text(name) && Number(text(name));
  const words =
    fields.get("origin") === "words"
      ? { words: splitWords(fields.get("words")) }
      : { dictionary: text("dictionary"), count: number("count"), difficulty: text("difficulty") };
  return {
    ...words,
    title: text("title"),
    language: text("language"),
    shape: text("shape"),
    width: number("width"),
    height: number("height"),
    directions: fields.getAll("directions"),
    hidden_message: text("hidden_message"),
  };
}

/** What a request still needs before it is worth sending, or null. */
export function whatIsLacking({ words, directions }) {
  if (words?.length === 0) return "Type some words to see the puzzle.";
  if (directions.length === 0) return "Pick at least one direction.";
  return null;
}
