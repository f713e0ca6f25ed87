"""Write down what this version promises: python -m tests.release.freeze

It needs PostgreSQL's programs. Run it as a release is made, and never again for that version.
"""

import tempfile

from tests.postgres import running_postgres
from tests.release import contract, databases, interfaces, limits, replay, samples, snapshots, usage
from tests.server import serving
from wordsearch import __version__
from wordsearch.logs import configure_logs


def take_snapshots():
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        url = f"sqlite:///{folder}/wordsearch.db"
        schema = {
            "sqlite": databases.schema_statements(url),
            "postgresql": databases.schema_statements(postgres.new_database()),
        }
        with serving(database_url=url, api_keys=usage.KEYS) as client:
            client.headers.update(usage.HEADERS)
            calls = usage.fill(client)
            rows = databases.dump(url)
            answers = [{"request": call, "answer": usage.outcome(client, call)} for call in calls]
            openapi = client.get("/openapi.json").json()
    return {
        "contract": contract.promises(openapi),
        "interfaces": interfaces.promises(),
        "schema": schema,
        "rows": rows,
        "answers": answers,
        **record_behaviour(),
    }


def record_behaviour():
    """What a service with default settings answers to the sample requests, and at its limits."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(database_url=f"sqlite:///{folder}/wordsearch.db") as client,
    ):
        return {
            "requests": {
                name: {"request": request, "answer": replay.outcome(client, request)}
                for name, request in samples.all_requests().items()
            },
            "limits": {
                name: {"most": most, "answer": limits.outcome(client, name, most)}
                for name, (most, _) in limits.LIMITS.items()
            },
        }


if __name__ == "__main__":
    configure_logs("warning")
    for name, snapshot in take_snapshots().items():
        print(snapshots.save(__version__, name, snapshot))
