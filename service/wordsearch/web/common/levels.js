// What each `level` of a request to generate means, for people. No DOM.

export const LEVELS = {
  1: { name: "Beginner", side: 10, words: 8, ways: "short ones that run forwards or down" },
  2: { name: "Easy", side: 12, words: 12, ways: "forwards, down and along one diagonal" },
  3: { name: "Medium", side: 14, words: 16, ways: "forwards, down and along both diagonals" },
  4: { name: "Hard", side: 16, words: 20, ways: "in all eight directions, so also backwards" },
  5: { name: "Expert", side: 18, words: 24, ways: "in all eight directions, among decoys" },
};

/** "Easy: 12 × 12, 12 words, forwards, down and …". `changes` may give another `side` and `words`. */
export function describeLevel(level, changes = {}) {
  const { name, side, words, ways } = { ...LEVELS[level], ...changes };
  return `${name}: ${side} × ${side}, ${words} words, ${ways}.`;
}
