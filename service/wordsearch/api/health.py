"""Probes and metrics for whatever runs the service. They need no key."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from wordsearch.api.fields import ResponseBody
from wordsearch.api.metrics import Metrics
from wordsearch.api.problems import problems
from wordsearch.api.routing import AppServices
from wordsearch.api.threads import in_thread
from wordsearch.errors import StorageUnavailable

_READINESS_SECONDS = 2  # a prober wants its answer sooner than a frozen database is given up on

router = APIRouter(tags=["Operations"], generate_unique_id_function=lambda route: route.name)


class Health(ResponseBody):
    status: Literal["ok"]


@router.get("/healthz", summary="Is the process alive?")
async def check_health() -> Health:
    return Health(status="ok")


@router.get("/readyz", summary="Can it serve every route?", responses=problems(503))
async def check_readiness(request: Request, services: AppServices) -> Health:
    """The database answers. The kernels are compiled before the service listens at all."""
    try:
        async with asyncio.timeout(_READINESS_SECONDS):
            await in_thread(request, services.check_database)
    except TimeoutError:
        raise StorageUnavailable("The database did not answer in time. Try again soon.") from None
    return Health(status="ok")


@router.get("/metrics", summary="Metrics for Prometheus", response_class=PlainTextResponse)
async def get_metrics(request: Request, services: AppServices) -> Response:
    """Requests and their durations by route, the work waiting, and the size of the cache."""
    metrics: Metrics = request.app.state.metrics
    metrics.sample(services)
    # Not in a lane: a full queue is just when metrics are wanted.
    return Response(await asyncio.to_thread(metrics.text), media_type=CONTENT_TYPE_PLAIN_0_0_4)
