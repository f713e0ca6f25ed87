"""Generating puzzles, and listing the dictionaries that they draw from."""

from wordsearch.application import requests
from wordsearch.application.services import Services
from wordsearch.generator.recipe import Recipe
from wordsearch.toolkit import generating
from wordsearch.words.dictionaries import Dictionary


def generate(services: Services, owner: str, recipe: Recipe, based_on: str | None) -> bytes:
    """The new puzzle as JSON. It keeps the grid of the stored puzzle `based_on` if it can."""
    earlier = [requests.earlier(services, owner, based_on)] if based_on else []
    services.lanes.enter_for_generating()
    return generating.generated_json(generating.generate(services.toolkit, recipe, earlier))


def dictionaries(services: Services) -> list[Dictionary]:
    services.lanes.enter_for_bytes(0)  # a dictionary counts its words when it is first asked
    return list(services.toolkit.dictionaries.by_name.values())
