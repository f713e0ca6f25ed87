// The options of the form. Those in force are named above the fold, so that none applies unseen.

import { byId, el } from "../common/dom.js";
import { isolated, splitWords } from "../common/text.js";

// Languages whose old code page or alphabet can't be told from the file alone.
const LANGUAGES = "ar bg zh hr cs en et fr de el he hu ja ko lv lt pl ro ru sr sk sl es th tr uk vi".split(" ");
const NAMES = new Intl.DisplayNames("en", { type: "language" });

const fields = byId("source").elements;

/** `onClear` is called when the user has taken all options back. */
export function setUpOptions(onClear) {
  fields.language.append(...LANGUAGES.map((tag) => el("option", { value: tag }, NAMES.of(tag))));
  const clear = () => {
    clearOptions();
    onClear();
  };
  const button = el("button", { type: "button", class: "quiet", onclick: clear }, "Clear options");
  byId("applied").append(el("span"), " ", button);
  byId("source").addEventListener("input", showApplied);
  showApplied();
}

export function clearOptions() {
  for (const name of ["wordList", "language", "dictionary", "only"]) fields[name].value = "";
  fields.digits.checked = fields.strict.checked = false;
  showApplied();
}

/** The query parameters for reading the puzzle, and those for searching it. */
export function readOptions() {
  const { digits, strict, language, puzzleIndex, dictionary, minLength, only } = fields;
  const fromDictionary = dictionary.value && { dictionary: dictionary.value, min_length: minLength.value || null };
  const reading = { digits: digits.checked, strict: strict.checked, language: language.value };
  return {
    reading: {
      ...Object.fromEntries(Object.entries(reading).filter(([, value]) => value)),
      puzzle_index: puzzleIndex.value || null,
    },
    search: { word: splitWords(only.value), ...fromDictionary },
  };
}

/** Offers the puzzles of a file that has several. The choice stays while their number does, unless `chosen` is given. */
export function offerPuzzles(count, chosen = null) {
  byId("which").hidden = count < 2;
  if (count === fields.puzzleIndex.length && chosen === null) return;
  const option = (_, index) => el("option", { value: index, selected: index === chosen }, `Puzzle ${index + 1}`);
  fields.puzzleIndex.replaceChildren(...Array.from({ length: count < 2 ? 0 : count }, option));
}

export function chooseLanguage() {
  byId("options").open = true;
  fields.language.focus();
}

export function showApplied() {
  const { wordList, language, dictionary, only, digits, strict } = fields;
  const applied = [
    wordList.value.trim() && "a separate word list",
    language.value && NAMES.of(language.value),
    dictionary.value && `the dictionary ${isolated(dictionary.selectedOptions[0].text)}`,
    only.value.trim() && `only ${isolated(only.value.trim())}`,
    digits.checked && "digits as letters",
    strict.checked && "strict format",
  ].filter(Boolean);
  byId("applied").hidden = applied.length === 0;
  byId("applied").firstChild.textContent = `Options in use: ${applied.join(", ")}.`;
}
