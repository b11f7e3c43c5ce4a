"""The secrets in private links."""

import hashlib
import secrets

from overseer.text.words import one_line


def new_secret() -> str:
    """Hexadecimal, since forums and chat programs take `_` and `-` for markup."""
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """The secrets are random and long, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def tag_of(digest: str | None) -> str:
    """Enough of a digest to tell a link from the one that it replaced, so that a page can tell if it has the latest."""
    return (digest or "")[:12]


def link_to(base: str, secret: str) -> str:
    """The secret comes after the `#`, which a browser puts in no request, so no log and no referrer has it."""
    return f"{base.rstrip('/')}/enter#{secret}"


def secret_in(link: str) -> str:
    """Of a link as it is pasted, perhaps from the end of a sentence."""
    return one_line(link).rpartition("#")[2].strip(" .,)>")
