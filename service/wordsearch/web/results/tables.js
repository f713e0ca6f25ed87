// Drawing a link's games, and the words that its players find hardest.

import { byId, el } from "../common/dom.js";
import { formatDuration, formatMoment, formatNumber, isolated, plural } from "../common/text.js";

const HARDEST_SHOWN = 8;

const collator = new Intl.Collator(undefined, { numeric: true });
const drawnFrom = new WeakMap();

/** By name, so that a row stays in its place while results come in. Nameless players are numbered. */
export function showGames(newestFirst) {
  const games = newestFirst.toReversed().map((game, index) => ({ ...game, player: game.player ?? `Player ${index + 1}` }));
  const finished = games.filter(({ status }) => status === "complete").length;
  byId("summary").textContent =
    games.length === 0
      ? "Nobody has played yet. Results appear here as they come in."
      : `${plural(games.length, "game")} started, ${formatNumber(finished)} finished.`;
  byId("table-box").hidden = games.length === 0;
  showList(byId("games"), games.sort((a, b) => collator.compare(a.player, b.player)), gameRow);
}

/**
 * `words` come with the smallest share of finders first. The page may be on the class's screen, so
 * a word that the players don't see is shown only while the teacher asks for it.
 */
export function showHardestWords(words) {
  const hardest = words.filter(({ found_count: found, game_count: games }) => found < games).slice(0, HARDEST_SHOWN);
  byId("hardest-card").hidden = hardest.length === 0;
  byId("answers-box").hidden = !hardest.some(({ clue, secret }) => clue || secret);
  const draw = () => showList(byId("hardest"), hardest.map(withName), wordItem);
  byId("answers").onchange = draw;
  draw();
}

function withName(word) {
  const { label, clue, secret } = word;
  if (byId("answers").checked) return { ...word, name: secret ? `${isolated(label)} (secret)` : label };
  return { ...word, name: secret ? "A secret word" : (clue ?? label) };
}

/** Redraws only the items that have changed, so that a reader keeps their place and their selection. */
function showList(parent, items, draw) {
  const old = [...parent.children];
  items.forEach((item, index) => {
    const content = JSON.stringify(item);
    if (old[index] && drawnFrom.get(old[index]) === content) return;
    const element = draw(item);
    drawnFrom.set(element, content);
    if (old[index]) old[index].replaceWith(element);
    else parent.append(element);
  });
  for (const element of old.slice(items.length)) element.remove();
}

const bar = (value, max) => el("progress", { value, max: max || 1, "aria-hidden": "true" });

function gameRow(game) {
  const started = new Date(game.started_at);
  const result = game.completed_at
    ? el("span", { class: "finished" }, `Finished in ${formatDuration(new Date(game.completed_at) - started)}`)
    : "Not finished";
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, el("bdi", {}, game.player)),
    el("td", {}, bar(game.found_count, game.word_count), `${game.found_count} / ${game.word_count}`),
    el("td", {}, game.hints_used),
    el("td", {}, result, game.revealed && el("small", {}, "Saw the solution")),
    el("td", {}, formatMoment(started)),
  );
}

function wordItem({ name, found_count: found, game_count: games }) {
  return el("li", {}, el("bdi", {}, name), el("span", {}, bar(found, games), `${found} of ${games}`));
}
