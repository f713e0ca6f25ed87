"""The marks and phrases that show what kind of line something is.

A colon makes a heading in any language. The phrases here only help where there is none, or
where two headings must be told apart. They are model-written.
"""

import re

DELIMITERS = "\t,;|│，、；،"
QUOTES = '"“”„«»'
BLANK_SIGNS = "-_*#"  # what people type for a blank cell, besides a full stop

_BULLETS = r"\-*+>·–—"  # these have other uses, so within a line they need a space after them
# Dots, arrows, shapes, dingbats, emoji, and the private use area, where Word has its bullets.
_SYMBOLS = r"•‣⁃∙\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\ue000-\uf8ff\U0001f300-\U0001faff"
_WINGDINGS = "oqvØü§"  # what Word's bullets turn into when they lose their font
# What stands before an item of a list: "1.", "(2)", "c)", "-", "➢", "[ ]", "____".
MARKER = re.compile(
    rf"(?<!\S)(?:\(?\d{{1,6}}[.):](?!\d)|\(?[a-z]\)|[{_BULLETS}](?=[ \t])|\[[ x]?\]"
    rf"|[{_SYMBOLS}]\ufe0f?|_{{3,}})"
    rf"|^ {{0,8}}(?:[{_BULLETS}]|[{_WINGDINGS}](?=\t)|[a-z]\.(?=\t| [^\W\d]{{2}})"
    rf"|#?\d{{1,6}}(?=[ \t,;]{{1,8}}(?:- )?\"?[^\W\d]))",
    re.MULTILINE,
)

_AXIS = r"(?:(?:grid )?size|grid|dimensions?|rows?|col(?:umn)?s?|width|height|words)"
_NUMBER = rf"(?:{_AXIS} ?[:=]? *)?[0-9]{{1,4}}(?: {_AXIS})?"
SIZE = re.compile(rf"\(?{_NUMBER}(?:(?: *(?:[x×*,;]|by) *|\s+){_NUMBER}){{0,3}}\)?", re.IGNORECASE)

LABELLED = re.compile(r"([^:：]{1,200})(?::(?:[\s,;]+|$|(?=[^\W\d][^:]*,))|：\s*)")
TITLE_LABEL = re.compile(r"title|titel|titre|t[ií]tulo|titolo|название", re.IGNORECASE)
GRID_HEADING = re.compile(r"\W*(?:the )?(?:grid|puzzle|board|letters)\W*", re.IGNORECASE)
LIST_HEADING = re.compile(
    r"\W*(?:(?:find|search for|look for|circle)(?: all)?(?: the| these)?(?: following)? )?"
    r"(?:(?:[0-9]{1,4} )?(?:hidden |search )?words?"
    r"(?: ?(?:list|bank)| to (?:find|search for)| below)?"
    r"|find these|answers|(?:such|gesuchte )?wörter|wortliste"
    r"|(?:liste des )?mots(?: à trouver)?"
    r"|(?:lista de )?pala[bv]ras|parole|woorden|ord|sanat|słowa|slova|kelimeler|слова|λέξεις)\W*",
    re.IGNORECASE,
)
KEY_HEADING = re.compile(
    r"\W*(?:answer key|key|solutions?|solved|lösung(?:en)?|soluci[oó]n|soluzione|solução"
    r"|oplossing|corrigé|решение)(?: ?\([^()]*\))?\W*",
    re.IGNORECASE,
)

NOTE = re.compile(  # a comment, an aside, a credit, an address, or a field of a form
    r"^(?:#+ |//|\(.* .*\)$|sep=|```)|©|copyright [0-9(]|https?:|www\.|\w\.(?:com|org|net)\b"
    r"|^(?!_).*\w:? ?___",
    re.IGNORECASE,
)
COORDINATES = re.compile(r"\b[0-9]+\b\D{1,12}\b[0-9]+\b")
# Where a word lies, as in "frog (0,0)(3,0)" or "bee E @ (1, 1)".
POSITION = re.compile(
    r"(?:\b[NSEW]{1,2} @ )?[(\[] ?[0-9]{1,4} ?, ?[0-9]{1,4} ?[)\]]"
    r"(?: ?(?:->|-|→|to) ?(?=[(\[])| [NSEW]{1,2}\b)?"
)
SENTENCE = re.compile(r"(?:\w \w+ \w.*[.。…]\)?|\w \w.*[!?]\W{0,8})$")
