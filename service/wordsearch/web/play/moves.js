// The game on the screen: its guesses, hints and cheat box.
//
// Guesses don't depend on one another, so they are sent side by side, and one that hangs holds up
// no other. When another game begins, every move of the old one is cancelled.

import { covers, dotAt, sameCell } from "../grid/geometry.js";
import { Actions } from "../common/actions.js";
import { announce, byId } from "../common/dom.js";
import { describeCell, isolated, plural } from "../common/text.js";
import { bonusLeft, grid, say, showProgress, showPuzzle, showTime } from "./board.js";
import { tellParentPage } from "./frame.js";
import { remember } from "./saved.js";
import { Selector } from "./selector.js";
import { playSound, prepareSound } from "./sound.js";

const QUICK = { patience: 10 }; // seconds; a player who waits longer has stopped playing

const moves = new Actions(byId("problem"), { onChange: showCheatBox });
const selector = new Selector(grid, guess);
let round = null;

/** The sitting that is on the screen, or null. */
export const currentSitting = () => round?.sitting ?? null;

/** Shows a sitting and lets it be played. `onGone(api)` is called if its game turns out to be deleted. */
export function play(sitting, onGone) {
  stopPlaying();
  round = {
    sitting,
    onGone,
    path: `v1/games/${sitting.game.id}`,
    pendingLines: new Set(), // guesses that have no answer yet
    unsentLines: new Set(), // those of them that are not on their way
    readsBegun: 0,
    lastReadShown: 0,
  };
  showPuzzle(sitting.game);
  show(sitting.game);
  selector.clear();
  say(sitting.game.status === "playing" ? howToPlay(sitting.game.grid) : "");
}

function howToPlay(letters) {
  if (grid.fits) return "Drag across a word, or pick its two ends.";
  return `Scroll to see all ${letters[0].length} × ${letters.length} letters. Pick the two ends of a word.`;
}

export function stopPlaying() {
  moves.cancel();
  round = null;
}

function show(game) {
  const { sitting } = round;
  const before = sitting.game;
  sitting.game = game;
  selector.enabled = game.status === "playing" || bonusLeft(game) > 0;
  showProgress(sitting);
  showTime(sitting);
  remember(sitting);
  tellParentPage("progress", game);
  if (before.status === "playing" && game.status === "complete") {
    tellParentPage("complete", game);
    byId("finish-title").focus();
  }
}

/** Makes an action of a move, which ends the game on the screen if the service no longer has it. */
const asMove = (move) => (api) =>
  move(api).catch((problem) => {
    if (problem.code !== "not_found") throw problem;
    return round.onGone(api);
  });

/** Shows the game as it is now. Answers can overtake one another, and the latest question wins. */
async function readGame(api) {
  const read = ++round.readsBegun;
  const game = await api.get(round.path);
  if (read < round.lastReadShown) return;
  round.lastReadShown = read;
  show(game);
}

function guess(line) {
  prepareSound();
  round.unsentLines.add(line);
  grid.mark("pending", [...round.pendingLines.add(line)]);
  sendGuesses();
}

/** Sends the new guess, along with any that failed before. */
function sendGuesses() {
  moves.run(asMove((api) => Promise.all([...round.unsentLines].map((line) => sendGuess(api, line)))));
}

async function sendGuess(api, line) {
  const { sitting, path, pendingLines, unsentLines } = round;
  const before = sitting.game;
  // An action's signal is aborted when it ends in any way, and a guess still pending then has failed.
  api.signal.addEventListener("abort", () => pendingLines.has(line) && unsentLines.add(line));
  unsentLines.delete(line);
  const { occurrence } = await api.post(`${path}/guesses`, line, QUICK);
  if (occurrence) await readGame(api);
  pendingLines.delete(line);
  grid.mark("pending", [...pendingLines]);
  if (occurrence) tellOfWord(occurrence.word, before, sitting.game);
  // Picking one cell twice lets go of it, unless it is a word of one letter.
  else if (!sameCell(line.start, line.endpoint)) tellOfMiss();
}

function tellOfMiss() {
  playSound("miss");
  say("That is not one of the words.");
}

/** Compares with the game before the guess: the service calls a guess that was sent twice already found. */
function tellOfWord(word, before, game) {
  const { label, secret } = game.words.find((entry) => entry.word === word);
  if (before.found.some((occurrence) => occurrence.word === word)) return say(`You already found ${isolated(label)}.`);
  const left = game.word_count - game.found_count;
  const isLast = left === 0 && before.status === "playing";
  const found = `Found ${secret ? "the secret word " : ""}${isolated(label)}`;
  if (left > 0) say(`${found}. ${plural(left, "word")} to go.`);
  else say(isLast ? `${found}, the last word.` : `${found}.`);
  playSound(isLast ? "complete" : "found");
}

function askForHint(button) {
  const usedBefore = round.sitting.game.hints_used;
  let isRetry = false;
  const take = async (api) => {
    if (isRetry) await readGame(api); // the service may have given the hint, and only its answer was lost
    isRetry = true;
    const { hints_used: used, last_hint: last } = round.sitting.game;
    showHint(used > usedBefore && last ? last : await requestHint(api), usedBefore + 1);
  };
  moves.run(asMove(take), { button });
}

function requestHint(api) {
  return api.post(`${round.path}/hints`, undefined, QUICK).catch(async (problem) => {
    if (problem.code === "forbidden") await readGame(api); // another tab has used the last one
    throw problem;
  });
}

function showHint({ index, label, start }, hintsUsed) {
  const { sitting } = round;
  sitting.hints = [...sitting.hints.filter((hint) => !sameCell(hint.start, start) || hint.index !== index), { index, start }];
  show({ ...sitting.game, hints_used: Math.max(hintsUsed, sitting.game.hints_used) });
  selector.clear();
  grid.moveCursor(start);
  grid.scrollToLine(dotAt(start));
  byId("words").children[index]?.scrollIntoView({ block: "nearest" });
  if (sitting.game.words[index]?.clue) say(`The answer to the highlighted clue starts at ${describeCell(start)}.`, label);
  else say(`${index === null ? "A secret word" : isolated(label)} starts at ${describeCell(start)}.`);
}

function setCheat() {
  const reveal = byId("cheat").checked;
  const change = async (api) => {
    await api.patch(round.path, { reveal }, QUICK);
    await readGame(api);
  };
  moves.enqueue(asMove(change));
}

function announceFoundWords() {
  if (selector.line || !round) return;
  const here = round.sitting.game.found.filter((occurrence) => covers(occurrence, grid.cursor));
  if (here.length > 0) announce(`Part of ${here.map(({ word }) => word).join(" and ")}`);
}

/** The box follows the player while a change is on its way, and the game once it has arrived or failed. */
function showCheatBox() {
  if (round && !moves.isBusy) byId("cheat").checked = round.sitting.game.reveal;
}

grid.addEventListener("cursor", announceFoundWords);
byId("hint").addEventListener("click", ({ target }) => askForHint(target));
byId("cheat").addEventListener("change", setCheat);
window.addEventListener("online", () => round?.unsentLines.size && sendGuesses());
setInterval(() => round && showTime(round.sitting), 500);
