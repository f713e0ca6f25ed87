"""Requests that store nothing, as programs really send them. A release records its answers.

A release's snapshot holds its own copy of each request, so this list may change freely.
"""

from base64 import b64encode

PETS = {
    "title": "Pets & pests",
    "language": "en",
    "grid": ["CATS.", "OGODH", "EMUIX", "TREXO"],
    "words": ["cat", "Dog", "E-mu", "T. rex", "yak"],
    "hidden_message": "SO HI",
}
TEXT = "WORDSEARCH 4 3\nCATS\nXGOD\nOWLQ\n{CAT, DOG, OWL}\n"
ROWS = "C A T S\nX G O D\nO W L Q\n"
FRUIT = ["apple", "passion fruit", "plum", "Kiwi", "lemon"]

JSON_PUZZLES = {
    "every field": PETS,
    "clues": PETS | {"clues": {"cat": "It purrs"}, "secret_words": ["E-mu"]},
    "typed message": PETS | {"message_label": "So, hi!", "message_direction": "rtl"},
    "grid alone": {"grid": ["CATS", "XGOD"]},
    "own labels": {"grid": ["CATS"], "words": ["CAT"], "labels": {"CAT": "The cat"}},
    "cells and blanks": {"grid": [["C", None, "T"], "OWL"], "words": ["owl", "ct"], "width": 3},
    "palindromes and repeats": {"grid": ["ABA", "BAB", "ABA"], "words": ["aba", "a", "ab", "AB"]},
    "word inside word": {"grid": ["PLATINUM", "STOPQQQQ"], "words": ["platinum", "tin", "pots"]},
    "misprint": {"grid": ["QQQQQQQ", "QREGITQ"], "words": ["timer"]},
    "misprint beside a word": {"grid": ["PEACHX", "QWZVKJ", "XPZARQ"], "words": ["peach", "pear"]},
    "offensive word": {"grid": ["CATQ", "TIHS"], "words": ["cat"]},
    "Turkish": {"grid": ["ÇİĞ", "IŞI"], "words": ["çiğ", "ışı"], "language": "tr"},
    "folded accents": {"grid": ["ELEPHANT", "NIÑOQQQQ"], "words": ["éléphant", "niño"]},
    "kept accents": {"grid": ["CAFE"], "words": ["café"], "accents": "keep"},
    "stripped accents": {"grid": ["CAFÉ"], "words": ["cafe"], "accents": "strip"},
    "sharp s and ligature": {"grid": ["STRASSE", "OEUFQQQ"], "words": ["Straße", "œuf"]},
    "clusters": {"grid": ["किताब", "학교Ж"], "words": ["किताब", "학교", "ж"]},
    "digits": {"grid": ["R2D2", "1984"], "words": ["r2-d2", "1984"], "digits": True},
    "text inside": {"text": TEXT, "words": ["god"]},
    "base64 inside": {"base64": b64encode(b"\4\1CATS{CAT, AT}").decode()},
    "ragged": {"grid": ["CATS", "DOG"], "words": ["c4t"]},
    "unknown field": {"grid": ["CAT"], "wrods": ["cat"]},
    "no grid": {"words": ["cat"]},
}
FILES = {
    "text": TEXT,
    "lenient text": "Pets\r\nwordsearch 4 2\r\n\r\nc a t s\r\n. G O D\r\n{cat; dog\nice cream,}",
    "legacy": b"\4\3CATSXGODOWLQ{CAT, DOG, OWL}",
    "legacy, sized like line breaks": b"\n\r" + b"ABCDEFGHIJ" * 13 + b"{ABC, JIH}",
    "joined rows": "CATS\nXGOD\nOWLQ\n\ncat, dog, owl\n",
    "spaced rows": "  c a t s\n\n  x g  o d\n\n  o w l q\n\ncat dog owl\n",
    "CSV": '"C";"A";"T";"S";\n"X";"G";"O";"D";\n"O";"W";"L";"Q";\ncat;dog;owl;;\n',
    "size line": "3 4 3\nCATS\nXGOD\nOWLQ\nCAT\nDOG\nOWL\n",
    "letters on one line": "3\n4\ncatsxgodowlq\ncat; dog; owl\n",
    "numbered list above": "1. Cat\n2. Dog\n3. Owl\n" + ROWS,
    "list beside": "C,A,T,S,,Cat\nX,G,O,D,,Dog\nO,W,L,Q,,Owl\n",
    "clues": ROWS + "\ncat - it purrs\ndog - it barks\nowl - it hoots\n",
    "phrases": "ICECREAM\nQTREXQQQ\n\nIce cream\nT-Rex\n",
    "worksheet": "Pets and pests\n------\n  1 2 3 4\n1 C A T S\n2 X G O D\n3 O W L Q\n\nWörter:\n"
    "- cat\n- dog\n- owl\n\nWords can go in any direction.\n\nAnswer key:\ncat (1, 1) E\n",
    "count of cases on top": "1\n4 4 2\nQCAT\nXBEE\nHENQ\nZZKP\nCAT\nBEE\n",
    "short list on top": "OX,HE\nO,X,Q\nH,E,Z\nK,P,W\n",
    "UTF-16": "К О Т\nД О М\n\nкот, дом\n".encode("utf-16"),
    "UTF-8 with its mark": TEXT.encode("utf-8-sig"),
    "Windows-1252": "C A F É\nT H É S\n\ncafé, thé\n".encode("cp1252"),
    "unknown encoding": "К О Т\nД О М\n\nкот, дом\n".encode("cp1251"),
    "two puzzles": "F R O G\nX B E E\nH E N Q\nfrog, bee\n\n" + ROWS + "cat, dog, owl\n",
    "web page": "<html><table><tr><td>C<td>A<td>T<td>S<tr><td>X<td>G<td>O<td>D<tr><td>O<td>W<td>L"
    "<td>Q</table><ul><li>cat<li>dog<li>owl</ul></html>",
    "empty": "",
    "short row": "WORDSEARCH 4 2\nCATS\nDOG\n{CAT}",
    "zero for O": "WORDSEARCH 3 1\nD0G\n{DOG}",
    "no size": "WORDSEARCH x 1\nDOG\n{DOG}",
    "unclosed list": "WORDSEARCH 3 1\nDOG\n{DOG",
    "truncated legacy": b"\4\3CATSX",
    "broken JSON": '{"grid": ["CAT",]}',
}
SOLVE_QUERIES = [
    "word=t-rex&word=cat",
    "direction=w",
    "start=0,0&endpoint=0,2",
    "cell=1,2&cell=2,2",
    "offset=1&limit=2",
    "limit=0",
    "include_leftover=true",
    "dictionary=animals&min_length=3",
    "cell=9,9",
    "dictionary=none-such",
    "colour=red",
    "limit=1&limit=2",
]
READING_QUERIES = {
    "strict=true": TEXT,
    "strict=true&format=text": TEXT.lower(),
    "format=plain": ROWS + "\ncat\n",
    "format=legacy": TEXT,
    "digits=true": "WORDSEARCH 3 1 007 {007}",
    "language=tr": "WORDSEARCH 3 1 kim {kim}",
    "accents=keep": "WORDSEARCH 4 1 CAFE {café}",
    "charset=windows-1251": FILES["unknown encoding"],
}
RECIPES = {
    "defaults": {},
    "own words": {"words": FRUIT, "title": "Fruit", "language": "en"},
    "size and directions": {"words": FRUIT, "width": 14, "height": 9, "directions": ["E", "S"]},
    "some of the words": {"words": FRUIT, "count": 3, "exclude": ["plum"], "filler": "words"},
    "theme": {"dictionary": "animals", "count": 9, "difficulty": "hard", "exclude": ["cat"]},
    "shape": {"words": FRUIT, "shape": "heart", "width": 20, "height": 20},
    "mask": {"words": ["cat", "dog"], "mask": [".##.", "####", "####", ".##."]},
    "message": {"words": FRUIT, "hidden_message": "Well done, you!"},
    "no crossing": {"words": FRUIT, "overlap": "avoid", "filler": "uniform"},
    "forbidden words": {"words": FRUIT, "overlap": "prefer", "forbidden": ["et", "an", "to"]},
    "word inside word": {"words": ["platinum", "tin"]},
    "French": {"words": ["éléphant", "cœur"], "language": "fr"},
    "Spanish": {"words": ["niño", "árbol"], "language": "es"},
    "kept accents": {"words": ["γάτα", "σκύλος"], "accents": "keep"},
    "digits": {"words": ["1984", "2001"], "digits": True},
    "omitted word": {"words": ["cat", "elephant"], "width": 4, "height": 4, "on_no_fit": "omit"},
    "no room": {"words": ["cat", "elephant"], "width": 4, "height": 4},
    "too few words": {"words": ["cat"], "count": 2},
    "message too long": {"words": ["cat"], "width": 3, "height": 2, "hidden_message": "Well done"},
    "pasted list": {"word_list": "1. owl - it hoots\n2. Ice cream", "secret_words": ["yak"]},
    "level": {"level": 1, "dictionary": "animals", "count": 6},
    "settings in a list": {"word_list": "# shape: heart\n# width: 12\ncat\ndog"},
    "unknown shape": {"shape": "blob"},
    "invalid letter": {"words": ["c4t"]},
    "sign in a word": {"words": ["AC/DC"]},
}
EXPORTS = [
    *(f"to={to}" for to in ("text", "legacy", "csv", "json", "svg", "pdf", "bmp")),
    "to=svg&solution=true&page=letter",
    "to=pdf&solution=true&page=6x9",
    "to=pdf&page=letter&large_print=true&letter_case=lower",
    "to=pdf&page=5.5x8.5&bold_letters=true&shape_outline=true",
]


