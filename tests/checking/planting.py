"""Books and archives with seeded faults, and what a check should say of them.

Each builder returns the file, and the faults by the page or the file of their puzzle.
"""

import io
import random
import tempfile
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pypdf

import wordsearch
from tests.corpus.worksheets import THEMES
from tests.formats.documents.samples import hiding
from wordsearch.generator.shapes import SHAPES
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.preparing import sheet_of
from wordsearch.printing.rendering import render_book

# For each fault that can be planted, what it must be reported as
GRID_FAULTS = {
    "typo": ("word_missing", "error"),
    "obscenity": ("offensive_word", "error"),
    "rude word": ("offensive_word", "warning"),
    "word twice": ("word_repeated", "warning"),
    "puzzle twice": ("duplicate_puzzle", "warning"),
    "no list": ("no_word_list", "warning"),
}
KEY_FAULTS = {
    "misprinted key": ("key_mismatch", "error"),
    "other key": ("key_mismatch", "error"),
    "no key": ("key_missing", "warning"),
}
OWN_FAULTS = GRID_FAULTS | KEY_FAULTS | {"message": ("message_mismatch", "error")}
PEER_FAULTS = GRID_FAULTS | KEY_FAULTS | {"position": ("key_mismatch", "error")}
FILE_FAULTS = GRID_FAULTS | {"cut off": ("missing_answer_list", "error")}


SEA = hiding(["Dolphin", "Whale", "Crab", "Coral reef", "Shark", "Squid"], seed=11)
FARM = hiding(["Goat", "Horse", "Sheep", "Tractor", "Barn", "Duck"], seed=12)
BIRDS = hiding(["Robin", "Eagle", "Heron", "Stork", "Falcon"], seed=13)


def zip_of(files, compression=ZIP_DEFLATED):
    content = io.BytesIO()
    with ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def reported(report, by):
    """A report's errors and warnings, in the form in which the builders give their faults."""
    serious = ((e, f) for e in report.puzzles for f in e.findings if f.severity != "note")
    return {(getattr(entry, by), finding.code, finding.severity) for entry, finding in serious}


def _where(chance, count, faults):
    """A puzzle for each fault. The first stays sound, so that it can be repeated."""
    return dict(zip(chance.sample(range(1, count), len(faults)), faults, strict=True))


def _write(rows, cells, text):
    for (row, col), letter in zip(cells, text, strict=True):
        rows[row][col] = letter


