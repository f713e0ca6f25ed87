// The Play page at /: generated puzzles, and stored ones by /?puzzle=ID.

import { Actions } from "../common/actions.js";
import { Problem } from "../common/api.js";
import { confirmThen } from "../common/confirm.js";
import { byId, el } from "../common/dom.js";
import { ROOT, urlOf } from "../common/root.js";
import { openShareDialog } from "../common/share.js";
import { listThemes } from "../common/themes.js";
import { grid, say, showCard } from "./board.js";
import { resumeGame, startGame, startGeneratedGame } from "./games.js";
import { currentSitting, play, stopPlaying } from "./moves.js";
import { openNewGameDialog, puzzleRequest } from "./new-game.js";
import { bookmarksUnderWay, forget, isUnderWay, lastBookmark } from "./saved.js";

const starting = new Actions(byId("problem"));

export function openHomePage() {
  const onClick = (id, action) =>
    byId(id).addEventListener("click", () => starting.replace(action, { button: byId(id) }));
  onClick("new-game", chooseGame);
  onClick("play-again", playAnother);
  byId("share").addEventListener("click", share);
  byId("new-game").hidden = false;
  const puzzleId = new URLSearchParams(location.search).get("puzzle");
  starting.replace((api) => (puzzleId ? playStored(api, puzzleId) : playLast(api)));
}

function begin(sitting) {
  const last = lastBookmark()?.gameId;
  play(sitting, () => showGone(sitting.game));
  byId("share").hidden = false;
  history.replaceState(null, "", ROOT); // so that a reload goes on with this game
  const isLastKept = last !== sitting.game.id && bookmarksUnderWay().some(({ gameId }) => gameId === last);
  if (isLastKept) say("Your earlier game is kept under New game.");
}

function showGone(game = null) {
  stopPlaying();
  if (game) forget(game.id);
  byId("share").hidden = true;
  const reason = game ? "It has been deleted, or its puzzle has." : "It may have been deleted, or belong to another key.";
  const heading = game ? "This game has ended" : "This puzzle is no longer there";
  showCard(heading, el("p", {}, `${reason} Choose New game to play another.`));
}

async function playLast(api) {
  begin((await resumeGame(api, lastBookmark())) ?? (await startUsualGame(api)));
}

async function playStored(api, puzzleId) {
  const bookmark = bookmarksUnderWay().find(({ source }) => source.puzzle_id === puzzleId);
  try {
    begin((await resumeGame(api, bookmark)) ?? (await startGame(api, { puzzle_id: puzzleId })));
  } catch (problem) {
    if (problem.code === "not_found") showGone();
    else if (problem.status === 422) showUnplayable(problem, puzzleId);
    else throw problem;
  }
}

function showUnplayable({ message }, puzzleId) {
  const solve = el("a", { href: urlOf(`solve?${new URLSearchParams({ puzzle: puzzleId })}`) }, "Change its word list");
  showCard("This puzzle can’t be played", el("p", {}, message), el("p", {}, solve, ", or choose New game."));
}

const startUsualGame = async (api) => startGeneratedGame(api, puzzleRequest(await listThemes(api)));

async function playAnother(api) {
  begin(await startUsualGame(api));
  grid.element.focus();
}

async function chooseGame(api) {
  const themes = await listThemes(api);
  const sitting = currentSitting();
  openNewGameDialog({
    themes,
    bookmarks: bookmarksUnderWay().filter(({ gameId }) => gameId !== sitting?.game.id),
    isKept: sitting && isUnderWay(sitting.game),
    onChoose: async (api, request) => begin(await startGeneratedGame(api, request)),
    onResume: resume,
    onRestart: sitting && (() => restart(sitting)),
  });
}

async function resume(api, bookmark) {
  const sitting = await resumeGame(api, bookmark);
  if (sitting) return begin(sitting);
  forget(bookmark.gameId);
  throw new Problem({ detail: "That game is no longer there. Its puzzle may have been deleted." });
}

function restart({ game, source }) {
  const action = async (api) => {
    const sitting = await startGame(api, source);
    forget(game.id);
    begin(sitting);
  };
  if (isUnderWay(game)) confirmThen("Start again?", "The words that you have found will be cleared.", "Start again", action);
  else starting.replace(action);
}

function share() {
  const { source } = currentSitting();
  openShareDialog(async () => source.puzzle_id);
}
