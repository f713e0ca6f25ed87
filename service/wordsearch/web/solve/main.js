// The Solve page.

import { GridView } from "../grid/view.js";
import { api } from "../common/api.js";
import { announce, byId, el, saveFile } from "../common/dom.js";
import { attempt } from "../common/problems.js";
import { dictionaryOptions, playStored, storePuzzle } from "../common/puzzles.js";
import { plural, splitWords } from "../common/text.js";
import { OccurrenceBrowser } from "./browser.js";
import { Notes } from "./notes.js";
import { SAMPLES } from "./samples.js";
import { scan } from "./scan.js";
import { Source } from "./source.js";

const form = byId("source");
const source = new Source();
const grid = new GridView(byId("grid"));
const browser = new OccurrenceBrowser(grid);
const notes = new Notes(source, grid);
let puzzle = null;
let scanning = null;

async function solve() {
  scanning?.abort();
  const { signal } = (scanning = new AbortController());
  byId("solve").ariaBusy = "true";
  const result = await attempt(byId("problem"), () => scan(source.body(), readOptions(), signal));
  if (signal.aborted) return;
  byId("solve").ariaBusy = null;
  // The old result goes even if there is no new one: it no longer belongs to the text beside it.
  byId("result").hidden = !result?.solution;
  byId("invitation").hidden = Boolean(result?.solution);
  if (result?.solution) showResult(result);
  else if (result) notes.showErrors(result.report.errors);
}

function readOptions() {
  const { digits, strict, dictionary, minLength, only } = form.elements;
  const fromDictionary = dictionary.value && { dictionary: dictionary.value, min_length: minLength.value || null };
  return {
    reading: { digits: digits.checked || null, strict: strict.checked || null },
    search: { word: splitWords(only.value), ...fromDictionary },
  };
}

function showResult({ report, solution }) {
  ({ puzzle } = report);
  const counts = [plural(puzzle.words.length, "word"), plural(solution.total, "occurrence")];
  byId("title").textContent = puzzle.title ?? "Solution";
  byId("summary").textContent = [`${puzzle.width} × ${puzzle.height}`, ...counts].join(" · ");
  byId("export-problem").replaceChildren();
  grid.show(puzzle.grid, puzzle.language);
  notes.show(report, solution);
  browser.show(solution.occurrences);
  announce(`Solved: ${counts.join(", ")}, ${plural(solution.missing_count, "missing word")}.`);
  // On a narrow screen the result lies under the form.
  if (byId("result").offsetTop > form.offsetTop) byId("result").scrollIntoView();
}

async function solveFile(file) {
  if (!file) return;
  await source.setFile(file);
  await solve();
}

function sampleButton([name, text]) {
  const onclick = () => {
    form.reset();
    source.setText(text);
    solve();
  };
  return el("button", { type: "button", class: "quiet", onclick }, name);
}

function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dropping");
    solveFile(event.dataTransfer.files[0]);
  });
}

async function download() {
  const to = byId("format").value;
  const solution = ["svg", "pdf"].includes(to) || null;
  saveFile(await api.postForFile("v1/convert", puzzle, { query: { to, solution } }));
}

async function start() {
  byId("dictionary").append(...(await dictionaryOptions()));
  const storedId = new URLSearchParams(location.search).get("puzzle");
  if (!storedId) return;
  const path = `v1/puzzles/${encodeURIComponent(storedId)}/export`;
  await solveFile(await api.getFile(path, { query: { to: "json" } }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  solve();
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
byId("file").addEventListener("change", ({ target }) => {
  solveFile(target.files[0]);
  target.value = ""; // so that picking the same file again, once mended, is a change
});
byId("download").addEventListener("click", ({ target }) => attempt(byId("export-problem"), download, target));
byId("play").addEventListener("click", ({ target }) =>
  attempt(byId("export-problem"), async () => playStored(await storePuzzle(puzzle)), target),
);
byId("samples").append(...Object.entries(SAMPLES).map(sampleButton));
acceptDrops();
attempt(byId("problem"), start);
