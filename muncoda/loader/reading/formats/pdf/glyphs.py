"""Glyphs that a font does not map to Unicode: which are bullets, which can be repaired, and how many are lost."""

import re
from collections import Counter, defaultdict
from string import ascii_lowercase
from unicodedata import category, normalize

from muncoda.errors import listing
from muncoda.loader.reading.formats.hyphens import SOFT_HYPHEN, Spellings
from muncoda.loader.reading.formats.pdf.page import Page

_UNMAPPED = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff"
_GLYPH = re.compile(f"[{_UNMAPPED}]")
_BULLET = re.compile(f"[{_UNMAPPED}](?= |$)|[\uf020-\uf0ff](?![{_UNMAPPED}])")
_WORD = re.compile(rf"(?:[^\W\d_]|[{_UNMAPPED}])+")
_SPACES = re.compile(r"[^\S\x0b\x0c\x1c-\x1f]+")
_SYMBOL_TEXT = re.compile("[\uf020-\uf07e]{4,}")
_RAISED_MARK = re.compile(r"[¹²³⁰⁴-⁹](?:(?<=[a-z]{3}.)|(?<=[a-z][.,;)].))[¹²³⁰⁴-⁹]*")
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˘": "\u0306", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("´[aeiouıAEIOU]|¨[aeiouıAOU]|ˆ[aeiouı]|˜[ano]|ˇ[cszreCSZ]|˘[ag]|¸[cC]")
# Ligatures of Calibri and of TeX's fonts, as several PDF printers map them.
_LIGATURES = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "↵": "ff"}
_MISMAPPED = re.compile("[ƟƩƫ↵](?:(?<=[a-z].)|(?=[a-z]))")
_ODD = re.compile("[¹²³⁰⁴-⁹´¨ˆ˜ˇ˘¸ƟƩƫ↵]")
_DOUBLED_ARABIC = re.compile(r"([\u0621-\u063a\u0641-\u0643\u0645-\u064a])\1")  # not lam, which often is
_INNER_SIGN = re.compile(r"[^\w\x00-\x7f](?<=[^\W\d].)(?=[^\W\d])")
_INNER_CAPITAL = re.compile("[A-ZÀ-ÖØ-Þ](?<=[a-zß-öø-ÿ].)(?![a-z]{2})")
_GUESSES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tf", "tti", "Th", *ascii_lowercase, *"éèàáíóúäöüçñ")


def tidy(text: str) -> str:
    """A line with single spaces, and without the faults that known PDF writers leave."""
    if text.isprintable():
        text = " ".join(text.split()) if "  " in text else text.strip()
    else:
        text = _SPACES.sub(" ", text.replace("\r", " ")) if _GLYPH.search(text) else " ".join(text.split())
        text = text.strip().replace(f"-{SOFT_HYPHEN}\u2010", "-")  # one hyphen, as Word for Mac writes it
        text = _SYMBOL_TEXT.sub(_from_symbol_font, text).strip()
    if not text.isascii() and _ODD.search(text):
        text = _RAISED_MARK.sub("", text)
        text = _LOOSE_ACCENT.sub(lambda m: normalize("NFC", m[0][1].replace("ı", "i") + _ACCENTS[m[0][0]]), text)
        text = _MISMAPPED.sub(lambda match: _LIGATURES[match[0]], text)
    return text


def _from_symbol_font(match: re.Match[str]) -> str:
    """A font that is flagged as symbols has its ASCII at U+F020 and up."""
    return "".join([chr(ord(char) - 0xF000) for char in match[0]]) if len(set(match[0])) > 2 else match[0]


def with_bullet(text: str) -> str:
    """A lone unmapped glyph at the start of a line is a bullet or a tick from a symbol font."""
    if len(text) > 2 and text[-2] == " " and "\uf020" < text[-1] <= "\uf0ff":
        text = text[:-2]  # that of the next item, in a list that runs across the page
    return "•" + text[1:] if _BULLET.match(text) else text


def unmapped(text: str) -> int:
    if text.replace("\n", "").isprintable():
        return text.count("\ufffd")
    return len(_GLYPH.findall(text))


def is_garbled(text: str) -> bool:
    """Whether too much is lost for a page to be read. Lost ligatures and formulas stay well below this."""
    lost = unmapped(text)
    return lost > 0.5 * len(text) or (lost >= 20 and lost > 0.12 * len(text)) or _is_cipher(text) or _is_jumble(text)


