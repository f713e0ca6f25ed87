// The stored puzzles and their play links.

import { api } from "../common/api.js";
import { confirmThen } from "../common/confirm.js";
import { closeButton, el, openDialog } from "../common/dom.js";
import { attempt } from "../common/problems.js";
import { playStored } from "../common/puzzles.js";
import { urlOf } from "../common/root.js";
import { linkTo } from "../common/share.js";
import { plural } from "../common/text.js";

const PAGE_SIZE = 20;

export function openStoredPuzzles() {
  openPagedList("Stored puzzles", "v1/puzzles", ({ puzzles }) => puzzles.map(puzzleEntry));
}

/** A dialog that lists what `path` answers, a page at a time. */
function openPagedList(title, path, entriesOf) {
  const list = el("ul", { class: "entries" });
  const problem = el("div", { role: "alert" });
  const empty = el("p", { class: "muted", hidden: true }, "There are none yet.");
  let cursor = null;
  const loadMore = async () => {
    const page = await api.get(path, { query: { limit: PAGE_SIZE, cursor } });
    list.append(...entriesOf(page));
    cursor = page.next_cursor;
    more.hidden = !cursor;
    empty.hidden = list.children.length > 0;
  };
  const more = el("button", { hidden: true, onclick: () => attempt(problem, loadMore, more) }, "Show more");
  openDialog(title, list, empty, problem, el("div", { class: "row actions" }, more, closeButton("Close")));
  attempt(problem, loadMore);
}

function puzzleEntry({ id, title, reference, width, height, word_count: wordCount, created_at: created }) {
  const path = `v1/puzzles/${id}`;
  const name = el("a", { href: urlOf(`solve?puzzle=${id}`), dir: "auto" }, title ?? reference ?? "Untitled");
  const facts = `${width} × ${height} · ${plural(wordCount, "word")} · ${new Date(created).toLocaleDateString()}`;
  const showLinks = () =>
    openPagedList("Play links", `${path}/links`, ({ links }) => links.map((link) => linkEntry(path, link)));
  return el(
    "li",
    {},
    el("div", {}, name, el("p", { class: "muted small" }, facts)),
    el("button", { class: "quiet", onclick: () => playStored(id) }, "Play"),
    el("button", { class: "quiet", onclick: showLinks }, "Links"),
    deleteButton(path, "Delete this puzzle?", "Its play links and games go with it."),
  );
}

function linkEntry(puzzlePath, { play_id: playId, allow_reveal: reveal, allow_hints: hints }) {
  const rules = `${reveal ? "Cheat box" : "No cheat box"} · ${hints ? "hints" : "no hints"}`;
  const link = el("a", { href: linkTo(playId), class: "small" }, linkTo(playId));
  return el(
    "li",
    {},
    el("div", {}, link, el("p", { class: "muted small" }, rules)),
    deleteButton(`${puzzlePath}/links/${playId}`, "Delete this link?", "Nobody will be able to play from it."),
  );
}

function deleteButton(path, question, consequence) {
  const remove = async () => {
    await api.delete(path);
    button.closest("li").remove();
  };
  const onclick = () => confirmThen(question, consequence, "Delete", remove);
  const button = el("button", { class: "quiet danger", onclick }, "Delete");
  return button;
}
