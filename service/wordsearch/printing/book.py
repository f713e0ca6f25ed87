"""A book: front matter, numbered puzzles, the answers at the back, and margins for binding."""

from collections.abc import Sequence

from wordsearch.core.letters import primary_language
from wordsearch.printing.answer_pages import add_answers
from wordsearch.printing.flow import INCH, PAPERS, Flow, Paper
from wordsearch.printing.front_matter import add_front_matter
from wordsearch.printing.headings import headings_for
from wordsearch.printing.marks import DARK, TextMark, TextStyle
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.puzzle_page import add_puzzle, title_of
from wordsearch.printing.sheet import Sheet, Titled
from wordsearch.printing.typesetter import Typesetter

# Amazon KDP's least inner margin in inches, for books of up to so many pages. It prints none
# longer than 828. Its least outer margin, 0.25 in, is met by every paper.
_KDP_INNER_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
_ROOM_FOR_A_PEN = 0.375 * INCH  # unlike a novel, a puzzle book is written in up to the margin

_SAMPLE_SIZE = 12


def common_language(sheets: Sequence[Sheet]) -> str:
    """The language of a book: that of its puzzles, if those that have one agree."""
    languages = [sheet.language for sheet in sheets if sheet.language]
    agreed = len(set(map(primary_language, languages))) == 1
    return languages[0] if agreed else ""


def lay_out_book(
    front: FrontMatter, sheets: Sequence[Sheet], options: PrintOptions, typesetter: Typesetter
) -> Flow:
    """The inner margin depends on the page count, and the page count on the margin.

    So the book is laid out again until its margin is wide enough. For a thick book, a sample of
    its puzzles predicts the page count, which usually saves that second pass.
    """

    def laid_out(front: FrontMatter, sheets: Sequence[Sheet], paper: Paper) -> Flow:
        flow = Flow(paper, typesetter)
        _add_book(flow, front, sheets, options)
        return flow

    paper = _bound(options, page_count=0)
    if len(sheets) > min(_KDP_INNER_MARGINS):
        sample = sheets[:: len(sheets) // _SAMPLE_SIZE][:_SAMPLE_SIZE]
        pages = laid_out(FrontMatter(), sample, paper).pages
        paper = _bound(options, len(pages) * len(sheets) // _SAMPLE_SIZE)
    while True:
        flow = laid_out(front, sheets, paper)
        needed = _bound(options, len(flow.pages))
        if needed.gutter <= paper.gutter:
            return flow
        paper = needed


def _bound(options: PrintOptions, page_count: int) -> Paper:
    paper = PAPERS[options.page]
    enough = (margin for most, margin in _KDP_INNER_MARGINS.items() if page_count <= most)
    required = next(enough, max(_KDP_INNER_MARGINS.values())) * INCH
    return paper._replace(gutter=max(0, required - paper.margin) + _ROOM_FOR_A_PEN)


def _add_book(
    flow: Flow, front: FrontMatter, sheets: Sequence[Sheet], options: PrintOptions
) -> None:
    typesetter, languages = flow.typesetter, (options.heading_language, common_language(sheets))
    headings = headings_for(typesetter, *languages)
    titles = (
        f"{sheet.number or position}. {title_of(sheet, options, typesetter)}".removesuffix(". ")
        for position, sheet in enumerate(sheets, 1)
    )
    puzzles = list(zip(titles, sheets, strict=True))
    first_pages = []
    references = []
    if not options.answers_only:
        # Contents and instructions make no sense without words, so here English is the last resort.
        front_headings = headings_for(typesetter, *languages, "en")
        contents = [title for title, _ in puzzles] + [front_headings.answers] * options.solution
        references = add_front_matter(
            flow, front, contents, front_headings, large_print=options.large_print
        )
        # Sheets with a name line and no front matter are handed out, and never lie side by side.
        in_spreads = bool(flow.pages) or not options.has_name_line
        first_pages = [_add_puzzle(flow, each, options, in_spreads=in_spreads) for each in puzzles]
    if options.has_answers:
        first_pages.append(len(flow.pages) + 1)
        add_answers(flow, puzzles, headings, options)
    for reference, number in zip(references, first_pages, strict=False):
        reference.fill_in(number)
    _add_page_numbers(flow, size=16 if options.large_print else 10)


def _add_puzzle(flow: Flow, puzzle: Titled, options: PrintOptions, *, in_spreads: bool) -> int:
    """The number of the grid's page: a left-hand one if the list needs the next, to face it."""
    title, sheet = puzzle
    before = len(flow.pages)
    add_puzzle(flow, sheet, title, options, solved=False)
    if in_spreads and before % 2 == 0 and len(flow.pages) > before + 1:
        del flow.pages[before:], flow.running_on[-1]
        flow.new_page(numbered=False)
        return _add_puzzle(flow, puzzle, options, in_spreads=in_spreads)
    return before + 1


def _add_page_numbers(flow: Flow, size: float) -> None:
    for number, page in enumerate(flow.pages, 1):
        if page.numbered:
            x = flow.paper.left_margin(number) + flow.width / 2
            y = page.height - flow.paper.margin + 0.75 * size
            page.marks.append(TextMark(str(number), x, y, size, TextStyle(), "centre", DARK))
