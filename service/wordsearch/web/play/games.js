// Starting a game, and finding one again.
//
// Each resolves to a sitting, `{ game, source, clockOffset, hints }`: the game as the service gave it,
// and what only this browser knows of it. `clockOffset` is how far its clock is ahead of the service's.

import { unlessGone } from "../common/api.js";
import { currentKey } from "../common/key.js";
import { forget } from "./saved.js";

/** Resolves to null if there is no bookmark, or its game has been deleted. */
export async function resumeGame(api, bookmark) {
  if (!bookmark) return null;
  const { gameId, source, clockOffset, hints = [] } = bookmark;
  const game = await api.get(`v1/games/${gameId}`).catch(unlessGone);
  const mayBeAnotherKeys = currentKey() && !source.play_id;
  if (!game && !mayBeAnotherKeys) forget(gameId);
  return game && { game, source, clockOffset, hints };
}

export async function startGame(api, source, player = undefined) {
  const game = await api.post("v1/games", { ...source, player });
  return { game, source, clockOffset: Date.now() - Date.parse(game.started_at), hints: [] };
}

/** The puzzle is stored as temporary, which keeps it out of the library unless it is shared. */
export async function startGeneratedGame(api, request) {
  const { puzzle } = await api.post("v1/generate", request);
  const { id } = await api.post("v1/puzzles", puzzle, { query: { temporary: true } });
  return startGame(api, { puzzle_id: id });
}
