"""Puzzles pasted with their Markdown: in a code fence, or between `<pre>` tags."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import Self

from wordsearch.formats.source import Source, Span

_BLOCK_EDGE = re.compile(r"^ {0,3}```|</?pre\b", re.MULTILINE | re.IGNORECASE)
_JSON_BLOCK = re.compile(rb"```[\w ]{0,20}+\s*+(\{(?:[^`]++|`(?!``))*+)(?:```|\Z)")
_PUZZLE_KEY = re.compile(rb'"(?:grid|puzzle)"\s*+:\s*+\[')
_TAG = re.compile(r"</?[a-z][a-z0-9]*+(?: [^<>\n]{0,200}+)?/?>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Markup:
    source: Source  # with spaces in place of its HTML tags, so that all places stay the same
    edges: list[int]  # the offsets at which code blocks open and close, in turn

    @classmethod
    def of(cls, source: Source) -> Self:
        text = source.text
        has_pre = "<pre" in text or "<PRE" in text
        edges = _BLOCK_EDGE.finditer(text) if has_pre or "```" in text else ()
        if has_pre:
            source = Source(_TAG.sub(lambda tag: " " * len(tag[0]), text), source.origin)
        return cls(source, [edge.start() for edge in edges])

    def block_around(self, offset: int) -> Span | None:
        """From the start of the opening fence or tag to the end of the closing one's line."""
        passed = bisect_right(self.edges, offset)
        if passed % 2 == 0 or passed == len(self.edges):
            return None
        line_end = self.source.text.find("\n", self.edges[passed])
        return self.edges[passed - 1], len(self.source.text) if line_end < 0 else line_end


def json_in_fence(data: bytes) -> bytes | None:
    """The first JSON puzzle in a code fence, after as many line breaks as stood before it."""
    for block in _JSON_BLOCK.finditer(data):
        if _PUZZLE_KEY.search(block[1]):
            return b"\n" * data.count(b"\n", 0, block.start(1)) + block[1]
    return None
