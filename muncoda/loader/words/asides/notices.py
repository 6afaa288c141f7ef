"""Copyright and licence notices, which publishers put before or after an abstract."""

import re

from muncoda.loader.words.usage import CAPITAL, lines_at, positions

# Only the few sentences with one of these are looked at closely.
_MARKS = ("©", "opyright", "hts reserved", "hts Reserved", "RIGHT")
_MORE_MARKS = (re.compile(r"\([cC]\) [12]"), re.compile(r"\nThis (?i:is an open|open|article|work|paper|chapter|book)"))
_YEAR = r"(?:19|20)\d\d"
_LEGAL = (
    r"(?:all rights reserved|copyright|authors?|under|exclusive|licen[cs]ee?|published|by|on behalf|part of"
    r"|trading as|in association with|(?:or )?(?:its|their) (?:licensors?|employer\(s\))|et al|to|of|for|and|the|de)"
)
# A notice runs on while its words are names, years or legal terms.
_OPENS_PROSE = rf"(?<=\. )\w+ (?!{_LEGAL}\b)[a-z]"
_HOLDER = rf"(?:[ ,.;:&/()+©–-]*+(?!{_OPENS_PROSE})(?:(?:{CAPITAL}|\d)[\w'’]*+|{_LEGAL}\b|s(?=\))))*+[.)]*"
_NOTICE = re.compile(
    rf"(?:(?:Crown )?(?:Copyright|COPYRIGHT):? ?)?(?:© ?(?={CAPITAL}|\d|by |the )|\([cC]\) (?={_YEAR},? {CAPITAL}))"
    rf"{_HOLDER}"
    rf"|^(?:Crown )?(?:Copyright|COPYRIGHT):? (?:\([cC]\) |(?={_YEAR},? (?:by )?{CAPITAL})){_HOLDER}"
    r"|(?i:\ball rights reserved)(?=\W*$)"
)
_LICENCE = re.compile(
    r"This (?:is an open.access|(?:open.access )?(?:article|work|paper|chapter|book) is (?:an open.access"
    r"|protected by copyright|(?:licen[cs]ed|distributed|published|made available) under))",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"Publish(?:ed by|ing services)|License[de]|Re-use permitted|No commercial re-use|See rights and|Exclusive licen"
)
_ONLY_A_HOLDER = re.compile(_HOLDER)


def without_notices(text: str) -> str:
    """Copyright as a subject stays: a notice has its sign or a year, and names a holder."""
    places = [place for mark in _MARKS for place in positions(mark, text)]
    places += [match.start() for mark in _MORE_MARKS for match in mark.finditer(text)]
    marked = dict.fromkeys(lines_at(sorted(places), text))
    if not marked:
        return text
    lines = text.split("\n")
    for number in marked:
        line = lines[number]
        lines[number] = "" if _LICENCE.match(line) else _NOTICE.sub(" / ", line)
        if lines[number] != line and lines[number].rstrip(".")[-3:] in ("", " / "):
            while _goes_on(lines[number := number + 1]):
                lines[number] = ""
    return "\n".join(lines)


def _goes_on(sentence: str) -> bool:
    return sentence.endswith(".") and bool(_GOES_ON.match(sentence) or _ONLY_A_HOLDER.fullmatch(sentence))
