// Drawing the page: a game with its marks, words, counters and finish, or a card in its place.

import { covers, DIRECTIONS, dotAt } from "../grid/geometry.js";
import { GridView } from "../grid/view.js";
import { byId, el, unseen } from "../common/dom.js";
import { describeStart, formatDuration, isolated, plural } from "../common/text.js";

const WIDEST_COLUMN = 12; // characters; a longer label takes a whole row of the list

export const grid = new GridView(byId("grid"));

/** `more` is for screen readers alone, since the line has no room for it. */
export function say(message, more = null) {
  byId("status").title = message;
  byId("status").replaceChildren(message, more ? unseen(` ${more}`) : "");
}

export function showTitle(title) {
  byId("title").textContent = byId("title").title = title ?? "Word search";
  document.title = `${title ?? "Play"} · wordsearch`;
}

/** Puts a question or a piece of news where the game was. */
export function showCard(heading, ...children) {
  byId("card").replaceChildren(el("h2", {}, heading), ...children.filter(Boolean));
  byId("card").hidden = false;
  byId("game").hidden = true;
}

/** Shows what stays the same throughout a game. */
export function showPuzzle({ title, language, grid: letters, reveal }) {
  showTitle(title);
  byId("card").hidden = true;
  byId("card").replaceChildren();
  byId("game").hidden = false;
  byId("cheat").checked = reveal;
  byId("page").style.setProperty("--rows", letters.length);
  byId("page").style.setProperty("--columns", letters[0].length);
  byId("scroller").scrollTo(0, 0);
  grid.show(letters, language);
}

export function showProgress({ game, hints }) {
  const isFound = (index) => game.words[index]?.found;
  const openHints = game.status === "playing" ? hints.filter((hint) => !isSpent(hint, game)) : [];
  grid.mark("solution", (game.solution ?? []).filter((_, index) => !isFound(index)));
  grid.mark("found", game.found);
  grid.mark("hint", openHints.map(({ start }) => dotAt(start)));
  grid.mark("message", (game.message_cells ?? []).map(dotAt));
  showWords(game, openHints);
  showCounters(game);
  showMessage(game);
  showFinish(game);
  byId("notes").textContent = notesOn(game).filter(Boolean).join(" ");
  byId("cheat-box").hidden = !game.allow_reveal;
}

/** A hint at a secret word has no place in the list, so it ends with a word found from its cell. */
function isSpent({ index, start }, { words, found }) {
  return index === null ? found.some((occurrence) => covers(occurrence, start)) : words[index].found;
}

export function showTime({ game, clockOffset }) {
  byId("timer").textContent = timeTaken(game, Date.now() - clockOffset);
}

function timeTaken({ started_at: started, completed_at: completed }, now) {
  return formatDuration((completed ? Date.parse(completed) : now) - Date.parse(started));
}

/** The secret words that are a bonus. Where every word is secret, they are the game itself. */
function bonusCount({ words, secret_count: secretCount }) {
  return words.some(({ secret }) => !secret) ? secretCount : 0;
}

export const bonusLeft = (game) => bonusCount(game) - (game.found.length - game.found_count);

function showCounters(game) {
  const { found_count: found, word_count: total, max_hints: maxHints } = game;
  byId("progress").textContent = `${found} / ${total}`;
  Object.assign(byId("progress-bar"), { max: total || 1, value: found });
  byId("secrets-stat").hidden = bonusCount(game) === 0;
  byId("secrets").textContent = `${bonusCount(game) - bonusLeft(game)} / ${bonusCount(game)}`;
  const hintsLeft = maxHints === null ? Infinity : Math.max(0, maxHints - game.hints_used);
  Object.assign(byId("hint"), {
    textContent: maxHints === null ? "Hint" : `Hint (${hintsLeft} left)`,
    hidden: !game.allow_hints || maxHints === 0,
    disabled: game.status === "complete" || hintsLeft === 0,
  });
}

function notesOn(game) {
  const left = bonusLeft(game);
  return [
    game.secret_count > 0 && bonusCount(game) === 0 && "There is no list: the words are all secret.",
    left > 0 && `The grid also hides ${plural(left, "secret word")}, which you don’t need to finish.`,
    game.has_message && !game.message_label && "When you have finished, the letters left over spell a message.",
    game.player && `Playing as ${isolated(game.player)}.`,
  ];
}

function showWords({ words, language, solution }, hints) {
  const hinted = new Set(hints.map(({ index }) => index));
  const text = (content, kind) => el("bdi", { lang: language, class: kind }, content);
  const items = words.map(({ label, found, clue, secret, length }, index) => {
    const isClue = clue !== null && !found;
    const answer = !found && solution?.[index];
    const kinds = [found && "found", (clue || label.length > WIDEST_COLUMN) && "long"];
    kinds.push(hinted.has(index) && "hinted", hints.at(-1)?.index === index && "latest");
    return el(
      "li",
      { class: kinds.filter(Boolean).join(" ") },
      text(label, isClue && "clue"),
      isClue && el("span", { class: "length" }, ` (${length}`, unseen(" letters"), ")"),
      found && unseen(", found"),
      found && clue && el("small", {}, text(clue, "clue")),
      secret && el("small", {}, "secret word"),
      answer && el("small", {}, isClue && [text(answer.word), ": "], describeAnswer(answer)),
    );
  });
  const lengths = words.map(({ label }) => label.length).filter((length) => length <= WIDEST_COLUMN);
  byId("words").style.setProperty("--letters", Math.max(8, ...lengths));
  byId("words").replaceChildren(...items);
}

function describeAnswer({ start, direction }) {
  const { arrow } = DIRECTIONS[direction];
  const short = el("span", { "aria-hidden": "true" }, `row ${start.row + 1}, col ${start.col + 1} ${arrow}`);
  return [short, unseen(describeStart({ start, direction }))];
}

function showMessage({ message_label: label, language }) {
  byId("message").hidden = !label;
  byId("message").replaceChildren("The hidden message: ", el("strong", { dir: "auto", lang: language }, label));
}

function showFinish(game) {
  byId("finish").hidden = game.status !== "complete";
  if (game.status !== "complete") return;
  const help = [game.hints_used > 0 && plural(game.hints_used, "hint"), game.revealed && "a look at the solution"];
  const helpText = help.some(Boolean) ? `with ${help.filter(Boolean).join(" and ")}` : "without help";
  byId("finish-text").textContent = `${plural(game.word_count, "word")} in ${timeTaken(game)}, ${helpText}.`;
}