def all_requests():
    """By name. Bytes are written as {"base64": …}, so that a request fits in JSON."""
    requests = {}

    def add(name, url, **body):
        requests[f"{url.removeprefix('/v1/')}: {name}"] = {"url": url, **body}

    for url in ("/v1/solve", "/v1/validate"):
        for name, puzzle in JSON_PUZZLES.items():
            add(name, url, json=puzzle)
    for name, file in FILES.items():
        add(f"file, {name}", "/v1/validate", content=_written(file))
    for name in ("text", "legacy", "worksheet", "short row"):
        add(f"file, {name}", "/v1/solve", content=_written(FILES[name]))
    for query in SOLVE_QUERIES:
        add("pets", f"/v1/solve?{query}", json=PETS)
    for query, file in READING_QUERIES.items():
        add("file", f"/v1/validate?{query}", content=_written(file))
    add("form", "/v1/solve", files={"file": ROWS, "words": "Cat\nOwl\nIce cream"})
    add("form", "/v1/validate", files={"file": TEXT, "words": '["god", "c4t"]'})
    koi8 = {"Content-Type": "text/plain; charset=koi8-r"}
    add("charset", "/v1/solve", content=_written("К О Т\n\nкот,то".encode("koi8-r")), headers=koi8)

    for name, recipe in RECIPES.items():
        add(name, "/v1/generate", json=recipe | {"seed": 7})

    for query in EXPORTS:
        add("pets", f"/v1/convert?{query}", json=PETS)
    for to in ("text", "legacy", "csv", "json"):
        add("file", f"/v1/convert?to={to}", content=TEXT)
        add("Turkish", f"/v1/convert?to={to}", json=JSON_PUZZLES["Turkish"])
    for name, puzzle in JSON_PUZZLES.items():
        add(name, "/v1/check", json=puzzle)
    add("pets", "/v1/check?fail_on=note&ignore=word_missing&allow=cat", json=PETS)
    entries = [PETS, {"generate": {"words": FRUIT, "seed": 7}, "copies": 2}]
    add("sheets", "/v1/books", json={"puzzles": entries})
    add("book", "/v1/books?page=6x9&solution=true", json={"title": "Fun", "puzzles": entries})
    add("bad entry", "/v1/books", json={"puzzles": [PETS, JSON_PUZZLES["ragged"]]})
    return requests


def _written(file):
    return file if isinstance(file, str) else {"base64": b64encode(file).decode()}
