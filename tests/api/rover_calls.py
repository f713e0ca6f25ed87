"""The calls that the tests of Rover's routes share."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import Engine, event, exc

from wordsearch.rover.packed import write_packed

MAPS, SEARCHES = "/v1/rover/maps", "/v1/rover/searches"


def at(x, y):
    return {"x": x, "y": y}


def answer(response):
    assert response.is_success, response.text
    return response.json()


def new_map(client, tilemap):
    return answer(client.post(MAPS, content=write_packed(tilemap)))["id"]


def dirt_map(client, side=8):
    return answer(client.post(MAPS, json={"width": side, "height": side}))["id"]


def paint(client, map_id, *points, tile="rock", radius=0):
    stroke = {"tile": tile, "radius": radius, "points": [at(*point) for point in points]}
    return client.post(f"{MAPS}/{map_id}/strokes", json=stroke)


def rows(client, path, **query):
    return answer(client.get(f"{path}/tiles", params=query))["rows"]


def new_search(client, map_id, start, goal, algorithm="dfs"):
    """The search's path."""
    plan = {"map_id": map_id, "start": at(*start), "goal": at(*goal), "algorithm": algorithm}
    return f"{SEARCHES}/{answer(client.post(SEARCHES, json=plan))['id']}"


def advance(client, search, **how):
    return answer(client.post(f"{search}/advance", json=how))


def at_once(call, count):
    with ThreadPoolExecutor(12) as threads:
        return list(threads.map(call, range(count)))


@contextmanager
def failing_commit_of(table):
    """The commit of each update of that table fails, as on a full disk."""
    doomed = set()

    def watch(connection, _cursor, statement, *_):
        if statement.startswith(f"UPDATE {table}"):
            doomed.add(connection)

    def commit(connection):
        if connection in doomed:
            connection.connection.rollback()
            raise exc.OperationalError("COMMIT", None, OSError("the disk is full"))

    listeners = [("before_cursor_execute", watch), ("commit", commit)]
    for listener in listeners:
        event.listen(Engine, *listener)
    try:
        yield
    finally:
        for listener in listeners:
            event.remove(Engine, *listener)
