"""The README and the manual, held to the code."""

import json
import re
from pathlib import Path

import pytest

from tests.clients.examples import need, run
from wordsearch import limits
from wordsearch.storage.backend import ENGINE_OPTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These stand with their subjects: a default, a rule of a format, and three that users can't count.
NOT_IN_THE_TABLES = {"MIB", "DEFAULT_PAGE_SIZE", "MAX_STRICT_WORDS", "MAX_SEED"}
NOT_IN_THE_TABLES |= {"MAX_MESSAGE_LENGTH", "MAX_MAP_REGIONS", "MAX_REPORT_CELLS"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}) |" not in readme] == []


def test_the_page_of_limits_has_the_numbers_of_the_code():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    stated = {
        int(digits.replace(",", "")) * (limits.MIB if unit else 1)
        for digits, unit in re.findall(r"(\d+(?:,\d{3})*)( MiB)?", page)
    }
    names = {name for name in vars(limits) if name.isupper()} - NOT_IN_THE_TABLES
    assert {name for name in names if getattr(limits, name) not in stated} == set()


def test_the_manual_has_the_number_of_connections():
    most = ENGINE_OPTIONS["pool_size"] + ENGINE_OPTIONS["max_overflow"]
    assert re.search(
        rf"at most\s{most} connections", (ROOT / "docs/operations.md").read_text("utf-8")
    )


def is_part_of(shown, answer):
    if isinstance(shown, dict):
        return all(is_part_of(value, answer[name]) for name, value in shown.items())
    if isinstance(shown, list):
        return len(shown) == len(answer) and all(map(is_part_of, shown, answer))
    return shown == answer


def test_the_readmes_calls_get_the_answers_that_it_shows(client, tmp_path):
    need("curl")
    (tmp_path / "service").symlink_to(ROOT / "service")
    calls = re.findall(r"```sh\n([^`]*)```\n\n```json\n([^`]*)```", PAGES[0].read_text("utf-8"))
    assert len(calls) == 3
    for script, shown in calls:
        aimed = script.replace("localhost:8000", client.base_url.netloc.decode())
        answer = json.loads(run(tmp_path, "sh", "-ec", aimed))
        assert is_part_of(json.loads(shown.replace(", …", "")), answer), answer
