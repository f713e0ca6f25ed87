// Drawing a game: its marks, word list, counters and finish.

import { DIRECTIONS, dotAt } from "../grid/geometry.js";
import { byId, el, unseen } from "../common/dom.js";
import { describeStart, formatDuration, plural } from "../common/text.js";

const WIDEST_COLUMN = 12; // characters; a longer label takes a whole row of the list

export const labelOf = (game, word) => game.words.find((entry) => entry.word === word).label;

/** `hint` is the last `{ word, start }` given, or null. */
export function showGame(grid, game, hint) {
  const unfound = new Set(game.words.filter(({ found }) => !found).map(({ word }) => word));
  const solution = (game.solution ?? []).filter(({ word }) => unfound.has(word));
  const openHint = unfound.has(hint?.word) ? hint : null;
  grid.mark("solution", solution);
  grid.mark("found", game.found);
  grid.mark("hint", openHint ? [dotAt(openHint.start)] : []);
  showWords(game, solution, openHint);

  const foundCount = game.words.length - unfound.size;
  byId("progress").textContent = `${foundCount} / ${game.words.length}`;
  Object.assign(byId("progress-bar"), { max: game.words.length || 1, value: foundCount });
  Object.assign(byId("hint"), { hidden: !game.allow_hints, disabled: game.status === "complete" });
  byId("cheat-box").hidden = !game.allow_reveal;
  showFinish(game);
}

/** `clockOffset` is how far this device's clock is ahead of the service's. */
export function showTime(game, clockOffset) {
  byId("timer").textContent = timeTaken(game, Date.now() - clockOffset);
}

function timeTaken({ started_at: started, completed_at: completed }, now) {
  return formatDuration((completed ? Date.parse(completed) : now) - Date.parse(started));
}

function showWords({ words, language }, solution, hint) {
  const answers = new Map(solution.map((occurrence) => [occurrence.word, occurrence]));
  const items = words.map(({ word, label, found }) => {
    const kinds = [found && "found", word === hint?.word && "hinted", label.length > WIDEST_COLUMN && "long"];
    return el(
      "li",
      { class: kinds.filter(Boolean).join(" ") },
      el("bdi", { lang: language }, label),
      found && unseen(", found"),
      answers.has(word) && answerNote(answers.get(word)),
    );
  });
  const lengths = words.map(({ label }) => label.length).filter((length) => length <= WIDEST_COLUMN);
  byId("words").style.setProperty("--letters", Math.max(8, ...lengths));
  byId("words").replaceChildren(...items);
}

function answerNote({ start, direction }) {
  const { arrow } = DIRECTIONS[direction];
  const short = el("span", { "aria-hidden": "true" }, `row ${start.row + 1}, col ${start.col + 1} ${arrow}`);
  return el("small", {}, short, unseen(describeStart({ start, direction })));
}

function showFinish(game) {
  byId("finish").hidden = game.status !== "complete";
  if (game.status !== "complete") return;
  const help = [game.hints_used > 0 && plural(game.hints_used, "hint"), game.revealed && "a look at the solution"];
  const helpText = help.some(Boolean) ? `with ${help.filter(Boolean).join(" and ")}` : "without help";
  byId("finish-text").textContent = `${plural(game.words.length, "word")} in ${timeTaken(game)}, ${helpText}.`;
}
