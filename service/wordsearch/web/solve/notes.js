// What there is to say about a puzzle besides its occurrences: errors, missing words, warnings.

import { dotAt } from "../grid/geometry.js";
import { byId, el } from "../common/dom.js";
import { describePlace, findingList } from "../common/problems.js";
import { formatNumber, plural } from "../common/text.js";

const MOST_MISSING_NAMED = 30;

export class Notes {
  constructor(source, grid) {
    this.source = source;
    this.grid = grid;
  }

  showErrors(errors) {
    const heading = el("strong", {}, "This puzzle can’t be read yet.");
    const inOrder = errors.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const list = findingList(inOrder, (finding) => this.#lineLink(finding));
    byId("problem").replaceChildren(el("div", { class: "notice bad" }, heading, list));
    byId("problem").scrollIntoView({ block: "nearest" });
  }

  show({ warnings, puzzle }, solution) {
    const suggestions = warnings.flatMap((warning) => warning.suggestion ?? []);
    this.grid.mark("typo", suggestions);
    this.grid.mark("fault", suggestions.map(({ cell }) => dotAt(cell)));
    const typos = warnings.filter((warning) => warning.suggestion);
    const others = warnings.filter((warning) => warning.code !== "word_missing");
    const notes = [
      this.#missingNote(solution, typos),
      listedNote(solution),
      puzzle.words.length === 0 && solution.total === 0 && noWordsNote(),
      others.length > 0 && fold(plural(others.length, "warning"), this.#list(others)),
      solution.leftover && fold("Leftover letters", leftoverText(solution.leftover)),
    ];
    byId("notes").replaceChildren(...notes.filter(Boolean));
  }

  #missingNote({ missing, missing_count: count }, typos) {
    if (count === 0) return null;
    const named = missing.slice(0, MOST_MISSING_NAMED);
    const rest = count > named.length ? ` and ${formatNumber(count - named.length)} more` : "";
    const heading = el("strong", {}, "Not in the grid: ");
    return el("div", { class: "notice warn" }, heading, el("bdi", {}, named.join(", ")), rest, this.#list(typos));
  }

  #list(findings) {
    return findingList(findings, (finding) => this.#gridLink(finding) ?? this.#lineLink(finding));
  }

  #lineLink(finding) {
    if (!finding.line) return null;
    return { label: describePlace(finding), go: () => this.source.goTo(finding.line, finding.column) };
  }

  #gridLink({ suggestion, cells }) {
    const noted = suggestion ? [suggestion.cell] : (cells ?? []);
    if (noted.length === 0) return null;
    const go = () => {
      this.grid.mark("noted", noted.map(dotAt));
      this.grid.scrollToLine(suggestion ?? dotAt(noted[0]));
      this.grid.element.scrollIntoView({ block: "nearest" });
    };
    return { label: suggestion ? "Likely typo" : "Show", go };
  }
}

function listedNote({ total, occurrences }) {
  if (occurrences.length === total) return null;
  const text = `The first ${formatNumber(occurrences.length)} are listed. To see others, name their words under Options.`;
  return el("p", { class: "notice" }, text);
}

const noWordsNote = () =>
  el("p", { class: "notice" }, "This grid has no word list. Under Options, add one or pick a dictionary.");

const leftoverText = (letters) => el("p", { class: "leftover small", dir: "auto", tabindex: 0 }, letters);
const fold = (summary, content) => el("details", {}, el("summary", {}, summary), content);
