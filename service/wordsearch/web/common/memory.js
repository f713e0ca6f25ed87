// What the browser remembers between visits. Where storage is blocked or full, the pages still
// work, and remember for as long as they stay open.

import { ROOT } from "./root.js";

function memoryIn(storageName) {
  const unsaved = new Map();
  // Two services behind one proxy share an origin, and so its storage.
  const keyOf = (name) => `wordsearch:${ROOT.pathname}:${name}`;
  return {
    get(name) {
      if (unsaved.has(name)) return unsaved.get(name);
      try {
        return JSON.parse(window[storageName].getItem(keyOf(name)));
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        window[storageName].setItem(keyOf(name), JSON.stringify(value));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const browserMemory = memoryIn("localStorage");
export const tabMemory = memoryIn("sessionStorage");
