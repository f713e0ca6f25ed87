from io import BytesIO

import pytest
from PIL import Image

from tests.api.checks import refusal
from tests.printing.reading import pdf_texts
from tests.printing.spreadsheets import workbook_of
from wordsearch.limits import MAX_BOOK_BYTES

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


def from_spreadsheet(client, file, query="", **parts):
    return client.post(f"/v1/books?{query}", files={"file": file}, data=parts)


def test_front_matter_and_the_page_count_reach_the_caller(client):
    front = {"title": "Zoo", "author": "Ann", "copyright": "© Ann\r\n2026", "instructions": True}
    answer = client.post("/v1/books", json=front | {"contents": True, "puzzles": [PETS]})
    starts = [page.splitlines()[:2] for page in pdf_texts(answer.content)]
    assert starts[:2] == [["Zoo", "Ann"], ["© Ann", "2026"]]
    assert [start[0] for start in starts[2:]] == ["Contents", "How to play", "1. Pets"]
    assert answer.headers["x-page-count"] == "5"


def test_one_page_of_a_book_can_be_previewed(client):
    answer = book(client, PETS, PETS, to="png", page="6x9", dpi=40, page_number=2)
    assert Image.open(BytesIO(answer.content)).size == (240, 360)
    assert (answer.headers["content-type"], answer.headers["x-page-count"]) == ("image/png", "2")


@pytest.mark.parametrize(("count", "status"), [(1, 200), (3, 422)])
def test_answers_per_page_is_one_of_four_numbers(client, count, status):
    answer = book(client, PETS, PETS, answers_only=True, answers_per_page=count)
    assert answer.status_code == status
    assert answer.headers.get("x-page-count") == ("2" if status == 200 else None)


def test_only_its_owner_puts_a_stored_puzzle_into_a_book(serve):
    client = serve(api_keys=f"ann:{'a' * 32},bo:{'b' * 32}")
    ann, bo = ({"Authorization": f"Bearer {letter * 32}"} for letter in "ab")
    stored = client.post("/v1/puzzles", json=PETS, headers=ann).json()["id"]
    by_id, given = (
        {"puzzles": [{"id": "sample"}, *[each] * 11]} for each in ({"id": stored}, PETS)
    )
    first, second = (client.post("/v1/books", json=each, headers=ann) for each in (by_id, given))
    assert pdf_texts(first.content) == pdf_texts(second.content)
    findings = refusal(client.post("/v1/books", json=by_id, headers=bo), 404, "not_found")
    assert pointers(findings) == [f"/puzzles/{index}" for index in range(1, 12)]


def test_a_workbook_and_its_csv_give_the_same_book(client):
    rows = [["Pets", "Night"], ["cat", "owl - it hoots"], ["guinea pig", "bat"]]
    parts = {"title": "Zoo", "contents": "true", "generate": '{"seed": 1, "width": 11}'}
    from_csv, from_workbook = (
        pdf_texts(from_spreadsheet(client, file, **parts).content)
        for file in ("\n".join(map(",".join, rows)).encode(), workbook_of(Lists=rows))
    )
    *_, pets, night = from_csv
    assert from_csv == from_workbook
    assert pets.startswith("1. Pets")
    assert "GUINEA PIG" in pets
    assert night.splitlines()[-3:-1] == ["1. it hoots", "BAT"]
    assert len(night.splitlines()[1].replace(" ", "")) == 11


def test_the_charset_or_the_language_says_how_to_read_a_csv_file(client):
    file = "Звери\nкот\nлиса".encode("cp1251")
    for query, parts in (("charset=windows-1251", {}), ("", {"generate": '{"language": "ru"}'})):
        assert "ЛИСА" in pdf_texts(from_spreadsheet(client, file, query, **parts).content)[0]


def test_the_faulty_cells_of_several_columns_are_named_together(client):
    file = workbook_of(Zoo=[["Pets", "Farm", "Sea"], ["cat", "cow", "c0d"], ["d0g", "pig", "eel"]])
    findings = refusal(from_spreadsheet(client, file), 422, "invalid_request")
    assert [(each["sheet"], each["cell"]) for each in findings] == [("Zoo", "A3"), ("Zoo", "C2")]
    assert findings[0]["message"].startswith('In cell A3 of the sheet "Zoo" ("Pets"): ')


@pytest.mark.parametrize(
    ("file", "generate", "code", "cell"),
    [
        ("A,B\ncat,elephant", '{"width": 4, "height": 4}', "words_do_not_fit", "B1"),
        ("A,B\ncat,owl - 猫", "{}", "cannot_export", "B1"),
        ("A,B\ncat,o\x07wl", "{}", "invalid_request", "B2"),
        ("A,B\ncat,owl - it\x07hoots", "{}", "invalid_request", "B2"),
    ],
)
def test_any_refusal_of_a_column_names_a_cell(client, file, generate, code, cell):
    findings = refusal(from_spreadsheet(client, file.encode(), generate=generate), 422, code)
    assert {finding["cell"] for finding in findings} == {cell}


@pytest.mark.parametrize(
    ("parts", "pointer"),
    [
        ({"generate": "{level: 1}"}, "/generate"),
        ({"generate": '{"lvl": 1}'}, "/generate/lvl"),
        ({"generate": '{"width": 0}'}, "/generate/width"),
        ({"generate": '{"words": ["cat"]}'}, "/generate/words"),
        ({"contents": "maybe"}, "/contents"),
        ({"author": b"\xff"}, "/author"),
        ({"copyright": "a" * 10_001}, "/copyright"),
    ],
)
def test_a_bad_part_of_the_form_is_named(client, parts, pointer):
    findings = refusal(from_spreadsheet(client, b"Pets\ncat", **parts), 422, "invalid_request")
    assert pointers(findings) == [pointer]


@pytest.mark.parametrize(
    "file",
    [
        b"Pets,Night\n# shape: heart,owl\ncat,bat\nCat,# level: 1",
        b"Theme,Word,Shape,Level\nPets,cat,Heart,\nPets,Cat,,\nNight,owl,,1\nNight,bat,,",
    ],
)
def test_a_summary_has_the_page_count_the_warnings_and_each_lists_request(client, file):
    summary, drawn = (
        client.post("/v1/books", files={"file": file}, params={"to": to, "page": "5.5x8.5"})
        for to in ("json", "pdf")
    )

    warnings = summary.json()["warnings"]
    assert [each["code"] for each in warnings] == ["duplicate_word", "page_count_out_of_range"]
    assert (summary.json()["page_count"], drawn.headers["x-warning-count"]) == (2, "2")
    assert summary.json()["lists"] == [
        {"title": "Pets", "words": ["cat", "Cat"], "shape": "heart"},
        {"title": "Night", "words": ["owl", "bat"], "level": 1},
    ]


def test_a_faulty_setting_is_refused_at_its_cell(client):
    answer = client.post("/v1/books", files={"file": b"Pets\ncat\n# shape: blob"})
    assert [each["cell"] for each in refusal(answer, 422, "invalid_request")] == ["A3"]
