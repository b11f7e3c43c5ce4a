"""One server's settings, and the services behind it."""

import re
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request

from overseer.service.web.hosting import Hosting


@dataclass(frozen=True)
class Settings:
    """`host_digest` is the hash of the host's key. `url` is where players reach the server, if it is known."""

    host_digest: str
    database: str | None = None
    url: str = ""


def is_local(address: str) -> bool:
    """Whether the address means another machine to everyone else."""
    return bool(re.fullmatch(r"localhost|127(\.\d+){3}|0\.0\.0\.0|::1?", urlsplit(address).hostname or ""))


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def address_of(request: Request) -> str:
    return settings_of(request).url or str(request.base_url)


async def _hosting(request: Request) -> Hosting:
    hosting: Hosting = request.app.state.hosting
    return hosting


Services = Annotated[Hosting, Depends(_hosting)]
