"""`wordsearch solve` and `wordsearch validate`."""

import argparse
import sys

from wordsearch.cli.files import print_json, puzzle_files, warn, working_on
from wordsearch.cli.flags import Commands, add_reading_flags, between
from wordsearch.cli.terminal import finding_line, printable, show_solution
from wordsearch.errors import InvalidPuzzle, TooLarge
from wordsearch.findings import Finding
from wordsearch.limits import HIGHEST_MAX_AXIS

_FILE_HELP = "a puzzle in any format, or - for standard input"


def add_commands(commands: Commands) -> None:
    solve = commands.add_parser("solve", help="show where the words of a puzzle are")
    solve.add_argument("file", metavar="FILE", help=_FILE_HELP)
    solve.add_argument("--json", action="store_true", help="print what /v1/solve answers, unpaged")
    solve.add_argument("--dictionary", metavar="NAME", help="also find this dictionary's words")
    solve.add_argument(
        "--min-length",
        type=between(1, HIGHEST_MAX_AXIS),
        default=3,
        metavar="N",
        help="the fewest letters of a word from the dictionary; default: %(default)s",
    )
    add_reading_flags(solve)
    solve.set_defaults(run=_solve)

    validate = commands.add_parser("validate", help="list the faults of puzzle files")
    validate.add_argument("files", nargs="+", metavar="FILE", help=_FILE_HELP)
    add_reading_flags(validate)
    validate.set_defaults(run=_validate)


def _solve(arguments: argparse.Namespace) -> None:
    with working_on(arguments.file, arguments.words) as (toolkit, limits):
        from wordsearch.formats.reader import read_files
        from wordsearch.toolkit.solving import Question, Solved, answer

        reading = read_files(puzzle_files(arguments.file, arguments, limits))
        question = Question(dictionary=arguments.dictionary, min_length=arguments.min_length)
        solution = answer(toolkit, Solved.of(reading.puzzle), question, reading.warnings)
        if arguments.json:
            print_json(solution.json())
        else:
            warn(arguments.file, reading.warnings, arguments.words)
            show_solution(reading.puzzle.title, solution.page, solution.missing)


def _validate(arguments: argparse.Namespace) -> None:
    """Checks every file, and exits with 1 if any is invalid. Warnings alone don't fail."""
    are_all_valid = True
    with working_on("wordsearch validate") as (toolkit, limits):
        from wordsearch.formats.reader import read_files
        from wordsearch.toolkit.solving import Validation, validate

        for name in arguments.files:
            try:
                result = validate(toolkit, read_files(puzzle_files(name, arguments, limits)))
            except InvalidPuzzle as refusal:
                result = Validation.of_refusal(refusal)
            except TooLarge as refusal:
                result = Validation(None, (Finding(refusal.code, refusal.detail),), ())
            except OSError as error:
                print(printable(f"{error.filename}: {error.strerror}."))
                are_all_valid = False
                continue
            for findings, is_warning in ((result.errors, False), (result.warnings, True)):
                for finding in findings:
                    print(finding_line(name, finding, is_warning=is_warning, words=arguments.words))
            are_all_valid &= not result.errors
    if not are_all_valid:
        sys.exit(1)
