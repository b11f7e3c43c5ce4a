"""The secrets in private links."""

import hashlib
import secrets


def new_secret() -> str:
    """Hexadecimal, since forums and chat programs take `_` and `-` for markup."""
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """The secrets are random and long, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
