"""The application, and running it."""

import mimetypes
import os
from importlib.metadata import version

import msgspec
import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from overseer.lab.lifeline import end_with_parent
from overseer.service.web.hosting import Hosting
from overseer.web.guard import Guard
from overseer.web.refusals import API, FAULTS, answer_fault
from overseer.web.routes import (
    api,
    builder,
    campaigns,
    characters,
    door,
    edits,
    games,
    lab,
    lineups,
    lobby,
    pastes,
    rules,
    screen,
    seats,
    table,
    workshop,
)
from overseer.web.site import Settings

PAGES = (
    *(door, seats, lobby, games, lineups, table, screen, edits, pastes),
    *(builder, characters, rules, lab, workshop, *campaigns.PAGES),
)

_SETTINGS_VARIABLE = "_OVERSEER_WORKER_SETTINGS"
# Python asks the Windows registry, which may call a script plain text. A browser then refuses to run it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Overseer",
        summary="A referee for role-playing combat played by post.",
        version=version("overseer-rpg"),
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from another site.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    for fault in FAULTS:
        app.add_exception_handler(fault, answer_fault)
    app.state.settings, app.state.hosting = settings, Hosting(settings.database)
    app.add_middleware(Guard)
    for ending, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(packages=[("overseer.web", "static")]))
    app.include_router(api.router)
    for module in PAGES:
        app.include_router(module.router, include_in_schema=False)
    return app


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Serve until interrupted. Each worker is a process, and makes an application of its own."""
    os.environ[_SETTINGS_VARIABLE] = msgspec.json.encode(settings).decode()
    uvicorn.run(
        f"{__name__}:worker_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        log_level="warning",
        # A proxy may be anywhere. Only the scheme that it reports is used, and a false one misleads only its sender.
        forwarded_allow_ips="*",
    )


def worker_app() -> FastAPI:
    end_with_parent()
    return create_app(msgspec.json.decode(os.environ[_SETTINGS_VARIABLE], type=Settings))
