"""Other people's pictures with their known answers, for the outside tests and the benchmark."""

import json
import unicodedata
from dataclasses import dataclass

import wordsearch


@dataclass
class Labelled:
    name: str
    data: bytes
    words: list[str]
    rows: list[str] | None = None
    places: list[list[int]] | None = None  # of each word: its first row and column, and its last

    @property
    def typed(self):
        return "\n".join(self.words).encode()


def pages(folder, name="pictures"):
    """Those that show no word search have no rows."""
    labels = json.loads((folder / name / "labels.json").read_text())
    return [
        Labelled(
            file,
            (folder / name / file).read_bytes(),
            [bare(word) for word in label["words"]],
            label["grid"] and [row.upper() for row in label["grid"]],
        )
        for file, label in labels.items()
    ]


def harder(folder):
    return pages(folder, "pictures/harder")


def sheffield(folder, quality):
    folder = folder / "pictures/sheffield"
    return [
        Labelled(
            label["name"],
            (folder / f"{label['name']}-{quality}.png").read_bytes(),
            [bare(word) for word in label["words"]],
            places=label["positions"],
        )
        for label in json.loads((folder / "labels.json").read_text())
    ]


def bare(word):
    """A word's letters in upper case, without accents: the labels have none."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.upper())))


def count_at_true_places(picture):
    reading = wordsearch.read(picture.data, words=picture.typed)
    found = {(each.word, *each.start, *each.endpoint) for each in wordsearch.solve(reading.puzzle)}
    truth = zip(picture.words, picture.places, strict=True)
    return sum((word, *place) in found for word, place in truth)
