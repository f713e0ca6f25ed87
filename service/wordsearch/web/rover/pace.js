// How many operations each tick asks for. No DOM.

import { clamp } from "./view.js";

export const SLOWEST = 1;
export const FASTEST = 100_000;
export const TICK_MILLISECONDS = 40;
const LONGEST_TICK_SECONDS = 4; // enough for the requests of a slow link; a longer stall is not made up

export const changedRate = (rate, factor) => clamp(Math.round(rate * factor), SLOWEST, FASTEST);

/** The whole operations that are due after `seconds`, and the fraction that the next tick is owed. */
export function due(rate, seconds, owed) {
  const total = owed + rate * Math.min(seconds, LONGEST_TICK_SECONDS);
  return { operations: Math.floor(total), owed: total % 1 };
}
