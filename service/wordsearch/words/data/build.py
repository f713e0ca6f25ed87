# /// script
# dependencies = ["babel==2.19.0", "lemminflect==0.2.3", "regex", "wordfreq==3.1.1"]
# ///
"""Rebuilds general/*.txt and letters.txt. Needs Debian's `scowl`; run it with `uv run`."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import babel.localedata  # type: ignore[import-not-found]
import lemminflect  # type: ignore[import-not-found]
import regex
import wordfreq  # type: ignore[import-not-found]

DATA = Path(__file__).parent
SCOWL = Path("/usr/share/dict/scowl")

# SCOWL's levels run from 10, the commonest words, to 95. Level 20 has no giraffe; level 35 has
# "abscond" too, so everyday words must also be frequent. Zipf 3 is once in a million words.
EVERYDAY_LEVEL, LARGE_LEVEL = 35, 70
EVERYDAY_ZIPF = 3.1
COARSE = regex.compile(r"fuck|(?<!mi)shit|bitch|whore|nigger(?<!snigger)|^(piss|slut|wank|negroid)")
NOUNS_IN_ING = {"building", "clothing", "drawing", "evening", "meeting", "painting", "wedding"}

# The first language of a script is that script's default.
LATIN = "en ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
OTHERS = "el ru uk bg mk he ar fa ur hi bn ta ko zh"
COMMONEST_WORDS = 20_000
MOST_LETTERS = 300
LEAST_SHARE = 1 / 2500  # below this, a letter comes from foreign names

# wordfreq lacks these languages, so their syllables are counted in CLDR's names of things.
SYLLABIC = {"te": "Telugu", "kn": "Kannada", "ml": "Malayalam", "gu": "Gujarati", "pa": "Gurmukhi"}
SYLLABIC |= {"or": "Oriya", "si": "Sinhala", "km": "Khmer", "lo": "Lao", "am": "Ethiopic"}

# wordfreq lacks these too. The orders, commonest letter first, are model-written.
RANKED = {
    "th": "านรกอเงมยวลดทสตบะปคแหพขจชโไใผถศซณธภษญฟฉฝฮ",
    "ka": "აიესრმოლდნვბთგუტხშცკქყწზფპღძჩჯჭჰჟ",
    "hy": "ԱՆՐՈԵԻՒՄԿՏՅՍՎԼՀԹԴՑԳԲՔՊՂԽԾՇԶՌՉԸՋՓԺՁՃԷՕՖ",
    "sr": "АИОЕНРСТЈУДМВКЛПЗГБЧШЦЊЋЖХЉЂФЏ",
}


def entries(path: Path) -> set[str]:
    lines = path.read_text("utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.lower().split()}


def scowl(level: int, *spellings: str) -> set[str]:
    files = (path for each in spellings for path in SCOWL.glob(f"{each}-words.*"))
    texts = (path.read_text("utf-8") for path in files if int(path.suffix[1:]) <= level)
    return {word for text in texts for word in text.split() if regex.fullmatch("[a-z]{2,}", word)}


def with_inflections(words: set[str]) -> set[str]:
    tables = (lemminflect.getAllInflections(word).values() for word in words)
    forms = {form for table in tables for spellings in table for form in spellings}
    return words | forms | {f"{word}s" for word in words if not word.endswith("s")}


def is_base_form(word: str) -> bool:
    """True of "walk", and of "saw" for being a noun too; false of "walks" and "walking"."""
    lemmas = lemminflect.getAllLemmas(word)
    if {lemma for each in lemmas.values() for lemma in each} == {word}:
        return True
    looks_inflected = word.endswith(("s", "ed", "ing"))
    return not looks_inflected and (not lemmas or word in lemmas.get("NOUN", ()))


def write_dictionaries() -> None:
    offensive = entries(DATA / "offensive/en.txt")
    themes = [
        each for each in DATA.glob("themes/*.txt") if "language: en" in each.read_text("utf-8")
    ]
    themed = set().union(*map(entries, themes))
    common = scowl(EVERYDAY_LEVEL, "english", "american")
    frequent = {word for word in common if wordfreq.zipf_frequency(word, "en") >= EVERYDAY_ZIPF}
    everyday = set(filter(is_base_form, frequent)) | (themed & common) | NOUNS_IN_ING
    everyday -= with_inflections(offensive | entries(DATA / "unfit.txt"))
    write_list("en", "Everyday English", {word for word in everyday if len(word) > 2})

    large = scowl(LARGE_LEVEL, "english", "american", "british")
    large = {word for word in large if not COARSE.search(word)}
    slurs_and_oaths = with_inflections(offensive) - with_inflections(entries(DATA / "ordinary.txt"))
    write_list("en-large", "English, large", large - slurs_and_oaths)


def write_list(name: str, title: str, words: set[str]) -> None:
    header = f"# title: {title}\n# language: en\n# Built from SCOWL by build.py. See ../notices.\n"
    (DATA / f"general/{name}.txt").write_text(header + "\n".join(sorted(words)) + "\n", "utf-8")


def letter_counts(language: str, script: str = r"\p{L}") -> Counter[str]:
    """Each common word counts once, as in a word list: running text would overrate "the"."""
    words = wordfreq.top_n_list(language, COMMONEST_WORDS)
    if language == "vi":  # its list is full of English; its own words are single syllables
        words = [word for word in words[:5000] if not word.isascii()]
    if language not in LATIN.split():
        words = [word for word in words if not regex.search(r"\p{Latin}", word)]
    if language in ("ar", "fa", "ur", "he"):  # grids have no vowel points or joining marks
        words = [regex.sub(r"[\p{M}\p{Cf}\p{Lm}]", "", word) for word in words]
    text = " ".join(words).replace("i", "İ" if language == "tr" else "i").upper()
    clusters = regex.findall(r"\X", unicodedata.normalize("NFC", text))
    return Counter(each for each in clusters if regex.match(script, each))


def syllable_counts(language: str, script: str) -> Counter[str]:
    """Counted over the distinct words for units, dates, currencies, countries and languages."""

    def strings(value: object) -> list[str]:
        if isinstance(value, Mapping):
            return [text for each in value.values() for text in strings(each)]
        return [value] if isinstance(value, str) else []

    text = " ".join(strings(babel.localedata.load(language)))
    words = sorted(set(regex.findall(rf"\p{{{script}}}+", unicodedata.normalize("NFC", text))))
    clusters = (each for word in words for each in regex.findall(r"\X", word))
    return Counter(each for each in clusters if regex.fullmatch(r"\p{L}[\p{L}\p{M}]*", each))


def letters_line(language: str, counts: Counter[str]) -> str:
    total = counts.total()
    shares = ((letter, count / total) for letter, count in counts.most_common(MOST_LETTERS))
    fields = (f"{letter} {1000 * share:.1f}" for letter, share in shares if share >= LEAST_SHARE)
    return " ".join((language, *fields))


def write_letters() -> None:
    tables = [(language, letter_counts(language)) for language in f"{LATIN} {OTHERS}".split()]
    scripts = (r"\p{Hiragana}", r"[\p{Katakana}ー]", r"\p{Han}")
    tables += [("ja", letter_counts("ja", script)) for script in scripts]
    for language, order in RANKED.items():
        weights = {letter: round(1000 * 0.9**rank) for rank, letter in enumerate(order)}
        tables.append((language, Counter(weights)))
    tables += [(name, syllable_counts(name, script)) for name, script in SYLLABIC.items()]
    header = "# A language, then its letters, each with its share in 1,000. Built by build.py.\n"
    lines = (letters_line("hr" if name == "sh" else name, counts) for name, counts in tables)
    (DATA / "letters.txt").write_text(header + "\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    write_dictionaries()
    write_letters()
