// Telling the site that has put a play link in an iframe how the game is going.

import { PLAY_ID } from "../common/root.js";

// What the link's owner sees among the results. Never the game's id, with which anyone could play it.
const FIELDS = ["player", "found_count", "word_count", "hints_used", "revealed", "status", "started_at", "completed_at"];

/** `event` is "progress" or "complete". */
export function tellParentPage(event, game) {
  if (window.parent === window) return;
  const result = Object.fromEntries(FIELDS.map((name) => [name, game[name]]));
  // Any origin will do: the browser lets only the sites that the operator has listed be the parent.
  window.parent.postMessage({ type: `wordsearch:${event}`, play_id: PLAY_ID, ...result }, "*");
}
