import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.server import serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# The developer's own settings must not reach the services that tests start.
for name in list(os.environ):
    if name.startswith("WORDSEARCH_") and not name.startswith(
        ("WORDSEARCH_TEST_", "WORDSEARCH_KERNEL_")
    ):
        del os.environ[name]


@pytest.fixture
def database_url(tmp_path):
    """A new, empty database."""
    return f"sqlite:///{tmp_path}/wordsearch.db"


@pytest.fixture
def serve(database_url):
    """Starts a service with the given settings. All that one test starts share a database."""
    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(serving(database_url=database_url, **changes))


@pytest.fixture(scope="module")
def module_database_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('data')}/wordsearch.db"


@pytest.fixture(scope="module")
def client(module_database_url):
    """A client of a service with default settings, which the tests of one module share."""
    with serving(database_url=module_database_url) as client:
        yield client
