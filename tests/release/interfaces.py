"""The settings, the command and the Python API, each as a schema of what a user may write."""

import argparse
import inspect
from enum import Enum
from functools import reduce

import wordsearch
from tests.release.schemas import Comparison, bare, closed_object
from wordsearch import cli
from wordsearch.settings import Settings

# As listed under "Python" in docs/command-line.md. Other members are private.
PROMISED_MEMBERS = {
    "Reading": "format puzzle warnings puzzle_count",
    "Puzzle": "words.__iter__ words.__len__ grid.width grid.height grid.rows "
    "labels title language hidden_message clues secret_words message_label from_rows _repr_html_",
    "check": "passed puzzle_count counts puzzles export",
    "generate": "puzzle occurrences seed unplaced warnings",
    "Occurrences": "__iter__ __len__",
    "Occurrence": "word start direction endpoint cells",
    "Cell": "row col",
    "WordsearchError": "code detail findings",
    "Finding": "code message place word cells severity",
}
# A flag's converter can't be inspected, so it is tried on these.
FLAG_VALUES = ["0", "1", "256", "65535", "1m", "1h", "1d", "9999w"]
FUNCTIONS = {"read", "solve", "generate", "proofread", "check", "export"}
CALLED_BY_USERS = {*FUNCTIONS, "ReadingOptions", "Cell"}


def promises():
    return {
        "settings": settings_schema(Settings),
        "wordsearch": command_schema(cli.build_parser()),
        "python": python_schema(),
    }


def breaks(old, new):
    """A line for each promise of `old` that `new` doesn't keep."""
    return [line for name in old for line in Comparison(True).breaks(old[name], new[name], name)]


def settings_schema(settings):
    schema = bare(settings.model_json_schema())
    prefix = settings.model_config["env_prefix"]
    return closed_object(
        {f"{prefix}{name}".upper(): each for name, each in schema["properties"].items()},
        [f"{prefix}{name}".upper() for name in schema.get("required", [])],
    )


def command_schema(parser):
    properties, required = {}, []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            properties |= {name: command_schema(each) for name, each in action.choices.items()}
            continue
        schema = {"nargs": action.nargs, "enum": action.choices and list(action.choices)}
        if action.type:
            schema["known"] = [text for text in FLAG_VALUES if _converts(action.type, text)]
        if action.default is not argparse.SUPPRESS:
            schema["default"] = action.default
        for name in action.option_strings or [action.dest]:
            properties[name] = {key: value for key, value in schema.items() if value is not None}
            required += [name] * action.required
    return closed_object(properties, required)


def python_schema():
    examples = _examples()
    return closed_object(
        {name: _public_name(name, examples.get(name)) for name in wordsearch.__all__}
    )


def _converts(converter, text):
    try:
        converter(text)
    except (ValueError, argparse.ArgumentTypeError):
        return False
    return True


def _public_name(name, example):
    thing = getattr(wordsearch, name)
    members = {path: {} for path in PROMISED_MEMBERS.get(name, "").split() if _has(example, path)}
    if name in CALLED_BY_USERS:
        members["()"] = _call_schema(thing)
    if name == "Puzzle":
        members["from_rows"] = _call_schema(thing.from_rows)
    if isinstance(thing, type) and issubclass(thing, Enum):
        members |= {each.name: {"default": each.value} for each in thing}
    if isinstance(thing, type) and issubclass(thing, Exception):
        bases = [each.__name__ for each in thing.__mro__[1:]]
        members |= {f"is a {each}": {} for each in bases if each in wordsearch.__all__}
    return closed_object(members)


def _call_schema(function):
    properties, required = {}, []
    for position, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            continue
        properties[name] = {} if parameter.kind is parameter.KEYWORD_ONLY else {"at": position}
        if parameter.default is parameter.empty:
            required.append(name)
        elif isinstance(parameter.default, int | str):
            properties[name]["default"] = parameter.default
    return closed_object(properties, required)


def _examples():
    """An object of each class, got as a user gets it."""
    reading = wordsearch.read(b"WORDSEARCH 3 1 CAT {CAT}")
    occurrences = wordsearch.solve(reading.puzzle)
    (occurrence,) = occurrences
    try:
        wordsearch.read(b"")
    except wordsearch.WordsearchError as error:
        refusal = error
    return {
        "Reading": reading,
        "Puzzle": reading.puzzle,
        "generate": wordsearch.generate(words=["cat"], seed=1),
        "check": wordsearch.check("WORDSEARCH 3 1 CAT {CAT}"),
        "Occurrences": occurrences,
        "Occurrence": occurrence,
        "Cell": occurrence.start,
        "WordsearchError": refusal,
        "Finding": refusal.findings[0],
    }


def _has(example, path):
    try:
        reduce(getattr, path.split("."), example)
    except AttributeError:
        return False
    return True
