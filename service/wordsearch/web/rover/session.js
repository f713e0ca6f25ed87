// Which map is open, and all that the user can do with it.
//
// Work on the open map runs in a queue, and each piece ends by fetching the tiles in view, so that
// what is shown always belongs together. Opening another map waits only for unsaved edits.

import { Actions } from "../common/actions.js";
import { Problem, unlessGone } from "../common/api.js";
import { tabMemory } from "../common/memory.js";
import { showProblem } from "../common/problems.js";
import { changedRate, due, TICK_MILLISECONDS } from "./pace.js";
import * as service from "./service.js";
import { Workspace } from "./workspace.js";

export const RECONNECT_MILLISECONDS = 2000;

export class Session {
  maps = [];
  workspace = null;
  rate = 128;
  #page;
  #opening;
  #work;
  #run = null; // stands for the present run, so that an earlier one knows that it is over
  #waitingStep = null; // the last piece of the queue, if it is a step that more steps can still join
  #isLookWaiting = false;
  #isCutOff = false;

  /** `page` has `problemBox`, `mapRegion`, `areaFor(workspace)` and `show(session)`. */
  constructor(page) {
    const onChange = () => page.show(this);
    this.#page = page;
    this.#opening = new Actions(page.problemBox, { onChange, region: page.mapRegion });
    this.#work = new Actions(page.problemBox, { onChange });
    setInterval(() => this.#isCutOff && !this.isBusy && this.look(), RECONNECT_MILLISECONDS);
  }

  get isOpening() {
    return this.#opening.isBusy;
  }

  /** Whether a map is open and no other is on its way, so that it is clear what a command is for. */
  get isReady() {
    return this.workspace !== null && !this.isOpening;
  }

  get isBusy() {
    return this.isOpening || this.#work.isBusy;
  }

  get isRunning() {
    return this.#run !== null;
  }

  /** Goes on where this tab left off, if that map is still there. */
  load() {
    const mapId = tabMemory.get("rover")?.mapId;
    return this.#open(() => this.maps.find(({ id }) => id === mapId) ?? this.maps.find(({ read_only }) => read_only));
  }

  openMap(id) {
    return this.#open((api) => service.getMap(api, { id }));
  }

  addMap(body, name) {
    let created = null; // so that trying again after a later failure makes no second map
    return this.#open(async (api) => (created ??= await service.createMap(api, body, name)));
  }

  async deleteMap(api, map) {
    await service.deleteMap(api, map).catch(unlessGone);
    this.maps = this.maps.filter(({ id }) => id !== map.id);
    if (this.workspace?.map.id === map.id) this.#leaveDeletedMap();
  }

  /** Resolves to whether the service now has every edit of the open map. */
  async save() {
    const { workspace } = this;
    if (workspace?.hasUnsavedEdits) await this.#enqueue();
    return !workspace?.hasUnsavedEdits;
  }

  paint(stroke) {
    this.workspace.paint(stroke);
    this.#saveSoon();
  }

  /** Sets the `start`, the `goal` or the `algorithm`. An end on a blocked tile is refused. */
  change(changes) {
    this.workspace.change(changes);
    this.#saveSoon();
  }

  restart() {
    return this.#enqueue((api, workspace) => workspace.restart(api));
  }

  /** Forward by some operations, or back if `by` is negative. Infinity goes to the end. */
  step(by) {
    this.#run = null;
    if (Math.sign(this.#waitingStep?.by) === Math.sign(by)) {
      this.#waitingStep.by += by;
      return;
    }
    const step = { by, to: null }; // with `to`, trying again makes no second step if only the answer was lost
    const close = () => this.#waitingStep === step && (this.#waitingStep = null);
    const advance = (api, workspace) => {
      close();
      return workspace.advance(api, (step.to ??= workspace.countAfter(step.by)));
    };
    this.#enqueue(advance).then(close);
    this.#waitingStep = step;
  }

  changeRate(factor) {
    this.rate = changedRate(this.rate, factor);
    this.#page.show(this);
  }

  async toggleRunning() {
    const run = (this.#run = this.isRunning ? null : Symbol("run"));
    this.#page.show(this);
    if (!run) return;
    const { workspace } = this;
    const isSearching = () => workspace.search?.status === "searching";
    await this.#enqueue((api) => (isSearching() ? workspace.advance(api, workspace.countAfter(1)) : workspace.restart(api)));
    let [last, owed] = [performance.now(), 0];
    while (this.#run === run && isSearching()) {
      const now = performance.now();
      const tick = due(this.rate, (now - last) / 1000, owed);
      [last, owed] = [now, tick.owed];
      const pause = new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));
      const advance = (api) => this.#run === run && workspace.advance(api, workspace.countAfter(tick.operations));
      if (tick.operations) await this.#enqueue(advance);
      await pause;
    }
    if (this.#run === run) this.#run = null;
    this.#page.show(this);
  }

  /** Fetches the tiles again, after the view has moved or the connection was lost. */
  async look() {
    if (this.#isLookWaiting || !this.isReady) return;
    this.#isLookWaiting = true;
    const stopWaiting = () => (this.#isLookWaiting = false);
    await this.#enqueue(stopWaiting, { background: true });
    stopWaiting();
  }

  /** Opens the map that `findMap(api)` gives. Until that has succeeded, the old one stays open. */
  #open(findMap) {
    return this.#opening.replace(async (api) => {
      this.#run = null;
      if (!(await this.save())) return;
      api.signal.throwIfAborted();
      this.#work.cancel();
      this.maps = await service.listMaps(api);
      const workspace = await Workspace.open(api, await findMap(api), this.workspace?.algorithm ?? "dfs");
      await workspace.prepare(api);
      await workspace.fetchView(api, this.#page.areaFor(workspace));
      this.workspace = workspace;
      this.#noteOpenMap();
    });
  }

  #leaveDeletedMap() {
    this.workspace = null;
    return this.#open(() => this.maps[0]);
  }

  /** Remembers the open map, and lists it if it is new. Painting on a sample opens a copy. */
  #noteOpenMap() {
    const { map } = this.workspace;
    if (!this.maps.some(({ id }) => id === map.id)) this.maps = [map, ...this.maps];
    tabMemory.set("rover", { mapId: map.id });
  }

