// The table of how each algorithm fares between the same start and goal.

import { Problem } from "../common/api.js";
import { byId } from "../common/dom.js";
import { formatNumber } from "../common/text.js";
import { outcomeOf } from "./service.js";

const SETTLE_MILLISECONDS = 300; // while someone paints, only the last map is worth searching

const rows = [...byId("comparison").tBodies[0].rows];
let compared = null;

export function showComparison({ map, start, goal, algorithm, search }) {
  for (const row of rows) row.ariaCurrent = row.dataset.algorithm === algorithm ? "true" : null;
  const subject = search && JSON.stringify([search.map_id, search.map_revision, search.start, search.goal]);
  if (subject === compared) return;
  compared = subject;
  for (const row of rows) fill(row, search ? ["…", "…"] : ["–", "–"]);
  if (search) setTimeout(() => compare({ map, start, goal }, subject), SETTLE_MILLISECONDS);
}

async function compare(plan, subject) {
  for (const row of rows) {
    if (subject !== compared) return;
    const cells = await cellsFor({ ...plan, algorithm: row.dataset.algorithm });
    if (subject === compared) fill(row, cells);
  }
}

async function cellsFor(plan) {
  try {
    const { visited, route_length } = await outcomeOf(plan);
    return [formatNumber(visited), route_length ? formatNumber(route_length) : "none"];
  } catch (error) {
    if (error instanceof Problem) return ["failed", "–"];
    throw error;
  }
}

function fill(row, texts) {
  texts.forEach((text, index) => (row.cells[index + 1].textContent = text));
}
