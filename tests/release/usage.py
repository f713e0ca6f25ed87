"""A little of everything that users store, and the calls that read it and go on with it."""

from itertools import product

from tests.api.rover_calls import MAPS, advance, answer, at, new_map, new_search, paint
from tests.rover.maps import scattered, with_dirt_at
from wordsearch.rover.tilemap import Position

KEYS = "default:first-secret,school:second-secret"
# A link's address holds the host, which must not depend on the test's port.
HEADERS = {"Authorization": "Bearer first-secret", "Host": "localhost"}
SCHOOL = {"Authorization": "Bearer second-secret"}
MADE_ANEW = {"id", "created_at", "started_at", "completed_at", "warnings"}

PETS = {
    "title": "Pets",
    "grid": ["CATS.", "OGODH", "EMUIX"],
    "words": ["cat", "Dog", "E-mu", "yak"],
    "hidden_message": "SO HI",
}
OTHER_PUZZLES = [
    {"grid": ["ÇİĞ", "IŞI"], "words": ["çiğ", "ışı"], "language": "tr", "accents": "keep"},
    {"grid": [["कि", "ता", "ब"], ["猫", "Ж", "7"]], "words": ["किताब", "7ж"], "digits": True},
    {"text": "WORDSEARCH 4 1 CAFE {café}"},
]
WITH_CLUES = PETS | {
    "language": "en-GB",
    "clues": {"CAT": "It purrs"},
    "secret_words": ["EMU"],
    "message_label": "So, hi!",
    "message_direction": "rtl",
}
# A list of more than 1,000 words is searched through a table of its own.
LONG_LIST = {"grid": ["ABCD"], "words": ["".join(word) for word in product("ABCDEF", repeat=4)]}
RECIPE = {"words": ["cat", "dog"], "seed": 1}
START, GOAL = Position(0, 0), Position(11, 7)


def line(start, endpoint):
    return {
        "start": {"row": start[0], "col": start[1]},
        "endpoint": {"row": endpoint[0], "col": endpoint[1]},
    }


GUESSES = [line((0, 0), (0, 2)), line((1, 3), (1, 1)), line((2, 0), (2, 2))]


def fill(client):
    """Store it all. Returns the calls to make later, those that only read coming first."""
    calls = [
        *_puzzles_and_games(client),
        *_catalogue_and_class(client),
        *_maps_and_searches(client),
    ]
    return sorted(calls, key=lambda call: call["method"] != "GET")


def call(method, url, json=None, **options):
    return {"method": method, "url": url, **({"json": json} if json else {}), **options}


def outcome(client, request):
    """What of the answer must never change: no wording or advice, and no new id or time."""
    response = client.request(**request)
    if not response.content or "json" not in response.headers["content-type"]:
        return {"status": response.status_code, "body": response.text}
    body = response.json()
    if response.is_error:
        body = {"code": body["code"]}
    elif request["method"] != "GET":
        body = {name: value for name, value in body.items() if name not in MADE_ANEW}
    return {"status": response.status_code, "body": body}


def _puzzles_and_games(client):
    def create(path, body, **options):
        return answer(client.post(path, json=body, **options))

    pets_id = create("/v1/puzzles?reference=pets", PETS)["id"]
    others = [create("/v1/puzzles", puzzle)["id"] for puzzle in OTHER_PUZZLES]
    for puzzle_id in (pets_id, *others):
        for part in ("", "/occurrences?include_leftover=true", "/words"):
            yield call("GET", f"/v1/puzzles/{puzzle_id}{part}")
    theirs = create("/v1/puzzles?reference=pets", OTHER_PUZZLES[0], headers=SCHOOL)["id"]
    yield call("GET", f"/v1/puzzles/{theirs}")
    yield call("GET", "/v1/puzzles?reference=pets", headers=SCHOOL)
    yield call("GET", "/v1/puzzles")
    yield call("POST", "/v1/puzzles?reference=pets", PETS)
    yield call("POST", "/v1/puzzles?reference=pets", OTHER_PUZZLES[0])
    yield call("POST", "/v1/puzzles", OTHER_PUZZLES[-1])

    links = f"/v1/puzzles/{pets_id}/links"
    play_id = create(links, {"allow_reveal": False})["play_id"]
    yield call("GET", links)
    yield call("POST", "/v1/games", {"play_id": play_id})
    own, linked, complete, on_sample = games = [
        f"/v1/games/{create('/v1/games', {source: its_id})['id']}"
        for source, its_id in [
            ("puzzle_id", pets_id),
            ("play_id", play_id),
            ("puzzle_id", pets_id),
            ("puzzle_id", "sample"),
        ]
    ]
    for game, guesses in {own: GUESSES[:1], linked: GUESSES[1:2], complete: GUESSES}.items():
        for guess in guesses:
            create(f"{game}/guesses", guess)
    create(f"{own}/hints", None)
    answer(client.patch(own, json={"reveal": True}))
    yield from (call("GET", game) for game in games)
    yield from (call("POST", f"{game}/hints") for game in (own, complete, on_sample))
    yield from (call("POST", f"{own}/guesses", guess) for guess in GUESSES)
    yield call("PATCH", own, {"reveal": False})
    yield call("PATCH", linked, {"reveal": True})
    yield call("DELETE", f"/v1/puzzles/{pets_id}")
    yield call("POST", f"{linked}/hints")


