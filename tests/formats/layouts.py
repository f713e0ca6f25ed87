"""Random puzzles, typed in random mixes of the layouts that people use."""

from dataclasses import dataclass
from itertools import pairwise

from tests.oracle import exhaustive_scan

STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
ALPHABETS = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ"] * 3 + [
    "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШ",
    "אבגדהוזחטיכלמנסעפצקרשת",
]
TITLES = ["Animals of the farm", "WORD SEARCH", "Puzzle 7", "Title: Zoo", "Sopa de letras"]
HEADINGS = ["Words to find:", "Wörter:", "単語：", "WORD LIST", "Etsi nämä sanat:"]
NOTES = ["Words can go in any direction.", "Good luck!", "© 2020 Puzzle Press", "Name: ______"]


@dataclass
class Sketch:
    rows: list[str]
    words: list[str]

    @property
    def missing(self):
        return len(self.words) - len({word for word, *_ in exhaustive_scan(self.rows, self.words)})

    @property
    def has_phrase(self):
        """Whether two neighbours of the list lie end to end, as the parts of a phrase do."""
        return bool(exhaustive_scan(self.rows, list(map("".join, pairwise(self.words)))))


def random_sketch(random, smallest=5, missing=0.0, blanks=0.2):
    """Every row and column keeps a letter: an empty edge can't be told from padding."""
    width, height = random.randint(smallest, 14), random.randint(smallest, 14)
    letters = random.choice(ALPHABETS)
    grid = [random.choices(letters, k=width) for _ in range(height)]
    for _ in range(width if random.random() < blanks and min(width, height) > 2 else 0):
        row, col = random.randrange(height), random.randrange(width)
        if row != height // 2 and col != width // 2:
            grid[row][col] = "."
    words = []
    for _ in range(200):
        length = random.choice([width, random.randint(3, 9), random.randint(3, 6)])
        row, col, (down, right) = (
            random.randrange(height),
            random.randrange(width),
            random.choice(STEPS),
        )
        cells = [(row + down * step, col + right * step) for step in range(length)]
        if random.random() < missing / 4:
            words.append("".join(random.choices(letters, k=length)))
        elif all(0 <= r < height and 0 <= c < width and grid[r][c] != "." for r, c in cells):
            words.append("".join(grid[r][c] for r, c in cells))
    words = list(dict.fromkeys(words))[: random.randint(2, 12)]
    return Sketch(["".join(row) for row in grid], words)


def typed_rows(random, rows):
    separator = random.choice(["", "", " ", " ", "\t", ",", ";", ", "])
    is_delimited = bool(separator.strip(" "))
    blank = random.choice([".", ""]) if is_delimited else "."
    quote = random.choice(["", "", '"']) if is_delimited else ""
    end = random.choice(["", "", separator])
    indent = random.choice(["", "", "  "])
    case = random.choice([str.upper, str.upper, str.lower])
    lines = []
    for row in rows:
        cells = [f"{quote}{case(cell).replace('.', blank)}{quote}" for cell in row]
        line = indent + separator.join(cells) + end
        lines.append(
            line.replace(" ", "  ", 1) if separator == " " and random.random() < 0.1 else line
        )
    return lines


def typed_words(random, words):
    case = random.choice([str.upper, str.lower, str.title])
    words = [case(word) for word in words]
    if separator := random.choice(["", "", "", ", ", ",", "; ", " "]):
        return [separator.join(words)]
    if random.random() < 0.3:
        phrase = random.randrange(len(words))
        words[phrase] = f"{words[phrase][:2]} {words[phrase][2:]}"
    marker = random.choice(["", "", "", "{}. ", "{}) ", "- ", "• ", "* "])
    return [marker.format(number) + word for number, word in enumerate(words, 1)]


def typed_size(random, sketch):
    first, second = random.sample([len(sketch.rows), len(sketch.rows[0])], 2)
    forms = ["{} {}", "{}x{}", "{}\n{}", "{},{}", f"{{}} {{}} {len(sketch.words)}"]
    return str(first) if first == second else random.choice(forms).format(first, second)


def typed_file(random, sketch, rows=None, *, set_apart=False):
    """`rows` replace those of the sketch. `set_apart`: a gap or a heading leads the list."""

    def maybe(chance, *lines):
        return list(lines) if random.random() < chance else []

    grid = typed_rows(random, rows or sketch.rows)
    if random.random() < 0.15:
        grid = [line for row in grid for line in (row, "")]
    rule = maybe(0.15, random.choice("-=─") * 20)
    grid = [*maybe(0.3, typed_size(random, sketch)), *rule, *grid, *rule]
    words = [*maybe(0.4, random.choice(HEADINGS)), *typed_words(random, sketch.words)]
    between = maybe(1 if set_apart else 0.6, "")
    title = maybe(0.4, random.choice(TITLES), "")
    parts = [*words, *between, *grid] if random.random() < 0.25 else [*grid, *between, *words]
    key = maybe(0.15, "", "Answer key:", *(f"{word} (1, 2) SE" for word in sketch.words))
    lines = [*title, *parts, *maybe(0.2, "", random.choice(NOTES)), *key]
    return random.choice(["\n", "\r\n"]).join("\n".join(lines).split("\n")) + random.choice(
        ["", "\n"]
    )
