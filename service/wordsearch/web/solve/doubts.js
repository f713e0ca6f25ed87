// The doubts about how a photo or a document was read.
//
// Once its puzzle is corrected, the service gets rows and words, and has no doubt about those. So the
// page keeps the doubts of the first reading, each until the user has answered it.

import { tabMemory } from "../common/memory.js";
import { sameCell } from "../grid/geometry.js";

const DOUBTS = [
  ...["uncertain_letter", "letter_corrected", "guessed_word", "empty_cell", "uncertain_edge"],
  ...["doubtful_reading", "list_not_read", "encoding_assumed"],
];

/** Whether a warning says that the puzzle may have been misread. */
export const isDoubt = ({ code, word }) => DOUBTS.includes(code) || (code === "ignored_line" && Boolean(word));

export class Doubts {
  /** `{ puzzle, warnings, confirmed }`: the first reading, and the cells that the user has said are right. */
  #first = tabMemory.get("solve-doubts");

  constructor() {
    window.addEventListener("pagehide", () => tabMemory.set("solve-doubts", this.#first));
  }

  /** Takes the report of a first reading. */
  begin({ puzzle, warnings }) {
    // Lines and encodings are those of the file, which the puzzle's text then replaces.
    const lasting = warnings.filter((warning) => isDoubt(warning) && warning.code !== "encoding_assumed");
    this.#first = { puzzle, warnings: lasting.map((warning) => ({ ...warning, line: null })), confirmed: [] };
  }

  clear() {
    this.#first = null;
  }

  confirm(cell) {
    this.#first?.confirmed.push(cell);
  }

  /** Whether the user has changed the cell's letter, or said that it is right. */
  isAnswered(cell, puzzle) {
    if (!this.#first) return false;
    const [before, now] = [this.#first.puzzle, puzzle].map(({ grid }) => grid[cell.row]?.[cell.col]);
    return before !== now || this.#first.confirmed.some((other) => sameCell(other, cell));
  }

  /** The warnings of the first reading that still hold for the puzzle as it is now. */
  openIn(puzzle) {
    if (!this.#first) return [];
    const { puzzle: read, warnings } = this.#first;
    const isSameSize = read.width === puzzle.width && read.height === puzzle.height;
    return warnings.filter(({ code, cells, word }) => {
      if (code === "uncertain_edge") return isSameSize;
      if (code === "guessed_word" && !puzzle.words.includes(word)) return false;
      if (cells?.length) return isSameSize && !cells.every((cell) => this.isAnswered(cell, puzzle));
      if (word) return read.words.includes(word) === puzzle.words.includes(word);
      return isSameSize && read.words.length === puzzle.words.length;
    });
  }
}
