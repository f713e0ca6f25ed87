// The Solve page.

import { GridView } from "../grid/view.js";
import { Actions } from "../common/actions.js";
import { Problem } from "../common/api.js";
import { announce, byId, el, saveFile } from "../common/dom.js";
import { onFileDropped } from "../common/files.js";
import { dictionaryOptions, playStored, storePuzzle } from "../common/puzzles.js";
import { plural } from "../common/text.js";
import { OccurrenceBrowser } from "./browser.js";
import { BookCheck, isSerious, isZip } from "./check.js";
import { correctLetter, correctWord } from "./corrections.js";
import { Doubts } from "./doubts.js";
import { Notes } from "./notes.js";
import { clearOptions, offerPuzzles, readOptions, setUpOptions, showApplied } from "./options.js";
import { Photo } from "./photo.js";
import { SAMPLES } from "./samples.js";
import { scan } from "./scan.js";
import { Source } from "./source.js";

const NOTHING_TO_PLAY =
  "A game needs a list of words that are in the grid. Type them below the grid, or as a word list under Options.";

const form = byId("source");
const source = new Source();
const grid = new GridView(byId("grid"));
const doubts = new Doubts();
const correct = {
  letter: (cell, alternatives = photo.alternativesOf(cell)) =>
    withLatest((puzzle) =>
      correctLetter(puzzle, cell, alternatives, (corrected) => {
        doubts.confirm(cell);
        solveCorrected(corrected);
      }),
    ),
  word: (word) => withLatest((puzzle) => puzzle.words.includes(word) && correctWord(puzzle, word, solveCorrected)),
};
const photo = new Photo(correct.letter);
const browser = new OccurrenceBrowser(grid, photo);
const notes = new Notes(source, grid, correct);
const solving = new Actions(byId("problem"), { region: byId("result"), onChange: showProgress });
const exporting = new Actions(byId("export-problem"));
const check = new BookCheck(openFault);
let shown = null; // the puzzle of the result on the page
let latest = null; // the puzzle with every correction so far; null once the user has typed in the form

function solve() {
  exporting.cancel();
  solving.replace(solveSource);
}

/** Solves what the form holds now and shows the result. Resolves to the puzzle, or null if it has faults. */
async function solveSource(api) {
  const [file, body, options] = [source.file, source.body(), readOptions()];
  const reading = { ...source.reading, ...options.reading };
  if (file && isZip(file)) {
    check.offer(body, reading, null);
    return null;
  }
  const { report, solution } = await scan(api, body, { ...options, reading });
  if (report.errors.some(({ parameter }) => parameter === "puzzle_index")) {
    offerPuzzles(0); // the choice was made in a text that has been replaced
    return solveSource(api);
  }
  // A file whose first puzzle can't be read may have others too.
  const isOfSeveral = report.puzzle_count > 1 || report.warnings.some(({ code }) => code === "several_puzzles");
  if (isOfSeveral) check.offer(body, reading, report.puzzle_count);
  if (report.format === "picture" && report.valid) {
    const convert = () => api.postForFile("v1/convert", body, { query: { to: "upright" }, patience: 120 });
    await photo.load(file, report.picture, convert, api.signal);
  }
  // The old result goes even if there is no new one: it no longer belongs to the text beside it.
  showResultCard(report.valid);
  if (!report.valid) {
    notes.showErrors(report.errors);
    return null;
  }
  shown = latest = source.accept(report);
  const isFirstReading = Boolean(file?.name);
  if (!source.isWrittenOut) doubts.clear();
  else if (isFirstReading) doubts.begin(report);
  offerPuzzles(report.puzzle_count);
  showResult(shown, [...(isFirstReading ? [] : doubts.openIn(shown)), ...report.warnings], solution);
  return shown;
}

function showResultCard(isShown) {
  byId("result").hidden = !isShown;
  byId("invitation").hidden = isShown;
  byId("changed").hidden = true;
}

function showResult(puzzle, warnings, solution) {
  const counts = [plural(puzzle.words.length, "word"), plural(solution.total, "occurrence")];
  byId("title").textContent = puzzle.title ?? "Solution";
  byId("summary").textContent = [`${puzzle.width} × ${puzzle.height}`, ...counts].join(" · ");
  if (!(source.isWrittenOut && photo.fits(puzzle))) photo.clear();
  photo.draw(solution.occurrences, (cell) => doubts.isAnswered(cell, puzzle));
  grid.show(puzzle.grid, puzzle.language);
  notes.show(puzzle, warnings, solution);
  browser.show(solution.occurrences);
  announce(`Solved: ${counts.join(", ")}, ${plural(solution.missing_count, "missing word")}.`);
  // On a narrow screen the result lies under the form.
  if (byId("result").offsetTop > form.offsetTop) byId("result").scrollIntoView();
}

