// The words and numbers beside the map.

import { byId, el } from "../common/dom.js";
import { formatNumber, plural } from "../common/text.js";
import { FASTEST, SLOWEST } from "./pace.js";

const COUNTERS = ["depth", "visited", "operations"];

export function showPanel(session) {
  const { workspace, isReady, isRunning, rate } = session;
  const { search, algorithm = "dfs", frames = [], hasUnsavedEdits } = workspace ?? {};
  const isStack = algorithm === "dfs";
  const [status, tone] = statusOf(session);
  setText("status", status);
  byId("status").className = `notice ${tone}`;
  for (const name of COUNTERS) setText(name, search ? formatNumber(search[name]) : "–");
  setText("whereabouts", workspace ? whereabouts(workspace) : "");
  setText("run", isRunning ? "Pause" : "Run");
  setText("rate", `${formatNumber(rate)} a second`);
  setText("waiting-name", isStack ? "Stack" : "Frontier");
  setText("frames-heading", isStack ? "Top of the stack" : "Next in the frontier");
  byId("frames").replaceChildren(...frames.map(frameItem));
  for (const radio of byId("algorithms").querySelectorAll("input")) {
    radio.disabled = !isReady;
    if (!hasUnsavedEdits) radio.checked = radio.value === algorithm;
  }

  const isUseful = {
    run: true,
    restart: true,
    back: search?.operations > 0,
    step: search?.status === "searching",
    finish: search?.status === "searching",
    slower: rate > SLOWEST,
    faster: rate < FASTEST,
  };
  // Not `disabled`, which would take the focus away from the button that was just pressed.
  for (const [id, useful] of Object.entries(isUseful)) byId(id).ariaDisabled = String(!(isReady && useful));
}

/** Leaves equal text alone, so that a screen reader does not repeat it at every tick. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function statusOf({ workspace, isOpening, isRunning }) {
  if (isOpening) return ["Opening the map…", ""];
  if (!workspace) return ["No map is open.", "warn"];
  const { search, obstacle, hasUnsavedEdits } = workspace;
  if (hasUnsavedEdits) return ["Saving your changes…", ""];
  if (obstacle) return [obstacle, "warn"];
  if (!search) return ["Waiting for the service…", ""];
  if (search.status === "found") return [`Found a route of ${plural(search.route_length, "tile")}.`, "good"];
  if (search.status === "unreachable") return ["The goal can’t be reached.", "warn"];
  if (isRunning) return ["Searching…", ""];
  return [search.operations ? "Paused." : "Ready to run.", ""];
}

const describe = ({ x, y }) => `(${x},\u00a0${y})`;

function whereabouts({ start, goal, search }) {
  const ends = `From ${describe(start)} to ${describe(goal)}.`;
  if (!search) return ends;
  return `${ends}\nAt ${describe(search.position)}${search.facing ? `, facing ${search.facing}` : ""}.`;
}

function frameItem({ position, directions, next }) {
  const tagAt = (index) => (index < next ? "s" : index === next ? "mark" : "span");
  const order = directions.map((direction, index) => el(tagAt(index), {}, direction));
  return el("li", {}, el("span", {}, describe(position)), order);
}
