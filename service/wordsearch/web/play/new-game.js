// Choosing the next puzzle, or a game to go on with.

import { Actions } from "../common/actions.js";
import { closeButton, el, field, openDialog } from "../common/dom.js";
import { describeLevel, LEVELS } from "../common/levels.js";
import { browserMemory } from "../common/memory.js";
import { randomTheme, themeOptions } from "../common/themes.js";

const SIDES = [8, 10, 12, 14, 16, 18, 20, 24];
const CELLS_TO_A_WORD = 12.5;
const MOST_WORDS = 24; // a theme has no more for one level
const USUAL_LEVEL = "2";

/** `{ dictionary, level, side }` as last chosen. An empty dictionary or side leaves that open. */
function lastChoice() {
  const { dictionary = "", level, side = "" } = browserMemory.get("new-game") ?? {};
  return { dictionary, level: level in LEVELS ? level : USUAL_LEVEL, side };
}

/** What a chosen side changes in a level: a smaller grid holds fewer words. */
const sized = (side) => side && { side: Number(side), words: Math.min(Math.round(side ** 2 / CELLS_TO_A_WORD), MOST_WORDS) };

/** The request that generates a puzzle for a choice. */
export function puzzleRequest(themes, { dictionary, level, side } = lastChoice()) {
  const theme = themes.find(({ name }) => name === dictionary) ?? randomTheme(themes);
  const size = sized(side);
  const request = { dictionary: theme.name, title: theme.title, level: Number(level) };
  return size ? { ...request, width: size.side, height: size.side, count: size.words } : request;
}

/**
 * Asks what to play, and closes once `onChoose(api, request)` or `onResume(api, bookmark)` has
 * succeeded. `onRestart()`, if given, is offered too. `isKept` says that a game under way will be kept.
 */
export function openNewGameDialog({ themes, bookmarks, isKept, onChoose, onResume, onRestart }) {
  const problem = el("div", { role: "alert" });
  const actions = new Actions(problem);
  const closeAfter = (action, button) => actions.replace((api) => action(api).then(() => dialog.close()), { button });
  const chosen = () => Object.fromEntries(new FormData(form));
  const onsubmit = (event) => {
    event.preventDefault();
    const choice = chosen();
    browserMemory.set("new-game", choice);
    closeAfter((api) => onChoose(api, puzzleRequest(themes, choice)), event.submitter);
  };
  const resumeButton = (bookmark) => {
    const onclick = ({ currentTarget }) => closeAfter((api) => onResume(api, bookmark), currentTarget);
    return el("button", { type: "button", onclick }, el("bdi", {}, bookmark.title ?? "Untitled"), ` · ${bookmark.progress}`);
  };
  const restart = () => {
    dialog.close();
    onRestart();
  };
  const meaning = el("p", { class: "muted small level-meaning", role: "status" });
  const explain = () => (meaning.textContent = describeLevel(chosen().level, sized(chosen().side)));
  const form = el(
    "form",
    { class: "stack", onsubmit, oninput: explain },
    choiceFields(themes, lastChoice()),
    meaning,
    bookmarks.length > 0 && group("Or go on with", el("div", { class: "row" }, bookmarks.map(resumeButton))),
    isKept && el("p", { class: "muted small" }, "The game that you are playing is kept. Come back here to go on with it."),
    problem,
    el(
      "div",
      { class: "row actions" },
      onRestart && el("button", { type: "button", class: "quiet aside", onclick: restart }, "Restart"),
      closeButton("Cancel"),
      el("button", { class: "primary" }, "Start"),
    ),
  );
  explain();
  const dialog = openDialog("New game", form);
}

const group = (legend, content) => el("fieldset", {}, el("legend", {}, legend), content);

function choiceFields(themes, last) {
  const select = (name, openChoice, options) => {
    const element = el("select", { name }, el("option", { value: "" }, openChoice), options);
    if ([...element.options].some(({ value }) => value === last[name])) element.value = last[name];
    return element;
  };
  const sides = SIDES.map((side) => el("option", { value: side }, `${side} × ${side}`));
  const levels = Object.entries(LEVELS).map(([value, { name }]) => {
    const radio = { type: "radio", name: "level", value, checked: value === last.level, "aria-label": `${value}, ${name}` };
    return el("label", {}, el("input", radio), value);
  });
  return [
    el(
      "div",
      { class: "fields" },
      field("Theme", select("dictionary", "Surprise me", themeOptions(themes))),
      field("Size", select("side", "By level", sides)),
    ),
    group("Level", el("div", { class: "segments" }, levels)),
  ];
}
