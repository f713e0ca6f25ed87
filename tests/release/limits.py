"""The documented limits, each with a way to send a request of any size.

The numbers are written out, and not imported, so that a change in the service is noticed.
"""

import json
from itertools import chain, islice, product
from string import ascii_uppercase

MIB = 1024 * 1024
CAT = {"grid": ["CAT"], "words": ["cat"]}
CAT_FILE = "WORDSEARCH 3 1 CAT {CAT}"
WEB_PAGE = "<html><pre>C A T S\nX G O D\nO W L Q</pre><ul><li>cat<li>dog</ul></html>"
MAP_FILE = "type octile\nheight 1\nwidth 1\nmap\n.\n"


def _words(count, prefix=""):
    endings = islice(product(ascii_uppercase, repeat=3), count)
    return [prefix + "".join(letters) for letters in endings]


def _rows(cells, width=256):
    return [cells[at : at + width].ljust(width, ".") for at in range(0, len(cells), width)]


def _with_occurrences(count):
    """Runs of A in a block of A make up most of them, and lone Bs the rest."""
    width, height, words = 256, 250, ["B"]
    for length in range(2, width + 1):
        across, down = width - length + 1, max(height - length + 1, 0)
        found = across * height + down * width + 2 * across * down
        if found <= count:
            words.append("A" * length)
            count -= found
    return {"grid": _rows("A" * width * height + "B" * count), "words": words}


def _with_cells(count):
    """Each row holds 100 occurrences of 100 cells, and lone Bs make up the rest."""
    rows, rest = divmod(count, 100 * 100)
    return {"grid": ["A" * 199] * rows + [("B" * rest).ljust(199, ".")], "words": ["A" * 100, "B"]}


def _with_letters(count):
    han_and_hangul = chain(range(0x4E00, 0xA000), range(0xAC00, 0xD7A4))
    grid = _rows("".join(map(chr, islice(han_and_hangul, count))))
    return {"grid": grid, "words": grid[:-1]}


def _post(url, body):
    """`body(size)` gives a text to send as it is, or else JSON."""

    def send(client, size):
        made = body(size)
        return client.post(url, **{"content" if isinstance(made, str) else "json": made})

    return send


def _solve(body):
    return _post("/v1/solve", body)


def _generate(fields):
    return _post("/v1/generate", lambda n: {"words": ["cat"], "seed": 1} | fields(n))


def _padded(url, body):
    return _post(url, json.dumps(body).ljust)


def _query(url, parameters):
    return lambda client, n: client.post(url, params=parameters(n), json=CAT)


def _separate_list(client, size):
    return client.post("/v1/solve", files={"file": CAT_FILE, "words": "at".ljust(size)})


def _store_by_reference(client, length):
    """The puzzle is deleted again, so that the next release's replay finds the reference free."""
    response = client.post("/v1/puzzles", params={"reference": "a" * length}, json=CAT)
    if response.is_success:
        client.delete(response.headers["location"])
    return response


def _game(client, word_count):
    words = _words(word_count)
    puzzle = {"grid": _rows(".".join(words)), "words": words}
    puzzle_id = client.post("/v1/puzzles", json=puzzle).json()["id"]
    return client.post("/v1/games", json={"puzzle_id": puzzle_id})


# By name: the most that is allowed, and a function of a client and a size.
LIMITS = {
    "columns": (256, _solve(lambda n: {"grid": ["A" * n]})),
    "rows": (256, _solve(lambda n: {"grid": ["A"] * n})),
    "letters in a word": (256, _solve(lambda n: CAT | {"words": ["A" * n]})),
    "bytes in a file": (2 * MIB, _solve(CAT_FILE.ljust)),
    "bytes in a separate list": (2 * MIB, _separate_list),
    "bytes in a document": (25 * MIB, _solve(WEB_PAGE.ljust)),
    "tags of a puzzle": (32, _query("/v1/puzzles", lambda n: {"tag": _words(n)})),
    "bytes in a JSON Puzzle": (8 * MIB, _padded("/v1/solve", CAT)),
    "bytes in another body": (MIB, _padded("/v1/generate", {"words": ["cat"], "seed": 1})),
    "bytes in a book": (16 * MIB, _padded("/v1/books", {"puzzles": [CAT]})),
    "bytes in a map": (20 * MIB, _post("/v1/rover/maps", MAP_FILE.ljust)),
    "occurrences": (2_000_000, _post("/v1/solve?limit=0", _with_occurrences)),
    "different letters": (29_791, _post("/v1/solve?limit=0", _with_letters)),
    "characters in a title": (2048, _solve(lambda n: CAT | {"title": "a" * n})),
    "characters in a label": (2048, _solve(lambda n: CAT | {"labels": {"CAT": "a" * n}})),
    "characters in a reference": (2048, _store_by_reference),
    "letters in a message": (4096, _solve(lambda n: CAT | {"hidden_message": "A" * n})),
    "marks in a row": (30, _solve(lambda n: {"grid": ["Q" + "\u0301" * n]})),
    "values of a filter": (100, _query("/v1/solve", lambda n: {"word": _words(n)})),
    "items asked for in a page": (10_000, _query("/v1/solve", lambda n: {"limit": n})),
    "items in a default page": (1000, _solve(lambda n: {"grid": _rows("A" * n), "words": ["A"]})),
    "cells in a page": (250_000, _post("/v1/solve?limit=10000", _with_cells)),
    "missing words listed": (1000, _solve(lambda n: CAT | {"words": _words(n, "Q")})),
    "findings of one code": (100, _post("/v1/validate", lambda n: CAT | {"words": _words(n, "Q")})),
    "words in strict mode": (
        4096,
        _post("/v1/solve?strict=true", lambda n: f"WORDSEARCH 1 1 A {{{','.join(_words(n))}}}"),
    ),
    "columns generated": (256, _generate(lambda n: {"width": n, "height": 3})),
    "words to generate from": (4096, _generate(lambda n: {"words": _words(n, "Q"), "count": 1})),
    "forbidden words": (10_000, _generate(lambda n: {"forbidden": _words(n, "QQ")})),
    "excluded words": (10_000, _generate(lambda n: {"exclude": _words(n, "QQ")})),
    "seed": (2**53 - 1, _generate(lambda n: {"seed": n})),
    "columns in a legacy file": (
        255,
        _post("/v1/convert?to=legacy", lambda n: {"grid": ["A" * n]}),
    ),
    "columns printed": (100, _post("/v1/convert?to=svg", lambda n: {"grid": ["A" * n]})),
    "puzzles in a book": (500, _post("/v1/books", lambda n: {"puzzles": [CAT] * n})),
    "words in a game": (4096, _game),
}
_COUNTED = ("total", "next_offset", "missing_count", "occurrences", "missing")


def outcome(client, name, most):
    """In short, the answers to a request at the limit and to one just past it."""
    _, send = LIMITS[name]
    return {"at": _summary(send(client, most)), "past": _summary(send(client, most + 1))}


def _summary(response):
    summary = {"status": response.status_code}
    body = response.json() if "json" in response.headers["content-type"] else {}
    if response.is_error:
        codes = {each["code"] for each in body.get("errors", [])}
        return summary | {"code": body["code"], "errors": sorted(codes)}
    if "valid" in body:
        return summary | {"findings": len(body["warnings"])}
    counts = {name: body[name] for name in _COUNTED if name in body}
    return summary | {name: len(it) if isinstance(it, list) else it for name, it in counts.items()}
