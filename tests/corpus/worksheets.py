"""Random worksheets, as paragraphs and tables that any program can write. Texts: model-written."""

from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import NamedTuple

import wordsearch
from tests.corpus.verdicts import Truth

THEMES = {
    "en": ["animals", "birds", "countries", "food", "jobs", "music", "ocean", "space", "winter"],
    "de": ["animals-de", "food-de", "school-de"],
    "es": ["animals-es", "home-es", "sports-es"],
    "fr": ["body-fr", "food-fr", "home-fr"],
}
_PHRASES = ["ice cream", "New York", "hot dog", "polar bear", "T-shirt", "full moon", "tea pot"]
_ABSENT = ["walrus", "trumpet", "Jupiter", "lantern", "sea lion", "pebble"]
_TITLES = ["Word Search", "Friday Fun", "Unit 4 Vocabulary", "Spelling, week 12", "Can You Find It"]
_TOPS = ["Name: ______________   Date: __________", "Name ____________", "Year 3", "Class 5b"]
_INSTRUCTIONS = {
    "en": [
        "Find the words in the grid. They go across, down and diagonally.",
        "Circle each word, then tick it off",
        "Words may be hidden in any direction, even backwards!",
        "How many can you find in five minutes?",
    ],
    "de": ["Finde alle Wörter und kreise sie ein.", "Waagerecht, senkrecht und diagonal"],
    "es": ["Encuentra las palabras escondidas en la sopa de letras.", "Rodea cada palabra"],
    "fr": ["Retrouve les mots cachés dans la grille.", "Entoure les mots, puis barre-les"],
}
_HEADINGS = {
    "en": ["Word bank", "Words to find:", "WORD LIST", "Look for these", "Vocabulary"],
    "de": ["Gesuchte Wörter:", "Diese Wörter sind versteckt"],
    "es": ["Palabras:", "Busca estas palabras"],
    "fr": ["Mots à trouver", "Les mots cachés :"],
}
_KEY_HEADINGS = {"en": "Answer key", "de": "Lösung", "es": "Solución", "fr": "Corrigé"}
_FOOTERS = ["© 2026 Example Press", "www.example.org", "Page 1 of 1", "Score: ____ / 10"]
_FOOTERS += ["Good luck!", "Made for the school library", "Free for classroom use", "Sheet 7"]
_CLUES = ["you may have seen one", "think hard, it is easy", "we met it in lesson 3", "a long word"]
_CLUES += ["Ask a friend if you are stuck.", "look near the edge", "tricky"]
_MARKERS = ["", "", "", "", "• ", "☐ ", "- ", "{}. ", "{}) ", "{}-", "({}) ", "____ "]


class Paragraph(NamedTuple):
    text: str
    style: str = ""  # title, heading, bold, small, centred, fixed, bullet or number


class Table(NamedTuple):
    rows: list[list[list]]  # each cell holds paragraphs and tables
    is_grid: bool = False


PAGE_BREAK = Paragraph("", "page break")
GAP = Paragraph("")


@dataclass(frozen=True)
class Worksheet:
    parts: list
    puzzles: list[Truth]


def random_worksheet(seed, *, is_typed=False):
    """One or two puzzles in one design. `is_typed` keeps to what a text file can show."""
    random = Random(seed)
    design = _Design(random, is_typed)
    puzzles = [_puzzle(random, design.language) for _ in range(random.choice([1] * 5 + [2]))]
    parts, keys = [], []
    for number, (rows, labels, answers) in enumerate(puzzles, 1):
        title = f"Puzzle {number}" if len(puzzles) > 1 else random.choice([*_TITLES, labels[2]])
        parts += [*([PAGE_BREAK] if parts else []), *design.page(title, rows, labels)]
        keys += design.key(rows, labels, answers)
    return Worksheet(parts + keys, [Truth.of(rows, labels) for rows, labels, _ in puzzles])


def _puzzle(random, language):
    """The rows, the list as it is printed, and the occurrences. The grid may lack one word."""
    width, height = random.randint(10, 16), random.randint(10, 16)
    size = {"width": width, "height": height, "seed": random.randrange(10**6)}
    count = random.randint(5, min(width, height) + 2)
    themed = wordsearch.generate(dictionary=random.choice(THEMES[language]), count=count, **size)
    labels = [themed.puzzle.label(word) for word in themed.puzzle.words]
    labels += random.sample(_PHRASES, random.choice([0, 0, 1, 2]))
    made = wordsearch.generate(words=labels, language=language, on_no_fit="omit", **size)
    labels = [made.puzzle.label(word) for word in made.puzzle.words]
    if random.random() < 0.15:
        labels.append(random.choice(_ABSENT))
    random.shuffle(labels)
    return made.puzzle.grid.rows(), labels, list(made.occurrences)


