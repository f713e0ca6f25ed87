// One stored puzzle or set in the Library, with all that can be done to it.

import { Actions } from "../common/actions.js";
import { unlessGone } from "../common/api.js";
import { confirmThen } from "../common/confirm.js";
import { closeButton, el, field, openDialog } from "../common/dom.js";
import { urlOf } from "../common/root.js";
import { describeRules, linkTo, openShareDialog, resultsOf } from "../common/share.js";
import { isolated, plural, splitWords } from "../common/text.js";

const link = (label, path) => el("a", { class: "button", href: urlOf(path) }, label);
const button = (label, onclick) => el("button", { onclick }, label);
const dateOf = (moment) => new Date(moment).toLocaleDateString();

/** A puzzle of a set stands for the whole set. `onTag(tag)` is called for a click on a tag. */
export function puzzleEntry(summary, { onTag, onTagged }) {
  const { id, set_id: setId, set_title: bookTitle, title, width, height } = summary;
  const name = bookTitle ?? title ?? summary.reference ?? "Untitled";
  const contents = setId
    ? [`A ${bookTitle ? "book" : "set"} of ${plural(summary.set_size, "puzzle")}`, bookTitle && title && `with “${isolated(title)}”`].filter(Boolean).join(", ")
    : `${width} × ${height} · ${plural(summary.word_count, "word")}`;
  const inMake = setId ? `make?set=${setId}` : `make?puzzle=${id}`;
  const tagList = el("div");
  const showTags = (tags) => {
    summary.tags = tags;
    tagList.replaceChildren(...tags.map((tag) => el("button", { class: "tag", dir: "auto", onclick: () => onTag(tag) }, tag)));
  };
  const editTags = () =>
    openTagsDialog(summary, (tags) => {
      showTags(tags);
      onTagged();
    });
  showTags(summary.tags);
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("a", { class: "name", href: urlOf(bookTitle ? inMake : `solve?puzzle=${id}`), dir: "auto" }, name),
      el("p", { class: "muted small" }, `${contents} · ${dateOf(summary.created_at)}`),
      tagList,
    ),
    el(
      "div",
      { class: "row" },
      link("Play", `./?puzzle=${id}`),
      link("Solve", `solve?puzzle=${id}`),
      link("Make", inMake),
      link("Print again", `${inMake}&print`),
      button("Tags", editTags),
      button("Share", () => openShareDialog(async () => id)),
      button("Links", () => openLinksDialog(id)),
      setId
        ? deleteButton(`v1/sets/${setId}`, `Delete the ${bookTitle ? "book" : "set"} “${isolated(name)}”?`, "All its puzzles, links and games go with it.")
        : deleteButton(`v1/puzzles/${id}`, `Delete “${isolated(name)}”?`, "Its play links and games go with it."),
    ),
  );
}

function openTagsDialog({ id, tags }, onSaved) {
  const input = el("textarea", { rows: 4, dir: "auto" }, tags.join("\n"));
  const problem = el("div", { role: "alert" });
  const actions = new Actions(problem);
  const save = () => {
    // A tag from a program may have a comma in it, and stays whole.
    const typed = input.value.split("\n").flatMap((line) => (tags.includes(line) ? [line] : splitWords(line)));
    const action = async (api) => {
      onSaved((await api.patch(`v1/puzzles/${id}`, { tags: typed })).tags);
      dialog.close();
    };
    actions.run(action, { button: saveButton });
  };
  const saveButton = el("button", { class: "primary", onclick: save }, "Save");
  const buttons = el("div", { class: "row actions" }, closeButton("Cancel"), saveButton);
  const dialog = openDialog("Tags", field("One a line, or between commas", input), problem, buttons);
}

function openLinksDialog(puzzleId) {
  const list = el("ul", { class: "entries" });
  const problem = el("div", { role: "alert" });
  const empty = el("p", { class: "muted", hidden: true }, "There are none yet. Share makes one.");
  openDialog("Play links", list, empty, problem, el("div", { class: "row actions" }, closeButton("Close")));
  new Actions(problem, { region: list }).run(async (api) => {
    const links = await api.getAll(`v1/puzzles/${puzzleId}/links`, "links");
    list.replaceChildren(...links.map((each) => linkEntry(puzzleId, each)));
    empty.hidden = links.length > 0;
  });
}

function linkEntry(puzzleId, playLink) {
  const { play_id: playId, created_at: created } = playLink;
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("a", { href: linkTo(playId) }, `Shared on ${dateOf(created)}`),
      el("p", { class: "muted small" }, describeRules(playLink)),
    ),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button", href: resultsOf(puzzleId, playId) }, "Results"),
      deleteButton(`v1/puzzles/${puzzleId}/links/${playId}`, "Delete this link?", "Its games and their results go with it."),
    ),
  );
}

function deleteButton(path, question, consequence) {
  const remove = async (api) => {
    await api.delete(path).catch(unlessGone); // a try whose answer was lost may have done it
    trigger.closest("li").remove();
  };
  const trigger = el("button", { class: "danger", onclick: () => confirmThen(question, consequence, "Delete", remove) }, "Delete");
  return trigger;
}
