"""The `wordsearch` command."""

import argparse
import json
import sys

import uvicorn
from pydantic import ValidationError

from wordsearch import __version__
from wordsearch.kernel import needs_compiling
from wordsearch.settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(prog="wordsearch", description="The word search service.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the service")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.add_argument("--workers", type=int, default=1, help="processes; default: %(default)s")
    serve.set_defaults(run=_serve)
    commands.add_parser("compile", help="compile the kernels now").set_defaults(run=_compile)
    commands.add_parser("openapi", help="print the HTTP contract").set_defaults(run=_openapi)

    arguments = parser.parse_args()
    arguments.run(arguments)


def _serve(arguments: argparse.Namespace) -> None:
    _settings()
    _compile(arguments)  # here, so that several workers don't each do it
    uvicorn.run(
        "wordsearch.api.app:create_app",
        factory=True,
        host=arguments.host,
        port=arguments.port,
        workers=arguments.workers,
    )


def _compile(_arguments: argparse.Namespace) -> None:
    from wordsearch.application.warmup import warm_up

    if needs_compiling():
        print("Compiling the kernels. This is done once, and takes a while.", file=sys.stderr)
    warm_up()


def _openapi(_arguments: argparse.Namespace) -> None:
    from wordsearch.api.app import create_app

    print(json.dumps(create_app(Settings.model_construct()).openapi(), indent=2))


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        faults = (
            f"WORDSEARCH_{str(error['loc'][0]).upper()}: {error['msg']}"
            for error in invalid.errors()
        )
        sys.exit("\n".join(faults))
