// Which occurrence is selected, and which are revealed. No DOM.
//
// A selection is `{ count, selected, revealed }`: the number of occurrences, the index of the
// selected one (null only when there are none), and a Set of indexes. It is never changed:
// each function returns the next one.

/** The selection after a scan: the first occurrence is selected, and none is revealed. */
export const rescan = (count) => ({ count, selected: count > 0 ? 0 : null, revealed: new Set() });

/** Selects an occurrence; an index past either end stops at that end. */
export function select(selection, index) {
  if (selection.count === 0) return selection;
  return { ...selection, selected: Math.max(0, Math.min(selection.count - 1, index)) };
}

export const next = (selection) => select(selection, selection.selected + 1);
export const previous = (selection) => select(selection, selection.selected - 1);

/** Reveals the selected occurrence if it is hidden, and hides it if not. */
export function toggleSelected(selection) {
  if (selection.count === 0) return selection;
  const revealed = new Set(selection.revealed);
  if (!revealed.delete(selection.selected)) revealed.add(selection.selected);
  return { ...selection, revealed };
}

export const allRevealed = ({ count, revealed }) => count > 0 && revealed.size === count;

/** Reveals all if any is hidden, and hides all if not. */
export function toggleAll(selection) {
  const indexes = allRevealed(selection) ? [] : Array(selection.count).keys();
  return { ...selection, revealed: new Set(indexes) };
}
