"""Trains the letter model of `wordsearch.pictures`. It is not part of the installed package."""
