"""The words for a puzzle's numbered clues, from a key that repeats each clue with its word."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from wordsearch.formats.geometry import Text, is_like
from wordsearch.formats.lists.entries import Found, ListLine
from wordsearch.formats.lists.passage import Listing, Passage
from wordsearch.formats.lists.probe import UNLIKELY, Probe
from wordsearch.formats.lists.vocabulary import MESSAGE_HEADING

ANSWER = re.compile(r"(?P<number>\d{1,4})\. +(?P<word>\S.{0,79}?) [-–—](?: +(?P<clue>.+))?")

_CLUE = re.compile(r"(?P<number>\d{1,4})\. +(?P<clue>.+)")
_MOST_ALIKE = 500  # answers with one number and one first word
_MOST_PHRASES = 500  # of a passage whose clues are looked up
_SAME_SIZE = 1.1
_INDENT, _NEXT_LINE = 3, 1.7  # in ems, at most


class ClueKeys:
    """Knows lines such as "3. OWL – It hoots", wherever a file has them."""

    def __init__(self, phrases: Sequence[Text]) -> None:
        self._phrases = phrases

    def listing(
        self, passage: Passage, probe: Probe, choose: Callable[[Passage], Listing]
    ) -> Listing:
        """The list that `choose` finds beside the clues, and the word for each clue."""
        phrases = passage.phrases if len(passage.phrases) <= _MOST_PHRASES else ()
        answers = {each: line for each in phrases if (line := self._answer(each, probe))}
        if not answers:
            return choose(passage)
        aside = {*answers, *_wrapped_lines(list(answers), phrases, probe), *_about_message(phrases)}
        rest = choose(replace(passage, phrases=[each for each in phrases if each not in aside]))
        # Without its clues, a page offers its title or the book's contents as a list.
        found = probe.find(_texts(rest.lines))
        words = [line for line in rest.lines if _stands_among(line, answers, found)]
        words = words if found.keys() & _texts(words) else []
        lines = [*answers.values(), *words]
        left_out = [*rest.left_out, *(line for line in rest.lines if line not in words)]
        return Listing(passage, lines, len(probe.find(_texts(lines))), left_out, rest.key)

    def _answer(self, phrase: Text, probe: Probe) -> ListLine | None:
        """Puzzles may share a clue, and then the grid tells which word is meant."""
        if not (self._answers and (clue := _CLUE.fullmatch(phrase.text))):
            return None
        if ANSWER.fullmatch(phrase.text):  # a key's own line, or a list that has its clues
            return None
        number, text = clue.groups()
        starts = text.partition(" ")[0], ""
        alike = (each for start in starts for each in self._answers.get((number, start), ()))
        words = [word for word, rest in alike if rest.startswith(text) or text.startswith(rest)]
        in_grid = probe.find(each.text for each in words) if words else {}
        word = next((each for each in words if each.text in in_grid), words[0] if words else None)
        return ListLine(phrase, [word], marker="number") if word else None

    @cached_property
    def _answers(self) -> dict[tuple[str, str], list[tuple[Text, str]]]:
        """Each word with the first line of its clue, by their number and the clue's first word."""
        answers: dict[tuple[str, str], list[tuple[Text, str]]] = defaultdict(list)
        for phrase in self._phrases:
            if match := ANSWER.fullmatch(phrase.text):
                clue = match["clue"] or ""
                alike = answers[match["number"], clue.partition(" ")[0]]
                if len(alike) < _MOST_ALIKE:
                    alike.append((phrase.part(match.start("word"), match["word"]), clue))
        return answers


def _texts(lines: Sequence[ListLine]) -> list[str]:
    return [entry.text for line in lines for entry in line.entries]


def _stands_among(line: ListLine, clues: Iterable[Text], found: Found) -> bool:
    """True in the clues' type and on their page: among them, or above them if the grid has it."""
    phrase, is_found = line.phrase, all(each.text in found for each in line.entries)
    alike = (e for e in clues if e.page == phrase.page and is_like(phrase.size, e.size, _SAME_SIZE))
    return any(is_found or each.y < phrase.y + phrase.size for each in alike)


def _wrapped_lines(clues: Sequence[Text], phrases: Sequence[Text], probe: Probe) -> Iterator[Text]:
    """The further lines of the clues. A listed word may stand just as they do."""
    found = probe.find(each.text for each in phrases)
    open_lines = list(clues)
    for each in phrases:
        if each.text.isupper() or found.get(each.text, 0) >= UNLIKELY or each in clues:
            continue
        if any(_is_next_line(each, above) for above in open_lines):
            open_lines.append(each)
            yield each


def _about_message(phrases: Sequence[Text]) -> Iterator[Text]:
    """The heading of a hidden message, and the rest of its page."""
    for heading in (each for each in phrases if MESSAGE_HEADING.fullmatch(each.text)):
        yield from (each for each in phrases if each.page == heading.page and each.y >= heading.y)


def _is_next_line(phrase: Text, above: Text) -> bool:
    down, across = (phrase.y - above.y) / phrase.size, (phrase.left - above.left) / phrase.size
    return phrase.page == above.page and 0 < down < _NEXT_LINE and -0.5 < across < _INDENT
