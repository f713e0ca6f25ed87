import re
import socket
from pathlib import Path

import pytest
import uvicorn
from structlog.testing import capture_logs

from tests.operations.calls import command
from wordsearch import cli
from wordsearch.api import server
from wordsearch.settings import Settings


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("MAX_AXIS", "1025", "less than or equal to 1024"),
        ("MAX_FILE_BYTES", "2MiB", "valid integer"),
        ("DICTIONARIES", "no/such/folder", "directory"),
        ("FONTS", __file__, "directory"),
        ("CORS_ORIGINS", "example.org", "expected origins such as .* found example.org"),
        ("CORS_ORIGINS", "https://example.org/app", "expected origins"),
        ("API_KEYS", "hunter2", "expected name:secret"),
        ("API_KEYS", "ann:hunter2,bob:", "expected name:secret"),
        ("API_KEYS", " , ", "expected name:secret"),
        ("API_KEYS", "ann:hunter2,bob:hunter2", "two names share a secret"),
        ("API_KEYS", "a" * 65 + ":hunter2", "more than 64 characters"),
        ("API_KEYS", "ann:hunter2\nbob:other", "printable ASCII"),
        ("API_KEYS", "ann:hunter2 bob:other", "printable ASCII"),
        ("API_KEYS", "ann:hunter2é", "printable ASCII"),
        ("ROOT_PATH", "/a b", "expected a path"),
        ("LOG_LEVEL", "loud", "'debug', 'info'"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/name", "expected sqlite:///PATH"),
        ("API_KEY", "ann:hunter2", "Did you mean WORDSEARCH_API_KEYS"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_secrets(
    name, value, complaint, monkeypatch, tmp_path
):
    monkeypatch.setenv("WORDSEARCH_DATABASE_URL", f"sqlite:///{tmp_path}/db")
    monkeypatch.setenv(f"WORDSEARCH_{name}", value)
    monkeypatch.setattr("sys.argv", ["wordsearch", "migrate"])

    with pytest.raises(SystemExit) as ended:
        cli.main()

    assert re.fullmatch(f"WORDSEARCH_{name}: .*{complaint}.*", ended.value.code)
    assert "hunter2" not in ended.value.code


def test_the_variables_that_kubernetes_sets_for_a_service_of_our_name_pass(monkeypatch, tmp_path):
    for name in ("PORT", "SERVICE_HOST", "SERVICE_PORT", "PORT_8000_TCP", "DB_PORT", "API_PORT"):
        monkeypatch.setenv(f"WORDSEARCH_{name}", "any")
    monkeypatch.setenv("WORDSEARCH_DATABASE_URL", f"sqlite:///{tmp_path}/db")
    monkeypatch.setattr("sys.argv", ["wordsearch", "migrate"])

    cli.main()

    assert (tmp_path / "db").exists()


def test_printed_settings_show_no_secret():
    settings = Settings(api_keys="ann:hunter2", database_url="postgresql://me:hunter2@localhost/x")

    assert "hunter2" not in f"{settings} {settings!r}"


def test_an_unusable_dictionary_ends_the_start_with_one_line(tmp_path):
    (tmp_path / "empty.txt").touch()

    refused = command(
        "serve", "--port", "0", dictionaries=tmp_path, database_url=f"sqlite:///{tmp_path}/db"
    )

    assert refused.returncode == 1
    assert re.fullmatch(r"WORDSEARCH_DICTIONARIES: .*empty.txt has 0 words.*\n", refused.stderr)


def test_a_port_that_is_taken_ends_the_start_and_says_so(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        refused = command("serve", "--port", port, database_url=f"sqlite:///{tmp_path}/db")

    assert refused.returncode != 0
    assert "address already in use" in refused.stderr.lower()


@pytest.mark.parametrize(
    ("host", "keys", "events"),
    [
        ("0.0.0.0", (), ["no_keys"]),
        ("::", (), ["no_keys"]),
        ("puzzles.example", (), ["no_keys"]),
        ("0.0.0.0", "ann:secret", []),
        ("127.0.0.1", (), []),
        ("::1", (), []),
        ("localhost", (), []),
    ],
)
def test_listening_beyond_loopback_without_keys_is_warned_of(host, keys, events, monkeypatch):
    monkeypatch.setattr(uvicorn, "run", lambda *_, **__: None)  # no test listens beyond loopback

    with capture_logs() as lines:
        server.serve(Settings(api_keys=keys), host, port=0, workers=1)

    assert [line["event"] for line in lines if line["log_level"] == "warning"] == events


def test_the_manual_has_every_setting():
    manual = (Path(__file__).parents[2] / "docs/operations.md").read_text()

    for name in Settings.model_fields:
        assert f"| `WORDSEARCH_{name.upper()}` |" in manual
