"""What the tests of running the service share."""

import http.client
import json
import os
import socket
import subprocess
import sys

from tests.api.rover_calls import answer, dirt_map, new_search
from tests.server import PATIENCE

PUZZLE = {"grid": ["CATS", "XGOD"], "words": ["cat", "dog"]}


def command(*arguments, **settings):
    """Run `wordsearch` to its end."""
    environment = os.environ | {f"WORDSEARCH_{k.upper()}": str(v) for k, v in settings.items()}
    return subprocess.run(
        [sys.executable, "-m", "wordsearch", *arguments],
        env=environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )


def new_game(client, **origin):
    """The game's path."""
    return "/v1/games/" + answer(client.post("/v1/games", json=origin))["id"]


def one_of_each(client):
    """Store every kind of resource, and give their ids by the name of their collection."""
    puzzle = answer(client.post("/v1/puzzles", json=PUZZLE))["id"]
    tilemap = dirt_map(client)
    return {
        "puzzles": puzzle,
        "links": answer(client.post(f"/v1/puzzles/{puzzle}/links"))["play_id"],
        "games": new_game(client, puzzle_id=puzzle).rpartition("/")[2],
        "maps": tilemap,
        "searches": new_search(client, tilemap, (0, 0), (7, 7)).rpartition("/")[2],
    }


def log_lines(server):
    """The whole lines that a process has logged so far. Each must be JSON."""
    return [json.loads(line) for line in server.log.read_text().split("\n")[:-1]]


def connect(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), PATIENCE)


def post_head(path, length):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()


def read_answer(connection):
    """The status, content type and body of the next answer on a bare socket."""
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.getheader("content-type"), response.read()
