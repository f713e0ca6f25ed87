"""Warnings about pages that print, but not as their author would wish."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from wordsearch.findings import Finding, quoted
from wordsearch.printing.flow import PAPERS, Flow
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.puzzle_page import fits_one_page
from wordsearch.printing.sheet import Sheet

_KDP_PAGE_COUNTS = range(24, 828 + 1)


def warnings_about(flow: Flow, options: PrintOptions) -> Iterator[Finding]:
    if flow.running_on:
        yield _about_long_lists(flow, options)
    is_for_sale = flow.paper.bound and options.is_trade_size and not options.answers_only
    if is_for_sale and len(flow.pages) not in _KDP_PAGE_COUNTS:
        message = (
            f"The book's page count is {len(flow.pages):,}; "
            f"Amazon KDP prints {_KDP_PAGE_COUNTS[0]} to {_KDP_PAGE_COUNTS[-1]} pages."
        )
        yield Finding("page_count_out_of_range", message)


def _about_long_lists(flow: Flow, options: PrintOptions) -> Finding:
    """One warning for all of them, at the longest."""
    title, sheet = max(flow.running_on, key=lambda each: _list_length(each[1]))
    message = f"The list of {quoted(title)}" if title else "The list"
    message += " does not fit on its grid's page"
    if others := len(flow.running_on) - 1:
        message += f", and neither do {others:,} more" if others > 1 else ", nor does one more"
    if remedies := list(_what_would_fit(flow, title, sheet, options)):
        message += f". It would fit {', or '.join(remedies)}"
    return Finding("list_does_not_fit", f"{message}.", sheet.place)


def _list_length(sheet: Sheet) -> int:
    return sum(len(entry.text(solved=False)) for entry in sheet.listed)


def _what_would_fit(flow: Flow, title: str, sheet: Sheet, options: PrintOptions) -> Iterator[str]:
    def fits(options: PrintOptions = options, words: int | None = None) -> bool:
        paper = PAPERS[options.page]._replace(gutter=flow.paper.gutter)
        shorter = replace(sheet, entries=sheet.listed[:words] + sheet.secret)
        return fits_one_page(paper, flow.typesetter, shorter, title, options)

    smallest_first = sorted(PAPERS, key=lambda name: PAPERS[name].width * PAPERS[name].height)
    if page := next((each for each in smallest_first if fits(replace(options, page=each))), None):
        yield f"on {page} paper"
    if options.large_print and fits(replace(options, large_print=False)):
        yield "without large print"
    counts = range(1, len(sheet.listed))
    if most := bisect_left(counts, True, key=lambda count: not fits(words=count)):
        yield f"with {most:,} of its {len(sheet.listed):,} words"
