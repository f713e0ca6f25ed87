"""Flags that several commands share, and flags made from the fields of a dataclass."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = Any


def between(lowest: int, highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"expected a number from {lowest} to {highest}")
        return int(text)

    return number


# Importing these would load Numba. Their flags take any text, which the schema then checks.
_CORE_TYPES = {"Accents": str, "MessageDirection": str}
# The query parameters of the same names.
READING_FLAGS: dict[str, dict[str, Any]] = {
    "format": {"help": "the file's format; by default it is detected"},
    "strict": {"action": "store_true", "help": "accept only what the desktop program accepts"},
    "language": {"help": "a language tag, such as en or tr"},
    "accents": {"choices": ("auto", "keep", "strip"), "help": "what becomes of accents"},
    "digits": {"action": "store_true", "help": "allow digits as letters"},
    "charset": {"help": "the encoding of a text that is not UTF-8"},
    "puzzle_index": {
        "type": between(0, 2**31),
        "metavar": "N",
        "help": "which of several puzzles, from 0",
    },
}


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--words", metavar="FILE", help="a separate word list")
    for name, flag in READING_FLAGS.items():
        group.add_argument(flag_name(name), default=argparse.SUPPRESS, **flag)


def add_field_flags(
    parser: argparse.ArgumentParser, title: str, model: Any, helps: Mapping[str, str]
) -> None:
    """A flag for each field in `helps`. The request's schema checks the values."""
    group = parser.add_argument_group(title)
    hints = get_type_hints(model, localns=_CORE_TYPES)
    defaults = {each.name: each.default for each in fields(model)}
    for name, text in helps.items():
        flag = _flag_for(hints[name], defaults[name])
        group.add_argument(flag_name(name), default=argparse.SUPPRESS, help=text, **flag)


def given(arguments: argparse.Namespace, names: Mapping[str, object]) -> dict[str, Any]:
    """The values of those of these flags that are on the command line."""
    return {name: value for name, value in vars(arguments).items() if name in names}


def flag_name(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _flag_for(hint: Any, default: object) -> dict[str, Any]:
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if hint is bool:
        return {"action": "store_true" if default is False else argparse.BooleanOptionalAction}
    if hint is int:
        return {"type": int, "metavar": "N"}
    if get_origin(hint) is Literal:
        return {"choices": get_args(hint), "type": type(get_args(hint)[0])}
    if get_origin(hint) in (Sequence, tuple):
        return {"action": "extend", "type": _items, "metavar": "A,B"}
    return {"metavar": "TEXT"}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
