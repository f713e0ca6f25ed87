"""The corpus: each function gives the cases of one source, by the name of their group."""

import json
import random
import tempfile
from html import escape
from pathlib import Path

import wordsearch
from tests.corpus import writers
from tests.corpus.verdicts import Case, Truth
from tests.corpus.worksheets import THEMES, random_worksheet
from tests.pictures import scenes
from tests.programs import printed_by_chromium, saved_by_libreoffice
from wordsearch.generator.shapes import SHAPES
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.preparing import sheet_of
from wordsearch.printing.rendering import render_book

_OUTSIDE = {
    "documents": "Outside: documents",
    "misread": "Outside: misread",
    "pictures": "Pictures: outside",
    "pictures/harder": "Pictures: outside, harder",
}
_SEVERAL = ("eight-puzzles.pdf", "equal-length-words.xlsx")  # labelled with their first puzzle
_CLUES = ["It is easy", "Seen at the zoo", "Think twice", "A word from lesson 3", "Very common"]


def outside_files(folder):
    """Other people's documents and pictures, and files that were made to show a fault."""
    groups = {}
    for source, title in _OUTSIDE.items():
        labels = json.loads((folder / source / "labels.json").read_text("utf-8"))
        for name, label in labels.items():
            puzzles = [Truth.of(label["grid"], label["words"])] if label["grid"] else []
            data = (folder / source / name).read_bytes()
            group = title + (", rare" if label.get("rare") else "")
            groups.setdefault(group, []).append(Case(name, data, puzzles, name in _SEVERAL))
    return groups


def own_files(sheet_seeds, book_seeds):
    return {
        "Our sheets": [_own_sheet(seed) for seed in sheet_seeds],
        "Our books": [_own_book(seed) for seed in book_seeds],
    }


def _own_puzzle(chance, *, may_have_clues=False):
    """A puzzle, and what a reader should make of it: all but its secret words."""
    language = chance.choice(["en", *THEMES])
    side = chance.randint(14, 20)
    recipe = {"seed": chance.randrange(10**6), "width": side, "height": side, "on_no_fit": "omit"}
    themed = wordsearch.generate(dictionary=chance.choice(THEMES[language]), count=12, **recipe)
    words = [themed.puzzle.label(word) for word in themed.puzzle.words]
    extras = [{}, {}, {"shape": chance.choice(list(SHAPES))}, {"hidden_message": "Well done"}]
    extras += [{"secret_words": ["Zephyr", "Quartz"]}]
    extras += [{"clues": {word: chance.choice(_CLUES) for word in words}}] * may_have_clues
    title = chance.choice([themed.puzzle.title, words[0].title(), None])
    recipe |= {"words": words, "language": language, "title": title, **chance.choice(extras)}
    puzzle = wordsearch.generate(**recipe).puzzle
    return puzzle, Truth.of(puzzle.grid.rows(), set(puzzle.words) - set(puzzle.secret_words))


def _print_options(chance):
    return {
        "page": chance.choice(["a4", "letter", "6x9"]),
        "font": chance.choice(["sans", "serif", "mono"]),
        "letter_case": chance.choice(["upper", "upper", "lower"]),
        **{name: chance.random() < 0.5 for name in ("solution", "answer_filler", "large_print")},
    }


def _own_sheet(seed):
    chance = random.Random(seed)
    puzzle, truth = _own_puzzle(chance, may_have_clues=True)
    options = _print_options(chance)
    if puzzle.clues and not options["solution"]:  # only the answer page has the words
        truth = truth._replace(words=frozenset())
    return Case(f"sheet-{seed}.pdf", wordsearch.export(puzzle, **options), [truth])


def _own_book(seed):
    chance = random.Random(seed)
    puzzles, truths = zip(*(_own_puzzle(chance) for _ in range(chance.randint(3, 9))), strict=True)
    sheets = [sheet_of(puzzle, wordsearch.solve(puzzle)) for puzzle in puzzles]
    front = FrontMatter("Puzzles", author="Class 4", instructions=True, contents=True)
    book = render_book(front, sheets, "pdf", PrintOptions(**_print_options(chance))).file
    return Case(f"book-{seed}.pdf", book, list(truths))


