// Choosing the next puzzle.

import { DIRECTIONS } from "../grid/geometry.js";
import { closeButton, el, field, openDialog } from "../common/dom.js";
import { browserMemory } from "../common/memory.js";
import { attempt } from "../common/problems.js";
import { dictionaryOptions, listDictionaries } from "../common/puzzles.js";

const LEVELS = {
  Easy: { width: 10, height: 10, count: 8, directions: ["E", "S", "SE"] },
  Medium: { width: 12, height: 12, count: 12, directions: Object.keys(DIRECTIONS) },
  Hard: { width: 16, height: 16, count: 22, directions: Object.keys(DIRECTIONS), filler: "words" },
};

const lastChoice = () => browserMemory.get("new-game") ?? { dictionary: "", level: "Medium" };

/** The request that generates a puzzle for a choice. Without a dictionary, a theme is drawn. */
export async function puzzleRequest({ dictionary, level } = lastChoice()) {
  const all = await listDictionaries();
  const themes = all.filter(({ kind }) => kind === "theme");
  const drawn = themes[Math.floor(Math.random() * themes.length)];
  const { name, title } = all.find((each) => each.name === dictionary) ?? drawn;
  return { dictionary: name, title, ...LEVELS[level] };
}

/** Asks what to play, and calls `onChoose(request)` or, if it is given, `onRestart()`. */
export async function openNewGameDialog({ onChoose, onRestart }) {
  const last = lastChoice();
  const options = [el("option", { value: "" }, "Surprise me"), ...(await dictionaryOptions())];
  const themes = el("select", { name: "dictionary" }, options);
  if (options.some(({ value }) => value === last.dictionary)) themes.value = last.dictionary;
  const levels = Object.keys(LEVELS).map((value) =>
    el("label", {}, el("input", { type: "radio", name: "level", value, checked: value === last.level }), value),
  );
  const problem = el("div", { role: "alert" });
  const closeAfter = (action, button) => attempt(problem, () => action().then(() => dialog.close()), button);
  const onsubmit = (event) => {
    event.preventDefault();
    const choice = Object.fromEntries(new FormData(event.target));
    browserMemory.set("new-game", choice);
    closeAfter(async () => onChoose(await puzzleRequest(choice)), event.submitter);
  };
  const restart = { type: "button", class: "quiet aside", onclick: ({ target }) => closeAfter(onRestart, target) };
  const form = el(
    "form",
    { class: "stack", onsubmit },
    field("Theme", themes),
    el("fieldset", {}, el("legend", {}, "Level"), el("div", { class: "segments" }, levels)),
    problem,
    el(
      "div",
      { class: "row actions" },
      onRestart && el("button", restart, "Restart"),
      closeButton("Cancel"),
      el("button", { class: "primary" }, "Start"),
    ),
  );
  const dialog = openDialog("New game", form);
}
