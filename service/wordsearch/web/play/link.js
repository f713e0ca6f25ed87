// The Play page at /play/{play_id}: one puzzle, for a player who has no key and may share a computer.

import { Actions } from "../common/actions.js";
import { unlessGone } from "../common/api.js";
import { confirmThen } from "../common/confirm.js";
import { byId, el, field } from "../common/dom.js";
import { PLAY_ID } from "../common/root.js";
import { formatMoment, isolated } from "../common/text.js";
import { grid, say, showCard, showTitle } from "./board.js";
import { resumeGame, startGame } from "./games.js";
import { currentSitting, play, stopPlaying } from "./moves.js";
import { bookmarksUnderWay, forget, isUnderWay, keep, lastBookmark, leaveTab, tabBookmark } from "./saved.js";

const LONGEST_NAME = 100;
const MOST_OFFERED = 6;

const starting = new Actions(byId("problem"));
const names = new Intl.Collator(undefined, { sensitivity: "accent" });
let link = null;

export function openLinkPage() {
  byId("play-again").textContent = "Play again";
  for (const id of ["new-game", "play-again"]) byId(id).addEventListener("click", ({ target }) => playAgain(target));
  byId("other-player").addEventListener("click", () => askForName());
  starting.replace(arrive);
}

const getLink = (api) => api.get(`v1/links/${PLAY_ID}`).catch(unlessGone);

async function arrive(api) {
  link = await getLink(api);
  if (!link) return showEnded("This link doesn’t lead to a puzzle", "It may have been deleted, or copied only in part.");
  showTitle(link.title);
  // Only after a reload in the middle of a game is it surely the same player.
  const isReload = tabBookmark() && performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const last = await resumeGame(api, lastBookmark());
  if (last?.game.status === "playing" && isReload) return begin(last);
  if (last) keep(last);
  if (link.ask_name) askForName();
  else if (bookmarksUnderWay().length > 0) offerGames();
  else if (last) offerStart("Someone has already finished this puzzle on this device.");
  else await startAnew(api);
}

function begin(sitting) {
  const wasAsked = byId("card").contains(document.activeElement);
  const { player } = sitting.game;
  byId("new-game").hidden = false;
  Object.assign(byId("other-player"), { hidden: !link.ask_name, textContent: `Not ${isolated(player)}?` });
  play(sitting, explainGone);
  if (wasAsked) grid.element.focus();
}

/** The old game is not deleted, so that it stays among the teacher's results. */
async function startAnew(api, player = undefined) {
  const sitting = await startGame(api, { play_id: PLAY_ID }, player).catch(unlessGone);
  if (sitting) begin(sitting);
  else await explainGone(api);
}

/** Whoever asks may be someone else. So a finished game is never opened again, and the solution is put away. */
async function goOnOrStart(api, bookmark, player = undefined) {
  const sitting = await resumeGame(api, bookmark);
  if (sitting?.game.status !== "playing") {
    if (sitting) forget(sitting.game.id);
    return startAnew(api, player);
  }
  if (sitting.game.reveal) sitting.game = await api.patch(`v1/games/${sitting.game.id}`, { reveal: false });
  begin(sitting);
  if (player) say(`Welcome back, ${isolated(sitting.game.player)}.`);
}

function playAgain(button) {
  const { game } = currentSitting();
  const restart = async (api) => {
    await startAnew(api, game.player ?? undefined);
    forget(game.id);
  };
  const finder = game.player ? `${isolated(game.player)} has` : "you have";
  if (isUnderWay(game)) confirmThen("Start again?", `The words that ${finder} found will be cleared.`, "Start again", restart);
  else if (link.ask_name) askForName();
  else starting.replace(restart, { button });
}

/** A name that has begun a game on this device goes on with it. */
function askForName(heading = "Who is playing?") {
  const rules = { required: true, maxlength: LONGEST_NAME, pattern: ".*\\S.*", title: "A name needs at least one letter." };
  const name = el("input", { ...rules, dir: "auto", autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    const player = name.value.trim();
    const own = bookmarksUnderWay().find((bookmark) => names.compare(bookmark.player, player) === 0);
    starting.replace((api) => goOnOrStart(api, own, player), { button: event.submitter });
  };
  const form = el(
    "form",
    { class: "stack", onsubmit },
    field("Your name", name),
    bookmarksUnderWay().length > 0 && el("p", {}, "If you have begun on this device, type the same name to go on."),
    el("p", { class: "muted small" }, "Whoever shared this link will see your name and how far you get."),
    el("div", { class: "row" }, el("button", { class: "primary" }, "Start")),
  );
  replaceGame(heading, form);
  // In a frame, taking the focus would scroll the page around it.
  if (window.parent === window) name.focus();
}

/** Without names, a player knows their game by when it began and how far it has got. */
function offerGames() {
  const goOn = (bookmark) => {
    const label = `Go on with ${bookmark.progress} found, begun ${formatMoment(bookmark.startedAt)}`;
    return actionButton(label, (api) => goOnOrStart(api, bookmark));
  };
  replaceGame(
    "Go on, or start anew?",
    el("p", {}, "This puzzle has been begun on this device. Go on only with a game that is yours."),
    el("div", { class: "row" }, actionButton("Start anew", startAnew, "primary"), bookmarksUnderWay().slice(0, MOST_OFFERED).map(goOn)),
  );
}

function offerStart(heading) {
  replaceGame(heading, el("div", { class: "row" }, actionButton("Start anew", startAnew, "primary")));
}

function actionButton(label, action, kind = null) {
  return el("button", { class: kind, onclick: ({ target }) => starting.replace(action, { button: target }) }, label);
}

/** A game goes with its link or its puzzle, and is also deleted once nobody has played it for long. */
async function explainGone(api) {
  const offer = link.ask_name ? askForName : offerStart;
  if (await getLink(api)) offer("This game is no longer there, but you can start a new one.");
  else showEnded("This game has ended", "Whoever shared the link has deleted it, or its puzzle.");
}

function showEnded(heading, reason) {
  replaceGame(heading, el("p", {}, `${reason} Ask for a new link.`));
}

function replaceGame(heading, ...children) {
  stopPlaying();
  leaveTab();
  byId("new-game").hidden = byId("other-player").hidden = true;
  showCard(heading, ...children);
}
