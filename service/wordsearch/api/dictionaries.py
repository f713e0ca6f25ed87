"""Dictionaries."""

from wordsearch.api.routing import api_router

router = api_router("Dictionaries")
