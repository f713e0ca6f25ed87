// Numbers, places and names as people read and type them. No DOM.

import { DIRECTIONS } from "../grid/geometry.js";

export const formatNumber = (number) => number.toLocaleString("en");

/** "1 word", "2,000 words". */
export const plural = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The API counts cells from 0, and people from 1. */
export const describeCell = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

export const describeStart = ({ start, direction }) => `${describeCell(start)}, going ${DIRECTIONS[direction].name}`;

/** A finding's message, with its cells and directions named as the pages name them. */
export function describeFinding({ message, cells }) {
  if (!cells?.length) return message;
  return message
    .replaceAll(/cell \((\d+), (\d+)\)/g, (_, row, col) => describeCell({ row: Number(row), col: Number(col) }))
    .replaceAll(/(?<=(?:reads|reading) )(?:[NS][EW]?|[EW])(?= from)/g, (direction) => DIRECTIONS[direction].name);
}

/** "0:07", "12:34", "1:02:03". */
export function formatDuration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const pad = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const front = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${front}:${pad(seconds % 60)}`;
}

/** The words of a typed list: one a line, or between commas, semicolons or tabs. */
export const splitWords = (text) =>
  text.split(/[\n\t,;，、；،]/).map((word) => word.trim()).filter(Boolean);

/** "sea-life" as "Sea life". */
export const titleOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");
