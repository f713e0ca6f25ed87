import pytest

from tests.api.checks import refusal
from tests.printing.reading import pdf_texts
from wordsearch.errors import CannotExport
from wordsearch.findings import Place
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import MAX_BOOK_BYTES
from wordsearch.printing.options import PrintOptions
from wordsearch.toolkit import exporting

PETS = {"title": "Pets", "grid": ["CATS", "XGOD"], "words": ["cat", "dog"]}
FRUIT = {"words": ["apple", "plum", "pear"], "title": "Fruit", "seed": 1}
HOPELESS = {"generate": {"words": ["elephant"], "width": 3, "height": 3}}
REPETITIVE = {  # has too many occurrences
    "grid": ["AB" * 50] * 100,
    "words": [(pair * 50)[:n] for pair in ("AA", "BB", "AB", "BA") for n in range(1, 101)],
}


def book(client, *puzzles, title=None, **query):
    return client.post("/v1/books", json={"title": title, "puzzles": puzzles}, params=query)


def pointers(findings):
    return [finding["pointer"] for finding in findings]


def test_a_book_holds_given_and_generated_puzzles_in_order(client):
    answer = book(client, PETS, {"generate": FRUIT, "copies": 2}, title="Year 3", solution=True)
    *pages, answers = pdf_texts(answer.content)
    assert pages.pop(1) == ""  # the back of the title page
    assert answer.headers["content-disposition"] == 'attachment; filename="Year-3.pdf"'
    assert [page.splitlines()[0] for page in pages] == ["Year 3", "1. Pets", "2. Fruit", "3. Fruit"]
    assert all(title in answers for title in ("1. Pets", "2. Fruit", "3. Fruit"))


def test_each_pupil_gets_another_sheet_and_the_seed_repeats_them_all(client):
    first, again = (pdf_texts(book(client, {"generate": FRUIT, "copies": 5}).content) for _ in "12")
    assert len({tuple(page.splitlines()[1:-1]) for page in first}) == 5
    assert first == again


def test_a_generated_puzzle_can_be_sent_back_as_an_entry(client):
    puzzle = client.post("/v1/generate", json=FRUIT | {"hidden_message": "Yum"}).json()["puzzle"]
    generated = book(client, {"generate": FRUIT | {"hidden_message": "Yum"}})
    assert pdf_texts(book(client, puzzle).content) == pdf_texts(generated.content)


def test_the_faults_of_several_entries_come_together(client):
    entries = [{"grid": ["A1"]}, PETS, {"generate": {"wdth": 5}}, {"copies": 2}, 7, {"text": "A"}]
    assert set(pointers(refusal(book(client, *entries), 422, "invalid_puzzle"))) == {
        "/puzzles/0/grid/0",
        "/puzzles/2/generate/wdth",
        "/puzzles/3/generate",
        "/puzzles/4",
        "/puzzles/5",
    }


@pytest.mark.parametrize(
    ("entry", "code", "pointer"),
    [
        (HOPELESS, "words_do_not_fit", "/puzzles/1"),
        ({"generate": {"dictionary": "nope"}}, "invalid_request", "/puzzles/1/generate/dictionary"),
        ({"generate": {}, "copies": 0}, "invalid_request", "/puzzles/1/copies"),
        ({"generate": {"words": ["A" + "B" * 100]}}, "cannot_export", "/puzzles/1"),
        ({"generate": FRUIT | {"title": "猫"}, "copies": 3}, "cannot_export", "/puzzles/1"),
        (REPETITIVE, "invalid_puzzle", "/puzzles/1"),
    ],
)
def test_a_refusal_points_at_its_entry(client, entry, code, pointer):
    assert set(pointers(refusal(book(client, PETS, entry), 422, code))) == {pointer}


def test_a_title_that_no_font_draws_is_refused_at_its_place(client):
    assert pointers(refusal(book(client, PETS, title="猫"), 422, "cannot_export")) == ["/title"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"generate": {}, "copies": 500}, "501 puzzles"),
        ({"generate": {"width": 100, "height": 100}, "copies": 100}, "1,000,009 cells"),
        ({"generate": {"count": 200}, "copies": 250}, "50,001 words"),
        ({"generate": {"width": 101}}, "101 wide"),
        ({"generate": {"mask": ["#" * 101]}}, "101 wide"),
        ({"grid": ["A"] * 101}, "101 high"),
    ],
)
def test_a_book_past_a_limit_is_refused_before_anything_is_generated(client, entry, said):
    [finding] = refusal(book(client, HOPELESS, entry), 422, "cannot_export")
    assert (finding["code"], finding["pointer"]) == ("too_large_to_print", "/puzzles/1")
    assert said in finding["message"]


def test_a_book_that_takes_too_long_to_make_is_given_up(client, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_BOOK_CPU_SECONDS", -1)
    series = exporting.Series(Recipe(**FRUIT), 9, Place(pointer="/puzzles/0"))
    with pytest.raises(CannotExport) as raised:  # the service's child process would not be patched
        exporting.book(client.services.toolkit, "", [series], PrintOptions())
    [finding] = raised.value.findings
    assert (finding.code, finding.place.pointer) == ("too_complex", "/puzzles/0")


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({}, "/puzzles"),
        ([], ""),
        ({"puzzles": []}, "/puzzles"),
        ({"puzzles": [PETS] * 501}, "/puzzles"),
        ({"puzzles": [PETS], "title": "a\nb"}, "/title"),
        ({"puzzles": [PETS], "tilte": "a"}, "/tilte"),
    ],
)
def test_a_malformed_book_is_refused(client, body, pointer):
    findings = refusal(client.post("/v1/books", json=body), 422, "invalid_request")
    assert pointers(findings) == [pointer]


def test_a_book_may_be_larger_than_other_bodies_up_to_its_own_limit(client):
    body = b'{"puzzles": [{"grid": ["A"]}]}'.ljust(MAX_BOOK_BYTES)
    assert client.post("/v1/books", content=body).status_code == 200
    refusal(client.post("/v1/books", content=body + b" "), 413, "too_large")
