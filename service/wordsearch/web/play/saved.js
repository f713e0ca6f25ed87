// What the browser remembers of its games. The home page and each link have games of their own.
//
// A bookmark is `{ gameId, source, clockOffset, hints, title, player, startedAt, progress }`. Its
// source is what the game was started from, `{ puzzle_id }` or `{ play_id }`.

import { browserMemory, tabMemory } from "../common/memory.js";
import { PLAY_ID } from "../common/root.js";

const LAST = `game:${PLAY_ID ?? "home"}`;
const UNDER_WAY = PLAY_ID ? `games-under-way:${PLAY_ID}` : "games-under-way";
const MOST_UNDER_WAY = PLAY_ID ? 100 : 8; // a whole class may share one computer

export const isUnderWay = (game) => game.status === "playing" && (game.found.length > 0 || game.hints_used > 0);

/** The game that this tab had before it was reloaded, or null. */
export const tabBookmark = () => tabMemory.get(LAST);

/** This tab's game, or in a new tab the one that was played last in any. */
export const lastBookmark = () => tabBookmark() ?? browserMemory.get(LAST);

/** The games to go on with, the latest first. */
export const bookmarksUnderWay = () => browserMemory.get(UNDER_WAY) ?? [];

function bookmarkOf({ game, source, clockOffset, hints }) {
  const { id: gameId, title, player, started_at: startedAt } = game;
  const progress = `${game.found_count} of ${game.word_count}`;
  return { gameId, source, clockOffset, hints, title, player, startedAt, progress };
}

/** Notes the sitting that is being played. */
export function remember(sitting) {
  tabMemory.set(LAST, bookmarkOf(sitting));
  browserMemory.set(LAST, bookmarkOf(sitting));
  keep(sitting);
}

/** The player has left this tab's game, so a reload must not go on with it. */
export const leaveTab = () => tabMemory.set(LAST, null);

/** Lists a sitting among the games under way, or takes it off if it is none. */
export function keep(sitting) {
  const { game } = sitting;
  forget(game.id);
  // A link's game is a row of its results from the start, so even an untouched one is gone on with.
  const isKept = PLAY_ID ? game.status === "playing" : isUnderWay(game);
  if (isKept) browserMemory.set(UNDER_WAY, [bookmarkOf(sitting), ...bookmarksUnderWay()].slice(0, MOST_UNDER_WAY));
}

export function forget(gameId) {
  browserMemory.set(UNDER_WAY, bookmarksUnderWay().filter((bookmark) => bookmark.gameId !== gameId));
}
