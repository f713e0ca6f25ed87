// The teacher's page for a play link, at /results?puzzle=ID&link=PLAY_ID.

import { Actions } from "../common/actions.js";
import { byId, closeButton, el, openDialog, saveFile } from "../common/dom.js";
import { changeKeyButton } from "../common/key.js";
import { describeRules, embedding, linkField, linkTo, qrCode } from "../common/share.js";
import { showGames, showHardestWords } from "./tables.js";

const POLL_MILLISECONDS = 2000;

const address = new URLSearchParams(location.search);
const [puzzleId, playId] = ["puzzle", "link"].map((name) => encodeURIComponent(address.get(name) ?? ""));
const path = `v1/puzzles/${puzzleId}/links/${playId}`;
const reading = new Actions(byId("problem"));
const downloads = new Actions(byId("problem"));
let link = null;
let isPolling = true;

async function refresh(api) {
  try {
    const [rules, games, { words }] = await Promise.all([
      link ?? api.get(`v1/links/${playId}`),
      api.getAll(`${path}/games`, "games"),
      api.get(`${path}/words`),
    ]);
    if (!link) showLink((link = rules));
    showGames(games);
    showHardestWords(games.length > 0 ? words : []);
    isPolling = true;
  } catch (problem) {
    isPolling = problem.isTemporary ?? true; // so that a declined key is not asked for again and again
    if (problem.code !== "not_found") throw problem;
    showGone();
  }
}

function showLink({ title }) {
  byId("title").textContent = title ?? "Word search";
  document.title = `Results${title ? ` of ${title}` : ""} · wordsearch`;
  byId("rules").textContent = describeRules(link);
  byId("enlarge").append(qrCode(playId));
  byId("link").append(linkField(playId), embedding(playId));
  byId("results").hidden = false;
}

function showGone() {
  byId("results").hidden = true;
  byId("other-key").hidden = false;
  byId("rules").textContent = "This link or its puzzle has been deleted, and its results with it, or it belongs to another key.";
}

function enlargeQrCode() {
  const buttons = el("div", { class: "row actions" }, closeButton("Close"));
  openDialog(byId("title").textContent, qrCode(playId), el("p", {}, linkTo(playId)), buttons);
}

function poll() {
  if (isPolling && !document.hidden && !reading.isBusy) reading.run(refresh, { background: true });
}

const download = async (api) => saveFile(await api.getFile(`${path}/games`, { query: { to: "csv" } }));

byId("other-key").append(changeKeyButton());
byId("enlarge").addEventListener("click", enlargeQrCode);
byId("download").addEventListener("click", ({ target }) => downloads.run(download, { button: target }));
document.addEventListener("visibilitychange", poll);
setInterval(poll, POLL_MILLISECONDS);
reading.run(refresh);
