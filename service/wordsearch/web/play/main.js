// The Play page, at / and at /play/{play_id}.

import { covers, dotAt, sameCell } from "../grid/geometry.js";
import { GridView } from "../grid/view.js";
import { api } from "../common/api.js";
import { announce, byId } from "../common/dom.js";
import { confirmThen } from "../common/confirm.js";
import { attempt } from "../common/problems.js";
import { ROOT } from "../common/root.js";
import { openShareDialog, showLinkDialog } from "../common/share.js";
import { describeCell, plural } from "../common/text.js";
import { labelOf, showGame, showTime } from "./board.js";
import { PLAY_ID, restartGame, resumeGame, startGame, startGeneratedGame } from "./games.js";
import { openNewGameDialog, puzzleRequest } from "./new-game.js";
import { Selector } from "./selector.js";
import { playSound, prepareSound } from "./sound.js";

const grid = new GridView(byId("grid"));
const selector = new Selector(grid, guess);
const pendingLines = new Set();
let sitting = null;
let hint = null;
let lastMove = Promise.resolve();

function begin(newSitting) {
  sitting = newSitting;
  hint = null;
  pendingLines.clear();
  const { title, language, grid: letters, reveal, status } = sitting.game;
  byId("title").textContent = title ?? "Word search";
  document.title = `${title ?? "Play"} · wordsearch`;
  byId("game").hidden = false;
  byId("share").disabled = false;
  byId("cheat").checked = reveal;
  grid.show(letters, language);
  update(sitting.game);
  selector.clear();
  say(status === "playing" ? "Drag across a word, or pick its first and last letter." : "");
}

function update(game) {
  sitting.game = game;
  selector.enabled = game.status === "playing";
  showGame(grid, game, hint);
  showTime(game, sitting.clockOffset);
}

function say(message) {
  byId("status").replaceChildren(message);
}

/**
 * Makes a move after those before it, so that answers are shown in order. `ask(path)` makes the
 * requests, and `show(answer)` is called unless they failed or another game has begun.
 */
function move(ask, show) {
  const asked = sitting;
  lastMove = lastMove.then(async () => {
    const answer = await attempt(byId("problem"), () => ask(`v1/games/${asked.game.id}`));
    if (answer && asked === sitting) show(answer);
  });
  return lastMove;
}

async function guess(line) {
  prepareSound();
  grid.mark("pending", [...pendingLines.add(line)]);
  const ask = async (path) => {
    const answer = await api.post(`${path}/guesses`, line);
    return { ...answer, game: answer.result === "miss" ? null : await api.get(path) };
  };
  await move(ask, (answer) => showGuess(line, answer));
  pendingLines.delete(line);
  grid.mark("pending", [...pendingLines]);
}

function showGuess(line, { result, occurrence, game }) {
  if (result === "miss") {
    // Picking one cell twice lets go of it, unless it is a word of one letter.
    if (sameCell(line.start, line.endpoint)) return;
    playSound("miss");
    return say("That is not one of the words.");
  }
  update(game);
  const label = labelOf(game, occurrence.word);
  if (result === "already_found") return say(`You already found ${label}.`);
  const left = game.words.filter(({ found }) => !found).length;
  say(left > 0 ? `Found ${label}. ${plural(left, "word")} to go.` : `Found ${label}, the last word.`);
  playSound(left > 0 ? "found" : "complete");
  if (left === 0) byId("finish-title").focus();
}

function takeHint() {
  move(
    (path) => api.post(`${path}/hints`),
    (answer) => {
      hint = answer;
      update(sitting.game);
      selector.clear();
      grid.moveCursor(hint.start);
      grid.scrollToLine(dotAt(hint.start));
      say(`${labelOf(sitting.game, hint.word)} starts at ${describeCell(hint.start)}.`);
    },
  );
}

async function setCheat() {
  const reveal = byId("cheat").checked;
  const thisMove = move((path) => api.patch(path, { reveal }), update);
  await thisMove;
  if (thisMove === lastMove) byId("cheat").checked = sitting.game.reveal;
}

function announceFoundWords() {
  if (selector.line) return;
  const here = sitting.game.found.filter((occurrence) => covers(occurrence, grid.cursor));
  if (here.length > 0) announce(`Part of ${here.map(({ word }) => word).join(" and ")}`);
}

const restart = async () => begin(await restartGame(sitting));
const playGenerated = async (request) => begin(await startGeneratedGame(request));

/** A link leads to one puzzle, and its player may have no key with which to make another. */
async function newGame() {
  if (!PLAY_ID) return openNewGameDialog({ onChoose: playGenerated, onRestart: sitting && restart });
  if (!sitting) return start();
  if (sitting.game.status === "complete" || sitting.game.found.length === 0) return restart();
  confirmThen("Start again?", "The words that you have found will be cleared.", "Start again", restart);
}

async function playAgain() {
  await (PLAY_ID ? restart() : playGenerated(await puzzleRequest()));
  grid.element.focus();
}

function share() {
  if (PLAY_ID) showLinkDialog(PLAY_ID);
  else openShareDialog(async () => sitting.source.puzzle_id);
}

async function start() {
  if (PLAY_ID) return begin((await resumeGame()) ?? (await startGame({ play_id: PLAY_ID })));
  const puzzleId = new URLSearchParams(location.search).get("puzzle");
  if (puzzleId) {
    begin(await startGame({ puzzle_id: puzzleId }));
    return history.replaceState(null, "", ROOT); // so that a reload goes on with this game
  }
  begin((await resumeGame()) ?? (await startGeneratedGame(await puzzleRequest())));
}

if (PLAY_ID) byId("play-again").textContent = "Play again";
grid.addEventListener("cursor", announceFoundWords);
byId("hint").addEventListener("click", takeHint);
byId("cheat").addEventListener("change", setCheat);
byId("share").addEventListener("click", share);
byId("new-game").addEventListener("click", ({ target }) => attempt(byId("problem"), newGame, target));
byId("play-again").addEventListener("click", ({ target }) => attempt(byId("problem"), playAgain, target));
setInterval(() => sitting && showTime(sitting.game, sitting.clockOffset), 500);
attempt(byId("problem"), start);
