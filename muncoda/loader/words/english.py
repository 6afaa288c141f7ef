"""English lemmas: simplemma's dictionary held to inflections, and one key for British and American spellings.

The lists are model-written.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

import regex

# Words that look inflected and mean something else: "news" is not "new".
_OWN_LEMMAS = """
aerobics affairs annals arms auspices beings building ceiling civics clothing congratulations crossroads customs
dynamics earnings economics elder electronics ethics evening findings genetics goods graphics holdings housing
humanities indies innings linguistics logistics lower means mechanics media meeting morning news odds outskirts
physics politics premises proceedings remains savings sequester series span species statistics stranger surroundings
tailings thanks training united wales wedding weed
"""
# Inflections that the dictionary gets wrong, or holds only as words of their own.
_CORRECTIONS = """
acting:act aging:age am:be are:be backing:back beating:beat been:be beginning:begin belonging:belong best:good
better:good bombing:bomb borrowing:borrow breeding:breed burning:burn buying:buy children:child clearing:clear
closing:close coping:cope costing:cost crossing:cross cutting:cut determining:determine did:do done:do doubling:double
drawing:draw ending:end feeding:feed feeling:feel feet:foot filling:fill financing:finance finding:find flooding:flood
following:follow funding:fund gathering:gather geese:goose gone:go grandchildren:grandchild had:have handling:handle
harvesting:harvest has:have healing:heal hearing:hear heating:heat hunting:hunt is:be living:live
manufacturing:manufacture mapping:map mice:mouse oxen:ox pricing:price proving:prove recycling:recycle
restructuring:restructure sales:sale scaling:scale sequestered:sequester sequestering:sequester serving:serve
smoothing:smooth setting:set striving:strive teeth:tooth trading:trade undertaking:undertake warning:warn was:be
were:be worse:bad worst:bad writing:write
"""
# The dictionary also joins abbreviations, dialect and derived words ("AI" to "be", "unpaid" to "unpay"), so its
# irregular forms count only for these verbs and for the plurals below.
_IRREGULAR_VERBS = """
arise awake bear beat become begin bend bind bite bleed blow break breed bring build burn buy catch choose cling
come creep deal dig draw dream drink drive eat fall feed feel fight find flee fly forbid forget forgive freeze get
give go grow hang hear hide hold keep know lay lead leap learn leave lend lie lose make mean meet pay prove ride
ring rise run say see seek sell send shake shine shoot show shrink sing sink sit sleep slide sow speak speed spend
spin spring stand steal stick strike strive swear sweep swim swing take teach tear tell think throw wake wear weave
win write
"""
_VERB_PREFIX = re.compile(r"^(?:fore|mis|out|over|re|under|up|with)")
_ENDINGS = (
    *((ending, "") for ending in ("s", "es", "ed", "ing", "er", "est")),
    *((ending, "e") for ending in ("ed", "ing", "er", "est")),
    *((ending, "y") for ending in ("ies", "ied", "ier", "iest")),
    ("ying", "ie"), ("cked", "c"), ("cking", "c"), ("men", "man"), ("ves", "f"), ("ves", "fe"), ("ses", "sis"),
    ("ices", "ex"), ("ices", "ix"), ("ia", "ion"), ("ena", "enon"), ("ia", "ium"), ("ula", "ulum"), ("nda", "ndum"),
    ("ora", "orum"), ("ata", "atum"), ("ima", "imum"), ("ulae", "ula"), ("i", "us"),
)  # fmt: skip
# The dictionary has old spellings, and gives "growe" for "growing". No word of today has a silent e after these.
_WITHOUT_SILENT_E = re.compile(r"(?:\w[aeo][wy]|x|nk|[cfn]t|[lr]d|ll|ss|ai[lm]|ear|oup|lop|osit|tach|lens|[io]ng)$")
_DOUBLED = re.compile(r"(.*(.))\2(?:ed|ing|er|est|es)")
_PREFIXED = re.compile(r"(co|de|re|pre|non|sub|inter|multi|over|under)(.{3,}(?:s|ed|ing))")

# British to American, each where the result is a word or the British form is none.
_BRITISH_ENDINGS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w\w[^aeiouw]i|..ly|.[aeo]i)s(?=(?:e|es|ed|ing|ers?|able|ations?|ational|ationally)$)", "z"),
        (r"(?<=\w\w[^aeiou]|..[iv]|^od|^hum|^vap)our", "or"),
        (r"(?<=\w[tbg])re(?=s?$)", "er"),
        (r"(?<=\w\w)ogue(?=s?$)", "og"),
        (r"(?<=\w\w[aeio]l)l(?=(?:ed|ing|ers?|ors?|ous)$)", ""),
    )
]
_NOT_BRITISH = re.compile(
    r"(?:.*(?:prise|prises|prised|prising|hours?|tours?|tour(?:ed|ing|is[tm]s?)|[cs]our[acst].*|flours?|pour.*)"
    r"|(?:timbre|ogre|tire|eagre)s?|.*(?:[bfkmpstw]|thr|dr|gr|ch)ill(?:ed|ing|ers?)"
    r"|.*(?:[cfw]all|stall|appall|thrall|[sw]ell|spell|smell|[pt]oll|roll|pell)(?:ed|ing|ers?))"
)
_BRITISH_PARTS = """
acknowledgement:acknowledgment aeroplane:airplane ageing:aging aluminium:aluminum anaem:anem anaesth:anesth
archaeo:archeo artefact:artifact caesium:cesium centre:center centred:centered centring:centering defence:defense
diarrhoea:diarrhea encyclopaed:encycloped enrolment:enrollment faec:fec fibre:fiber foet:fet fulfilment:fulfillment
gramme:gram grey:gray gynaec:gynec haem:hem instalment:installment jewellery:jewelry judgement:judgment
leukaem:leukem licence:license manoeuvr:maneuver manoeuvre:maneuver mediaeval:medieval mould:mold oestr:estr
offence:offense orthopaed:orthoped paed:ped palaeo:paleo plough:plow practis:practic pretence:pretense pyjama:pajama
sceptic:skeptic skilful:skillful sulph:sulf wilful:willful woollen:woolen
"""
_BRITISH_WORDS = """
adviser:advisor advisers:advisors amongst:among burnt:burned catalogued:cataloged cataloguing:cataloging
cheque:check cheques:checks chilli:chili cosy:cozy counselling:counseling distil:distill draught:draft enrol:enroll
enrols:enrolls focussed:focused focusses:focuses focussing:focusing fuelled:fueled fuelling:fueling fulfil:fulfill
fulfils:fulfills instil:instill kerb:curb kerbs:curbs learnt:learned likeable:likable manoeuvred:maneuvered
panellist:panelist panellists:panelists specialities:specialties speciality:specialty tranquillity:tranquility
tyre:tire tyres:tires vapour:vapor vapours:vapors yoghurt:yogurt
"""


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_own_lemmas, _irregular_verbs = frozenset(_OWN_LEMMAS.split()), frozenset(_IRREGULAR_VERBS.split())
_corrections, _british_parts, _british_words = map(_pairs, (_CORRECTIONS, _BRITISH_PARTS, _BRITISH_WORDS))
_BRITISH_PART = re.compile("|".join(sorted(_british_parts, reverse=True)).replace("gramme", "gramme(?=s?$)"))
_MAY_BE_BRITISH = re.compile(r"[iy]s[eia]|our|[tbg]res?$|ogue|ll[eio]")


@cache
def dictionary() -> Mapping[str, str]:
    """Every known form's lemma."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def is_ordinary_word(word: str) -> bool:
    """Whether a lower-case word is neither a name nor an acronym."""
    return dictionary().get(word, "").islower()


