"""Telling from a request's key whose resources it may see."""

import hashlib
import hmac

from fastapi import Request
from starlette.types import Scope

from wordsearch.application.services import DEFAULT_OWNER
from wordsearch.settings import Settings


def owner_of(request: Request, settings: Settings) -> str | None:
    """The name that goes with the bearer token, if any. With no keys set, all share one name."""
    if not settings.api_keys:
        return DEFAULT_OWNER
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    # Digests have one length, and every key is compared, so the time taken tells nothing.
    offered = hashlib.sha256(token.strip().encode("latin-1")).digest()
    names = [
        name
        for name, secret in settings.api_keys
        if hmac.compare_digest(offered, hashlib.sha256(secret.get_secret_value().encode()).digest())
    ]
    return names[0] if names and scheme.lower() == "bearer" else None


def share_of(scope: Scope) -> str:
    """Whom a request counts under. Those without a key share one name, until a link is found."""
    return scope["state"].get("owner") or ""
