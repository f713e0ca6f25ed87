"""Probes for whatever runs the service. They need no key."""

from typing import Literal

from fastapi import APIRouter

from wordsearch.api.fields import ResponseBody
from wordsearch.api.problems import problems
from wordsearch.api.routing import AppServices

router = APIRouter(tags=["Operations"])


class Health(ResponseBody):
    status: Literal["ok"]


@router.get("/healthz", summary="Is the process alive?", operation_id="check_health")
async def check_health() -> Health:
    return Health(status="ok")


@router.get(
    "/readyz",
    summary="Can it serve every route?",
    operation_id="check_readiness",
    responses=problems(503),
)
async def check_readiness(services: AppServices) -> Health:
    """The database answers. The kernels are compiled before the service listens at all."""
    await services.pool.storage(services.database.check)
    return Health(status="ok")