def _catalogue_and_class(client):
    def create(path, body):
        return answer(client.post(path, json=body))

    first = create("/v1/puzzles?reference=week-1&tag=Tiere&tag=year-3", PETS)["id"]
    play_id = create(f"/v1/puzzles/{first}/links", {"ask_name": True, "max_hints": 1})["play_id"]
    games = [create("/v1/games", {"play_id": play_id, "player": "Zoë"})["id"]]
    corrected = create(f"/v1/puzzles?replaces={first}", WITH_CLUES)["id"]
    games.append(create("/v1/games", {"play_id": play_id, "player": "=Bob"})["id"])
    temporary = create("/v1/puzzles?temporary=true", PETS)["id"]
    create("/v1/puzzles", LONG_LIST)
    set_id = create("/v1/sets", {"puzzles": [{"generate": {"words": ["cat"]}, "copies": 2}]})["id"]
    crowded = {"words": ["cat", "elephant"], "width": 3, "height": 3, "on_no_fit": "omit"}
    named_set = "/v1/sets?reference=3b", {"puzzles": [{"generate": crowded}]}

    yield from (call("GET", f"/v1/sets/{each}") for each in (set_id, create(*named_set)["id"]))
    yield call("POST", *named_set)
    book = {"title": "Pets", "print": {"page": "6x9"}, "puzzles": [{"generate": RECIPE}] * 2}
    kept = create("/v1/sets", book)
    request = answer(client.get(f"/v1/sets/{kept['id']}/request"))
    create(f"/v1/sets?replaces={kept['id']}", request | {"title": "More pets"})
    yield from (call("GET", f"/v1/sets/{kept['id']}{part}") for part in ("", "/request"))
    yield call("GET", f"/v1/sets/{kept['id']}/export?to=json")
    sheet_request = f"/v1/puzzles/{create('/v1/puzzles', PETS)['id']}/request"
    client.put(sheet_request, json={"generate": RECIPE, "print": book["print"]}).raise_for_status()
    yield call("GET", sheet_request)
    imported = "/v1/import?reference_prefix=old/pets", {"grid": ["HEN"], "words": ["hen"]}
    yield call("GET", f"/v1/puzzles/{create(*imported)['puzzles'][0]['id']}/check")
    yield call("POST", *imported)
    yield from (call("GET", f"/v1/puzzles/{each}") for each in (first, corrected, temporary))
    for query in ("tag=tiere", "language=en", "word=e-mu", "word=abcd", "q=WEEK"):
        yield call("GET", f"/v1/puzzles?{query}&limit=2")
    yield call("GET", "/v1/tags")
    for game in games:
        create(f"/v1/games/{game}/guesses", GUESSES[1])
        yield call("GET", f"/v1/games/{game}")
        yield from [call("POST", f"/v1/games/{game}/hints")] * 2  # the second is one too many
    left = f"/v1/games/{create('/v1/games', {'play_id': play_id, 'player': 'Cy'})['id']}"
    client.delete(left, headers=SCHOOL).raise_for_status()
    yield call("GET", left, headers=SCHOOL)
    for part in ("games", "games?to=csv", "words"):
        yield call("GET", f"/v1/puzzles/{corrected}/links/{play_id}/{part}")
    yield call("POST", f"/v1/puzzles?replaces={first}", WITH_CLUES)
    yield call("PATCH", f"/v1/puzzles/{temporary}", {"temporary": False, "tags": ["kept"]})


def _maps_and_searches(client):
    map_id = new_map(client, with_dirt_at(scattered(12, 8, 0.2, seed=3), START, GOAL))
    outdated = new_search(client, map_id, START, GOAL)
    answer(paint(client, map_id, (5, 5), (6, 5), tile="hole"))
    yield from (call("GET", f"{MAPS}/{map_id}{part}") for part in ("", "/file"))
    yield call("GET", outdated)
    yield call("POST", f"{outdated}/restart")

    for algorithm in ("dfs", "bfs", "astar"):
        search = new_search(client, map_id, START, GOAL, algorithm)
        assert advance(client, search, operations=9)["status"] == "searching"
        for part in ("", "/frames", "/tiles?width=12&height=8&overlay=true"):
            yield call("GET", search + part)
        for how in ({"operations": 4}, {"to": 2}, {"operations": 10_000}):
            yield call("POST", f"{search}/advance", how)

        ended = new_search(client, map_id, START, GOAL, algorithm)
        assert advance(client, ended, operations=10_000)["status"] == "found"
        yield call("GET", f"{ended}/route")
    cancelled = new_search(client, map_id, START, GOAL)
    answer(client.post(f"{cancelled}/cancel"))
    yield call("GET", cancelled)

    # A search is replayed on its map, so the samples are part of the storage format too.
    for sample in answer(client.get(MAPS))["maps"]:
        if sample["read_only"]:
            ends = (Position(**sample[end]) for end in ("suggested_start", "suggested_goal"))
            search = new_search(client, sample["id"], *ends)
            advance(client, search, operations=50)
            yield call("POST", f"{search}/advance", {"operations": 1_000_000})

    stroke = {"tile": "rock", "radius": 1, "points": [at(3, 3)]}
    yield call("POST", f"{MAPS}/{map_id}/strokes", stroke)
    yield call("POST", f"{ended}/advance", {"to": 0})
