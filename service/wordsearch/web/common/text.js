// Numbers, places and names as people read and type them. No DOM.

import { DIRECTIONS } from "../grid/geometry.js";

export const formatNumber = (number) => number.toLocaleString("en");

/** "1 word", "2,000 words". */
export const plural = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Keeps a right-to-left word from reordering the sentence around it. */
export const isolated = (text) => `\u2068${text}\u2069`;

/** The API counts cells from 0, and people from 1. */
export const describeCell = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

export const describeStart = ({ start, direction }) => `${describeCell(start)}, going ${DIRECTIONS[direction].name}`;

/** A parameter or a JSON pointer in words: "min_length" as "Min length", "/words/2" as "Words, item 3". */
export function describeField(path) {
  const inWords = (step) => (/^\d+$/.test(step) ? `item ${Number(step) + 1}` : step.replaceAll("~1", "/"));
  return titleOf(path.split("/").filter(Boolean).map(inWords).join(", "));
}

/** A finding's message, with its fields, cells and directions named as the pages name them. */
export function describeFinding({ message, cells }) {
  // The field is named in front of the message, as the finding's place.
  if (!cells?.length) return message.replace(/^The (?:field "\/[^"]*"|parameter \w+)/, "This");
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

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A time of the API in the user's own form, with its day unless that is today. */
export function formatMoment(time) {
  const moment = new Date(time);
  return (moment.toDateString() === new Date().toDateString() ? timeOfDay : dayAndTime).format(moment);
}

/** The words of a typed list: one a line, or between commas, semicolons or tabs. */
export const splitWords = (text) =>
  text.split(/[\n\t,;，、；،]/).map((word) => word.trim()).filter(Boolean);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "sea-life" as "Sea life". */
export const titleOf = (name) => capitalised(name.replaceAll(/[-_]/g, " "));
