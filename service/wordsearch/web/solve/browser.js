// Moving through the occurrences: joins the selection to the grid, the photo, the list and their buttons.

import { cellAt, covers } from "../grid/geometry.js";
import { announce, byId } from "../common/dom.js";
import { describeStart, formatNumber } from "../common/text.js";
import { OccurrenceList } from "./list.js";
import { allRevealed, next, previous, rescan, select, toggleAll, toggleSelected } from "./selection.js";

const BUTTONS = { previous, next, "toggle-one": toggleSelected, "toggle-all": toggleAll };

const LIST_KEYS = {
  ArrowUp: previous,
  ArrowDown: next,
  PageUp: (selection) => select(selection, selection.selected - 10),
  PageDown: (selection) => select(selection, selection.selected + 10),
  Home: (selection) => select(selection, 0),
  End: (selection) => select(selection, Infinity),
  Enter: toggleSelected,
  " ": toggleSelected,
};

export class OccurrenceBrowser {
  #occurrences = [];
  #selection = rescan(0);
  #list = new OccurrenceList(byId("occurrences"), (index) => this.#pick(index));

  constructor(grid, photo) {
    this.grid = grid;
    this.photo = photo;
    for (const [id, change] of Object.entries(BUTTONS)) {
      byId(id).addEventListener("click", () => {
        this.#update(change(this.#selection));
        this.#announce();
      });
    }
    this.#list.element.addEventListener("keydown", (event) => {
      if (!(event.key in LIST_KEYS)) return;
      event.preventDefault();
      this.#update(LIST_KEYS[event.key](this.#selection));
    });
    grid.element.addEventListener("click", (event) => this.#selectThrough(cellAt(grid.pointOf(event))));
    grid.addEventListener("activate", () => this.#selectThrough(grid.cursor));
  }

  show(occurrences) {
    this.#occurrences = occurrences;
    const selection = rescan(occurrences.length);
    this.#list.show(occurrences, selection);
    this.#update(selection);
  }

  #pick(index) {
    const again = index === this.#selection.selected;
    this.#update(again ? toggleSelected(this.#selection) : select(this.#selection, index));
  }

  /** Selects the next occurrence through a cell, so that repeated clicks visit them all. */
  #selectThrough(cell) {
    const indexes = [...this.#occurrences.keys()].filter((index) => covers(this.#occurrences[index], cell));
    if (indexes.length === 0) return;
    const index = indexes.find((other) => other > this.#selection.selected) ?? indexes[0];
    this.#update(select(this.#selection, index));
    this.#announce();
  }

  #update(selection) {
    const { count, selected, revealed } = selection;
    if (revealed !== this.#selection.revealed) {
      this.grid.mark("revealed", Array.from(revealed, (index) => this.#occurrences[index]));
    }
    this.#selection = selection;
    this.grid.mark("selected", count > 0 ? [this.#occurrences[selected]] : []);
    if (count > 0) this.grid.scrollToLine(this.#occurrences[selected]);
    this.#list.update(selection);
    this.photo.follow(selection);
    showControls(selection);
  }

  #announce() {
    const { count, selected, revealed } = this.#selection;
    if (count === 0) return;
    const occurrence = this.#occurrences[selected];
    announce(`${occurrence.word}, ${describeStart(occurrence)}, ${revealed.has(selected) ? "revealed" : "hidden"}`);
  }
}

function showControls(selection) {
  const { count, selected, revealed } = selection;
  const none = count === 0;
  // Not `disabled`, which would drop the keyboard focus on reaching an end.
  byId("previous").ariaDisabled = String(none || selected === 0);
  byId("next").ariaDisabled = String(none || selected === count - 1);
  byId("position").textContent = `${formatNumber(none ? 0 : selected + 1)} of ${formatNumber(count)}`;
  Object.assign(byId("toggle-one"), { disabled: none, textContent: revealed.has(selected) ? "Hide" : "Reveal" });
  Object.assign(byId("toggle-all"), { disabled: none, textContent: allRevealed(selection) ? "Hide all" : "Show all" });
}
