"""Prometheus metrics. Several workers add theirs up through files in a shared folder."""

import os
from pathlib import Path
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from wordsearch import __version__
from wordsearch.application.services import Services

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ours: dict[str, Any] = {"namespace": "wordsearch", "registry": self._registry}
        summed: dict[str, Any] = ours | {"multiprocess_mode": "livesum"}
        self._requests = Counter(
            "requests", "Requests answered.", ["method", "route", "status"], **ours
        )
        self._durations = Histogram(
            "request_duration_seconds",
            "From a request's headers to the end of its answer.",
            ["method", "route"],
            buckets=_BUCKETS,
            **ours,
        )
        self._jobs = Gauge("jobs", "Work that is running or waiting.", ["lane"], **summed)
        self._cache = Gauge("cache_bytes", "The size of the cache.", **summed)
        version = Gauge(
            "build_info", "1, with the release.", ["version"], multiprocess_mode="livemax", **ours
        )
        version.labels(__version__).set(1)
        self._series: dict[tuple[str, str, int], tuple[Counter, Histogram]] = {}

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        key = method, route, status
        if key not in self._series:  # `labels` costs more than counting does
            self._series[key] = self._requests.labels(*key), self._durations.labels(method, route)
        requests, durations = self._series[key]
        requests.inc()
        durations.observe(seconds)

    def sample(self, services: Services) -> None:
        self._cache.set(services.cache.nbytes)
        for lane in services.lanes.all:
            self._jobs.labels(lane.name).set(lane.jobs)

    def text(self) -> bytes:
        folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
        if not folder:
            return generate_latest(self._registry)
        _forget_gauges_of_dead_workers(Path(folder))
        return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]


def _forget_gauges_of_dead_workers(folder: Path) -> None:
    if os.name != "posix":  # elsewhere, signal 0 is no harmless question
        return
    for path in folder.glob("gauge_live*.db"):
        pid = int(path.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except OSError:
            path.unlink(missing_ok=True)
