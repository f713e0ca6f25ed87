"""Reading pictures: how much is right, how fast, in how much memory, and at what cost to others."""

import io
import json
import os
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
from PIL import Image

from tests.benchmarks import memory
from tests.benchmarks.bench_load import keep_sending, waits_of_small_solves, worst_requests
from tests.benchmarks.measure import figure, goal, race
from tests.benchmarks.wire import Wire
from tests.pictures import making, scenes, shared
from tests.pictures.tally import tally
from tests.server import client_for, running

NEW_SEEDS = range(10_000, 10_050)  # no rule was tuned on these
LOAD_SECONDS = 10


def run():
    photo = making.photograph(making.draw(making.make_puzzle(size=(15, 15)))).image
    new_pictures()
    folder = os.environ.get("WORDSEARCH_TEST_DATA")
    with tempfile.TemporaryDirectory() as home, running(home) as server:
        if folder:
            pages = shared.pages(Path(folder))
            shared_pictures(pages, Path(folder))
            speed(server, pages[::2])  # the peer takes many seconds for each
        else:
            print("WORDSEARCH_TEST_DATA is not set, so other people's pictures are left out.")
        largest_photo(server, photo)
        beside_photos(server, making.encode(photo))


def print_table(groups):
    headings = ("grids", "exact", "silent", "words", "read", "entries", "cells", "uncertain")
    print(f"{'':<28}" + "".join(f"{heading:>10}" for heading in headings))
    for name, counts in groups.items():
        print(f"{name:<28}" + "".join(f"{counts[heading]:>10}" for heading in headings))


def report(counts):
    goal("  wrong cells, lost rows or lost words with no warning", counts["silent"], at_most=0)
    goal("  cells called uncertain", 100 * counts["uncertain"] / counts["cells"], "%", at_most=1)
    goal("  listed words read", 100 * counts["read"] / counts["words"], "%", at_least=98)
    unlisted = 100 * (1 - counts["read"] / counts["entries"])
    goal("  entries that are not on the list", unlisted, "%", at_most=2)


def tally_of_scene(scene):
    drawn = map(scene, NEW_SEEDS)
    return sum((tally(data, p and p.rows, p and p.places) for p, data in drawn), Counter())


def new_pictures():
    groups = {name: tally_of_scene(scene) for name, scene in scenes.PUZZLES.items()}
    print_table(groups)
    counts = sum(groups.values(), Counter())
    name = f"{counts['grids']} generated pictures, in fonts not trained on: grids exact"
    goal(name, 100 * counts["exact"] / counts["grids"], "%", at_least=97)
    report(counts)
    for kind in ("Greek", "accented"):
        share = 100 * groups[kind]["read"] / groups[kind]["words"]
        goal(f"  listed words read in the {kind} pictures", share, "%", at_least=98)
    refusals(tally_of_scene(scenes.no_puzzle))


def refusals(counts):
    name = f"  {counts['others']} pictures of no word search: refused"
    goal(name, counts["refused"], at_least=counts["others"])


def shared_pictures(pages, folder):
    for name, some, may_miss in (("", pages, 0), ("harder ", shared.harder(folder), 1)):
        counts = sum((tally(each.data, each.rows, each.words) for each in some), Counter())
        title = f"{counts['grids']} {name}pictures of other people's: grids exact"
        goal(title, counts["exact"], at_least=counts["grids"] - may_miss)
        report(counts)
    refusals(counts)
    for quality, least in (("sharp", 100), ("blurred", 92)):
        photos = shared.sheffield(folder, quality)
        placed = sum(map(shared.count_at_true_places, photos))
        share = 100 * placed / sum(len(each.words) for each in photos)
        goal(
            f"Sheffield's {quality} photos: words at their true places", share, "%", at_least=least
        )


def speed(server, pages):
    """RapidOCR runs as it comes, on every core. Its default models are those in its wheel."""
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    with client_for(server.url) as client:

        def times(page):
            form = {"file": page.data, "words": page.typed or b"CLOCK"}
            pixels = Image.open(io.BytesIO(page.data)).convert("RGB")
            contenders = {
                "peer": lambda: engine(pixels),
                "whole": lambda: client.post("/v1/solve", content=page.data).raise_for_status(),
                "typed": lambda: client.post("/v1/solve", files=form).raise_for_status(),
            }
            return race(contenders, rounds=1)[0]

        times(pages[0])  # both sides load their models
        results = [times(page) for page in pages]
    figure(
        "RapidOCR's default pass: median", statistics.median(each["peer"] for each in results), "s"
    )
    for key, name, least in (("whole", "A whole request", 4), ("typed", "With a typed list", 8)):
        figure(f"{name}: median", statistics.median(each[key] for each in results), "s")
        ratio = statistics.median(each["peer"] / each[key] for each in results)
        goal("  faster than RapidOCR, by the median", ratio, "x", at_least=least)


def largest_photo(server, photo):
    large = photo.resize((6928, 6928))
    with client_for(server.url) as client:
        for kind in ("JPEG", "WEBP"):  # the usual kind, and the one that needs most to decode
            data = making.encode(large, kind, method=0)
            client.post("/v1/solve", content=data).raise_for_status()
            children = psutil.Process(server.process.pid).children(recursive=True)
            peak = max(memory.peak(SimpleNamespace(process=child)) for child in children)
            goal(f"Peak memory of the child, after a 48-megapixel {kind}", peak, "MB", at_most=1000)


def beside_photos(server, photo):
    with client_for(server.url) as client:
        usual = [
            [
                (path, body if isinstance(body, bytes) else json.dumps(body).encode())
                for path, body in each
            ]
            for each in worst_requests(client)
        ]
    with_photos = p99_of_small_solves(server, [[("/v1/solve", photo)]] * 8)
    without = p99_of_small_solves(server, usual)
    figure("Small solves beside eight clients that send photos: p99", with_photos, "ms")
    figure("  beside eight that send the worst other inputs", without, "ms")
    goal("  the first over the second", with_photos / without, "x", at_most=3)


def p99_of_small_solves(server, clients):
    deadline = time.monotonic() + LOAD_SECONDS
    with ThreadPoolExecutor(len(clients)) as threads, closing(Wire(server.url)) as wire:
        results = threads.map(partial(keep_sending, server.url, deadline=deadline), clients)
        waits = waits_of_small_solves(wire, deadline)
        assert sum(results, Counter())[200]
    return statistics.quantiles(waits, n=100)[-1]
