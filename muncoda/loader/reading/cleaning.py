"""One spelling for text that looks the same: no ligatures, invisible characters or decomposed accents."""

import re
import unicodedata

# Compatibility folding would glue these to their neighbours: "forests¹" to "forests1", "10⁶" to "106", "3½" to "31⁄2".
_NOTE_MARK = re.compile(r"(?:(?<=[a-z]{3})|(?<=[.,;:!?)”’]))[⁰¹²³⁴-⁹]+|[™℠]")
_EXPONENT = re.compile(r"(?<=[0-9])(?=[⁰¹²³⁴-⁹⁻])")
_FRACTION = re.compile(r"(?<=\w)(?=[¼-¾⅐-⅞])")
_DEGREE = re.compile(r"[º˚](?=[CF]\b)")
_PILED_ACCENTS = re.compile(r"[\u0300-\u036f]{30,}")  # sorting them takes quadratic time
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Chinese and Japanese write no spaces. Those that a file has are old line ends or letter spacing, and would cut words.
_UNSPACED = r"[\u3001-\u30ff\u3400-\u9fff]"
_UNSPACED_LETTER = re.compile(_UNSPACED)
_BETWEEN_UNSPACED = re.compile(rf"(?<={_UNSPACED})[ ,;:!?()“”]{{1,20}}+(?={_UNSPACED})")
_UNUSUAL = re.compile(r"[^ -~]")


def clean(text: str) -> str:
    """The text on one line in NFKC, with single spaces and without control, format or surrogate characters."""
    if not text.isprintable():
        text = _UNUSUAL.sub(_visible, _COLOUR_CODE.sub("", text))
    if not text.isascii():
        text = text.replace("\ufe0f", "").replace("\u034f", "")  # invisible, but counted as marks
        if not unicodedata.is_normalized("NFKC", text):
            text = _PILED_ACCENTS.sub("", text)
            text = _NOTE_MARK.sub("", _DEGREE.sub("°", text.replace("´", "'")))
            text = unicodedata.normalize("NFKC", _FRACTION.sub(" ", _EXPONENT.sub("^", text)))
        text = text.replace("\u2010", "-")
        if _UNSPACED_LETTER.search(text):
            text = _BETWEEN_UNSPACED.sub(lambda gap: gap[0].replace(" ", ""), text)
    return " ".join(text.split()) if "  " in text else text.strip()


def _visible(match: re.Match[str]) -> str:
    character = match[0]
    category = unicodedata.category(character)
    if character.isspace() or category == "Co":  # private use: the bullets of symbol fonts
        return " "
    return "" if category in ("Cc", "Cf", "Cs") else character


# UTF-8 that was once read as Windows-1252 or 1251 and saved again.
_MOJIBAKE = re.compile("â€[™œ\x9d“”˜¦¢]|Ã[\xa1-\xbc]|(?:[ÐÑ][\x80-\xbf\u0152-\u2122]){2}|Â[£°«»\xa0]|вЂ")


def damage(text: str, told: list[str]) -> list[str]:
    """Warnings about characters that were lost or garbled before the text came here, unless already told."""
    warnings = []
    if (lost := text.count("\ufffd")) and not any("\ufffd" in warning for warning in told):
        warnings.append(
            f"{lost:,} of its characters could not be read (shown as \ufffd). Save the file again from its source."
        )
    if any(lead in text for lead in "âÃÐÂЂ") and (garbled := _MOJIBAKE.findall(text)):
        warnings.append(
            f"The text is garbled in {len(garbled):,} places, such as {garbled[0]!r}: it was once saved in the wrong "
            "encoding. Save it again from its source as UTF-8."
        )
    return warnings
