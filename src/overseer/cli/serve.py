"""The command that serves the web table."""

import ipaddress
import os
import re
import socket
import sys
from typing import Annotated

from typer import Option, Typer

from overseer.cli.options import Db
from overseer.cli.output import printing
from overseer.refusal import Refusal
from overseer.text.phrasing import shortened

KEY_VARIABLE = "OVERSEER_HOST_KEY"

commands = Typer()


@commands.command(epilog="Example: overseer serve --samples")
@printing
def serve(
    port: Annotated[int, Option(min=0, max=65_535, help="The port to listen on; 0 takes any that is free.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on. 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    url: Annotated[str, Option(help="The address that players use, if there is a proxy.", show_default=False)] = "",
    workers: Annotated[int, Option(min=1, max=64, help="How many processes answer requests.")] = 1,
    samples: Annotated[bool, Option("--samples", help="Start a sample fight in each game.")] = False,
    db: Db = None,
) -> str:
    """Serve the web table, and print the host's link. Set OVERSEER_HOST_KEY to keep that link between starts."""
    from overseer.service.link_secrets import digest, link_to, new_secret
    from overseer.service.web.hosting import Hosting
    from overseer.web import app
    from overseer.web.site import Settings

    kept_key = _kept_key()
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url):
        raise Refusal(f"“{shortened(url)}” cannot be the address. Give one with no path, as in https://example.org.")
    bound, port = _free(host, port)
    hosting = Hosting(db)  # This brings the schema up to date before any worker starts.
    if samples:
        hosting.start_samples()
    key, here = kept_key or new_secret(), "localhost" if bound.is_unspecified else host
    link = link_to(url or f"http://{f'[{here}]' if ':' in here else here}:{port}", KEY_VARIABLE if kept_key else key)
    print("Overseer is starting. This link is the host's key, so keep it to yourself:", f"\n  {link}\n", sep="\n")
    if kept_key:
        print(f"Put your key in place of {KEY_VARIABLE}. It is not printed, so that it stays out of logs.")
    print("Press Ctrl-C to stop.", flush=True)
    if not bound.is_loopback and not url.startswith("https:"):
        print("Warning: without HTTPS, others on the network can read private links.", file=sys.stderr)
    app.serve(Settings(digest(key), db, url), host, port, workers)
    return "Overseer has stopped."


def _kept_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "")
    if key and not re.fullmatch(r"[\w-]{20,200}", key, re.ASCII):
        raise Refusal(f"{KEY_VARIABLE} must be 20 to 200 letters and digits. “openssl rand -hex 20” makes a good one.")
    return key


def _free(host: str, port: int) -> tuple[ipaddress.IPv4Address | ipaddress.IPv6Address, int]:
    """Try the address first, so that no link is printed for a server that will not start."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            return ipaddress.ip_address(trial.getsockname()[0]), trial.getsockname()[1]
    except (OSError, TypeError) as error:
        raise Refusal(f"Overseer cannot listen there: {error}. Choose another --port or --host.") from None