def _is_jumble(text: str) -> bool:
    """Whether glyph numbers were passed off as other characters: signs or capitals stand inside most words."""
    sample = text[len(text) // 3 :][:500]
    if sample.isascii() and sample.count(" ") > 40:
        return False
    return _jumbled(sample) and _jumbled(text)


def _jumbled(text: str) -> bool:
    signs = sum(category(sign)[0] == "S" for sign in _INNER_SIGN.findall(text))
    odd = signs + len(_INNER_CAPITAL.findall(text))
    return odd >= 15 and odd > 0.08 * len(text)


def _is_cipher(text: str) -> bool:
    """Whether glyph numbers were passed off as ASCII. Any language in Latin letters has far more vowels."""
    if text.count("e") + text.count("a") + text.count("o") > 0.19 * len(text):
        return False  # most pages, and quickly told
    plain = text.encode("ascii", "ignore")
    # A subset font numbers its glyphs from "!" as it meets them, so common letters turn into rare signs.
    rare = [plain.count(sign) for sign in (b"!", b"#", b"&", b"'")]
    if min(rare) > 1 and sum(rare) > 0.06 * len(plain) and sum(map(str.islower, text)) < 0.2 * len(text):
        return True
    signs = plain.lower().translate(None, b" \n0123456789.,:()-_/%*+=$|")
    if len(signs) < 200 or len(plain) < 0.95 * len(text) or len(set(signs[:400])) < 18:
        return False
    return len(signs.translate(None, b"aeiouy")) > 0.81 * len(signs)


def mend(pages: list[Page]) -> list[str]:
    """Repair what the document shows how to, and return a warning if glyphs are still lost."""
    texts = [page.text() for page in pages]
    text = "\n".join(texts)
    _restore_hyphens(pages, text)
    affected = [page for page, own in zip(pages, texts, strict=True) if unmapped(own)]
    _repair(affected, Spellings(text))
    lost = {page.number: count for page in affected if (count := unmapped(page.text()))}
    stretched = [str(page.number) for page, own in zip(pages, texts, strict=True) if _has_false_letters(own)]
    warnings = []
    if stretched:
        warnings.append(
            f"On {len(stretched):,} of {len(pages):,} pages (p. {listing(stretched)}) a font maps some Arabic glyphs "
            "to the wrong letters, so words are misspelt. Use the original document, or export the PDF again."
        )
    if not lost:
        return warnings
    total = sum(lost.values())
    share = f"{total / len(text):.2%}" if total > len(text) / 10_000 else "under 0.01%"
    return [
        *warnings,
        f"{total:,} of {len(text):,} characters ({share}; p. {listing([str(number) for number in lost])}) are unmapped "
        "glyphs, shown as \ufffd: the fonts do not say which letters they are. Export the PDF again if they matter.",
    ]


def _has_false_letters(text: str) -> bool:
    """Word can map the stroke that stretches Arabic words to a letter, which then is doubled all over the page."""
    if text.isascii() or "\u0627" not in text:
        return False
    doubled = max(Counter(_DOUBLED_ARABIC.findall(text)).values(), default=0)
    return doubled >= 10 and doubled > 0.004 * len(text)


def _repair(pages: list[Page], spellings: Spellings) -> None:
    """Fill in an unmapped glyph where the document has the whole word elsewhere, and then wherever that glyph stands.

    U+FFFD stands for any glyph, so what it means in one word says nothing of another.
    """
    lines = [line for page in pages for line in page.lines + page.turned if unmapped(line.text)]
    words = {word for line in lines for word in _WORD.findall(line.text) if 3 < len(word) < 40}
    repaired: dict[str, str] = {}
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word in sorted(words):
        if len(lost := _GLYPH.findall(word)) != 1 or spellings.counts[word.replace(lost[0], "").lower()] > 2:
            continue
        fits = [guess for guess in _GUESSES if spellings.counts[word.replace(lost[0], guess).lower()]]
        if len(fits) == 1:
            repaired[word] = word.replace(lost[0], fits[0])
            votes[lost[0]][fits[0]] += 1
    votes.pop("\ufffd", None)
    meanings = {
        ord(glyph): guess for glyph, tally in votes.items() for guess, n in tally.items() if n > 0.7 * tally.total()
    }
    for line in lines:
        line.text = _WORD.sub(lambda word: repaired.get(word[0]) or word[0].translate(meanings), line.text)
        line.text = _GLYPH.sub("\ufffd", line.text)


def _restore_hyphens(pages: list[Page], text: str) -> None:
    """Some fonts map their one hyphen to the soft hyphen. Then it is common inside lines, and the plain one is not."""
    if SOFT_HYPHEN in text and text.count(SOFT_HYPHEN) - text.count(SOFT_HYPHEN + "\n") > text.count("-"):
        for page in pages:
            for line in page.lines + page.turned:
                line.text = line.text.replace(SOFT_HYPHEN, "-")
