"""What every route under /v1 does first: check the key, the query, and a JSON body.

An endpoint that is a plain function then runs in a thread. One that receives an upload is async,
so that a slow sender takes no thread, and calls `in_thread` itself.
"""

import inspect
from collections import Counter
from collections.abc import Callable, Coroutine
from functools import cached_property, lru_cache
from typing import Annotated, Any, cast, get_origin

from fastapi import APIRouter, Depends, Request, Response
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.datastructures import QueryParams

from wordsearch.api.bodies import read_body
from wordsearch.api.keys import owner_of
from wordsearch.api.threads import in_thread
from wordsearch.application.services import Services
from wordsearch.errors import InvalidRequest, NotFound, Unauthorized
from wordsearch.findings import Findings, Place, excerpt, quoted
from wordsearch.formats.exact.json_syntax import parse_json
from wordsearch.limits import MAX_BODY_BYTES
from wordsearch.schemas.checking import validated
from wordsearch.schemas.fields import CONTROL_CHARACTER

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

_SHORT_QUERY_BYTES = 200


class KeyedRoute(APIRoute):
    """Needs a key, when keys are set."""

    needs_key = True

    def get_route_handler(self) -> Handler:
        handle = self._endpoint_handler()

        async def check_and_handle(request: Request) -> Response:
            state = request.scope["state"]
            owner = state["owner"] = owner_of(request, state["services"].settings)
            if self.needs_key and owner is None:
                raise key_wanted()
            if any(map(CONTROL_CHARACTER.search, request.path_params.values())):
                raise NotFound("No id has a control character.")
            return await handle(request)

        return check_and_handle

    def _endpoint_handler(self) -> Handler:
        is_async = inspect.iscoroutinefunction(self.endpoint)
        handle = super().get_route_handler() if is_async else self._threaded_handler()

        async def check_query_and_handle(request: Request) -> Response:
            self._check_query(request.query_params)
            return await handle(request)

        return check_query_and_handle

    def _threaded_handler(self) -> Handler:
        """The handler of a plain function. It also takes over the body parameter, if there is one.

        FastAPI would read a body without our limits, and check it on the event loop.
        """
        bodies = {each.name: each.field_info.annotation for each in self.dependant.body_params}
        takes_request = self.dependant.request_param_name is not None

        def respond(request: Request, data: bytes, arguments: dict[str, Any]) -> Any:
            for name, model in bodies.items():
                services_of(request).lanes.enter_for_one_pass(len(data))
                # No body at all means that every field takes its default.
                value = parse_json(data.strip() or b"{}")
                arguments[name] = validated(cast("type[BaseModel]", model), value, "body")
            return self.endpoint(**arguments | ({"request": request} if takes_request else {}))

        async def endpoint(request: Request, **arguments: Any) -> Any:
            data = await read_body(request, MAX_BODY_BYTES) if bodies else b""
            return await in_thread(request, respond, request, data, arguments)

        signature = inspect.signature(self.endpoint)
        parameters = {"request": inspect.signature(endpoint).parameters["request"]}
        parameters |= {k: v for k, v in signature.parameters.items() if k not in bodies}
        endpoint.__signature__ = signature.replace(parameters=[*parameters.values()])  # type: ignore[attr-defined]
        return APIRoute(
            self.path,
            endpoint,
            methods=self.methods,
            dependencies=self.dependencies,
            response_model=self.response_model,
            response_class=self.response_class,
            status_code=self.status_code,
        ).get_route_handler()

    @cached_property
    def _may_repeat(self) -> dict[str, bool]:
        """For each query parameter, whether it takes several values."""
        return {
            field.alias: get_origin(field.field_info.annotation) is list
            for field in get_flat_params(self.dependant)
            if field.alias not in self.param_convertors and _is_query(field.field_info)
        }

    def _check_query(self, query: QueryParams) -> None:
        names = [name for name, _ in query.multi_items()]
        if len(self._may_repeat.keys() & names) == len(names):
            return
        faults = Findings()
        for name, count in Counter(names).items():
            place = Place(parameter=excerpt(name))
            if name not in self._may_repeat:
                known = ", ".join(self._may_repeat) or "none"
                message = f"The parameter {quoted(name)} is unknown; this route takes {known}."
                faults.add("unknown_parameter", message, place)
            elif count > 1 and not self._may_repeat[name]:
                message = f"The parameter {name} is given {count} times; expected one value."
                faults.add("repeated_parameter", message, place)
        if faults:
            raise InvalidRequest.of(faults.listed())


class OpenRoute(KeyedRoute):
    """Decides for itself what a caller without a key may do."""

    needs_key = False


class DirectRoute(KeyedRoute):
    """For an endpoint that takes only the request, ids and query groups, and returns a Response.

    FastAPI inspects every parameter's type anew for each request, which takes longer than
    solving a small puzzle. Here pydantic is given the query as it came, and since a client tends
    to repeat its query, short ones are remembered.
    """

    def _endpoint_handler(self) -> Handler:
        wanted = self.dependant
        if wanted.dependencies or wanted.body_params or wanted.header_params:
            raise TypeError(f"{self.name} has a dependency, body or header; use a KeyedRoute.")
        ids = {field.name: field.alias for field in wanted.path_params}
        remembering = lru_cache(maxsize=256)(self._query_groups)

        async def handle(request: Request) -> Response:
            query = request.scope["query_string"]
            groups_of = remembering if len(query) <= _SHORT_QUERY_BYTES else self._query_groups
            given = {name: request.path_params[alias] for name, alias in ids.items()}
            response: Response = await self.endpoint(request, **given, **groups_of(query))
            return response

        return handle

    def _query_groups(self, query_string: bytes) -> dict[str, Any]:
        query = QueryParams(query_string)
        self._check_query(query)
        given = {
            name: query.getlist(name) if self._may_repeat[name] else query[name] for name in query
        }
        groups: dict[str, Any] = {
            field.name: field.field_info.annotation for field in self.dependant.query_params
        }
        return {name: validated(group, given, "query") for name, group in groups.items()}


def _is_query(field_info: Any) -> bool:
    """The fields of a query group carry no mark of their own."""
    return isinstance(field_info, Query) or not hasattr(field_info, "in_")


def api_router(tag: str, route_class: type[KeyedRoute] = KeyedRoute) -> APIRouter:
    """A router under /v1, whose operation ids are the names of its functions."""
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=route_class,
        generate_unique_id_function=lambda route: route.name,
    )


def key_wanted() -> Unauthorized:
    return Unauthorized("This service needs a key, sent as the header Authorization: Bearer KEY.")


def public_path(request: Request, path: str) -> str:
    """One of our paths as the caller must write it, also behind a proxy's prefix."""
    return f"{request.scope.get('root_path', '')}{path}"


def services_of(request: Request) -> Services:
    services: Services = request.scope["state"]["services"]
    return services


async def _services(request: Request) -> Services:
    return services_of(request)


async def _owner(request: Request) -> str | None:
    owner: str | None = request.state.owner
    return owner


AppServices = Annotated[Services, Depends(_services)]
Owner = Annotated[str, Depends(_owner)]
OwnerIfKeyed = Annotated[str | None, Depends(_owner)]  # for an OpenRoute
