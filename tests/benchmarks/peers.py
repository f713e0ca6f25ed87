"""Other ways to search a grid. Each is given its words, and then counts matches in grids.

A peer counts a palindrome from both ends, so the benchmarks' words have none.
"""

import ahocorasick
import ahocorasick_rs

from tests.oracle import STEPS


def all_lines(rows):
    """Every row, column and diagonal, forwards and backwards, as one text."""
    width = len(rows[0]) + 1
    flat = "\n".join(rows) + "\n"
    crossing = [
        flat[at::stride] for stride in (width - 1, width, width + 1) for at in range(stride)
    ]
    text = "\n".join([flat, *crossing])
    return f"{text}\n{text[::-1]}"


class AhoCorasickRs:
    def __init__(self, words):
        self.automaton = ahocorasick_rs.AhoCorasick(words)

    def count(self, rows):
        return len(self.automaton.find_matches_as_indexes(all_lines(rows), overlapping=True))


class PyAhoCorasick:
    def __init__(self, words):
        self.automaton = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
        for word in words:
            self.automaton.add_word(word)
        self.automaton.make_automaton()

    def count(self, rows):
        return len(list(self.automaton.iter(all_lines(rows))))


class DictTrie:
    def __init__(self, words):
        self.root = {}
        for word in words:
            node = self.root
            for letter in word:
                node = node.setdefault(letter, {})
            node[None] = word

    def count(self, rows):
        width = len(rows[0]) + 1
        flat = "\n".join(rows) + "\n" * (width + 2)
        strides = [down * width + right for down, right in STEPS.values()]
        count = 0
        for start, letter in enumerate(flat):
            for stride in strides:
                at, node = start, self.root.get(letter)
                while node:
                    count += None in node
                    at += stride
                    node = node.get(flat[at])
        return count


PEERS = {"ahocorasick-rs": AhoCorasickRs, "pyahocorasick": PyAhoCorasick, "dict trie": DictTrie}
