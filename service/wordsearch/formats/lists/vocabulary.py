"""The marks and phrases that show what kind of line something is.

A colon makes a heading in any language. The phrases here only help where there is none, or
where two headings must be told apart. They are model-written.
"""

import re

GLANCE = 256  # this much of a line shows what kind it is
DELIMITERS = "\t,;|│，、；،"
QUOTES = '"“”„«»'

# Dots, arrows, shapes, dingbats, emoji, and the private use area, where Word has its bullets.
_SYMBOLS = r"•‣⁃∙\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\ue000-\uf8ff\U0001f300-\U0001faff"
_WINGDINGS = "oqvØü§"  # what Word's bullets turn into when they lose their font
_FIELD_START = rf"(?:^|(?<=[{DELIMITERS}:])|(?<=  )) ?"
# What stands before an item of a list: "1.", "(2)", "c)", "-", "➢", "[ ]".
MARKER = re.compile(
    rf"(?<![^\s{DELIMITERS}])(?:(?:\d{{1,6}}[.)]|\(\d{{1,6}}\)|\(?[a-z]\))(?= *[^\s\d),;(])"
    rf"|[*+>·](?=[ \t])|\[[ x]?\]|[{_SYMBOLS}]\ufe0f?)"
    rf"|{_FIELD_START}(?:[-*+>·–—](?![-*])|\d{{1,6}}[.):](?!\d)|[{_WINGDINGS}](?=\t|  )|\ufffd(?= )"
    rf"|[a-z]\.(?=\t| [^\W\d]{{2}}))",
    re.MULTILINE,
)
# The 1 of "1 cat", "1,cat" or "1-cat". Alone, it may be part of a word such as "7-Eleven".
BARE_NUMBER = re.compile(
    rf"{_FIELD_START}#?\d{{1,6}}(?: ?[-–] ?|[ \t,;]{{1,8}})(?=[^\W\d])", re.MULTILINE
)
LINE_TO_WRITE_ON = re.compile("___+")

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
    r"|(?:find|look for) these|answers|vocabulary|(?:such|gesuchte )?wörter|wortliste"
    r"|(?:liste des )?mots(?: à trouver)?"
    r"|(?:lista de )?pala[bv]ras|parole|woorden|ord|sanat|słowa|slova|kelimeler|слова|λέξεις)\W*",
    re.IGNORECASE,
)
CLUE = "clue|definition|description|hint|meaning|translation"
CLUES_HEADING = re.compile(rf"\W*({CLUE})s?\W*", re.I)
# How a clue begins, and an entry seldom does
START_OF_A_CLUE = re.compile(
    r"(?:an?|it|its|it's|he|she|they|you|we|is|has|can|to|not|very|eine?|er|sie|es|un[ea]?|il|elle"
    r"|een|uma?) \w",
    re.IGNORECASE,
)
_KEY = (
    r"answer key|key|solutions?|solved|l[öø]s(?:ung|ungen|ning)|soluci[oó]n?(?:es)?|soluzion[ei]"
    r"|solução|gabarito|oplossing|corrigé|řešení|rozwiązanie|ratkaisu|çözüm|решение|ответы"
    r"|відповіді|λύση|الحل|פתרון|उत्तर|答え|答案|정답|เฉลย"
)
KEY_HEADING = re.compile(rf"\W*(?:{_KEY})(?: ?\([^()]*\))?\W*", re.IGNORECASE)
KEY_IN_TITLE = re.compile(rf"(?<!\w)(?:{_KEY}|answers?|teacher)(?!\w)", re.IGNORECASE)
KEY_CAPTION = re.compile(rf"\W*(?:{_KEY}|answers?)(?: to| for)?(?: puzzle)? [#№]?[0-9]", re.I)
_AROUND_A_TITLE = re.compile(rf"{KEY_IN_TITLE.pattern}(?: (?:to|for)\b)?|\bpuzzle\b", re.I)
MESSAGE_HEADING = re.compile(
    r"\W*(?:(?:the )?(?:hidden|secret|mystery) (?:message|phrase|word)|tajenka|piiloviesti"
    r"|missatge amagat|skjult (?:besked|melding)|versteckte botschaft|lösungswort|mensaje oculto"
    r"|message caché|mot mystère|messaggio nascosto|verborgen boodschap|ukryte hasło|gizli mesaj"
    r"|mensagem oculta|dolt meddelande|κρυμμένο μήνυμα|скрытое послание|приховане послання"
    r"|الرسالة المخفية|מסר נסתר|छिपा संदेश|ข้อความที่ซ่อนอยู่|隠されたメッセージ|숨은 메시지"
    r"|隐藏的信息|隱藏的訊息)(?: ?[:：](?P<rest>.*))?",
    re.IGNORECASE,
)
NAME_LINE = re.compile(r"(?:name|namn|navn|naam|nom|nome|nombre|nimi|date|class)\W*", re.I)
HOW_TO_READ = re.compile(r"\b(?:letters|cells|words|blanks)\b", re.IGNORECASE)
WORD_AND_MORE = re.compile(r"\w(?: [-–—] |[:：])")  # a word with its clue, or a labelled list

NOTE = re.compile(  # a comment, an aside, a credit, an address, a line of markup, or a form's field
    r"^(?:#+ |//|\(.* .*\)$|sep=|```|<.*>$)|©|copyright [0-9(]|https?:|www\.|\w\.(?:com|org|net)\b"
    r"|^(?!_).*\w:? ?___",
    re.IGNORECASE,
)
COORDINATES = re.compile(r"\b[0-9]+\b\D{1,12}\b[0-9]+\b")
# Where a word lies, as in "frog (0,0)(3,0)" or "bee E @ (1, 1)".
POSITION = re.compile(
    r"(?:\b[NSEW]{1,2} +@ +)?[(\[] ?[0-9]{1,4} ?, {0,2}[0-9]{1,4} ?[)\]]"
    r"(?: ?(?:->|-|→|to) ?(?=[(\[])| +[NSEW]{1,2}\b)?"
)
SENTENCE = re.compile(r"^(?=.*[.。…!?]\W{0,8}$).*?(?:\w \w+ \w.*[.。…]\)?|\w \w.*[!?]\W{0,8})$")


def is_heading(text: str) -> bool:
    headings = LIST_HEADING, KEY_HEADING, GRID_HEADING, MESSAGE_HEADING
    return any(each.fullmatch(text) for each in headings)


def bare_title(text: str) -> str:
    """What "Puzzle 4: Birds" and "4. Birds (solution)" have in common."""
    return "".join(filter(str.isalnum, _AROUND_A_TITLE.sub("", text[:GLANCE]).casefold()))
