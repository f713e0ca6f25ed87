// One open map, with its start, goal and search. No DOM.
//
// The user's edits wait in a list until the service has taken them, so a lost connection delays
// them and loses none. The methods that take `api` must not run at the same time as one another.

import { Problem } from "../common/api.js";
import { tabMemory } from "../common/memory.js";
import * as service from "./service.js";
import { clamp } from "./view.js";

const ENDS = ["start", "goal"];

export class Workspace {
  map;
  start = null;
  goal = null;
  algorithm;
  search = null;
  /** Why there can be no search, such as a goal on rock; otherwise null. */
  obstacle = null;
  tiles = null;
  frames = [];
  /** Strokes that `tiles` does not show yet. */
  strokes = [];
  #edits = []; // each is `{ stroke }`, or `{ changes }` to the start, the goal or the algorithm

  /** Opens a map as this tab last left it. One that it has not seen before gets `algorithm`. */
  static async open(api, map, algorithm) {
    const { searchId, ...plan } = tabMemory.get(`rover:${map.id}`) ?? (await service.suggestEnds(api, map));
    const workspace = Object.assign(new Workspace(), { map, algorithm }, plan);
    if (searchId) await workspace.#resumeSearch(api, { id: searchId });
    return workspace;
  }

  get hasUnsavedEdits() {
    return this.#edits.length > 0;
  }

  paint(stroke) {
    this.#edits.push({ stroke });
    this.strokes.push(stroke);
  }

  change(changes) {
    this.#edits.push({ changes });
  }

  /** Sends the waiting edits in order. One that the service refuses is dropped. */
  async save(api) {
    while (this.hasUnsavedEdits) {
      const edits = this.#nextEdits();
      const { stroke, changes } = edits.at(-1);
      const joined = stroke && { ...stroke, points: edits.flatMap((edit) => edit.stroke.points) };
      try {
        await (joined ? this.#sendStroke(api, joined) : this.#newSearch(api, changes));
      } catch (error) {
        if (error instanceof Problem && !error.isTemporary) this.#edits.splice(0, edits.length);
        throw error;
      }
      this.#edits.splice(0, edits.length);
    }
  }

  /** Saves the edits, and starts a search if one is needed. */
  async prepare(api) {
    await this.save(api);
    if (!this.search && !this.obstacle) await this.#newSearch(api);
  }

  /** Asks for the map and the search again: they may have changed without the page hearing of it. */
  async reload(api) {
    this.map = await service.getMap(api, this.map);
    this.obstacle = null;
    if (this.search) await this.#resumeSearch(api, this.search);
  }

  /** The count of operations that lies `by` ahead, or behind if it is negative. */
  countAfter(by) {
    return clamp((this.search?.operations ?? 0) + by, 0, service.MAX_ADVANCE);
  }

  async advance(api, to) {
    if (this.search) this.search = await service.advance(api, this.search, to);
  }

  async restart(api) {
    await this.reload(api);
    if (this.search) this.search = await service.restart(api, this.search);
    else await this.#newSearch(api);
  }

  async fetchView(api, area) {
    const { map, search } = this;
    [this.tiles, this.frames] = await Promise.all(
      search
        ? [service.searchTiles(api, search, area), service.nextFrames(api, search)]
        : [service.mapTiles(api, map, area), []],
    );
    this.strokes = this.#edits.flatMap(({ stroke }) => stroke ?? []);
  }

  /** The edits for the next request: strokes in a row with one brush, or changes of one thing, of which the last counts. */
  #nextEdits() {
    const kindOf = ({ stroke, changes }) => String(stroke ? [stroke.tile, stroke.radius] : Object.keys(changes));
    const count = this.#edits.findIndex((edit) => kindOf(edit) !== kindOf(this.#edits[0]));
    return this.#edits.slice(0, count < 0 ? Infinity : count);
  }

  async #resumeSearch(api, known) {
    const search = await service.getSearch(api, known).catch(service.unlessStale);
    this.search = search?.map_revision === this.map.revision ? search : null;
  }

  /** A sample can't be changed, so the first stroke on one makes a copy. The sample keeps its search. */
  async #sendStroke(api, stroke) {
    const { id, name, read_only } = this.map;
    if (read_only) {
      this.map = await service.createMap(api, { copy_of: id }, `${name} (copy)`);
      this.search = null;
    }
    this.map = await service.paint(api, this.map, stroke);
    this.#setSearch(null, null);
  }

  /** Replaces the search. If an end in `changes` is refused, nothing changes. */
  async #newSearch(api, changes = {}) {
    let [search, obstacle] = [null, null];
    try {
      search = await service.createSearch(api, { ...this, ...changes });
    } catch (problem) {
      const blockedEnds = ENDS.filter((end) => problem.errors?.some(({ pointer }) => pointer === `/${end}`));
      if (blockedEnds.length === 0 || blockedEnds.some((end) => end in changes)) throw problem;
      obstacle = `The ${blockedEnds.join(" and the ")} must be on dirt.`;
    }
    Object.assign(this, changes);
    this.#setSearch(search, obstacle);
  }

  #setSearch(search, obstacle) {
    if (this.search) service.discard(this.search);
    Object.assign(this, { search, obstacle });
    const { map, start, goal, algorithm } = this;
    tabMemory.set(`rover:${map.id}`, { searchId: search?.id, start, goal, algorithm });
  }
}
