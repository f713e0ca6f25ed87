"""Checking and importing whole archives and books, and whether planted faults are all found."""

import tempfile
from collections import Counter
from functools import partial
from itertools import count

import wordsearch
from tests.benchmarks import memory
from tests.benchmarks.bench_shares import SMALL, flooding, median_seconds
from tests.benchmarks.measure import figure, goal, race
from tests.checking import planting
from tests.checking.planting import archive_files, own_book, peer_book, reported, zip_of
from tests.server import client_for, running

SEEDS = range(2000, 2010)  # no rule was tuned on these


def run():
    planted_faults()
    files, _ = archive_files(1, 2000)
    archives = {size: zip_of(dict(list(files.items())[:size])) for size in (200, 2000)}
    own = {size: own_book(1, size)[0] for size in (50, 500)}
    peer, _ = peer_book(1, 60)
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder, api_keys="ann:ann,bob:bob") as server,
        client_for(server.url, headers={"Authorization": "Bearer ann"}) as client,
    ):
        check = partial(checked, client)
        against_a_loop(check, files, archives[2000])
        importing(client, files, archives[2000])
        for name, book in (("our book of 50", own[50]), ("the peer's book of 60", peer)):
            first = partial(client.post, "/v1/validate", content=book)
            seconds, _ = race({"first": first, "all": partial(check, book)}, rounds=5)
            figure(f"Validating the first puzzle of {name}", seconds["first"], "s")
            goal(
                "  checking them all, against that",
                seconds["all"] / seconds["first"],
                "x",
                at_most=2,
            )
        for name, inputs in (("files", archives), ("pages", own)):
            seconds, _ = race({size: partial(check, each) for size, each in inputs.items()}, 3)
            goal(
                f"Ten times the {name}",
                seconds[max(inputs)] / seconds[min(inputs)],
                "x",
                at_most=12,
            )
        for path, body in (("/v1/solve", SMALL), ("/v1/check", SMALL)):
            alone = median_seconds(server.url, "ann", (path, body))
            with flooding(server.url, ("/v1/check", archives[2000]), 4, settling=4):
                beside = median_seconds(server.url, "ann", (path, body))
            goal(f"A small {path} beside four long checks", beside / alone, "x", at_most=3)
    copies = {f"{copy}/{name}": data for copy in range(10) for name, data in files.items()}
    for name, small, large in (("files", archives[2000], zip_of(copies)), ("pages", *own.values())):
        peaks = [peak_memory(each) for each in (small, large)]
        figure(f"Peak memory of the service and its children, with fewer {name}", peaks[0], "MB")
        goal("  with ten times as many, against that", peaks[1] / peaks[0], "x", at_most=1.25)


def planted_faults():
    def archive(*arguments):
        files, expected = archive_files(*arguments)
        return zip_of(files), expected

    for name, build, faults, by in (
        ("our books", own_book, planting.OWN_FAULTS, "page_number"),
        ("the peer's books", peer_book, planting.PEER_FAULTS, "page_number"),
        ("archives", archive, planting.FILE_FAULTS, "file"),
    ):
        tally = Counter()
        for seed in SEEDS:
            faulty, expected = build(seed, 60, list(faults))
            found = reported(wordsearch.check(faulty), by)
            tally.update(planted=len(expected), missed=len(expected - found))
            tally.update(others=len(found - expected))
            tally.update(clean=len(reported(wordsearch.check(build(seed, 60)[0]), by)))
        goal(f"Faults missed in {name}, of {tally['planted']}", tally["missed"], at_most=0)
        figure("  other errors and warnings beside them", tally["others"])
        goal(f"  errors and warnings in {60 * len(SEEDS)} clean puzzles", tally["clean"], at_most=0)


def checked(client, body):
    return client.post("/v1/check", content=body).raise_for_status()


def against_a_loop(check, files, archive):
    def loop():
        return [wordsearch.proofread(wordsearch.read(data).puzzle) for data in files.values()]

    here = partial(wordsearch.check, archive)
    seconds, _ = race({"loop": loop, "/v1/check": partial(check, archive), "in Python": here}, 5)
    figure("Reading and proofreading 2,000 small files in a loop", seconds["loop"], "s")
    for name in ("/v1/check", "in Python"):
        goal(
            f"  checking them, {name}, against that",
            seconds[name] / seconds["loop"],
            "x",
            at_most=2,
        )


def importing(client, files, archive):
    rounds = count()

    def one_by_one():
        prefix = next(rounds)
        for name, data in files.items():
            query = {"reference": f"{prefix}/{name}"}
            assert client.post("/v1/puzzles", params=query, content=data).status_code == 201

    def at_once():
        report = client.post(f"/v1/import?reference_prefix={next(rounds)}/", content=archive).json()
        assert {each["status"] for each in report["puzzles"]} == {"created"}

    seconds, _ = race({"one by one": one_by_one, "at once": at_once}, rounds=3)
    figure("Storing them one by one, a request for each", seconds["one by one"], "s")
    goal("  importing is faster by", seconds["one by one"] / seconds["at once"], "x", at_least=5)


def peak_memory(body):
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder) as server,
        client_for(server.url) as client,
        memory.family_samples(server) as samples,
    ):
        checked(client, body)
    return max(samples)
