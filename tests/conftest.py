import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import running_postgres
from tests.server import client_for, serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# The developer's own settings must not reach the services that tests start.
for name in list(os.environ):
    if name.startswith(("WORDSEARCH_", "OTEL_")) and not name.startswith(
        ("WORDSEARCH_TEST_", "WORDSEARCH_KERNEL_")
    ):
        del os.environ[name]
# Nor may the machine's fonts, which would decide what can be printed.
os.environ["XDG_DATA_DIRS"] = os.devnull

# A test here that gets a database runs on SQLite and on PostgreSQL, unless its module never stores.
ON_BOTH_DATABASES = {"api", "application", "operations", "storage"}
NEVER_STORING = {"test_limits", "test_solve", "test_generate", "test_dictionaries", "test_books"}
NEVER_STORING |= {"test_origins", "test_overload", "test_connections", "test_memory"}
NEVER_STORING |= {"test_http", "test_hanging_up", "test_uploads", "test_fair_shares"}


def pytest_generate_tests(metafunc):
    names = metafunc.module.__name__.split(".")
    stores = names[1] in ON_BOTH_DATABASES and names[-1] not in NEVER_STORING
    if stores and "database_kind" in metafunc.fixturenames:
        metafunc.parametrize("database_kind", ["sqlite", "postgresql"], indirect=True)


def pytest_make_parametrize_id(val, argname):
    """A zip, gzip or PDF file holds the time, and parallel workers must agree on test names."""
    is_dated = isinstance(val, bytes) and val.startswith((b"PK", b"\x1f\x8b", b"%PDF"))
    return argname if is_dated else None


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def database_kind(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture(scope="module")
def new_database(request, database_kind, tmp_path_factory):
    """Makes an empty database, and returns its URL."""
    if database_kind == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('data')}/wordsearch.db"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture(scope="module")
def module_database_url(new_database):
    return new_database()


@pytest.fixture
def serve(database_url):
    """Starts a service with the given settings. All that one test starts share a database."""
    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(serving(database_url=database_url, **changes))


@pytest.fixture(scope="module")
def client(module_database_url):
    """A client of a service with default settings, which the tests of one module share."""
    with serving(database_url=module_database_url) as client:
        yield client


@pytest.fixture
def people(serve):
    """Two owners, and a visitor with no key."""
    visitor = serve(api_keys="ann:the-secret-of-ann,bob:the-secret-of-bob")
    ann, bob = (
        client_for(visitor.base_url, headers={"Authorization": f"Bearer the-secret-of-{name}"})
        for name in ("ann", "bob")
    )
    with ann, bob:
        yield ann, bob, visitor
