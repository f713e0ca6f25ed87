"""Generating puzzles, and listing the dictionaries that they draw from."""

from wordsearch.application.services import Services
from wordsearch.generator.recipe import Recipe
from wordsearch.toolkit import generating
from wordsearch.words.dictionaries import Dictionary


def generate(services: Services, recipe: Recipe) -> bytes:
    """The new puzzle as JSON."""
    services.lanes.enter_for_generating()
    return generating.generated_json(generating.generate(services.toolkit, recipe))


def dictionaries(services: Services) -> list[Dictionary]:
    services.lanes.enter_for_bytes(0)  # a dictionary counts its words when it is first asked
    return list(services.toolkit.dictionaries.by_name.values())
