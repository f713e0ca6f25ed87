// The service's messages in the words of the pages. The service advises programmers and operators,
// and names parameters and settings that a page's user can't reach.

const ASK_THE_OPERATOR = "Whoever runs this service can";

/** Pairs of what the service says, and what a page says in its place. */
function replacements() {
  const hasDigitsBox = Boolean(document.querySelector("input[name=digits]"));
  const digitsBox = "“Digits count as letters” under Options";
  return [
    [/, or digits=true for numbers\./, hasDigitsBox ? `, or ${digitsBox}.` : "."],
    [/ A grid of digits needs digits=true\./, hasDigitsBox ? ` A grid of digits needs ${digitsBox}.` : ""],
    [/the name of its encoding or language, as in .*/, "a choice of its language."],
    [/charset or language picks another encoding\./, "if letters look wrong, choose its language."],
    [/, or a charset such as utf-16le\./, "."],
    [/; puzzle_index picks one, .*/, "."],
    [/ To give a clue, use clues or word_list\./, ""],
    [/; name any in forbidden\./, ", so none are kept out of the grid."],
    [/Lower dpi, or choose one page with page_number\./, "Choose PDF instead."],
    [/; GET \/v1\/dictionaries lists them\./, "."],
    [/(?:; expected text that the built-in|\. Install )[^"]*WORDSEARCH_FONTS\./, `. ${ASK_THE_OPERATOR} add a font for it.`],
    [/The operator can list that origin in \w+\./, `${ASK_THE_OPERATOR} allow it.`],
    [/Reading a picture needs the extra .*/, `Reading pictures is not installed. ${ASK_THE_OPERATOR} add it.`],
  ];
}

export const inPageWords = (message) => replacements().reduce((text, [said, shown]) => text.replace(said, shown), message);
