"""What a transcript adds to the words that were spoken: who speaks, when, and what else was heard."""

import re
from collections import Counter

from muncoda.loader.words.usage import CAPITAL, Usage

# The most sentences that a turn has on average, if the labels are roles or have times; and if they are only names.
LONG_TURN = 40
SHORT_TURN = 10

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm])?"
_STAMP = rf"(?:[\[(]{_CLOCK}(?: ?-+>? ?{_CLOCK})?[\])]|#?{_CLOCK}(?:-\d#)?)"
_PART = rf"{CAPITAL}[\w'’-]{{0,25}}+\.?"
_NAME = rf"{_PART}(?: (?:{_PART}|\d{{1,3}}|van|von|der?|speaker|member|voice)){{0,3}}"
_LABEL = re.compile(
    rf"\n(?:>> ?|- )?(?P<before>{_STAMP} (?:- )?)?(?P<name>{_NAME})(?:(?P<after> {_STAMP})(?::| ?(?=\n))"
    r"|(?: \([^()\n]{1,40}\))? ?:(?=\s))"
)
_ROLES = (
    r"(?:the |mr\.? |madam |deputy |vice |unidentified |unknown |male |female ){0,2}"
    r"(?:interviewer|interviewee|respondent|participant|moderator|facilitator|speaker|chair(?:man|woman|person)?"
    r"|president|host|narrator|operator|audience(?: members?)?|witness|reporter|q)(?: ?\d{1,3}| [a-z])?"
)
_ROLE = re.compile(_ROLES, re.IGNORECASE)
# Official records end a label with a full stop: "The President. Thank you." and "Mr. SMITH. I object."
_RECORD_LABEL = re.compile(rf"\n(?:(?=[TAQ])(?i:{_ROLES})|(?:Mr|Mrs|Ms|Dr|Senator)\.? [A-Z]{{3,25}})\.(?=\s)")
_BRACKETED_STAMP = re.compile(rf"\[{_CLOCK}\]")
_TALK = re.compile(r"\?|\b(?:I|[Yy]ou|[Jj]e|[Vv]ous|[Ii]ch|[Yy]o|[Uu]sted)\b")
_BRACKETS = re.compile(r"\[[^][\n]{1,60}\]")

_HEARD = (
    r"applau[sd]\w*|laugh(?:ter|s|ing)?|chuckl\w+|cheer(?:s|ing)|boo(?:s|ing)|inaudible|unintelligible|indistinct\w*"
    r"|indiscernible|cross.?talk|sighs|sighing|cough(?:s|ing)|clears throat|ovation|interruptions?|interjections?"
    r"|hear, hear|rires?|aplausos?|risas|risos|beifall|lacht|lachen|heiterkeit|аплодисменты|смех"
)
_MAYBE_HEARD = r"music|musique|m[úu]sica|musik|pause|silence|noise|unclear|phonetic|speaking|recording|ringing|rings"
_AROUND_IT = rf"(?:(?:and|loud|sustained|prolonged|standing|some|all|both|audience|crowd|{_CLOCK})[ ,.;]*)"
_IN_SQUARE = re.compile(rf"\[(?=[^][\n]{{0,40}}?\b(?:{_HEARD}|{_MAYBE_HEARD})\b)[^][\n]{{1,60}}\]", re.IGNORECASE)
_SOUND = rf"(?:(?:{_HEARD})[ ,.;]*+)"
_IN_ROUND = re.compile(
    rf"\((?:{_AROUND_IT}{{0,3}}{_SOUND}(?:{_AROUND_IT}|{_SOUND}){{0,4}}|(?:long |short )?pause)\)", re.IGNORECASE
)
# Captions name any sound, before the words or on a line of its own: "[door slams]", "(Music)".
_OPENS_A_LINE = re.compile(
    rf"\n(?:\[[a-z]+(?: [a-z]+){{1,3}}\](?=\n| {CAPITAL})|\((?i:(?:\w+ )?(?:{_MAYBE_HEARD})(?: \w+)?)\.?\)(?=\s))"
)


def without_speakers(text: str, usage: Usage) -> str:
    """A label such as "Water:" before an item of a list is a subject, and stays."""
    if _is_conversation(text, list(_LABEL.finditer(text)), usage):
        text = _BRACKETS.sub(" / ", _LABEL.sub("\n / ", text))
    return _BRACKETED_STAMP.sub(" / ", _RECORD_LABEL.sub("\n / ", text))


def _is_conversation(text: str, labels: list[re.Match[str]], usage: Usage) -> bool:
    if not labels or len(labels) * LONG_TURN < text.count("\n"):
        return False
    if 2 * sum(bool(label["before"] or label["after"]) for label in labels) > len(labels) > 1:
        return True
    turns = Counter(label["name"] for label in labels)
    if 4 * sum(n for name, n in turns.items() if _ROLE.fullmatch(name)) >= len(labels):
        return True
    is_quick = len(labels) * SHORT_TURN >= text.count("\n")
    if is_quick and len(turns) > 1 and all(_is_captions_label(label, text, usage) for label in labels):
        return True
    recurring = {name: n for name, n in turns.items() if n > 1}
    if len(turns) < 2 or 2 * sum(recurring.values()) < len(labels):
        return False
    ends = [*(label.start() for label in labels[1:]), len(text)]
    said = [text[label.end() : min(end, label.end() + 500)] for label, end in zip(labels, ends, strict=True)]
    talk = sum(_TALK.search(turn) is not None for turn in said) / len(labels)
    if not is_quick:
        return talk > 2 / 3
    named = sum(n for name, n in recurring.items() if n > 2 and not any(map(usage.is_common, name.split())))
    return talk > 1 / 3 or 2 * named > len(labels)


def _is_captions_label(label: re.Match[str], text: str, usage: Usage) -> bool:
    """A name in capitals before a whole sentence. A glossary's "NDC:" has no sentence after it."""
    name, last = label["name"], text[text.find("\n", label.end()) - 1]
    return name.isupper() and last in ".?!…" and not any(map(usage.is_common, name.split()))


def without_directions(text: str) -> str:
    """Brackets in prose stay: "the arts (music)", "[the minister] said"."""
    return _OPENS_A_LINE.sub("\n / ", _IN_ROUND.sub(" / ", _IN_SQUARE.sub(" / ", text)))