  /** The piece of work that finds edits waiting saves them all, so the later pieces have nothing to do. */
  #saveSoon() {
    const { workspace } = this;
    const isNeeded = () => workspace.hasUnsavedEdits || workspace.strokes.length > 0 || this.#isCutOff;
    this.#enqueue(null, { isNeeded });
  }

  /** Queues `command(api, workspace)` for the map that is open now, after the edits made so far. */
  #enqueue(command = null, { isNeeded = () => true, ...options } = {}) {
    const { workspace } = this;
    this.#waitingStep = null;
    return this.#work.enqueue(async (api) => {
      if (!isNeeded()) return;
      try {
        await this.#update(api, workspace, command);
      } catch (error) {
        this.#run = null;
        if (!service.isStale(error)) throw error;
        await this.#recover(api, workspace);
      }
    }, options);
  }

  async #update(api, workspace, command) {
    try {
      if (this.#isCutOff) await workspace.reload(api); // a request whose answer was lost may have had its effect
      await workspace.prepare(api);
      await command?.(api, workspace);
      await workspace.fetchView(api, this.#page.areaFor(workspace));
      this.#isCutOff = false;
      this.#noteOpenMap();
    } catch (error) {
      this.#isCutOff = error.isTemporary ?? true;
      throw error;
    }
  }

  /** Starts again from what the service has now, and tells the user why. */
  async #recover(api, workspace) {
    if (await service.getMap(api, workspace.map).catch(unlessGone)) {
      await workspace.reload(api);
      await this.#update(api, workspace, null);
      throw new Problem({ detail: "The map or the search was changed elsewhere, so the search starts again." });
    }
    await this.#leaveDeletedMap();
    showProblem(this.#page.problemBox, new Problem({ detail: "The map that was open has been deleted elsewhere." }));
  }
}
