"""Farm animals in ten languages, and a search for offensive words in puzzles made of them."""

from tests.generator.making import puzzles_from, recipe_of
from tests.generator.promises import readings, spelled
from wordsearch.words.offensive import words_to_avoid

ANIMALS = {
    "en": "dog cat horse cow sheep rabbit chicken duck goat donkey turtle squirrel",
    "es": "perro gato caballo vaca oveja conejo gallina pato cerdo burro tortuga ardilla",
    "fr": "chien chat cheval vache mouton lapin poule canard cochon chèvre tortue écureuil",
    "de": "Hund Katze Pferd Kuh Schaf Hase Huhn Ente Schwein Esel Ziege Eichhörnchen",
    "it": "cane gatto cavallo mucca pecora coniglio gallina anatra maiale asino capra volpe",
    "pt": "cão gato cavalo coelho ovelha pato porco cabra tartaruga esquilo raposa leão",
    "nl": "hond kat paard koe schaap konijn kip eend varken ezel geit eekhoorn",
    "pl": "pies kot koń krowa owca królik kura kaczka świnia osioł koza wiewiórka",
    "tr": "köpek kedi inek koyun tavşan tavuk ördek keçi eşek sincap tilki kaplumbağa",
    "ru": "собака кошка лошадь корова овца кролик курица утка свинья осёл коза белка",
}


def _every_line(rows):
    """The rows, columns and diagonals of a grid, forwards and backwards, in one text."""
    flat = "".join("".join(row) + " " for row in rows)
    strides = (1, len(rows[0]), len(rows[0]) + 1, len(rows[0]) + 2)
    text = " ".join(flat[start::stride] for stride in strides for start in range(stride))
    return f"{text} {text[::-1]}"


def offensive_readings(language, seed, *, named):
    """The offensive words that the exhaustive scan finds outside the answers of one puzzle."""
    recipe = recipe_of(words=ANIMALS[language], language=language if named else None, seed=seed)
    made = next(puzzles_from(recipe))
    puzzle = made.puzzle
    rows = puzzle.grid.rows()
    text = _every_line(rows)
    listed = spelled(recipe, words_to_avoid(recipe.language, puzzle.grid.alphabet))
    suspects = [word for word in listed if word in text]  # scanning for all takes far longer
    answers = [set(each.cells) for each in made.occurrences]
    return [
        word
        for word, places in readings(rows, suspects).items()
        if not all(any(cells <= answer for answer in answers) for cells in places)
    ]