class _Design:
    def __init__(self, random, is_typed):
        def maybe(chance, choices):
            return random.choice(choices) if random.random() < chance else None

        self.random, self.is_typed = random, is_typed
        self.language = random.choice(["en"] * 4 + ["de", "es", "fr"])
        self.side = random.choice(["below", "below", "below", "above", "left", "right"])
        self.grid_form = random.choice(["table"] * 3 + ["spaced", "spaced", "joined"])
        self.case = random.choice([str.upper, str.upper, str.lower, str.title])
        self.columns = random.randint(1, 2 if self.side in ("left", "right") else 5)
        self.separator = maybe(0.25, [", ", ", ", "; ", " • ", "\xa0\xa0\xa0 "])
        self.marker = random.choice(_MARKERS)
        self.list_style = maybe(0.2, ["bullet", "number", "centred", "bold"]) or ""
        self.clue_form = maybe(0.12, ["{} - {}", "{}: {}", "{} ({})", "column"])
        self.top = maybe(0.4, _TOPS)
        self.instruction = maybe(0.6, _INSTRUCTIONS[self.language])
        self.heading = maybe(0.6, _HEADINGS[self.language])
        self.heading_style = random.choice(["heading", "bold"])
        self.footer = maybe(0.5, _FOOTERS)
        self.footer_style = random.choice(["", "small", "centred"])
        self.key_form = maybe(0.25, ["whole", "answers", "with list", "positions"])

    def page(self, title, rows, labels):
        grid, listed = self._grid(rows), self._list(labels)
        body = {
            "below": [*grid, GAP, *listed],
            "above": [*listed, GAP, *grid],
            "left": [Table([[listed, grid]])],
            "right": [Table([[grid, listed]])],
        }[self.side]
        return [
            *([Paragraph(self.top), GAP] if self.top else []),
            Paragraph(title, "title"),
            *([Paragraph(self.instruction)] if self.instruction else []),
            GAP,
            *body,
            *([GAP, Paragraph(self.footer, self.footer_style)] if self.footer else []),
        ]

    def key(self, rows, labels, answers):
        if not self.key_form:
            return []
        used = {cell for each in answers for cell in each.cells}
        bare = [
            [letter if (row, col) in used else "." for col, letter in enumerate(letters)]
            for row, letters in enumerate(rows)
        ]
        positions = [
            Paragraph(f"{each.word} ({each.start.row + 1}, {each.start.col + 1}) {each.direction}")
            for each in answers
        ]
        shown = {
            "whole": self._grid(rows),
            "answers": self._grid(bare),
            "with list": [*self._grid(rows), GAP, *self._list(labels)],
            "positions": positions,
        }[self.key_form]
        return [PAGE_BREAK, Paragraph(_KEY_HEADINGS[self.language], "heading"), *shown]

    def _grid(self, rows):
        if self.grid_form == "table":
            return [Table([[[Paragraph(cell)] for cell in row] for row in rows], is_grid=True)]
        gap = " " if self.grid_form == "spaced" else ""
        return [Paragraph(gap.join(row), "fixed") for row in rows]

    def _list(self, labels):
        heading = [Paragraph(self.heading, self.heading_style)] if self.heading else []
        return [*heading, *self._entries(list(map(self.case, labels)))]

    def _entries(self, labels):
        is_beside = self.side in ("left", "right")
        if self.separator and not (self.is_typed and is_beside):
            return [Paragraph(self.separator.join(labels))]
        marker = "" if self.list_style in ("bullet", "number") else self.marker
        texts = [marker.format(number) + label for number, label in enumerate(labels, 1)]
        if self.clue_form and not is_beside:
            pairs = [(text, self.random.choice(_CLUES)) for text in texts]
            if self.clue_form == "column":
                return [Table([[[Paragraph(text)] for text in pair] for pair in pairs])]
            return [Paragraph(self.clue_form.format(*pair), self.list_style) for pair in pairs]
        entries = [Paragraph(text, self.list_style) for text in texts]
        if self.columns == 1:
            return entries
        height = -(-len(entries) // self.columns)
        columns = [entries[at : at + height] for at in range(0, len(entries), height)]
        if self.random.random() < 0.5:
            return [Table([columns])]
        return [Table([[[each] for each in row if each] for row in zip_longest(*columns)])]
