// What there is to say about a puzzle besides its occurrences: errors, missing words, warnings.

import { dotAt } from "../grid/geometry.js";
import { byId, el } from "../common/dom.js";
import { describePlace, findingList } from "../common/problems.js";
import { formatNumber, plural } from "../common/text.js";
import { isDoubt } from "./doubts.js";
import { chooseLanguage } from "./options.js";

const MOST_MISSING_NAMED = 30;
const SHOWN_ELSEWHERE = ["word_missing", "several_puzzles", "no_word_list"];

export class Notes {
  /** `correct.letter(cell)` and `correct.word(word)` open the dialogs for those. */
  constructor(source, grid, correct) {
    this.source = source;
    this.grid = grid;
    this.correct = correct;
  }

  showErrors(errors) {
    const heading = el("strong", {}, "This puzzle can’t be read yet.");
    const inOrder = errors.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const list = findingList(inOrder, (finding) => languageLink(finding) ?? this.#lineLink(finding));
    byId("problem").replaceChildren(el("div", { class: "notice bad" }, heading, list));
    byId("problem").scrollIntoView({ block: "nearest" });
  }

  /** Doubts about the reading are never folded away. */
  show(puzzle, warnings, solution) {
    const suggestions = warnings.flatMap((warning) => warning.suggestion ?? []);
    this.grid.mark("typo", suggestions);
    this.grid.mark("fault", suggestions.map(({ cell }) => dotAt(cell)));
    const typos = warnings.filter((warning) => warning.suggestion);
    const doubts = warnings.filter(isDoubt);
    const others = warnings.filter((warning) => !SHOWN_ELSEWHERE.includes(warning.code) && !isDoubt(warning));
    const notes = [
      doubts.length > 0 && el("div", { class: "notice warn" }, el("strong", {}, "Please check:"), this.#list(doubts)),
      this.#missingNote(solution, typos),
      listedNote(solution),
      puzzle.words.length === 0 && solution.total === 0 && noWordsNote(),
      others.length > 0 && fold(plural(others.length, "warning"), this.#list(others)),
      solution.leftover && fold("Leftover letters", leftoverText(solution.leftover)),
    ];
    byId("notes").replaceChildren(...notes.filter(Boolean));
  }

  /** Marks the cells, and brings the first of them, or else `line`, into view. */
  markCells(cells, line = null) {
    if (cells.length === 0) return;
    this.grid.mark("noted", cells.map(dotAt));
    this.grid.scrollToLine(line ?? dotAt(cells[0]));
    this.grid.element.scrollIntoView({ block: "nearest" });
  }

  #missingNote({ missing, missing_count: count }, typos) {
    if (count === 0) return null;
    const named = missing.slice(0, MOST_MISSING_NAMED);
    const rest = count > named.length ? ` and ${formatNumber(count - named.length)} more` : "";
    const heading = el("strong", {}, "Not in the grid: ");
    const words = named.map((word, index) => [index > 0 && ", ", this.#missingWord(word)]);
    return el("div", { class: "notice warn" }, heading, words, rest, this.#list(typos));
  }

  /** A word that was read from a photo or a document may be misread, so it can be corrected. */
  #missingWord(word) {
    const text = el("bdi", {}, word);
    if (!this.source.isWrittenOut) return text;
    return el("button", { "aria-label": `Correct ${word}`, onclick: () => this.correct.word(word) }, text);
  }

  #list(findings) {
    const linkOf = (finding) =>
      languageLink(finding) ?? this.#letterLink(finding) ?? this.#gridLink(finding) ?? this.#lineLink(finding);
    return findingList(findings, linkOf);
  }

  #letterLink({ alternatives, cells }) {
    return alternatives ? { label: "Correct", go: () => this.correct.letter(cells[0], alternatives) } : null;
  }

  #lineLink(finding) {
    if (!this.source.hasLineOf(finding)) return null;
    return { label: describePlace(finding), go: () => this.source.goTo(finding) };
  }

  #gridLink({ suggestion, cells }) {
    const noted = suggestion ? [suggestion.cell] : (cells ?? []);
    if (noted.length === 0) return null;
    return { label: suggestion ? "Likely typo" : "Show", go: () => this.markCells(noted, suggestion) };
  }
}

const languageLink = ({ code }) =>
  ["encoding_assumed", "unknown_encoding"].includes(code) ? { label: "Choose the language", go: chooseLanguage } : null;

function listedNote({ total, occurrences }) {
  if (occurrences.length === total) return null;
  const text = `The first ${formatNumber(occurrences.length)} are listed. To see others, name their words under Options.`;
  return el("p", { class: "notice" }, text);
}

const noWordsNote = () =>
  el("p", { class: "notice" }, "This grid has no word list. Under Options, add one or pick a dictionary.");

const leftoverText = (letters) => el("p", { class: "leftover small", dir: "auto", tabindex: 0 }, letters);
const fold = (summary, content) => el("details", {}, el("summary", {}, summary), content);
