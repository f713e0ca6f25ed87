// Starting games, and finding the last one again after a reload.
//
// A sitting is `{ game, source, clockOffset }`. Its source is what the game was started from:
// `{ puzzle_id }` or `{ play_id }`.

import { api } from "../common/api.js";
import { browserMemory } from "../common/memory.js";
import { storePuzzle } from "../common/puzzles.js";
import { ROOT } from "../common/root.js";

/** The id in the address of a play link, or null on the home page. */
export const PLAY_ID = location.pathname.slice(ROOT.pathname.length).match(/^play\/([^/]+)/)?.[1] ?? null;

// The home page and each link have a game of their own.
const SLOT = `game:${PLAY_ID ?? "home"}`;

export async function resumeGame() {
  const saved = browserMemory.get(SLOT);
  const game = saved && (await api.get(`v1/games/${saved.gameId}`).catch(unlessGone));
  return game && { game, source: saved.source, clockOffset: saved.clockOffset };
}

export async function startGame(source) {
  const game = await api.post("v1/games", source);
  const clockOffset = Date.now() - Date.parse(game.started_at);
  browserMemory.set(SLOT, { gameId: game.id, source, clockOffset });
  return { game, source, clockOffset };
}

/** Starts the same puzzle afresh. Nothing leads to the old game any more, so it is deleted. */
export async function restartGame({ game, source }) {
  const sitting = await startGame(source);
  await api.delete(`v1/games/${game.id}`).catch(unlessGone);
  return sitting;
}

/** Generates a puzzle, stores it, and starts a game on it. */
export async function startGeneratedGame(request) {
  const { puzzle } = await api.post("v1/generate", request);
  return startGame({ puzzle_id: await storePuzzle(puzzle) });
}

function unlessGone(problem) {
  if (problem.code !== "not_found") throw problem;
  return null;
}