def lemma(word: str) -> str:
    """The dictionary form of a lower-case word, in American spelling."""
    if word == "analyses":  # far more often the noun's plural than the British verb
        return "analysis"
    return _uninflected(american(word)) if word.isalpha() else word


def american(word: str) -> str:
    """The American spelling of a lower-case word."""
    word = _british_words.get(word) or _BRITISH_PART.sub(_american_part, word)
    if not _MAY_BE_BRITISH.search(word) or _NOT_BRITISH.fullmatch(word):
        return word
    known = dictionary()
    for pattern, replacement in _BRITISH_ENDINGS:
        other = pattern.sub(replacement, word)
        # The dictionary lacks coinages such as "decarbonise", and has every word that must keep its s.
        is_coinage = replacement == "z" and len(word) > 7 and word not in known and word.title() not in known
        if other != word and (other in known or is_coinage or "ization" in other):
            word = other
    return word


def _american_part(match: re.Match[str]) -> str:
    return _british_parts[match[0]]


def _uninflected(word: str) -> str:
    if word in _own_lemmas:
        return word
    if word in _corrections:
        return _corrections[word]
    known = dictionary()
    found = known.get(word)
    if found is None:
        if len(word) > 5 and word.endswith(("ans", "ims", "qis", "lis", "nis")) and word[:-1].title() in known:
            return word[:-1]  # "Africans"
        return word if word.title() in known else _guessed(word)
    if found != word:
        found = american(found.lower())
    if found == word:
        return _guessed(word) if word.endswith(("izing", "ized")) else word
    bare = found.removesuffix("e")
    if bare != found and word != found + "n" and _WITHOUT_SILENT_E.search(bare) and known.get(bare) == bare:
        found = bare
    if not _is_inflection(word, found):
        return word
    # "warnings" goes where "warning" goes.
    return _uninflected(found) if word.endswith("ings") and found.endswith("ing") else found


def _is_inflection(word: str, base: str) -> bool:
    if word == base + "s":
        return len(base) > 1
    if base in _irregular_verbs or _VERB_PREFIX.sub("", base) in _irregular_verbs:
        return word not in ("bare", "lay", "rose", "saw", "bore", "bit")
    if word.endswith("er") and dictionary().get(word[:-2] + "est") != base:
        return False  # no comparative, but a noun: "propeller"
    if (doubled := _DOUBLED.fullmatch(word)) and doubled[1] == base:
        return True
    return len(base) > 1 and any(word.endswith(own) and word[: -len(own)] + to == base for own, to in _ENDINGS)


def _guessed(word: str) -> str:
    """For a word that the dictionary lacks. A short one may be an acronym: "CCS" is not the plural of "CC"."""
    if word.endswith(("izes", "ized", "izing")):
        return word[: word.rindex("iz")] + "ize"
    if (prefixed := _PREFIXED.fullmatch(word)) and prefixed[2] in dictionary():
        return prefixed[1] + _uninflected(prefixed[2])
    if len(word) < 7 or not word.endswith("s") or word.endswith(("ss", "us", "is", "as", "os", "ics")):
        return word
    return word[:-3] + "y" if word.endswith("ies") else word[:-1]
