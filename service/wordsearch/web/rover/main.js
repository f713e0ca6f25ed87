// The Rover page: joins the session to the map, the panels, the buttons and the keys.

import { byId, isTyping } from "../common/dom.js";
import { showComparison } from "./comparison.js";
import { connectLibrary, showLibrary } from "./library.js";
import { showPanel } from "./panel.js";
import { Session } from "./session.js";
import { Viewport } from "./viewport.js";

const session = new Session({
  problemBox: byId("problem"),
  mapRegion: byId("canvas"),
  areaFor: (workspace) => viewport.areaFor(workspace),
  show(state) {
    viewport.show(state);
    showPanel(state);
    showLibrary(state);
    showComparison(state);
  },
});
const viewport = new Viewport(session);

// By the id of each button.
const COMMANDS = {
  run: () => session.toggleRunning(),
  step: () => session.step(1),
  back: () => session.step(-1),
  finish: () => session.step(Infinity),
  restart: () => session.restart(),
  faster: () => session.changeRate(2),
  slower: () => session.changeRate(1 / 2),
};
const KEYS = { " ": "run", n: "step", b: "back", f: "finish", r: "restart", "+": "faster", "=": "faster", "-": "slower" };

function onKey(event) {
  const command = KEYS[event.key.toLowerCase()];
  const pressesControl = event.key === " " && event.target.matches("button, input");
  if (!command || !session.isReady || isTyping(event) || pressesControl) return;
  event.preventDefault();
  const wouldPileUp = event.repeat && (command === "run" || session.isBusy);
  if (!wouldPileUp) COMMANDS[command]();
}

/** After a control is used with a pointer, Space should pause, and not press that control again. */
function returnFocusAfterPointing() {
  let isPointing = false;
  document.addEventListener("pointerdown", () => (isPointing = true));
  document.addEventListener("keydown", () => (isPointing = false));
  const refocus = () => isPointing && byId("canvas").focus({ preventScroll: true });
  const main = document.querySelector("main");
  main.addEventListener("change", refocus);
  main.addEventListener("click", ({ target }) => target.matches('button, [type="radio"]') && refocus());
}

function showTool() {
  const tool = byId("tools").querySelector(":checked").value;
  const side = 2 * byId("brush").valueAsNumber + 1;
  const brush = side === 1 ? "Single tile" : `Spray ${side} × ${side}`;
  byId("canvas").dataset.tool = tool;
  byId("brush-field").hidden = ["scroll", "start", "goal"].includes(tool);
  byId("brush-name").textContent = byId("brush").ariaValueText = brush;
}

for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).addEventListener("click", () => session.isReady && command());
}
document.addEventListener("keydown", onKey);
byId("algorithms").addEventListener("change", ({ target }) => session.change({ algorithm: target.value }));
byId("tools").addEventListener("change", showTool);
byId("brush").addEventListener("input", showTool);
window.addEventListener("beforeunload", (event) => session.workspace?.hasUnsavedEdits && event.preventDefault());
window.addEventListener("online", () => session.workspace || session.load());
returnFocusAfterPointing();
connectLibrary(session);
showTool();
session.load();
