"""Calls every route through a client made by openapi-python-client, and prints each one's name.

It is run in the folder where that client was generated, with the service's address.
"""

import json
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path

from wordsearch_client import Client, models
from wordsearch_client.types import File

TEXT = b"WORDSEARCH 4 2 CATS XGOD {CAT, DOG}"

client = Client(base_url=sys.argv[1], timeout=300, raise_on_unexpected_status=True)


def call(name, *ids, **arguments):
    """The parsed answer, which must be a success."""
    (path,) = Path("wordsearch_client/api").glob(f"*/{name}.py")
    route = import_module(".".join(path.with_suffix("").parts))
    response = route.sync_detailed(*ids, client=client, **arguments)
    assert response.status_code < 300, (name, response.content)
    assert (response.parsed is None) == (response.status_code == 204), name
    print(name)
    return response.parsed


def solve_and_generate():
    form = models.SolvePuzzleFilesBody(file=File(BytesIO(TEXT), "pets.txt"), words="god")
    assert call("solve_puzzle", body=form).total == 3
    assert call("solve_puzzle", body=File(BytesIO(TEXT))).total == 2
    assert not call("validate_puzzle", body=models.PuzzleInput(grid=["CATS", "DOG"])).valid
    puzzle = call("generate_puzzle", body=models.GenerateRequest(words=["Ice cream"])).puzzle
    assert call("validate_puzzle", body=puzzle).puzzle == puzzle
    as_json = call("convert_puzzle", body=puzzle, to=models.ConvertPuzzleTo.JSON)
    assert json.load(as_json.payload) == puzzle.to_dict()
    series = models.BookSeries(generate=models.GenerateRequest(words=["cat"]), copies=2)
    book = call("print_book", body=models.BookRequest(puzzles=[puzzle, series]))
    assert book.payload.read(4) == b"%PDF"
    set_id = call("create_set", body=models.PuzzleSetInput(puzzles=[series])).id
    first, _second = call("get_set", set_id).puzzle_ids
    assert call("get_set_request", set_id).puzzles[0]["copies"] == 2
    assert call("export_set", set_id).payload.read(4) == b"%PDF"
    call("put_puzzle_request", first, body=models.PuzzleRequest(generate=series.generate))
    assert call("get_puzzle_request", first).is_stored
    call("delete_set", set_id)


def store_and_play():
    puzzle_id = call("create_puzzle", body=File(BytesIO(TEXT))).id
    for name in ("get_puzzle", "list_occurrences", "list_words"):
        call(name, puzzle_id)
    for to in models.ExportPuzzleTo:
        assert call("export_puzzle", puzzle_id, to=to).payload.read()
    assert call("check_stored_puzzle", puzzle_id).passed
    assert call("check_puzzles", body=File(BytesIO(TEXT)), allow=["cat"]).counts.error == 0
    assert call("import_puzzles", body=File(BytesIO(TEXT))).puzzles[0].status == "created"
    call("update_puzzle", puzzle_id, body=models.PuzzleChange(tags=["pets"]))
    play_id = call("create_play_link", puzzle_id, body=models.PlayLinkInput()).play_id
    call("list_play_links", puzzle_id)
    game_id = call("create_game", body=models.GameInput(play_id=play_id)).id
    guess = models.GuessInput(start=models.CellInput(0, 0), endpoint=models.CellInput(0, 2))
    assert call("guess_word", game_id, body=guess).result == "found"
    assert call("list_link_games", puzzle_id, play_id).games[0].found_count == 1
    call("list_link_words", puzzle_id, play_id)
    call("preview_play_link", play_id)
    assert b"<svg" in call("get_play_link_qr", play_id).payload.read()
    call("update_game", game_id, body=models.GameChange(reveal=True))
    for name in ("take_hint", "get_game", "delete_game"):
        call(name, game_id)
    call("delete_play_link", puzzle_id, play_id)
    call("delete_puzzle", puzzle_id)


def rover():
    map_id = call("create_map", body=models.CreateMapJsonNewMap(width=8, height=8)).id
    stroke = models.Stroke(tile=models.StrokeTile.ROCK, points=[models.Position(3, 3)])
    call("paint_map", map_id, body=stroke)
    for name in ("clear_map_visits", "get_map", "get_map_file", "get_map_tiles"):
        call(name, map_id)
    plan = models.NewSearch(map_id, models.Position(0, 0), models.Position(7, 7))
    search_id = call("create_search", body=plan).id
    advanced = call("advance_search", search_id, body=models.Advance(operations=5))
    assert isinstance(advanced.facing, models.RoverDirection)
    for name in ("get_search", "get_search_route", "get_search_tiles", "list_search_frames"):
        call(name, search_id)
    for name in ("cancel_search", "restart_search", "delete_search"):
        call(name, search_id)
    call("delete_map", map_id)


solve_and_generate()
store_and_play()
rover()
for name in ("list_puzzles", "list_tags", "list_maps", "list_dictionaries", "list_shapes"):
    call(name)
for name in ("get_access", "check_health", "check_readiness", "get_metrics"):
    call(name)
