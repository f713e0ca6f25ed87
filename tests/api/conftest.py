import pytest

from tests.server import client_for

KEYS = "ann:the-secret-of-ann,bob:the-secret-of-bob"


@pytest.fixture
def people(serve):
    """Two owners, and a visitor with no key."""
    visitor = serve(api_keys=KEYS)
    ann, bob = (
        client_for(visitor.base_url, headers={"Authorization": f"Bearer the-secret-of-{name}"})
        for name in ("ann", "bob")
    )
    with ann, bob:
        yield ann, bob, visitor
