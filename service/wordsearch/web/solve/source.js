// What is to be solved: typed text, or a file. A file is sent byte for byte until its text is
// edited, so that the service sees its true encoding and format.

import { byId } from "../common/dom.js";
import { tabMemory } from "../common/memory.js";

const LONGEST_SHOWN_AT_ONCE = 100_000; // bytes; a text area takes a while to lay out more

export class Source {
  #area = byId("text");
  #placeholder = this.#area.placeholder;
  #file = null;

  constructor() {
    this.#area.value ||= tabMemory.get("solve-text") ?? "";
    this.#area.addEventListener("input", () => this.#attach(null));
    window.addEventListener("pagehide", () => tabMemory.set("solve-text", this.#area.value));
  }

  setText(text) {
    this.#area.value = text;
    this.#attach(null);
  }

  async setFile(file) {
    this.#attach(file);
    this.#area.value = file.size <= LONGEST_SHOWN_AT_ONCE ? await textOf(file) : "";
  }

  /** The request body for the puzzle, and for its separate word list if there is one. */
  body() {
    const form = new FormData();
    form.append("file", this.#file ?? new Blob([this.#area.value]));
    form.append("words", new Blob([byId("word-list").value.trim()]));
    return form;
  }

  /** Selects a line of the text, from a column if one is given. Both count from 1. */
  async goTo(line, column) {
    if (this.#file && !this.#area.value) this.#area.value = await textOf(this.#file);
    const lines = this.#area.value.split("\n");
    const lineStart = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const text = lines[line - 1] ?? "";
    const skipped = [...text].slice(0, (column ?? 1) - 1).join("").length;
    this.#area.focus();
    this.#area.setSelectionRange(lineStart + (skipped < text.length ? skipped : 0), lineStart + text.length);
    const lineHeight = parseFloat(getComputedStyle(this.#area).lineHeight);
    this.#area.scrollTop = line * lineHeight - this.#area.clientHeight / 2;
  }

  #attach(file) {
    this.#file = file;
    byId("file-name").textContent = file?.name ?? "";
    this.#area.placeholder = file ? "The file is sent as it is.\nType here to replace it." : this.#placeholder;
  }
}

/** A file's text for display, or "" for a binary file or one that can't be read. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => []));
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  const text = decode(bytes, utf16 ?? "utf-8") ?? decode(bytes, "windows-1252");
  return /[^\P{Cc}\t\n\r]/u.test(text) ? "" : text;
}

function decode(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