def _spoil(chance, rows, lines, fault):
    """Changes the rows, in which each word of `lines` lies in its cells."""
    used = [cell for cells in lines.values() for cell in cells]
    if fault == "typo":
        alone = [cell for cell in used if used.count(cell) == 1]
        row, col = chance.choice(alone)
        rows[row][col] = "Q" if rows[row][col] != "Q" else "Z"
    elif text := {"obscenity": "SHIT", "rude word": "CRAP", "word twice": min(lines, key=len)}.get(
        fault
    ):
        free = {(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if each}
        free -= set(used)
        runs = [
            [(row + down * step, col + (1 - down) * step) for step in range(len(text))]
            for row, col in sorted(free)
            for down in (0, 1)
        ]
        _write(rows, chance.choice([run for run in runs if free.issuperset(run)]), text)


def _lines(puzzle):
    return {each.word: each.cells for each in wordsearch.solve(puzzle)}


def _serious(rows, words):
    file = f"WORDSEARCH {len(rows[0])} {len(rows)}\n"
    file += "\n".join("".join(cell or "." for cell in row) for row in rows)
    report = wordsearch.check(f"{file}\n{{{','.join(words)}}}".encode())
    return [each.code for each in report.puzzles[0].findings if each.severity != "note"]


def _spoiled(chance, rows, lines, fault):
    """New rows with the fault and no other, since new letters can spell anything by chance."""
    for _ in range(100):
        changed = [list(row) for row in rows]
        _spoil(chance, changed, lines, fault)
        if len(_serious(changed, lines)) <= 1:
            return changed
    raise AssertionError(fault)


def _joined(pages):
    writer, content = pypdf.PdfWriter(), io.BytesIO()
    for page in pages:
        writer.add_page(page)
    writer.write(content)
    return content.getvalue()


def _pages(pdf):
    return list(pypdf.PdfReader(io.BytesIO(pdf)).pages)


def own_puzzle(chance, **extras):
    recipe = {"seed": chance.randrange(10**6), "width": 16, "height": 16, "on_no_fit": "omit"}
    theme = chance.choice(THEMES["en"])
    return wordsearch.generate(dictionary=theme, count=12, **recipe | extras).puzzle


def own_book(seed, count, faults=(), **options):
    """One page for each puzzle, after a title page, and the keys at the back."""
    chance = random.Random(seed)
    where = _where(chance, count, faults)
    sheets, keys = [], []
    for index in range(count):
        fault = where.get(index)
        extras = [{}, {"shape": chance.choice(list(SHAPES)), "width": 21, "height": 21}]
        extras += [{"hidden_message": "Well done, you!"}]
        extra = extras[2] if fault == "message" else {} if fault else chance.choice(extras)
        puzzle = own_puzzle(chance, **extra)
        sheet = sheet_of(puzzle, wordsearch.solve(puzzle))
        if fault == "puzzle twice":
            sheet = sheets[0]
        elif fault == "no list":
            sheet = replace(sheet, entries=[])
        elif fault == "message":
            sheet = replace(sheet, message=sheet.message._replace(text="Well gone, you!"))
        elif fault in GRID_FAULTS:
            sheet = replace(sheet, rows=_spoiled(chance, sheet.rows, _lines(puzzle), fault))
        sheets.append(sheet)
        if fault == "misprinted key":
            sheet = replace(sheet, rows=_spoiled(chance, sheet.rows, _lines(puzzle), "typo"))
        elif fault == "other key":
            other = own_puzzle(chance)
            sheet = replace(sheet_of(other, wordsearch.solve(other)), title=sheet.title)
        elif fault == "no key":
            sheet = replace(sheet, rows=[[None] * sheet.width] * sheet.height, key=[])
        keys.append(sheet)
    front = render_book(FrontMatter("Puzzles"), sheets, "pdf", PrintOptions(**options)).file
    back = render_book(FrontMatter(), keys, "pdf", PrintOptions(answers_only=True, **options)).file
    outline = pypdf.PdfReader(io.BytesIO(front))
    starts = [outline.get_destination_page_number(each) + 1 for each in outline.outline[-count:]]
    expected = {(starts[index], *OWN_FAULTS[fault]) for index, fault in where.items()}
    return _joined(_pages(front) + _pages(back)), expected


def peer_book(seed, count, faults=()):
    """The PDFs of word-search-generator, joined: each a puzzle's page and its solution's."""
    from word_search_generator.core.formatter import ExportFormat

    chance = random.Random(seed)
    random.seed(seed)  # the peer draws from the module's own generator
    where = _where(chance, count, faults)

    def pages_of(game):
        with tempfile.TemporaryDirectory() as folder:
            game.save(Path(folder, "game.pdf"), ExportFormat.PDF, solution=True)
            return _pages(Path(folder, "game.pdf").read_bytes())

    pages, expected = [], set()
    for index in range(count):
        fault, game = where.get(index), _peer_game(chance)
        words = sorted(game.placed_words, key=lambda word: word.text)
        lines = {word.text: word.coordinates for word in words}
        if fault in GRID_FAULTS:
            game.puzzle[:] = _spoiled(chance, game.puzzle, lines, fault)
        if fault == "position":
            word = chance.choice(words)
            word.start_row += 1 if word.start_row < 5 else -1
        for word in words if fault == "no list" else ():
            word.secret = True
        own = pages[:2] if fault == "puzzle twice" else pages_of(game)
        if fault == "misprinted key":
            game.puzzle[:] = _spoiled(chance, game.puzzle, lines, "typo")
            own[1] = pages_of(game)[1]
        elif fault == "other key":
            own[1] = pages_of(_peer_game(chance))[1]
        expected |= {(len(pages) + 1, *PEER_FAULTS[fault])} if fault else set()
        pages += own[:1] if fault == "no key" else own
    return _joined(pages), expected


def _peer_game(chance):
    """One whose filler is harmless, which about every other one is."""
    from word_search_generator import WordSearch
    from word_search_generator.words import WORD_LISTS

    while True:
        theme = WORD_LISTS[chance.choice(sorted(WORD_LISTS))]
        words = chance.sample(theme, min(chance.randint(8, 16), len(theme)))
        game = WordSearch(", ".join(words), level=chance.randint(1, 3), size=17)
        if not _serious(game.puzzle, [word.text for word in game.placed_words]):
            return game


def archive_files(seed, count, faults=()):
    """Legacy and text files by name."""
    chance = random.Random(seed)
    where = _where(chance, count, faults)
    files, expected = {}, set()
    for index in range(count):
        fault, puzzle = where.get(index), own_puzzle(chance)
        first = puzzle if index == 0 else first  # noqa: F821
        puzzle = first if fault == "puzzle twice" else puzzle
        rows = puzzle.grid.rows()
        rows = _spoiled(chance, rows, _lines(puzzle), fault) if fault else rows
        words = "{" + ", ".join([] if fault == "no list" else puzzle.words) + "}"
        words = "" if fault == "cut off" else words
        if index % 2:
            name, start = f"legacy/{index}.wrd", "\x10\x10" + "".join(map("".join, rows))
        else:
            lines = "\n".join(map("".join, rows))
            name, start = f"text/{index}.txt", f"WORDSEARCH 16 16\n{lines}\n"
        files[name] = (start + words).encode()
        expected |= {(name, *FILE_FAULTS[fault])} if fault else set()
    return files, expected
