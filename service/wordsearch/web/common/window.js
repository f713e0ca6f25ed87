// Long things are drawn only near the part that is in view. A span is `{ from, to }`, `to` exclusive.

export const NO_SPAN = { from: 0, to: 0 };
const BLOCK = 4; // spans move in blocks, so that most scroll events draw nothing

/** Which of `count` items, each `size` long, to draw for a view of `length` at `offset`. */
export function spanInView({ offset, length, size, count }) {
  const from = (Math.floor(offset / size / BLOCK) - 1) * BLOCK;
  const to = (Math.ceil((offset + length) / size / BLOCK) + 1) * BLOCK;
  return { from: Math.min(count, Math.max(0, from)), to: Math.min(count, Math.max(0, to)) };
}

/** Changes the children of `parent` from the items of one span to those of the next. */
export function slide(parent, before, after, makeItem) {
  const make = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, i) => makeItem(from + i));
  if (after.from >= before.to || after.to <= before.from) {
    parent.replaceChildren(...make(after.from, after.to));
    return;
  }
  for (let index = before.from; index < after.from; index++) parent.firstChild.remove();
  for (let index = after.to; index < before.to; index++) parent.lastChild.remove();
  parent.prepend(...make(after.from, before.from));
  parent.append(...make(before.to, after.to));
}

/** The scroll offset that shows `from`…`to`: the present one if it does, else one that centres it. */
export function offsetShowing(from, to, offset, length) {
  const shown = from >= offset && to <= offset + length;
  return shown ? offset : (from + to - length) / 2;
}
