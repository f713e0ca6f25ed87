// The Play page at /play/{play_id}: one puzzle, for a player who has no key and may share a computer.

import { Actions } from "../common/actions.js";
import { unlessGone } from "../common/api.js";
import { confirmThen } from "../common/confirm.js";
import { byId, el, field } from "../common/dom.js";
import { PLAY_ID } from "../common/root.js";
import { isolated, plural } from "../common/text.js";
import { grid, showCard, showTitle } from "./board.js";
import { resumeGame, startGame } from "./games.js";
import { currentSitting, play, stopPlaying } from "./moves.js";
import { isUnderWay, lastBookmark, tabBookmark } from "./saved.js";

const LONGEST_NAME = 100;

const starting = new Actions(byId("problem"));
let link = null;

export function openLinkPage() {
  byId("play-again").textContent = "Play again";
  for (const id of ["new-game", "play-again"]) byId(id).addEventListener("click", ({ target }) => playAgain(target));
  starting.replace(arrive);
}

const getLink = (api) => api.get(`v1/links/${PLAY_ID}`).catch(unlessGone);

async function arrive(api) {
  link = await getLink(api);
  if (!link) return showEnded("This link doesn’t lead to a puzzle", "It may have been deleted, or copied only in part.");
  showTitle(link.title);
  const earlier = await resumeGame(api, lastBookmark());
  // Only after a reload in the middle of a game is it surely the same player.
  const isReload = tabBookmark() && performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (earlier?.game.status === "playing" && isReload) begin(earlier);
  else if (earlier || link.ask_name) askToStart(earlier ? "Go on, or start anew?" : "Who is playing?", earlier);
  else await startAnew(api);
}

function begin(sitting) {
  const wasAsked = byId("card").contains(document.activeElement);
  byId("new-game").hidden = false;
  play(sitting, explainGone);
  if (wasAsked) grid.element.focus();
}

/** The old game is not deleted, so that it stays among the teacher's results. */
async function startAnew(api, player = undefined) {
  const sitting = await startGame(api, { play_id: PLAY_ID }, player).catch(unlessGone);
  if (sitting) begin(sitting);
  else await explainGone(api);
}

function playAgain(button) {
  const sitting = currentSitting();
  if (link.ask_name) askToStart("Go on, or start anew?", sitting);
  else if (!isUnderWay(sitting.game)) starting.replace(startAnew, { button });
  else confirmThen("Start again?", "The words that you have found will be cleared.", "Start again", startAnew);
}

/** Offers a new game, with a name if the link wants one, and the `earlier` sitting if there is one. */
function askToStart(heading, earlier) {
  const name = link.ask_name && nameInput();
  const onsubmit = (event) => {
    event.preventDefault();
    const player = name ? name.value.trim() : undefined;
    starting.replace((api) => startAnew(api, player), { button: event.submitter });
  };
  const goOn = () => {
    starting.cancel();
    begin(earlier);
  };
  const form = el(
    "form",
    { class: "stack", onsubmit },
    name && field(earlier ? "To start anew, your name" : "Your name", name),
    name && el("p", { class: "muted small" }, "Whoever shared this link will see your name and how far you get."),
    el(
      "div",
      { class: "row" },
      el("button", { class: "primary" }, earlier ? "Start anew" : "Start"),
      earlier && el("button", { type: "button", onclick: goOn }, "Go on"),
    ),
  );
  replaceGame(heading, earlier && el("p", {}, describeEarlier(earlier.game)), form);
  // In a frame, taking the focus would scroll the page around it.
  if (name && window.parent === window) name.focus();
}

function nameInput() {
  const rules = { required: true, maxlength: LONGEST_NAME, pattern: ".*\\S.*", title: "A name needs at least one letter." };
  return el("input", { ...rules, dir: "auto", autocomplete: "off" });
}

function describeEarlier({ player, status, found_count: found, word_count: total }) {
  const who = player ? isolated(player) : "Someone";
  if (status === "complete") return `${who} has already finished this puzzle on this device.`;
  return `${who} has begun this puzzle on this device, and found ${found} of ${plural(total, "word")}.`;
}

/** A game goes with its link or its puzzle, and is also deleted once nobody has played it for long. */
async function explainGone(api) {
  if (await getLink(api)) askToStart("This game is no longer there, but you can start a new one.", null);
  else showEnded("This game has ended", "Whoever shared the link has deleted it, or its puzzle.");
}

function showEnded(heading, reason) {
  replaceGame(heading, el("p", {}, `${reason} Ask for a new link.`));
}

function replaceGame(heading, ...children) {
  stopPlaying();
  byId("new-game").hidden = true;
  showCard(heading, ...children);
}
