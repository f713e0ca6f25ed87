"""The hidden message: its letters, and the way they run."""

import unicodedata
from dataclasses import dataclass

import regex

from wordsearch.core.entries import CLUSTER, TypedWords, cut_into_entries
from wordsearch.core.puzzle import MessageDirection
from wordsearch.core.wordlist import WordList
from wordsearch.findings import Findings, quoted
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import MAX_HIDDEN_MESSAGE_LETTERS
from wordsearch.words.scripts import runs_right_to_left

_SIGN = regex.compile(r"[\p{P}\p{S}\p{N}]")


@dataclass(frozen=True, slots=True)
class MessageToHide:
    spelled: WordList  # one word, or none
    label: str | None = None  # as typed
    direction: MessageDirection = "ltr"

    def __len__(self) -> int:
        return len(self.spelled.codes) - len(self.spelled)


_NO_MESSAGE = MessageToHide(WordList.of([]))


def message_of(recipe: Recipe, errors: Findings) -> MessageToHide:
    """Punctuation, symbols and digits take no cell. They stay in the label, for printing."""
    if not (recipe.hidden_message or recipe.exact_message):
        return _NO_MESSAGE
    typed, place = recipe.hidden_message, recipe.place("hidden_message")
    if not typed:
        errors.add("missing_field", "exact_message needs a hidden_message.", place)
        return _NO_MESSAGE
    spelling, clusters = recipe.spelling, CLUSTER.findall(typed)
    skipped = {each: " " for each in clusters if not spelling.letter(each)}
    faulty = [each for each in skipped if not (_SIGN.match(each) or spelling.drops(each))]
    for each in faulty:
        errors.add("invalid_letter", f"In the hidden message, {spelling.why_invalid(each)}", place)
    text = "".join(skipped.get(each, each) for each in clusters)
    letters = cut_into_entries(TypedWords.of([text]), spelling).words

    direction = recipe.message_direction
    if direction == "auto":
        direction = "rtl" if runs_right_to_left(text) else "ltr"
    message = MessageToHide(
        letters, unicodedata.normalize("NFC", " ".join(typed.split())), direction
    )
    if not message and not faulty:
        fault = f"The hidden message {quoted(typed)} has no letters; expected some."
        errors.add("empty_word", fault, place)
    elif len(message) > MAX_HIDDEN_MESSAGE_LETTERS:
        fault = (
            f"The hidden message has {len(message):,} letters; "
            f"expected at most {MAX_HIDDEN_MESSAGE_LETTERS:,}."
        )
        errors.add("message_too_long", fault, place)
    return message
