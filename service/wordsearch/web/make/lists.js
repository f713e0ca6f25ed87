// Word lists as text: from the text of a book to its lists, and from requests to text. No DOM.

import { splitWords } from "../common/text.js";

/** The fields that a list can set for itself, in a line such as "# shape: heart". */
export const OWN_SETTINGS = ["shape", "level", "width", "height", "count", "dictionary"];

const SETTING = new RegExp(`^\\s*#\\s*(${OWN_SETTINGS.join("|")})\\s*[:=]`, "i");
const WITH_CLUE = /^(.+?)(?: [-–—=] |: )(.+)$/;
const NO_HEADING = "#";

const settingIn = (line) => line.match(SETTING)?.[1].toLowerCase();

/** Each list as `{ title, body, lines }`, with the number of its first line and of each in its body. */
export function splitLists(text) {
  const blocks = [[]];
  text.split(/\r?\n/).forEach((line, index) => {
    if (line.trim()) blocks.at(-1).push({ line, number: index + 1 });
    else blocks.push([]);
  });
  return blocks.filter((block) => block.length > 0).map(listOf);
}

/** A list with a single line of words has no heading. */
function listOf(block) {
  const worded = block.filter(({ line }) => !settingIn(line));
  const isDrawn = block.some(({ line }) => settingIn(line) === "dictionary");
  const heading = worded.length > 1 || isDrawn ? worded[0] : undefined;
  const body = block.filter((each) => each !== heading);
  const title = heading?.line.trim();
  return {
    title: title === NO_HEADING ? undefined : title,
    body: body.map(({ line }) => line).join("\n"),
    lines: [block[0], ...body].map(({ number }) => number),
  };
}

/** The first list that is only a heading, as when an empty line follows it. */
export function loneHeading(lists) {
  const isLone = ({ title, body }) => !title && /^[\p{L}\p{M}]+( \S+)?$/u.test(body.trim());
  return lists.slice(0, -1).find((list) => isLone(list) && list.lines[0] === list.lines[1]);
}

/** The line for each of a request's `words`, with that word and its clue. */
function entriesOf({ word_list: typed, words, clues = {}, dictionary }) {
  const clueOf = new Map(Object.entries(clues).map(([word, clue]) => [word.toUpperCase(), clue]));
  const entries = (words ?? (typed || dictionary ? [] : Object.keys(clues))).map((word) => [word, clueOf.get(word.toUpperCase())]);
  return new Map(entries.map((entry) => [entry.filter(Boolean).join(" - "), entry]));
}

/** A request's own words as text. */
export function wordLines(request) {
  const typed = request.word_list?.split(/\r?\n/) ?? [];
  return [...entriesOf(request).keys(), ...(request.words ? typed.filter(settingIn) : typed)];
}

/**
 * The fields of a request for the words in `text`. A list from a spreadsheet or a program, the
 * `source`, stays one word a line while it is mended, so that nothing in it has to be guessed.
 */
export function wordFields(text, source = {}) {
  const [known, lines] = [entriesOf(source), text.split("\n")];
  const worded = lines.filter((line) => line.trim() && !settingIn(line));
  const isMended = 2 * worded.filter((line) => known.has(line)).length >= Math.max(worded.length, 1);
  if (!isMended) return { words: undefined, clues: undefined, word_list: text };
  const entries = worded.flatMap((line) => (known.has(line) ? [known.get(line)] : entriesIn(line)));
  const settings = lines.map((line) => (settingIn(line) ? line : "")).join("\n");
  return {
    words: entries.map(([word]) => word),
    clues: Object.fromEntries(entries.filter(([, clue]) => clue)),
    word_list: settings.trimEnd() || undefined,
  };
}

function entriesIn(line) {
  const [, word, clue] = line.match(WITH_CLUE) ?? [];
  return clue ? [[word.trim(), clue.trim()]] : splitWords(line).map((each) => [each]);
}

/** A request as the text of a book's list. It says those settings that are not the `shared` ones. */
export function listText(request, shared = {}) {
  const lines = wordLines(request).filter((line) => line.trim());
  const own = { ...request, dictionary: lines.length > 0 ? undefined : (request.dictionary ?? "en") };
  const differing = OWN_SETTINGS.filter((name) => own[name] !== shared[name] && !lines.some((line) => settingIn(line) === name));
  return [request.title || NO_HEADING, ...lines, ...differing.map((name) => `# ${name}: ${own[name] ?? "rectangle"}`)].join("\n");
}

/** Whether at least half of the words of the one text are still in the other. Clues don't count. */
export function sharesMostWords(before, now) {
  const withoutClues = (text) => text.split("\n").filter((line) => !settingIn(line)).map((line) => line.match(WITH_CLUE)?.[1] ?? line);
  const wordsOf = (text) => new Set(withoutClues(text).join(" ").toUpperCase().match(/\p{L}+/gu));
  const [old, current] = [wordsOf(before), wordsOf(now)];
  return old.size > 0 ? 2 * [...old].filter((word) => current.has(word)).length >= old.size : before === now;
}

/** For each list, the one of the `earlier` lists that it was made from, if any. */
export function matchLists(lists, earlier) {
  const unused = new Set(earlier);
  const matches = lists.map(() => undefined);
  const likenesses = [
    (list, old) => list.title === old.title && list.body === old.body,
    (list, old) => list.title && list.title === old.title,
    (list, old) => list.body === old.body,
    (list, old) => sharesMostWords(old.body, list.body),
  ];
  for (const areAlike of likenesses) {
    lists.forEach((list, index) => {
      matches[index] ??= [...unused].find((old) => areAlike(list, old));
      unused.delete(matches[index]);
    });
  }
  return matches;
}

/** A finding about a book's entry, with its line in the text of the `lists` in place of its pointer. */
export function atItsLine(finding, lists) {
  const [, entry, word] = finding.pointer?.match(/^\/puzzles\/(\d+)(?:\/generate\/words\/(\d+))?/) ?? [];
  if (!lists[entry]) return finding;
  const { lines } = lists[entry];
  const line = lines[finding.line ?? (word ? Number(word) + 1 : 0)] ?? lines[0];
  return { ...finding, line };
}
