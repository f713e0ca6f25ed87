"""`wordsearch generate`."""

import argparse
import sys

from wordsearch.cli.convert import add_output_flags, output_format, write_puzzle
from wordsearch.cli.files import STANDARD_STREAM, print_json, read_input, warn, working_on
from wordsearch.cli.flags import Commands, add_field_flags, given
from wordsearch.cli.terminal import printable, show_solution
from wordsearch.findings import Report
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import DEFAULT_MAX_FILE_BYTES

_NAME = "wordsearch generate"
# The fields of POST /v1/generate, except those that give the words and their clues.
RECIPE_FLAGS = {
    "dictionary": "the word list to draw from when no words are given",
    "exclude": "words never to draw",
    "secret_words": "words to hide without listing them",
    "level": "1 (easiest) to 5; it sets the size, count, directions and vocabulary",
    "count": "how many words to draw",
    "difficulty": "which words to draw: easy ones are long, hard ones short",
    "width": "the number of columns; by default, enough",
    "height": "the number of rows; by default, enough",
    "shape": "a shape's name, such as heart",
    "mask": "a shape of your own: rows of # for a cell and . for a blank",
    "directions": "where words may run, such as E,S,SE",
    "overlap": "whether words cross",
    "filler": "the other letters: as in the language, all equally, or the words' own",
    "hidden_message": "for the first leftover cells to spell",
    "message_direction": "how the message runs along each row; auto follows its script",
    "exact_message": "make the message take every leftover cell",
    "forbidden": "words to keep out of the grid",
    "on_no_fit": "whether a word that finds no room is an error, or is left out",
    "seed": "the same flags and seed give the same puzzle",
    "title": "the puzzle's title",
    "language": "a tag such as de; it decides accents, the filler and the offensive words",
    "accents": "what becomes of accents",
    "digits": "count digits as letters, for a number search",
}


def add_commands(commands: Commands) -> None:
    generate = commands.add_parser("generate", help="make a puzzle")
    generate.add_argument("words", nargs="*", metavar="WORD", help="the words to hide")
    generate.add_argument(
        "--word-list", metavar="FILE", help="a list of words, with any clues; - is standard input"
    )
    generate.add_argument(
        "--clues",
        "--clue",
        action="append",
        type=_word_and_clue,
        default=[],
        metavar="WORD=CLUE",
        help="what to show in a word's place; repeat it for each word",
    )
    generate.add_argument("--json", action="store_true", help="print what /v1/generate answers")
    add_field_flags(generate, "generating", Recipe, RECIPE_FLAGS)
    add_output_flags(generate, required=False)
    generate.set_defaults(run=_generate)


def _word_and_clue(text: str) -> tuple[str, str]:
    word, equals, clue = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError('expected WORD=CLUE, such as "owl=it hoots"')
    return word, clue


def _read_word_list(arguments: argparse.Namespace) -> str | None:
    from wordsearch.formats.encoding import decode

    if arguments.word_list is None:
        return None
    data = read_input(arguments.word_list, DEFAULT_MAX_FILE_BYTES)
    report = Report()
    text = decode(data, None, report, language=getattr(arguments, "language", None))
    warn(arguments.word_list, report.warnings.listed())
    return text


def _generate(arguments: argparse.Namespace) -> None:
    if arguments.to and not (arguments.output or arguments.json):
        arguments.output = STANDARD_STREAM
    if arguments.output:
        output_format(arguments)  # a mistyped name is refused before any work
    name = arguments.word_list or _NAME  # findings give lines and columns of that file
    with working_on(name) as (toolkit, _):
        from wordsearch.schemas.generating import recipe_of
        from wordsearch.toolkit.generating import generate, generated_json

        words = {
            "words": arguments.words or None,
            "word_list": _read_word_list(arguments),
            "clues": dict(arguments.clues),
        }
        recipe = recipe_of(words | given(arguments, RECIPE_FLAGS))
        generated = generate(toolkit, recipe)
        if arguments.output:
            write_puzzle(toolkit, generated.puzzle, arguments)
        if arguments.json:
            print_json(generated_json(generated))
            return
        warn(name, generated.warnings)
        if generated.unplaced:
            print(printable(f"Left out: {', '.join(generated.unplaced)}"), file=sys.stderr)
        if recipe.seed is None:
            print(f"--seed {generated.seed} makes this puzzle again.", file=sys.stderr)
        if not arguments.output:
            show_solution(generated.puzzle.title, generated.occurrences)
