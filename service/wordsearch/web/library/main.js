// The Library page: finding stored puzzles. The search is kept in the page's address.

import { Actions } from "../common/actions.js";
import { byId, el } from "../common/dom.js";
import { puzzleEntry } from "./entries.js";

const PAGE_SIZE = 30;
const TYPING_PAUSE = 250; // milliseconds

const form = byId("search");
const list = byId("puzzles");
const listing = new Actions(byId("problem"), { region: list });

function search(delay = 0) {
  const filled = [...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  history.replaceState(null, "", filled.length > 0 ? `?${new URLSearchParams(filled)}` : location.pathname);
  byId("more").hidden = true;
  listing.replace(async (api) => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    await showPage(api, Object.fromEntries(filled), null).catch((problem) => {
      if (!api.signal.aborted) list.replaceChildren(); // they are those of another search
      throw problem;
    });
  });
}

async function showPage(api, filters, cursor) {
  const page = await api.get("v1/puzzles", { query: { ...filters, collapse_sets: true, limit: PAGE_SIZE, cursor } });
  const entry = (puzzle) => puzzleEntry(puzzle, { onTag, onTagged: loadTags });
  if (!cursor) list.replaceChildren();
  list.append(...page.puzzles.map(entry));
  const nothing = Object.keys(filters).length > 0 ? "No puzzle matches." : "Nothing is stored yet. Save a puzzle on the Make page.";
  byId("empty").textContent = list.children.length === 0 ? nothing : "";
  const more = byId("more");
  more.hidden = !page.next_cursor;
  more.onclick = () => listing.run((api) => showPage(api, filters, page.next_cursor), { button: more });
}

function onTag(tag) {
  form.elements.tag.value = tag;
  search();
}

function loadTags() {
  const load = async (api) => {
    const { tags } = await api.get("v1/tags");
    byId("tags").replaceChildren(...tags.map(({ tag }) => el("option", { value: tag })));
  };
  new Actions(byId("problem")).run(load, { background: true });
}

const asked = new URLSearchParams(location.search);
for (const field of form.elements) field.value = asked.get(field.name) ?? "";
form.addEventListener("input", () => search(TYPING_PAUSE));
form.addEventListener("submit", (event) => event.preventDefault());
search();
loadTags();
