// The words and numbers beside the map.

import { byId, el } from "../common/dom.js";
import { formatNumber, plural } from "../common/text.js";
import { FASTEST, SLOWEST } from "./pace.js";

const COUNTERS = { depth: "depth", moves: "visited", operations: "operations" };

export function showPanel(session) {
  const { search, running, rate, algorithm, frames } = session;
  const isStack = algorithm === "dfs";
  const [status, tone] = statusOf(session);
  setText("status", status);
  byId("status").className = `notice ${tone}`;
  for (const [id, field] of Object.entries(COUNTERS)) setText(id, search ? formatNumber(search[field]) : "–");
  setText("whereabouts", whereabouts(session));
  setText("run", running ? "Pause" : "Run");
  setText("rate", `${formatNumber(rate)} a second`);
  setText("waiting-name", isStack ? "Stack" : "Frontier");
  setText("frames-heading", isStack ? "Top of the stack" : "Next in the frontier");
  byId("frames").replaceChildren(...frames.map(frameItem));
  if (!session.waiting) byId("algorithms").querySelector(`[value="${algorithm}"]`).checked = true;

  // Not `disabled`, which would take the focus away from the button that was just pressed.
  byId("back").ariaDisabled = String(!search?.operations);
  byId("step").ariaDisabled = String(search?.status !== "searching");
  byId("slower").ariaDisabled = String(rate === SLOWEST);
  byId("faster").ariaDisabled = String(rate === FASTEST);
}

/** Leaves equal text alone, so that a screen reader does not repeat it at every tick. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function statusOf({ map, search, running, waiting }) {
  if (!search && waiting) return ["Loading…", ""];
  if (!search) return [map ? "Put the start and the goal on dirt." : "No map is open.", "warn"];
  if (search.status === "found") return [`Found a route of ${plural(search.route_length, "tile")}.`, "good"];
  if (search.status === "unreachable") return ["The goal can’t be reached.", "warn"];
  if (running) return ["Searching…", ""];
  return [search.operations ? "Paused." : "Ready to run.", ""];
}

const describe = ({ x, y }) => `(${x},\u00a0${y})`;

function whereabouts({ start, goal, search }) {
  if (!start) return "";
  const ends = `From ${describe(start)} to ${describe(goal)}.`;
  if (!search) return ends;
  return `${ends}\nAt ${describe(search.position)}${search.facing ? `, facing ${search.facing}` : ""}.`;
}

function frameItem({ position, directions, next }) {
  const tagAt = (index) => (index < next ? "s" : index === next ? "mark" : "span");
  const order = directions.map((direction, index) => el(tagAt(index), {}, direction));
  return el("li", {}, el("span", {}, describe(position)), order);
}
