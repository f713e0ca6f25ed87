"""A reading that involved a guess checks itself, and says what stays doubtful."""

from html import escape

import pytest

from tests.builders import codes
from tests.formats.documents.samples import FARM, SEA, Drawing, cells_of, column_of, hiding, xlsx
from tests.formats.helpers import content, contents, reading, refusal
from tests.formats.test_plain import LISTS, ROWS, SPACED, WORDS

GRID = "\n".join(map(" ".join, FARM.rows))
LIST = "\n".join(FARM.labels)


def doubts(data, words=None):
    """The warnings, without a typed file's notices of its unused lines."""
    warnings = reading(data, words).warnings
    return [(w.code, w.word) for w in warnings if w.word or w.code != "ignored_line"]


def test_a_sound_puzzle_gets_no_warning():
    assert reading(f"Farm\n\n{GRID}\n\n{LIST}").warnings == ()


@pytest.mark.parametrize(
    "file", [GRID, Drawing().grid(FARM).file(), xlsx(S=cells_of(FARM))], ids=["text", "pdf", "xlsx"]
)
def test_a_grid_without_a_list_says_so_unless_one_is_sent(file):
    assert doubts(file) == [("no_word_list", None)]
    assert doubts(file, LIST) == []


@pytest.mark.parametrize("file", ["WORDSEARCH 3 1 CAT {}", b"\3\1CAT{DOG}", {"grid": ["CAT"]}])
def test_the_exact_formats_are_not_doubted(file):
    assert reading(file).warnings == ()


def test_a_list_of_which_over_a_third_is_missing_is_kept_and_doubted():
    assert doubts(f"{GRID}\n\n{LIST}\nWalrus\nPenguin\nOtter") == []
    text = f"{GRID}\n\n{LIST}\nWalrus\nPenguin\nOtter\nLobster"
    assert doubts(text) == [("doubtful_reading", None)]
    assert contents(text)[1] == [*FARM.words, "WALRUS", "PENGUIN", "OTTER", "LOBSTER"]


def test_a_dictionary_as_a_separate_list_is_no_reason_for_doubt():
    assert doubts(GRID, "\n".join(hiding([], seed=9, height=40).rows)) == []


def test_a_word_that_the_grid_has_and_the_list_lacks_is_named():
    listed = ", ".join(label for label in FARM.labels if label != "Tractor")
    text = f"{GRID}\n\n{listed}\n\nFor one more point, find the big red tractor as well."
    assert doubts(text) == [("ignored_line", "TRACTOR")]
    assert doubts(f"Tractor\n\n{GRID}\n\n{listed}") == []


def test_a_first_word_that_may_be_a_heading_is_kept_and_doubted():
    assert doubts(f"{GRID}\n\nAnimals\n{LIST}") == [("doubtful_reading", None)]
    assert doubts(f"{GRID}\n\nWords:\nWalrus\n{LIST}") == []


def test_a_document_with_one_word_is_doubted():
    assert doubts(Drawing().grid(FARM).lines(["Tractor"]).file()) == [("doubtful_reading", None)]


@pytest.mark.parametrize(
    ("left", "top", "rows"),
    [(60, 340, ["QWZKJV"]), (320, 100, list("QWZKJV")), (80, 80, ["Q"])],
    ids=["row", "column", "one letter"],
)
def test_letters_in_line_with_the_grid_are_not_lost_in_silence(left, top, rows):
    drawing = Drawing().grid(FARM).lines(FARM.labels)
    drawing.set_font_size(6.5)
    read = reading(drawing.grid(FARM._replace(rows=rows), left, top).file())
    assert (content(read.puzzle), set(codes(read.warnings))) == (FARM.content, {"uncertain_edge"})


def test_a_stray_letter_that_adds_a_column_is_not_gained_in_silence():
    sheet = xlsx(S=cells_of(FARM) | {(3, 12): "Q"} | column_of(FARM.labels, 13, 0))
    assert doubts(sheet) == [("empty_cell", None)] * 11


