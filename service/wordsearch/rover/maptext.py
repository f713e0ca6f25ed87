"""The text of a map file: its encoding, its tokens, and the places of its faults.

A file can be 20 MiB, so it is decoded in slices and walked by kernels, and other threads go on.
"""

import codecs
import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordsearch.errors import InvalidMap
from wordsearch.findings import Place, quoted
from wordsearch.kernel import kernel

Characters = NDArray[np.uint8]

NOT_A_NUMBER = -1
LARGEST_NUMBER = 2**32 - 1

_SLICE = 1 << 17
_SHOWN_BYTES = 200
_DOS_END_OF_FILE = b"\x1a"
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_SPACE, _TAB, _NEWLINE, _RETURN, _ZERO = b" \t\n\r0"


class Token(NamedTuple):
    """A run of characters other than white space. At the end of the text it is empty."""

    start: int
    end: int
    number: int  # or NOT_A_NUMBER

    @property
    def is_missing(self) -> bool:
        return self.start == self.end


class MapText:
    """A file as UTF-8, with plain spaces and newlines."""

    def __init__(self, file: bytes) -> None:
        self.utf8 = _decoded(file)
        self.characters: Characters = np.frombuffer(self.utf8, np.uint8)

    def token_after(self, offset: int) -> Token:
        return Token(*next_token(self.characters, offset))

    def spelling(self, token: Token) -> str:
        """The token's text, or the start of a long one."""
        end = min(token.end, token.start + _SHOWN_BYTES)
        return self.utf8[token.start : end].decode(errors="replace")

    def fault(self, code: str, message: str, offset: int) -> InvalidMap:
        line, column = _line_and_column(self.characters, offset)
        return InvalidMap.at(code, message, Place(line=line, column=column))

    def unexpected(self, code: str, token: Token, expected: str) -> InvalidMap:
        found = "the end of the file" if token.is_missing else quoted(self.spelling(token))
        return self.fault(code, f"Expected {expected}, but found {found}.", token.start)

    def dimension(self, token: Token, name: str, most: int) -> int:
        if not 1 <= token.number <= most:
            raise self.unexpected("bad_dimensions", token, f"{name}, from 1 to {most:,}")
        return token.number

    def require_end(self, offset: int, after: str) -> None:
        token = self.token_after(offset)
        if not token.is_missing:
            raise self.unexpected("trailing_data", token, f"the file to end after {after}")


def _decoded(file: bytes) -> bytearray:
    is_utf16 = file.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    utf8 = bytearray()
    with io.TextIOWrapper(
        io.BytesIO(file), "utf-16" if is_utf16 else "utf-8-sig", "replace"
    ) as text:
        while part := text.read(_SLICE):
            if not part.isascii():
                for space in _WIDE_SPACES:
                    part = part.replace(space, " ")
            utf8 += part.replace("\ufffd", "?").encode()  # one byte, so that junk does not grow
    if utf8.endswith(_DOS_END_OF_FILE):
        utf8.pop()
    return utf8


@kernel
def _is_space(character: int) -> bool:
    return character == _SPACE or _TAB <= character <= _RETURN


@kernel
def next_token(characters: Characters, offset: int) -> tuple[int, int, int]:
    """The fields of the first Token at or after `offset`. If there is none, it is at `offset`."""
    start = offset
    while start < len(characters) and _is_space(characters[start]):
        start += 1
    if start == len(characters):
        return offset, offset, NOT_A_NUMBER
    end, number = start, 0
    while end < len(characters) and not _is_space(characters[end]):
        if number != NOT_A_NUMBER:
            digit = int(characters[end]) - _ZERO
            number = number * 10 + digit
            if not 0 <= digit <= 9 or number > LARGEST_NUMBER:
                number = NOT_A_NUMBER
        end += 1
    return start, end, number


@kernel
def _line_and_column(characters: Characters, offset: int) -> tuple[int, int]:
    line = column = 1
    for character in characters[:offset]:
        if character == _NEWLINE:
            line, column = line + 1, 1
        elif character & 0xC0 != 0x80:  # not the rest of a UTF-8 sequence
            column += 1
    return line, column
