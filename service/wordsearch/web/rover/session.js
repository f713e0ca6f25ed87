// The map and the search on the page, and all that can be done to them. No DOM.
//
// Actions run one after another, and each ends by fetching the tiles in view, so that what is
// shown always belongs together.

import { Problem } from "../common/api.js";
import { tabMemory } from "../common/memory.js";
import { changedRate, due, TICK_MILLISECONDS } from "./pace.js";
import * as service from "./service.js";

const STALE = ["map_changed", "not_found"]; // edited elsewhere, or pruned while the tab slept

export class Session {
  maps = [];
  map = null;
  start = null;
  goal = null;
  algorithm = "dfs";
  search = null; // none while an end is blocked
  tiles = null;
  frames = [];
  rate = 128;
  running = false;
  waiting = 0; // actions that have not finished

  #page;
  #queue = Promise.resolve();
  #lookIsWaiting = false;
  #run = null; // stands for the present run, so that an earlier one knows that it is over

  /** `page` has `areaFor(session)`, `show(session)`, and `report(problem or null)`. */
  constructor(page) {
    this.#page = page;
  }

  /** Goes on where this tab left off, if that map is still there. */
  load() {
    return this.#act(async () => {
      this.maps = await service.listMaps();
      const { mapId, searchId, ...plan } = tabMemory.get("rover") ?? {};
      const map = this.maps.find(({ id }) => id === mapId);
      if (!map) return this.#open(this.maps.find(({ read_only }) => read_only));
      Object.assign(this, plan, { map, search: searchId && { id: searchId } });
      const search = this.search && (await service.getSearch(this.search).catch(() => null));
      return search ? (this.search = search) : this.#begin();
    });
  }

  openMap(id) {
    return this.#act(async () => this.#open(await service.getMap({ id })));
  }

  addMap(body, name) {
    return this.#act(async () => this.#open(await this.#create(body, name)));
  }

  deleteMap() {
    return this.#act(async () => {
      await service.deleteMap(this.map);
      this.search = null;
      this.maps = this.maps.filter(({ id }) => id !== this.map.id);
      await this.#open(this.maps[0]);
    });
  }

  /** A sample can't be changed, so the first stroke on one makes a copy. */
  paint(stroke) {
    return this.#act(async () => {
      const { id, name, read_only } = this.map;
      if (read_only) this.map = await this.#create({ copy_of: id }, `${name} (copy)`);
      try {
        this.map = await service.paint(this.map, stroke);
      } finally {
        await this.#begin();
      }
    });
  }

  /** Moves the "start" or the "goal", unless the new tile is blocked. */
  place(end, tile) {
    return this.#act(() => this.#begin({ [end]: tile }));
  }

  chooseAlgorithm(algorithm) {
    return this.#act(() => this.#begin({ algorithm }));
  }

  restart() {
    return this.#act(async () => {
      this.map = await service.getMap(this.map);
      if (this.search?.map_revision === this.map.revision) this.search = await service.restart(this.search);
      else await this.#begin();
    });
  }

  /** One operation forward (1) or back (-1). */
  step(by) {
    this.running = false;
    return this.#act(() => this.#advance(by));
  }

  changeRate(factor) {
    this.rate = changedRate(this.rate, factor);
    this.#page.show(this);
  }

  async toggleRunning() {
    this.running = !this.running;
    this.#page.show(this);
    if (!this.running) return;
    const run = (this.#run = Symbol("run"));
    await this.#queue;
    if (this.search?.status !== "searching") await this.restart();
    let [last, owed] = [performance.now(), 1];
    while (this.running && this.#run === run) {
      const now = performance.now();
      const tick = due(this.rate, (now - last) / 1000, owed);
      [last, owed] = [now, tick.owed];
      const pause = new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));
      if (tick.operations) await this.#enqueue(() => this.running && this.#advance(tick.operations));
      await pause;
    }
  }

  /** Fetches the tiles again, after the view has moved. */
  look() {
    if (this.#lookIsWaiting) return;
    this.#lookIsWaiting = true;
    this.#enqueue(() => (this.#lookIsWaiting = false));
  }

  async #advance(by) {
    if (this.search) {
      const how = by > 0 ? { operations: by } : { to: Math.max(this.search.operations + by, 0) };
      this.search = await service.advance(this.search, how);
    }
    if (this.search?.status !== "searching") this.running = false;
  }

  async #create(body, name) {
    const map = await service.createMap(body, name);
    this.maps = [map, ...this.maps];
    return map;
  }

  async #open(map) {
    Object.assign(this, await service.suggestEnds(map), { map, tiles: null, running: false });
    await this.#begin();
  }

  /** Replaces the search with a new one. If an end in `changes` is refused, nothing changes. */
  async #begin(changes = {}) {
    const { map, start, goal, algorithm, search: old } = this;
    const plan = { map, start, goal, algorithm, ...changes };
    let refusal = null;
    const search = await service.createSearch(plan).catch((problem) => {
      if (problem.errors?.some(({ pointer }) => pointer?.slice(1) in changes)) throw problem;
      refusal = problem;
      return null;
    });
    Object.assign(this, plan, { search });
    if (old) await service.discard(old);
    if (refusal) throw refusal;
  }

  #act(action) {
    return this.#enqueue(() => {
      this.#page.report(null);
      return action();
    });
  }

  #enqueue(action) {
    this.waiting += 1;
    const done = this.#queue.then(async () => {
      try {
        await this.#guarded(action);
        if (this.map) await this.#guarded(() => this.#fetchView());
      } finally {
        this.waiting -= 1;
        this.#page.show(this);
      }
    });
    this.#queue = done.catch(() => null);
    return done;
  }

  async #guarded(action) {
    try {
      await action();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.running = false;
      this.#page.report(STALE.includes(problem.code) ? await this.#recover() : problem);
    }
  }

  /** Starts again from what the service has now. Resolves to what the user should be told. */
  async #recover() {
    try {
      this.maps = await service.listMaps();
      const map = this.maps.find(({ id }) => id === this.map?.id);
      if (map) this.map = map;
      await (map ? this.#begin() : this.#open(this.maps[0]));
      await this.#fetchView();
      return new Problem({ detail: "The map or the search was changed elsewhere, so the search starts again." });
    } catch (problem) {
      if (problem instanceof Problem) return problem;
      throw problem;
    }
  }

  async #fetchView() {
    const { map, start, goal, algorithm, search } = this;
    tabMemory.set("rover", { mapId: map.id, searchId: search?.id, start, goal, algorithm });
    const area = this.#page.areaFor(this);
    [this.tiles, this.frames] = await Promise.all(
      search ? [service.searchTiles(search, area), service.nextFrames(search)] : [service.mapTiles(map, area), []],
    );
  }
}