def test_a_typed_row_that_was_set_apart_is_not_lost_in_silence():
    text = "\n".join([*FARM.rows, "", "QWZKJVXBYFQW", *FARM.words])
    assert ("uncertain_edge", None) in doubts(text)


def test_cells_that_are_empty_here_and_there_are_no_shape():
    cells = {(row, col): c for (row, col), c in cells_of(SEA).items() if (row + 2 * col) % 7}
    assert "empty_cell" in codes(reading(xlsx(S=cells | column_of(SEA.labels, 13, 0))).warnings)


@pytest.mark.parametrize("form", ["{word:<16}{row}", "{row}     {word}", '"{word}",{row},'])
def test_a_text_that_fails_the_check_is_read_again_by_its_columns(form):
    words = ["Find these here", *(f"{at}. {each}" for at, each in enumerate(SEA.labels, 1)), "", ""]
    pairs = zip(words, SEA.rows, strict=True)
    text = "\n".join(form.format(word=word, row=" ".join(row)) for word, row in pairs)
    assert contents(text) == SEA.content


def test_a_second_reading_does_not_mend_a_ragged_row():
    text = f"{GRID[:-2]}\n\n{LIST}"
    assert codes(refusal(text).findings) == ["row_length"]


@pytest.mark.parametrize(
    "text",
    [
        *(f"Pets\n\n{SPACED}\n{listed}" for listed in LISTS),
        "4 3\nCATS\nXGOD\nOWLQ\nCAT\nDOG\nOWL",
        "C,A,T,S,,Cat\nX,G,O,D,,Dog\nO,W,L,Q,,Owl",
        "  1 2 3 4\n1 C A T S\n2 X G O D\n3 O W L Q\n\ncat - it purrs\ndog - barks\nowl - hoots",
    ],
)
def test_a_puzzle_reads_the_same_as_text_and_inside_pre(text):
    typed, in_page = reading(text), reading(f"<html><body><pre>{escape(text)}</pre></body></html>")
    assert content(typed.puzzle) == content(in_page.puzzle) == (ROWS, WORDS)
    assert (typed.puzzle.title, in_page.format) == (in_page.puzzle.title, "html")


@pytest.mark.parametrize("sign", "+·-")
def test_a_blank_is_the_same_sign_in_a_text_and_in_a_sheet(sign):
    rows = [f"{sign}CAT", "DOGS", f"OWL{sign}"]
    sheet = xlsx(S=cells_of(FARM._replace(rows=rows)) | column_of(WORDS, 4, 0))
    assert contents(sheet) == contents("\n".join([*rows, "", *WORDS]))
    assert contents(sheet)[0] == [".CAT", "DOGS", "OWL."]


def test_a_missing_first_word_under_a_larger_heading_is_not_doubted():
    drawing = Drawing().grid(FARM).lines(["Walrus", *FARM.labels])
    drawing.set_font_size(16)
    assert doubts(drawing.lines(["On the farm"], top=380).file()) == []


def test_a_filled_crossword_is_no_grid():
    crossword = FARM._replace(rows=["HORSE..", "E...G..", "NEST.G.", "...O.O.", "...BARN"])
    assert codes(refusal(Drawing().grid(crossword).file()).findings) == ["no_grid"]


def test_a_last_row_alone_on_the_next_page_is_not_lost_in_silence():
    page = Drawing().lines(FARM.labels, top=50)
    page.set_font("courier")
    page.lines(FARM.rows[:-1], top=600).page_break().lines(FARM.rows[-1:], top=50)
    assert ("uncertain_edge", None) in doubts(page.file())


def test_a_first_row_at_the_end_of_the_list_is_not_lost_in_silence():
    listed = ", ".join(FARM.labels)
    table = "\n,".join([f'"{listed}",{FARM.rows[0]}', *FARM.rows[1:]])
    assert contents(table) == FARM.content


def test_a_second_grid_that_is_not_read_is_a_doubt():
    text = "\n".join([GRID, "", LIST, "", "And one more, with no list", *SEA.rows])
    assert any("look like a grid" in each.message for each in reading(text).warnings)
