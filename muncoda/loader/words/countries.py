"""Countries, by their ISO 3166 codes and names."""

from __future__ import annotations

import gettext
import re
from functools import cache

import pycountry

from muncoda.loader.reading.languages import LANGUAGES
from muncoda.loader.words.usage import plain

# Names in daily use that the standard does not list. EUU is the World Bank's code for the European Union.
_ALSO = {
    "ARE": ["UAE"], "BRN": ["Brunei"], "CIV": ["Ivory Coast"], "CPV": ["Cape Verde"], "EUU": ["European Union", "EU"],
    "COD": ["Democratic Republic of the Congo", "Congo, Democratic Republic of the", "DR Congo", "DRC"],
    "FSM": ["Micronesia", "FSM"], "GBR": ["Britain", "UK"], "KNA": ["St Kitts and Nevis"], "LAO": ["Lao PDR"],
    "LCA": ["St Lucia"], "MHL": ["RMI"], "MKD": ["Macedonia"], "MMR": ["Burma"], "PNG": ["PNG"], "PRK": ["DPRK"],
    "PSE": ["Palestine"], "RUS": ["Russia"], "STP": ["São Tomé and Príncipe"], "SWZ": ["Swaziland"],
    "TLS": ["East Timor"], "TUR": ["Turkey"], "USA": ["USA"], "VAT": ["Holy See"],
    "VCT": ["St Vincent and the Grenadines"],
}  # fmt: skip
_LONGEST_NAME = 6  # words
_LETTERS = re.compile(r"[^\W\d_]+")


@cache
def names_of(code: str, language: str | None = None) -> list[str]:
    """A country's names in English and in this language, the everyday one first."""
    country = pycountry.countries.get(alpha_3=code)
    listed = [name for field in ("common_name", "name", "official_name") if (name := getattr(country, field, None))]
    names = sorted([*listed, *_ALSO.get(code, [])], key=lambda name: "," in name)
    if language in LANGUAGES and language != "english":
        locale = "zh_CN" if language == "chinese" else LANGUAGES[language]
        names += map(gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [locale], fallback=True).gettext, listed)
    return list(dict.fromkeys(names))


def country_in(label: str, language: str | None) -> str | None:
    """The three-letter code of the country that a file name or a cell names, or gives the code of."""
    words = _LETTERS.findall(label)
    by_name, lowered = _by_name(language), [plain(word) for word in words]
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        for start in range(len(words) - size + 1):
            if code := by_name.get(" ".join(lowered[start : start + size])):
                return code
    # Among other words, "and" and "per" are no codes.
    codes = [word.upper() for word in words if word.isupper() or word is words[0]]
    return next((_by_code()[code] for code in sorted(codes, key=len, reverse=True) if code in _by_code()), None)


@cache
def any_country(language: str | None) -> re.Pattern[str]:
    """A pattern for the name of any country."""
    names = {name for code in set(_by_code().values()) for name in names_of(code, language)}
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return re.compile("(?:" + "|".join(map(re.escape, longest_first)) + r")\b")


@cache
def _by_code() -> dict[str, str]:
    listed = {code: country.alpha_3 for country in pycountry.countries for code in (country.alpha_2, country.alpha_3)}
    return listed | {"EUU": "EUU"}


@cache
def _by_name(language: str | None) -> dict[str, str]:
    codes = sorted(set(_by_code().values()))
    return {" ".join(_LETTERS.findall(plain(name))): code for code in codes for name in names_of(code, language)}
