"""`wordsearch generate`."""

import argparse
import sys

from wordsearch.cli.convert import add_output_flags, output_format, write_puzzle
from wordsearch.cli.files import print_json, warn, working_on
from wordsearch.cli.flags import Commands, add_field_flags, given
from wordsearch.cli.terminal import printable, show_solution
from wordsearch.generator.recipe import Recipe

_NAME = "wordsearch generate"
# The fields of POST /v1/generate.
_RECIPE_FLAGS = {
    "dictionary": "the word list to draw from when no words are given",
    "exclude": "words never to draw",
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
    generate.add_argument("--json", action="store_true", help="print what /v1/generate answers")
    add_field_flags(generate, "generating", Recipe, _RECIPE_FLAGS)
    add_output_flags(generate, required=False)
    generate.set_defaults(run=_generate)


def _generate(arguments: argparse.Namespace) -> None:
    if arguments.output:
        output_format(arguments)  # a mistyped name is refused before any work
    with working_on(_NAME) as (toolkit, _):
        from wordsearch.toolkit.generating import generate, generated_json

        recipe = Recipe(words=arguments.words or None, **given(arguments, _RECIPE_FLAGS))
        generated = generate(toolkit, recipe)
        if arguments.output:
            write_puzzle(toolkit, generated.puzzle, arguments)
        if arguments.json:
            print_json(generated_json(generated))
            return
        warn(_NAME, generated.warnings)
        if generated.unplaced:
            print(printable(f"Left out: {', '.join(generated.unplaced)}"), file=sys.stderr)
        if recipe.seed is None:
            print(f"--seed {generated.seed} makes this puzzle again.", file=sys.stderr)
        if not arguments.output:
            show_solution(generated.puzzle.title, generated.occurrences)
