"""Records the answers that /docs shows as examples: python -m tests.api.examples"""

import json
import re
import tempfile
from hashlib import sha256
from importlib.resources import files

from tests.api.rover_calls import at
from tests.release.snapshots import laid_out
from tests.server import serving
from wordsearch.api.problems import problem_response
from wordsearch.logs import configure_logs

RECORDED = files("wordsearch.api") / "examples.json"
SECRET = "a-secret-for-the-examples"
PUZZLE = {"grid": ["CATSUN", "TIBBAR"], "words": ["cat", "sun", "rabbit"]}  # as in /docs
FAULTY = PUZZLE | {"words": ["cat", "sun", "rabbit", "owl"], "title": "Garden"}
RECIPE = {"words": ["cat", "owl"], "width": 3, "height": 3, "seed": 1}
# These need a stalled client, an overload, or a proxy in front.
UNPROVOKED = {
    "timeout": "The upload stalled or was too slow, after 4,096 bytes.",
    "rate_limited": "Too many requests came from this address. Try again soon.",
    "busy": "The service has too much work waiting. Try again soon.",
}


class Recorder:
    """Calls routes by their operation ids, and keeps the last answer of each route and status."""

    def __init__(self, client):
        self.client, self.answers, self.refusals = client, {}, {}
        self.routes = {
            operation["operationId"]: (method, re.sub(r"\{\w+\}", "{}", path))
            for path, operations in client.get("/openapi.json").json()["paths"].items()
            for method, operation in operations.items()
        }

    def __call__(self, name, /, *ids, body=None, content=None, headers=None, **query):
        method, path = self.routes[name]
        request = {"json": body, "content": content, "headers": headers, "params": query}
        response = self.client.request(method, path.format(*ids), **request)
        answer = response.json()
        if response.is_success:
            self.answers[name] = answer
        else:
            self.refusals[str(response.status_code)] = answer
        return answer


def solve_and_make(call):
    call("solve_puzzle", body=PUZZLE)
    call("validate_puzzle", body=FAULTY)
    call("check_puzzles", body=FAULTY)
    call("convert_puzzle", body=PUZZLE, to="json")
    call("generate_puzzle", body=RECIPE)
    book = {"title": "Pets", "puzzles": [{"generate": RECIPE, "copies": 2}]}
    call("print_book", body=book, to="json")
    stored = call("create_set", body=book)
    call("get_set", stored["id"])
    call("get_set_request", stored["id"])
    call("export_set", stored["id"], to="json")
    call("get_puzzle_request", stored["puzzle_ids"][0])
    call("list_dictionaries", limit=2)
    del call("list_shapes")["shapes"][1:]  # one is enough


def store_and_play(call):
    call("import_puzzles", body=PUZZLE)
    puzzle = call("create_puzzle", body=FAULTY)["id"]
    call("update_puzzle", puzzle, body={"tags": ["garden"]})
    for name in ("get_puzzle", "list_occurrences", "list_words", "check_stored_puzzle"):
        call(name, puzzle)
    call("export_puzzle", puzzle, to="json")
    call("list_puzzles", tag="garden")
    call("list_tags")
    link = call("create_play_link", puzzle, body={"ask_name": True, "max_hints": 3})["play_id"]
    call("list_play_links", puzzle)
    call("preview_play_link", link)
    game = call("create_game", body={"play_id": link, "player": "Table 4"})["id"]
    cat = {"start": {"row": 0, "col": 0}, "endpoint": {"row": 0, "col": 2}}
    call("guess_word", game, body=cat)
    call("take_hint", game)
    call("get_game", game)
    call("update_game", game, body={"reveal": True})
    call("list_link_games", puzzle, link)
    call("list_link_words", puzzle, link)
    call("update_puzzle", puzzle, body={"tags": []}, headers={"If-Match": '"old"'})


def rover(call):
    map_id = call("create_map", body={"width": 4, "height": 4}, name="Yard")["id"]
    rock = {"tile": "rock", "points": [at(1, 0)]}
    call("paint_map", map_id, body=rock)
    for name in ("clear_map_visits", "get_map", "get_map_tiles"):
        call(name, map_id)
    call("list_maps", limit=1)
    plan = {"map_id": map_id, "start": at(0, 0), "goal": at(1, 1)}
    search = call("create_search", body=plan)["id"]
    call("advance_search", search, body={"operations": 100})
    for name in ("get_search", "get_search_route", "get_search_tiles", "list_search_frames"):
        call(name, search)
    call("cancel_search", search)
    call("restart_search", search)
    call("paint_map", map_id, body=rock)
    call("get_search", search)


def refuse(call):
    call("solve_puzzle", content=b"not gzip", headers={"Content-Encoding": "gzip"})
    call("solve_puzzle", body=PUZZLE, headers={"Authorization": ""})
    call("delete_puzzle", "sample")
    call("get_puzzle", "missing")
    call("solve_puzzle", content=b"A" * (2**21 + 1))
    call("solve_puzzle", body=PUZZLE, headers={"Content-Encoding": "br"})
    call("solve_puzzle", content=b"WORDSEARCH 4 2\nCATS\nXG0D\n{CAT, DOG}")
    for code, detail in UNPROVOKED.items():
        response = problem_response(code, detail)
        call.refusals[str(response.status_code)] = json.loads(response.body)


def record():
    """The text of the examples' file."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(database_url=f"sqlite:///{folder}/data.db", api_keys=f"docs:{SECRET}") as client,
    ):
        client.headers["Authorization"] = f"Bearer {SECRET}"
        call = Recorder(client)
        for part in (solve_and_make, store_and_play, rover, refuse):
            part(call)
        for name in ("get_access", "check_health", "check_readiness"):
            call(name)
    text = laid_out({"answers": call.answers, "refusals": dict(sorted(call.refusals.items()))})
    return steady(text.replace(str(client.base_url), "http://localhost:8000")) + "\n"


def steady(text):
    """The text with the same ids and times in every recording."""
    numbers = {}

    def steady_id(match):
        return sha256(bytes(numbers.setdefault(match[0], len(numbers) + 1))).hexdigest()[:32]

    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "2026-01-01T09:00:00Z", text)
    return re.sub(r"\b[0-9a-f]{32}\b", steady_id, text)


if __name__ == "__main__":
    configure_logs("warning")
    RECORDED.write_text(record(), "utf-8")