function showProgress() {
  const { file } = source;
  byId("solve").ariaBusy = solving.isBusy ? "true" : null;
  byId("reading").hidden = !(solving.isBusy && file?.name);
  byId("reading").firstChild.textContent = `Reading the ${file?.type.startsWith("image/") ? "picture" : "file"}…`;
}

/** Forgets all that belonged to the last puzzle. */
function startOver() {
  solving.cancel();
  check.clear();
  photo.clear();
  doubts.clear();
  offerPuzzles(0);
  showResultCard(false);
}

async function solveFile(file) {
  if (!file) return;
  startOver();
  await source.setFile(file);
  if (source.file === file) solve();
}

/** Calls `edit` with the puzzle as the form has it. What the user has typed since the last result is solved first. */
function withLatest(edit) {
  if (latest) return edit(latest);
  const { width, height } = shown;
  exporting.cancel();
  solving.replace(async (api) => {
    const puzzle = await solveSource(api);
    if (puzzle?.width === width && puzzle.height === height) edit(puzzle); // or a cell is no longer the same one
  });
}

function solveCorrected(puzzle) {
  latest = puzzle;
  source.setPuzzle(puzzle);
  offerPuzzles(0);
  showApplied();
  byId("changed").hidden = false;
  solve();
}

/** Shows a puzzle of a check's report, with the cells or the line of its first fault. */
function openFault({ source: body, puzzle_index: index, findings }, countInFile) {
  const faults = findings.filter(isSerious);
  latest = null;
  photo.clear();
  doubts.clear();
  check.withdrawOffer();
  if (body.grid) source.setPuzzle(body);
  else source.setText(body.text);
  offerPuzzles(body.grid ? 0 : countInFile, index);
  showApplied();
  exporting.cancel();
  solving.replace(async (api) => {
    if (await solveSource(api)) notes.markCells(faults.flatMap(({ cells }) => cells ?? []));
    else if (source.hasLineOf(faults[0])) await source.goTo(faults[0]);
  });
}

/** Runs `action(api, puzzle)` for the puzzle as the form has it, which is solved first if it has changed. */
function withPuzzle(button, action) {
  const run = async (api) => {
    const isCurrent = byId("changed").hidden;
    if (!isCurrent) solving.cancel();
    const puzzle = isCurrent ? shown : await solveSource(api);
    if (puzzle) await action(api, puzzle);
  };
  exporting.run(run, { button });
}

function download({ target }) {
  const to = byId("format").value;
  const query = { to, solution: ["svg", "pdf", "png"].includes(to) || null };
  withPuzzle(target, async (api, puzzle) => saveFile(await api.postForFile("v1/convert", puzzle, { query })));
}

function play({ target }) {
  withPuzzle(target, async (api, puzzle) => {
    const { total } = await api.post("v1/solve", puzzle, { query: { limit: 0 } });
    if (total === 0) throw new Problem({ detail: NOTHING_TO_PLAY });
    playStored(await storePuzzle(api, puzzle));
  });
}

function sampleButton([name, text]) {
  const onclick = () => {
    startOver();
    clearOptions();
    source.setText(text);
    solve();
  };
  return el("button", { type: "button", class: "quiet", onclick }, name);
}

function onPaste(event) {
  const { files, types } = event.clipboardData;
  // Word and Excel copy a picture of the text along with the text.
  if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  solveFile(files[0]);
}

function onInput({ target }) {
  if (target.type === "file") return;
  // An answer on its way would be for the form as it was. Errors stay, since they lead to what is left to mend.
  if (solving.isBusy) solving.cancel();
  exporting.cancel();
  latest = null;
  byId("changed").hidden = false;
  check.withdrawOffer();
  if (target.id === "text" && source.isWrittenOut) offerPuzzles(0);
  if (["language", "puzzle-index"].includes(target.id) && !source.isEmpty) solve();
}

function openStored(id) {
  solving.replace(async (api) => {
    const { puzzle } = await api.get(`v1/puzzles/${encodeURIComponent(id)}`);
    doubts.clear();
    source.setPuzzle(puzzle);
    showApplied();
    history.replaceState(null, "", location.pathname); // so that a reload keeps the user's edits
    await solveSource(api);
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  solve();
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("input", onInput);
for (const picker of [byId("file"), byId("camera")]) {
  picker.addEventListener("change", () => {
    solveFile(picker.files[0]);
    picker.value = ""; // so that picking the same file again, once mended, is a change
  });
}
byId("download").addEventListener("click", download);
byId("play").addEventListener("click", play);
byId("samples").append(...Object.entries(SAMPLES).map(sampleButton));
setUpOptions(() => source.isEmpty || solve());
onFileDropped(form, solveFile);
document.addEventListener("paste", onPaste);

new Actions(byId("problem")).run(async (api) => byId("dictionary").append(...(await dictionaryOptions(api))));
const storedId = new URLSearchParams(location.search).get("puzzle");
if (storedId) openStored(storedId);
else if (!source.isEmpty) solve();
