"""Generating puzzles, and listing the dictionaries that they draw from."""

from collections.abc import Callable

from wordsearch.application.lanes import Result
from wordsearch.application.services import Services
from wordsearch.generator.recipe import Recipe
from wordsearch.toolkit import generating
from wordsearch.words.dictionaries import Dictionary


async def generate(services: Services, make_recipe: Callable[[], Recipe]) -> bytes:
    """The new puzzle as JSON. Checking a long recipe is work too, so it is made in the lane."""

    def work() -> bytes:
        return generating.generated_json(generating.generate(services.toolkit, make_recipe()))

    return await services.pool.heavy(work)


async def with_dictionaries(
    services: Services, present: Callable[[list[Dictionary]], Result]
) -> Result:
    """Not on the event loop, since a dictionary counts its words when it is first asked."""
    every = list(services.toolkit.dictionaries.by_name.values())
    return await services.pool.light(present, every)
