// The right half of the page: the puzzle as a grid, or the work as printed pages.

import { GridView } from "../grid/view.js";
import { byId, el } from "../common/dom.js";
import { showFindings } from "../common/problems.js";
import { plural } from "../common/text.js";
import { goToLine } from "./form.js";
import { PagePreview } from "./page.js";
import { printOptions } from "./print.js";

const grid = new GridView(byId("grid"));
const page = new PagePreview(byId("page"), byId("page-problem"), (more) => showWarnings([...(shown.warnings ?? []), ...more]));
let shown = null;

/** `{ work, title, summary, occurrences, warnings }`. Without a work, only the summary shows. */
export function showPreview(preview) {
  shown = preview;
  const { work, title, summary, warnings = [] } = preview;
  const puzzle = work?.puzzle;
  byId("title").textContent = puzzle?.title ?? title ?? "Preview";
  byId("summary").textContent = puzzle ? describe(puzzle) : (summary ?? "");
  showWarnings(warnings);
  byId("views").hidden = !puzzle;
  if (puzzle) byId("words").replaceChildren(...wordItems(puzzle));
  showView();
  showPage();
}

/** The page is fetched even while the grid is in view, to warn of what can't be printed. */
export function showPage() {
  if (shown.work) page.show(shown.work, printOptions(shown.work));
  else page.clear();
}

function showWarnings(warnings) {
  const linkOf = ({ line, cell }) => (line && !cell ? { label: `Line ${line}`, go: () => goToLine(line) } : null);
  showFindings(byId("warnings"), warnings, linkOf);
}

function showView() {
  const puzzle = shown.work?.puzzle;
  const isGrid = Boolean(puzzle) && !byId("on-paper").checked;
  byId("preview").hidden = !isGrid;
  byId("page").hidden = isGrid || !shown.work;
  if (!isGrid) return;
  grid.show(puzzle.grid, puzzle.language);
  grid.mark("revealed", byId("answers").checked ? shown.occurrences : []);
}

const describe = ({ width, height, words }) => `${width} × ${height} · ${plural(words.length, "word")}`;

function wordItems({ words, labels, clues, secret_words: secrets, language }) {
  const item = (word) => {
    const remark = secrets.includes(word) ? "secret" : clues[word];
    const note = remark && el("bdi", { class: "muted small" }, remark);
    return el("li", {}, el("bdi", { lang: language }, labels[word] ?? word), note);
  };
  return words.toSorted(new Intl.Collator().compare).map(item);
}

byId("answers").addEventListener("change", showView);
byId("views").addEventListener("change", showView);
