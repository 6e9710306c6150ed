"""The routes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.middleware.trustedhost import TrustedHostMiddleware

from extrait import __version__
from extrait.render.html import STYLE_SHEET
from extrait.server.access import Access
from extrait.server.bodies import FORM, JSON
from extrait.server.dispatcher import Dispatcher
from extrait.server.schema import (
    ErrorAnswer,
    FormRequest,
    HealthAnswer,
    ModelsAnswer,
    SummaryAnswer,
    TextRequest,
)

_STATIC = Path(__file__).with_name("static")
# The types are stated, since Windows takes them from a registry that often has them wrong.
_PAGE_FILES = {
    "/": (_STATIC / "index.html", "text/html"),
    "/static/page.css": (STYLE_SHEET, "text/css"),
    "/static/app.css": (_STATIC / "app.css", "text/css"),
    "/static/app.js": (_STATIC / "app.js", "text/javascript"),
    "/static/icon.svg": (_STATIC / "icon.svg", "image/svg+xml"),
}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_REFUSALS = {
    401: "The API key is missing or wrong.",
    403: "The request comes from another web site.",
    408: "The request took too long to arrive.",
    413: "The request is larger than 20 MB.",
    422: "The input or an option cannot be used, or the input hung or crashed its worker.",
    503: "The server is busy. Try again after Retry-After seconds.",
}


def create_app(dispatcher: Dispatcher, access: Access) -> FastAPI:
    app = FastAPI(
        title="extrait",
        summary="Extractive summaries: the sentences that matter, word for word.",
        version=__version__,
        # These two pages would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=access.host_names, www_redirect=False)
    security: dict[str, Any] = {"security": [{"key": []}]} if access.key else {}

    @app.post(
        "/v1/summarize",
        response_model=SummaryAnswer,
        responses=_refusals(*_REFUSALS),
        openapi_extra={"requestBody": _request_body(dispatcher.model_names), **security},
    )
    async def summarize(request: Request) -> Response:
        """Summarize a text or uploaded files. Several give one summary."""
        access.check(request)
        return await dispatcher.answer("summarize", request)

    @app.get("/v1/models", responses=_refusals(401), openapi_extra=security)
    async def models(request: Request) -> ModelsAnswer:
        """List the models that a request may name."""
        access.check(request)
        return ModelsAnswer(default=dispatcher.model_names[0], models=dispatcher.model_names)

    @app.get("/health")
    async def health() -> HealthAnswer:
        """Answer once the models are loaded, however busy the workers are. It needs no key."""
        return HealthAnswer(version=__version__)

    @app.post("/page/read", include_in_schema=False)
    async def read(request: Request) -> Response:
        access.check(request)
        return await dispatcher.answer("read", request)

    @app.post("/page/view", include_in_schema=False)
    async def view(request: Request) -> Response:
        access.check(request)
        return await dispatcher.answer("view", request)

    for path, (file, media_type) in _PAGE_FILES.items():
        endpoint = _constant(file.read_bytes(), media_type)
        app.add_route(path, endpoint, include_in_schema=False)
    if access.key:
        # FastAPI builds the spec once, and serves that object from then on.
        schemes = {"key": {"type": "http", "scheme": "bearer"}}
        app.openapi()["components"]["securitySchemes"] = schemes
    return app


def _constant(content: bytes, media_type: str) -> Callable[[Request], Response]:
    return lambda _: Response(content, headers=_PAGE_HEADERS, media_type=media_type)


def _refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {each: {"model": ErrorAnswer, "description": _REFUSALS[each]} for each in statuses}


def _request_body(model_names: list[str]) -> dict[str, Any]:
    """Describe the two bodies, which FastAPI does not see since the workers parse them."""
    schemas = {JSON: TextRequest.model_json_schema(), FORM: FormRequest.model_json_schema()}
    for schema in schemas.values():
        schema["properties"]["model"]["anyOf"][0] = {"type": "string", "enum": model_names}
    return {"required": True, "content": {kind: {"schema": each} for kind, each in schemas.items()}}
