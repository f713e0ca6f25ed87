"""The interactive docs: Swagger UI from an installed package, so that they need no internet."""

from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

_PAGE = Path(__file__).with_name("docs_page")
# Swagger UI sets styles inline, draws its icons from data URLs, and offers downloads as blobs.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",  # as on the other pages
}


def serve_docs(app: FastAPI) -> None:
    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers=_HEADERS)

    @app.get("/docs/start.js", include_in_schema=False)
    async def script() -> FileResponse:
        return FileResponse(_PAGE / "start.js", media_type="text/javascript")

    app.mount("/docs/swagger", StaticFiles(directory=str(files("fastapi_offline") / "static")))
