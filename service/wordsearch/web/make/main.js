// The Make page.

import { GridView } from "../grid/view.js";
import { api } from "../common/api.js";
import { byId, el } from "../common/dom.js";
import { tabMemory } from "../common/memory.js";
import { attempt, findingList } from "../common/problems.js";
import { playStored, storePuzzle } from "../common/puzzles.js";
import { openShareDialog } from "../common/share.js";
import { plural } from "../common/text.js";
import { form, loadChoices, prepareForm } from "./form.js";
import { openPrintDialog } from "./print.js";
import { generateRequest, whatIsLacking } from "./recipe.js";
import { openStoredPuzzles } from "./stored.js";

const TYPING_PAUSE = 250; // milliseconds

// What can be done with the puzzle in the preview, by the id of the button that does it.
const ACTIONS = {
  play: async (made) => playStored(await storedId(made)),
  share: (made) => openShareDialog(() => storedId(made)),
  print: openPrintDialog,
};

const grid = new GridView(byId("grid"));
let generating = null;
/** Resolves to what the form now describes, `{ request, puzzle, occurrences }`, or to undefined. */
let latest = Promise.resolve();
let shownOccurrences = [];

function refresh(delay = 0) {
  generating?.abort();
  generating = new AbortController();
  latest = generate(delay, generating.signal);
}

async function generate(delay, signal) {
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (signal.aborted) return undefined;
  const request = generateRequest(new FormData(form));
  const lacking = whatIsLacking(request);
  // The same seed keeps the puzzle as it is while, say, its title is typed.
  const seed = tabMemory.get("seed") ?? undefined;
  const ask = () => (lacking ? undefined : api.post("v1/generate", { ...request, seed }, { signal }));
  const answer = await attempt(byId("problem"), ask);
  if (signal.aborted) return undefined;
  for (const id of Object.keys(ACTIONS)) byId(id).disabled = !answer;
  if (!answer) return showNoPreview(lacking);
  tabMemory.set("seed", answer.seed);
  showPreview(answer);
  return { ...answer, request };
}

function showNoPreview(reason) {
  byId("title").textContent = "Preview";
  byId("summary").textContent = reason ?? "";
  byId("preview").hidden = true;
  byId("warnings").hidden = true;
}

function showPreview({ puzzle, occurrences, warnings }) {
  byId("title").textContent = puzzle.title ?? "Preview";
  byId("summary").textContent = `${puzzle.width} × ${puzzle.height} · ${plural(puzzle.words.length, "word")}`;
  byId("preview").hidden = false;
  const item = (word) => el("li", {}, el("bdi", { lang: puzzle.language }, puzzle.labels[word] ?? word));
  byId("words").replaceChildren(...[...puzzle.words].sort(new Intl.Collator().compare).map(item));
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings").replaceChildren(findingList(warnings) ?? "");
  grid.show(puzzle.grid, puzzle.language);
  shownOccurrences = occurrences;
  showAnswers();
}

function showAnswers() {
  grid.mark("revealed", byId("answers").checked ? shownOccurrences : []);
}

/** A puzzle is stored when it is first played or shared. */
async function storedId(made) {
  made.id ??= await storePuzzle(made.puzzle);
  return made.id;
}

for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).addEventListener("click", async ({ target }) => {
    const made = await latest;
    if (made) attempt(byId("problem"), () => action(made), target);
  });
}
byId("shuffle").addEventListener("click", () => {
  tabMemory.set("seed", null);
  refresh();
});
byId("answers").addEventListener("change", showAnswers);
byId("stored").addEventListener("click", openStoredPuzzles);
form.addEventListener("input", () => refresh(TYPING_PAUSE));
form.addEventListener("submit", (event) => event.preventDefault());
prepareForm();
attempt(byId("problem"), () => loadChoices().then(() => refresh()));
