// What is to be solved: typed text, or a file. A file is sent byte for byte until its text is
// edited, so that the service sees its true encoding and format. A file that has no text to edit,
// such as a photo, is written out as rows and words once it has been read.

import { byId } from "../common/dom.js";
import { tabMemory } from "../common/memory.js";

const LONGEST_SHOWN_AT_ONCE = 100_000; // bytes; a text area takes a while to lay out more
const TEXT_FORMATS = ["text", "plain", "json"];

export class Source {
  #area = byId("text");
  #wordList = byId("word-list");
  #placeholder = this.#area.placeholder;
  #file = null;
  #isUnicode = true;
  #origin = null; // the puzzle that the text was written from, which has more than text can say
  #listInText = null; // the separate list as it was then, so that its words are in the text too

  constructor() {
    const saved = tabMemory.get("solve-source");
    this.#area.value ||= saved?.text ?? "";
    this.#wordList.value ||= saved?.wordList ?? "";
    this.#origin = saved?.writtenOut ?? null;
    this.#area.addEventListener("input", () => {
      this.#wordList.value = this.#ownList;
      this.#listInText = null;
      this.#attach(null);
    });
    window.addEventListener("pagehide", () => {
      tabMemory.set("solve-source", { text: this.#area.value, wordList: this.#ownList, writtenOut: this.#writtenOut });
    });
  }

  /** The separate list, unless the text has all its words. */
  get #ownList() {
    return this.#wordList.value === this.#listInText ? "" : this.#wordList.value;
  }

  /** The origin, while the text is still an edit of it. Until it is solved, an undo can make it one again. */
  get #writtenOut() {
    return this.#origin && (this.#file || isEditOf(this.#origin, this.#area.value)) ? this.#origin : null;
  }

  get file() {
    return this.#file;
  }

  get isEmpty() {
    return !this.#file && !this.#area.value.trim();
  }

  /** Whether the text is a puzzle that was read from something else, and perhaps edited since. */
  get isWrittenOut() {
    return this.#writtenOut !== null;
  }

  setText(text) {
    this.#area.value = text;
    this.#origin = this.#listInText = null;
    this.#attach(null);
  }

  async setFile(file) {
    this.setText("");
    this.#attach(file);
    this.#isUnicode = true;
    if (file.size <= LONGEST_SHOWN_AT_ONCE) await this.#showFile();
  }

  /** Takes a whole puzzle, such as a stored or a corrected one, in place of the file and its list. */
  setPuzzle(puzzle) {
    this.#wordList.value = "";
    this.#writeOut(puzzle);
    this.#attach(new File([JSON.stringify(puzzle)], ""));
  }

  /** The request body for the puzzle, and for its separate word list if there is one. */
  body() {
    const form = new FormData();
    form.append("file", this.#file ?? new Blob([this.#area.value]));
    form.append("words", new Blob([this.#wordList.value.trim()]));
    return form;
  }

  /** The reading options that an edited text needs, to be read as its puzzle was. */
  get reading() {
    const { language, accents, digits } = (!this.#file && this.#writtenOut) || {};
    return { language, accents, digits: digits || null };
  }

  /** Learns how the body was read, and gives the puzzle with what its text could not hold. */
  accept({ format, puzzle }) {
    this.#origin = this.#writtenOut;
    if (this.#file && !(TEXT_FORMATS.includes(format) && this.#isUnicode)) this.#writeOut(puzzle);
    return this.#file || !this.#writtenOut ? puzzle : withDetailsOf(this.#writtenOut, puzzle);
  }

  /** Whether a finding's line is one that `goTo` can show. */
  hasLineOf({ line, parameter }) {
    return Boolean(line) && (parameter === "words" || !(this.#file && this.#writtenOut));
  }

  /** Selects the place of a finding, in the text or in the separate list. */
  async goTo({ line, column, parameter }) {
    if (parameter === "words") {
      byId("options").open = true;
      const skippedLines = this.#wordList.value.match(/^\s*/)[0].split("\n").length - 1; // not sent
      selectPlace(this.#wordList, line + skippedLines, column);
      return;
    }
    if (this.#file && !this.#area.value) await this.#showFile();
    selectPlace(this.#area, line, column);
  }

  async #showFile() {
    const file = this.#file;
    const { text, isUnicode } = await textOf(file);
    if (file !== this.#file) return;
    this.#area.value = text;
    this.#isUnicode = isUnicode;
  }

  #writeOut(puzzle) {
    this.#area.value = linesOf(puzzle).join("\n");
    this.#origin = puzzle;
    this.#listInText = this.#wordList.value;
  }

  #attach(file) {
    this.#file = file;
    byId("file-name").textContent = file?.name ?? "";
    this.#area.placeholder = file ? "The file is sent as it is.\nType here to replace it." : this.#placeholder;
  }
}

const rowsOf = ({ grid }) => grid.map((cells) => cells.map((letter) => letter ?? ".").join(" "));

function linesOf(puzzle) {
  const { title, words, labels } = puzzle;
  const typed = words.map((word) => (isSpelling(labels[word], word) ? labels[word] : word));
  return [...(title ? [`Title: ${title}`, ""] : []), ...rowsOf(puzzle), "", "Words:", ...typed];
}

/** Whether the text still has most of the puzzle's rows or of all its lines, or is another puzzle. */
function isEditOf(puzzle, text) {
  const now = new Set(text.split("\n"));
  const mostRemain = (lines) => 2 * lines.filter((line) => now.has(line)).length >= lines.length;
  return mostRemain(rowsOf(puzzle)) || mostRemain(linesOf(puzzle).filter(Boolean));
}

/** A label may be any text, and only one that spells its word can stand in the list. */
const isSpelling = (label, word) => label?.toUpperCase().replaceAll(/[ '’-]/g, "") === word;

/** The edited puzzle, with the message, labels, clues and secret words that still apply to it. */
function withDetailsOf(before, edited) {
  const words = new Set(edited.words);
  const stillListed = (texts) => Object.fromEntries(Object.entries(texts).filter(([word]) => words.has(word)));
  const isSameSize = before.width === edited.width && before.height === edited.height;
  const { hidden_message, message_label, message_direction } = isSameSize ? before : edited;
  return {
    ...edited,
    ...{ hidden_message, message_label, message_direction },
    labels: { ...stillListed(before.labels), ...edited.labels },
    clues: stillListed(before.clues),
    secret_words: before.secret_words.filter((word) => words.has(word)),
  };
}

/** Selects the letter in a column, so that typing replaces it, or else the whole line. Both count from 1. */
function selectPlace(area, line, column) {
  const lines = area.value.split("\n");
  const lineStart = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const text = lines[line - 1] ?? "";
  const skipped = [...text].slice(0, (column ?? 1) - 1).join("").length;
  const letter = new Intl.Segmenter().segment(text).containing(skipped) ?? { index: skipped, segment: "" };
  const { index, segment } = column ? letter : { index: 0, segment: text };
  area.focus();
  area.setSelectionRange(lineStart + index, lineStart + index + segment.length);
  area.scrollTop = line * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
}

/** A file's text for display, which is "" for a binary file or one that can't be read. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => []));
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  const unicode = decode(bytes, utf16 ?? "utf-8");
  const text = unicode ?? decode(bytes, "windows-1252");
  return { text: /[^\P{Cc}\t\n\r]/u.test(text) ? "" : text, isUnicode: unicode !== null };
}

function decode(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
