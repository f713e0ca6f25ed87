// Dialogs that correct one letter or one word. Each calls `onDone` with the corrected puzzle.

import { closeButton, el, field, openDialog } from "../common/dom.js";
import { describeCell, titleOf } from "../common/text.js";

export function correctLetter(puzzle, cell, alternatives, onDone) {
  const current = puzzle.grid[cell.row][cell.col];
  const withLetter = (letter) => ({
    ...puzzle,
    grid: puzzle.grid.with(cell.row, puzzle.grid[cell.row].with(cell.col, letter || null)),
  });
  const choices = [...new Set([current, ...alternatives])].filter(Boolean).map((letter) => [letter, letter]);
  ask(titleOf(describeCell(cell)), "Letter", current, choices, (letter) => onDone(withLetter(letter)));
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
  ask("Correct this word", "Word", puzzle.labels[word] ?? word, choices, (typed) => onDone(withWord(typed)));
}

/** Asks for a text. Each of `choices` is a button's label, and the text that it answers with. */
function ask(title, label, current, choices, onAnswer) {
  const input = el("input", { value: current, dir: "auto", autocomplete: "off", spellcheck: "false", autofocus: true });
  const answer = (text) => {
    dialog.close();
    onAnswer(text.trim());
  };
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  const buttons = choices.map(([name, text]) => el("button", { type: "button", onclick: () => answer(text) }, name));
  const dialog = openDialog(
    title,
    el(
      "form",
      { class: "stack", onsubmit },
      el("div", { class: "row" }, buttons),
      field(label, input),
      el("div", { class: "row actions" }, closeButton("Cancel"), el("button", { class: "primary" }, "Correct")),
    ),
  );
  input.select();
}
