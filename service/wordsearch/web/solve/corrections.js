// Dialogs that correct one letter or one word. Each calls `onDone` with the corrected puzzle.

import { closeButton, el, field, openDialog } from "../common/dom.js";
import { describeCell, titleOf } from "../common/text.js";

const graphemes = new Intl.Segmenter();

export function correctLetter(puzzle, cell, alternatives, onDone) {
  const current = puzzle.grid[cell.row][cell.col];
  const withLetter = (letter) => ({
    ...puzzle,
    grid: puzzle.grid.with(cell.row, puzzle.grid[cell.row].with(cell.col, letter && letter !== "." ? letter : null)),
  });
  const choices = [...new Set([current, ...alternatives])].filter(Boolean).map((letter) => [letter, letter]);
  const faultOf = (typed) =>
    [...graphemes.segment(typed)].length > 1 || !hasOnly(/^[\p{L}\p{M}.]*$/u, typed, puzzle)
      ? "A cell holds one letter. Leave it empty for a blank."
      : "";
  const question = { title: titleOf(describeCell(cell)), label: "Letter", current, choices, faultOf };
  ask(question, (letter) => onDone(withLetter(letter)));
}

export function correctWord(puzzle, word, onDone) {
  const without = (texts) => Object.fromEntries(Object.entries(texts).filter(([other]) => other !== word));
  const withWord = (typed) => ({
    ...puzzle,
    words: puzzle.words.map((other) => (other === word ? typed : other)).filter(Boolean),
    labels: without(puzzle.labels),
    clues: { ...without(puzzle.clues), ...(typed && word in puzzle.clues && { [typed]: puzzle.clues[word] }) },
    secret_words: puzzle.secret_words.map((other) => (other === word ? typed : other)).filter(Boolean),
  });
  const choices = [["Take it off the list", ""]];
  const faultOf = (typed) =>
    hasOnly(/^[\p{L}\p{M}\p{Cf} .'’-]*$/u, typed, puzzle) ? "" : "A word has only letters, spaces, hyphens and apostrophes.";
  const label = puzzle.labels[word] ?? word;
  const question = { title: "Correct this word", label: "Word", current: faultOf(label) ? word : label, choices, faultOf };
  ask(question, (typed) => onDone(withWord(typed)));
}

const hasOnly = (characters, text, { digits }) => characters.test(digits ? text.replaceAll(/\p{Nd}/gu, "") : text);

/**
 * Asks for a text. Each of `choices` is a button's label, and the text that it answers with.
 * `faultOf(text)` says why a typed one can't be taken, or is empty.
 */
function ask({ title, label, current, choices, faultOf }, onAnswer) {
  const oninput = () => {
    fault.textContent = "";
    input.ariaInvalid = null;
  };
  const input = el("input", { value: current, dir: "auto", autocomplete: "off", spellcheck: "false", autofocus: true, oninput });
  const fault = el("p", { class: "notice bad", role: "alert" });
  const answer = (text) => {
    dialog.close();
    onAnswer(text.trim());
  };
  const onsubmit = (event) => {
    event.preventDefault();
    fault.textContent = faultOf(input.value.trim());
    if (fault.textContent) input.ariaInvalid = "true";
    else answer(input.value);
  };
  const buttons = choices.map(([name, text]) => el("button", { type: "button", onclick: () => answer(text) }, name));
  const dialog = openDialog(
    title,
    el(
      "form",
      { class: "stack", onsubmit },
      el("div", { class: "row" }, buttons),
      field(label, input),
      fault,
      el("div", { class: "row actions" }, closeButton("Cancel"), el("button", { class: "primary" }, "Correct")),
    ),
  );
  input.select();
}
