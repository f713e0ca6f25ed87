"""From pieces of text to words, and from the words outside the grids to phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median_low

import regex

from wordsearch.formats.geometry import Piece, Text, lines_of

PagePieces = Sequence[Piece]  # of a page or a sheet, in the order for reading its word list

# Distances are in ems, which here means the height of the text.
_PHRASE_GAP = 0.8  # wider than a space in any font, and narrower than the gap between columns
_DOUBLE_SPACE = 0.5
_SCATTERED = 5  # columns with lone letters

# Commas and ruled lines keep cells apart, just as spaces do.
_WORD = re.compile(r"[^\s,;|\u200b\ufeff\u2500-\u257f]+")
RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")


def words_on(page: PagePieces, number: int) -> list[list[Text]]:
    """The words in lines, each with its share of its piece's box."""
    words = []
    for order, piece in enumerate(page):
        text, left, top, right, bottom, _, _ = piece
        y, size = (top + bottom) / 2, bottom - top
        if size <= 0 or not text:
            continue
        if text.isalnum():
            words.append(Text(text, left, right, y, size, piece, order, 0, number))
            continue
        advance = (right - left) / len(text)
        for word in _WORD.finditer(text):
            begin, end = (left + advance * offset for offset in word.span())
            words.append(Text(word[0], begin, end, y, size, piece, order, word.start(), number))
    return list(map(_without_overprints, lines_of(words)))


def _without_overprints(line: list[Text]) -> list[Text]:
    """Text may be drawn twice, for a shadow or to mark an answer."""
    return line[:1] + [
        word
        for before, word in pairwise(line)
        if word.text != before.text or word.left - before.left > (word.right - word.left) / 2
    ]


def are_close(left: Text, right: Text) -> bool:
    """Whether two words of a line are no more than a space apart."""
    return right.left - left.right < _PHRASE_GAP * min(left.size, right.size)


def phrases_in(lines: Iterable[Sequence[Text]]) -> list[Text]:
    """The words of each line, joined where only spaces stand between them."""
    groups: list[list[Text]] = []
    for line in _with_spaced_words([list(map(_with_its_comma, line)) for line in lines]):
        last = None
        for word in line:
            if last and (last.order == word.order or are_close(last, word)):
                groups[-1].append(word)
            else:
                groups.append([word])
            last = word
    return sorted(map(_phrase, groups), key=attrgetter("page", "y"))


def _with_its_comma(word: Text) -> Text:
    """Outside a grid, a comma belongs to the word before it, and leaves no gap."""
    end, piece = word.start + len(word.text), word.piece
    if piece.text[end : end + 1] not in (",", ";"):
        return word
    right = word.right + (piece.right - piece.left) / len(piece.text)
    return replace(word, text=piece.text[word.start : end + 1], right=right)


def _with_spaced_words(lines: list[list[Text]]) -> list[list[Text]]:
    """Among scattered letters, those in a row are no word, but a part of an answer key."""
    joined = [list(_with_spaced_letters_joined(line)) for line in lines]
    columns = {
        round(left.x / left.size)
        for line in joined
        for left, right in pairwise(line)
        if left.is_single and right.is_single and (left.text + right.text).isalpha()
    }
    if len(columns) < _SCATTERED:
        return joined
    as_typed = {word for line in lines for word in line}
    return [[word for word in line if word in as_typed] for line in joined]


def _with_spaced_letters_joined(line: Sequence[Text]) -> Iterator[Text]:
    """W O R D becomes WORD."""
    for is_letter, group in groupby(line, lambda word: word.is_single and word.text[0].isalpha()):
        letters = list(group)
        if not is_letter or len(letters) < 3:
            yield from letters
            continue
        gaps = [right.left - left.right for left, right in pairwise(letters)]
        widest = min(1.4 * median_low(gaps) + 0.1 * letters[0].size, 3 * letters[0].size)
        starts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > widest), len(letters)]
        for begin, end in pairwise(starts):
            word = letters[begin:end]
            text = "".join(letter.text for letter in _in_reading_order(word))
            first, right = word[0], word[-1].right
            piece = first.piece._replace(text=text)
            yield Text(
                text, first.left, right, first.y, first.size, piece, first.order, 0, first.page
            )


def _phrase(words: Sequence[Text]) -> Text:
    """Words from one piece keep what stood between them there, such as commas."""
    parts = [list(part) for _, part in groupby(words, lambda word: id(word.piece))]
    starts = _in_reading_order([part[0] for part in parts])
    parts = parts if starts[0] is words[0] else parts[::-1]
    text = ""
    for before, part in zip([None, *parts], parts, strict=False):
        if before:
            word = part[0]
            gap = max(word.left - before[-1].right, before[0].left - part[-1].right)
            letter = (word.right - word.left) / len(word.text)  # as wide as a monospaced space
            text += "  " if gap > max(_DOUBLE_SPACE * word.size, 1.2 * letter) else " "
        typed, end = part[0].piece.text, part[-1].start + len(part[-1].text)
        text += typed[part[0].start : end]
    first = parts[0][0]
    main = max(words, key=lambda word: len(word.text))  # a bullet may have another size
    piece = first.piece._replace(bold=main.piece.bold)
    left, right = words[0].left, words[-1].right
    return Text(text, left, right, main.y, main.size, piece, first.order, first.start, first.page)


def _in_reading_order(words: Sequence[Text]) -> Sequence[Text]:
    """Separate pieces of Hebrew or Arabic are read from the right."""
    is_reversed = words[0].order != words[-1].order and any(
        RIGHT_TO_LEFT.search(word.text) for word in words
    )
    return words[::-1] if is_reversed else words
