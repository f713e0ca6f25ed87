"""Running the application in uvicorn, as one process or several."""

import ctypes
import gc
import ipaddress
import os
import platform
import signal
import sys
import tempfile
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import structlog
import uvicorn

from wordsearch.application.children import when_parent_ends
from wordsearch.logs import configure_logs
from wordsearch.settings import Settings

if TYPE_CHECKING:
    from fastapi import FastAPI

UVICORN_OPTIONS: dict[str, Any] = {
    "http": "wordsearch.api.connections:Connection",
    "ws": "none",
    "lifespan": "on",
    "log_config": None,
    "access_log": False,
    "proxy_headers": True,  # from FORWARDED_ALLOW_IPS, for the scheme of a play link
    "server_header": False,
    "timeout_keep_alive": 75,  # longer than a balancer's, so that none closes under a request
    "timeout_graceful_shutdown": 30,
    "timeout_worker_healthcheck": 60,
}
_M_ARENA_MAX = -8  # from glibc's malloc.h


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    if not settings.api_keys and not _is_loopback(host):
        structlog.get_logger().warning(
            "no_keys",
            host=host,
            reason="Whoever reaches this address can read and delete all that is stored. "
            "Set WORDSEARCH_API_KEYS.",
        )
    with ExitStack() as stack:
        if workers > 1:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="wordsearch-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        factory = f"{__name__}:{start_worker.__name__}"
        uvicorn.run(factory, factory=True, host=host, port=port, workers=workers, **UVICORN_OPTIONS)


def start_worker() -> "FastAPI":
    """The application, in a process that is tuned to serve it and does nothing else."""
    if platform.libc_ver()[0] == "glibc":  # one heap, or each thread's keeps its largest job's size
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    gc.disable()  # what a start makes is kept for good, so collecting would only slow it
    from wordsearch.api.app import create_app
    from wordsearch.application.warmup import warm_up

    settings = Settings()
    configure_logs(settings.log_level)
    when_parent_ends(lambda: os.kill(os.getpid(), signal.SIGTERM))
    app = create_app(settings)
    warm_up()
    gc.freeze()
    gc.set_threshold(20_000)  # a big answer is many objects, and none of them is in a cycle
    gc.enable()
    # A small request gives up the GIL dozens of times, and waits this long for it each time.
    sys.setswitchinterval(0.0005)
    return app


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