def picture_files(seeds):
    def case(scene, seed):
        puzzle, data = scene(seed)
        return Case(
            f"picture-{seed}", data, [Truth.of(puzzle.rows, puzzle.places)] if puzzle else []
        )

    kinds = scenes.PUZZLES | {"no word search": scenes.no_puzzle}
    return {
        f"Pictures: {name}": [case(each, seed) for seed in seeds] for name, each in kinds.items()
    }


def peer_files(seeds):
    """What word-search-generator saves and shows. `make bench` installs it."""
    groups = {"Peer: PDF": [], "Peer: CSV": [], "Peer: console": []}
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            for group, case in zip(groups.values(), _peer_cases(seed, Path(folder)), strict=True):
                group.append(case)
    return groups


def _peer_cases(seed, folder):
    from word_search_generator import WordSearch
    from word_search_generator.core.formatter import ExportFormat
    from word_search_generator.mask import shapes
    from word_search_generator.words import WORD_LISTS

    random.seed(seed)  # the peer draws from the module's own generator
    theme = WORD_LISTS[random.choice(sorted(WORD_LISTS))]
    words = random.sample(theme, min(random.randint(4, 30), len(theme)))
    game = WordSearch(", ".join(words), level=random.randint(1, 3))
    if random.random() < 0.2:
        game.size = 21
        game.apply_mask(random.choice([shapes.Circle, shapes.Heart, shapes.Diamond])())
    truth = Truth.of(game.cropped_puzzle, [word.text for word in game.placed_words])
    lowercase = random.random() < 0.2
    pdf, table = folder / f"peer-{seed}.pdf", folder / f"peer-{seed}.csv"
    game.save(pdf, ExportFormat.PDF, solution=random.random() < 0.5, lowercase=lowercase)
    game.save(table, ExportFormat.CSV, lowercase=lowercase)
    shown = game.formatter.show(game, lowercase=lowercase).encode()
    saved = [Case(path.name, path.read_bytes(), [truth]) for path in (pdf, table)]
    return *saved, Case(f"peer-{seed}.txt", shown, [truth])


def worksheet_files(seeds):
    sheets = {f"worksheet-{seed}": random_worksheet(seed) for seed in seeds}
    typed = {f"worksheet-{seed}": random_worksheet(seed, is_typed=True) for seed in seeds}

    def written(write, suffix, sheets=sheets):
        return {f"{name}.{suffix}": write(sheet.parts) for name, sheet in sheets.items()}

    def as_pre(parts):
        return f"<html><pre>{escape(writers.as_text(parts).decode())}</pre></html>".encode()

    def cases(files, sheets=sheets):
        return [Case(name, data, sheets[Path(name).stem].puzzles) for name, data in files.items()]

    pages, word_files = written(writers.as_html, "html"), written(writers.as_docx, "docx")
    tables = written(writers.as_csv, "csv")
    from_html, from_csv = "--infilter=HTML (StarWriter)", "--infilter=CSV:44,34,76"
    printed = printed_by_chromium({name: page.decode() for name, page in pages.items()})
    return {
        "Worksheets: web page": cases(pages),
        "Worksheets: Chromium's PDF": cases(printed),
        "Worksheets: python-docx": cases(word_files),
        "Worksheets: LibreOffice's PDF": cases(saved_by_libreoffice(word_files, "pdf")),
        "Worksheets: LibreOffice's odt": cases(saved_by_libreoffice(pages, "odt", from_html)),
        "Worksheets: LibreOffice's xlsx": cases(saved_by_libreoffice(tables, "xlsx", from_csv)),
        "Worksheets: CSV": cases(tables),
        "Worksheets: text": cases(written(writers.as_text, "txt", typed), typed),
        "Worksheets: text in <pre>": cases(written(as_pre, "html", typed), typed),
    }
