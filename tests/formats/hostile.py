"""Texts of any length that are nobody's puzzle, each hard on another step of reading."""

_GRID = "C A T S\nX G O D\nB I R D\n\n"

# By name: how a text begins, and what it then repeats.
_PATTERNS = {
    "one line": ("", "A"),
    "one spaced line": ("", "A "),
    "a letter to a line": ("", "A\n"),
    "line breaks": ("A", "\n"),
    "spaces": ("A", " "),
    "commas": ("", ","),
    "rows of commas": ("", "," * 255 + "\n"),
    "quotes": ("", '"'),
    "colons": ("", "a: "),
    "headings": ("", "Words:\n"),
    "numbers": ("", "12 12\n"),
    "ruled lines": ("", "-\n"),
    "combining marks": ("A", "\u0301"),
    "nearly too many marks": ("", "A" + "\u0301" * 30),
    "flags": ("", "\U0001f1e9"),
    "conjuncts": ("", "क्"),
    "joined emoji": ("", "\U0001f468\u200d"),
    "Hangul initials": ("", "\u1100"),
    "rows of one letter": ("", "A" * 256 + "\n"),
    "ragged rows": ("", "A" * 255 + "\n" + "A" * 256 + "\n"),
    "wide rows": ("", "A," * 2000 + "\n"),
    "wide rows of clusters": ("", "कि " * 400 + "\n"),
    "rows with words beside": ("", "A," * 250 + "CAT,DOG\n"),
    "many grids": ("", _GRID),
    "words": (_GRID, "cat\n"),
    "words on one line": (_GRID, "cat "),
    "numbered words": (_GRID, "1. cat\n"),
    "bullets": (_GRID, "- "),
    "lines of many words": (_GRID, "cat, dog, ox, " * 100 + "\n"),
    "lines of short phrases": (_GRID, "a bc, " * 300 + "\n"),
    "clues": (_GRID, "cat - a pet\n"),
    "sentences": (_GRID, "an ox " * 300 + "\n"),
    "braces": (_GRID, "a{"),
    "a header and one row": ("WORDSEARCH 256 256\n", "A"),
    "a header and pieces": ("WORDSEARCH 256 256\n", "é "),
    "empty answers": ("WORDSEARCH 1 1 A {", ","),
    "answers of marks": ("WORDSEARCH 1 1 A {", "A" + "\u0301" * 30 + ","),
    "legacy answers": ("\1\1A{", "é,"),
    "nested JSON": ('{"grid":', "["),
}


def hostile_texts(size):
    """By name, texts of at most that many bytes."""
    return {
        name: start.encode() + part.encode() * ((size - len(start)) // len(part.encode()))
        for name, (start, part) in _PATTERNS.items()
    }
