// The table of how each algorithm fares between the same start and goal.

import { Actions } from "../common/actions.js";
import { byId, el } from "../common/dom.js";
import { formatNumber } from "../common/text.js";
import { outcomeOf, unlessStale } from "./service.js";
import { RECONNECT_MILLISECONDS } from "./session.js";

const SETTLE_MILLISECONDS = 300; // while someone paints, only the last map is worth searching

const rows = [...byId("comparison").tBodies[0].rows];
const actions = new Actions(byId("comparison-problem"));
let compared = null;
let timer = null;

export function showComparison({ workspace }) {
  const search = workspace?.search ?? null;
  for (const row of rows) row.ariaCurrent = row.dataset.algorithm === workspace?.algorithm ? "true" : null;
  const subject = search && JSON.stringify([search.map_id, search.map_revision, search.start, search.goal]);
  if (subject === compared) return;
  compared = subject;
  actions.cancel();
  clearTimeout(timer);
  for (const row of rows) fill(row, search ? ["…", "…"] : ["–", "–"]);
  if (search) compareAfter(SETTLE_MILLISECONDS, { map: { id: search.map_id }, start: search.start, goal: search.goal });
}

function compareAfter(milliseconds, plan) {
  const compare = (api) =>
    fillTable(api, plan).catch((error) => {
      if (error.isTemporary) compareAfter(RECONNECT_MILLISECONDS, plan);
      return unlessStale(error); // the session will notice too, and start a new search
    });
  clearTimeout(timer);
  timer = setTimeout(() => actions.replace(compare, { background: true }), milliseconds);
}

async function fillTable(api, plan) {
  const lengths = [];
  for (const row of rows) {
    const { visited, route_length: length } = await outcomeOf(api, { ...plan, algorithm: row.dataset.algorithm });
    fill(row, [formatNumber(visited), length ? formatNumber(length) : "none"]);
    lengths.push(length);
  }
  const shortestRows = rows.filter((_, index) => lengths[index] === Math.min(...lengths));
  for (const row of shortestRows) row.cells[2].prepend(el("small", { class: "shortest" }, "shortest"), " ");
}

function fill(row, texts) {
  texts.forEach((text, index) => (row.cells[index + 1].textContent = text));
}
