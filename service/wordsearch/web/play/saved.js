// What the browser remembers of its games. The home page and each link have games of their own.
//
// A bookmark is `{ gameId, source, clockOffset, hints, title, progress }`. Its source is what the game
// was started from, `{ puzzle_id }` or `{ play_id }`.

import { browserMemory, tabMemory } from "../common/memory.js";
import { PLAY_ID } from "../common/root.js";

const LAST = `game:${PLAY_ID ?? "home"}`;
const UNDER_WAY = "games-under-way";
const MOST_UNDER_WAY = 8;

export const isUnderWay = (game) => game.status === "playing" && (game.found.length > 0 || game.hints_used > 0);

/** The game that this tab had before it was reloaded, or null. */
export const tabBookmark = () => tabMemory.get(LAST);

/** This tab's game, or in a new tab the one that was played last in any. */
export const lastBookmark = () => tabBookmark() ?? browserMemory.get(LAST);

/** The home page's games that were begun and not finished, the latest first. */
export const bookmarksUnderWay = () => browserMemory.get(UNDER_WAY) ?? [];

export function remember({ game, source, clockOffset, hints }) {
  const progress = `${game.found_count} of ${game.word_count}`;
  const bookmark = { gameId: game.id, source, clockOffset, hints, title: game.title, progress };
  tabMemory.set(LAST, bookmark);
  browserMemory.set(LAST, bookmark);
  if (PLAY_ID) return;
  forget(game.id);
  if (isUnderWay(game)) browserMemory.set(UNDER_WAY, [bookmark, ...bookmarksUnderWay()].slice(0, MOST_UNDER_WAY));
}

export function forget(gameId) {
  browserMemory.set(UNDER_WAY, bookmarksUnderWay().filter((bookmark) => bookmark.gameId !== gameId));
}
