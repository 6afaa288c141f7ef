"""The languages that can be stemmed, how a text's language is told, and what each needs to be cut into words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache

from muncoda.errors import NotFoundError, SettingsError
from muncoda.loader.reading.function_words import commonest, listed

# Name to ISO 639-1 code.
LANGUAGES = {
    "arabic": "ar", "armenian": "hy", "basque": "eu", "catalan": "ca", "chinese": "zh", "czech": "cs", "danish": "da",
    "dutch": "nl", "english": "en", "esperanto": "eo", "estonian": "et", "finnish": "fi", "french": "fr",
    "german": "de", "greek": "el", "hindi": "hi", "hungarian": "hu", "indonesian": "id", "irish": "ga",
    "italian": "it", "japanese": "ja", "lithuanian": "lt", "nepali": "ne", "norwegian": "no", "persian": "fa",
    "polish": "pl", "portuguese": "pt", "romanian": "ro", "russian": "ru", "serbian": "sr", "sesotho": "st",
    "spanish": "es", "swedish": "sv", "tamil": "ta", "turkish": "tr", "yiddish": "yi",
}  # fmt: skip

OTHER = "other"  # any other language: no stop words, and no stems
UNSPACED = ("chinese", "japanese")

SAMPLES = 12
SAMPLE_CHARACTERS = 500
SECOND_LANGUAGE_SHARE = 0.2

_DETECTOR_NAMES = {"cmn": "chinese", "nob": "norwegian"}
_UNKNOWN_TO_DETECTOR = ("basque", "irish", "sesotho")
_UNSPACED_RUN = re.compile(r"[\u0e00-\u0eff\u0f00-\u0fff\u1000-\u109f\u1780-\u17ff]{16,}")  # longer than their words
_WORD = re.compile(r"[^\W\d_]+")


def language_name(given: str) -> str:
    """The name in LANGUAGES for "fr", "fr-CA" or "French"."""
    wanted = re.split(r"[-_]", given.strip().lower())[0]
    if wanted == OTHER:
        return OTHER
    for name, code in LANGUAGES.items():
        if wanted in (name, code):
            return name
    raise NotFoundError.among("language", given, [*LANGUAGES, OTHER])


def detect(text: str) -> str | None:
    """The language of most of the text, or None when it is too short or is not prose."""
    return next(iter(shares(text)), None)


def shares(text: str) -> dict[str, float]:
    """Each language's share of the samples that could be told, largest first. The samples are spread evenly."""
    count = min(SAMPLES, max(1, len(text) // (2 * SAMPLE_CHARACTERS)))
    size = len(text) if count == 1 else SAMPLE_CHARACTERS
    starts = [(2 * i + 1) * len(text) // (2 * count) - size // 2 for i in range(count)]
    samples = [text[start : start + size] for start in starts]
    # Most files are in one language, which a few of the samples show.
    few = {*range(0, count, 3 if len(text) > 50_000 else 6), count - 1}
    told = [_language_of(samples[i]) for i in sorted(few)]
    if len(set(told)) > 1 or told[0] is None:
        told += [_language_of(sample) for i, sample in enumerate(samples) if i not in few]
    # A character of Chinese or Japanese says as much as about three letters.
    votes = Counter(language for language in told if language for _ in range(3 if language in UNSPACED else 1))
    return {language: n / votes.total() for language, n in votes.most_common()}


def _language_of(sample: str) -> str | None:
    from turbohtml.detect import detect_language

    match = detect_language(sample)
    if match.name is None or match.language is None or len(sample.encode()) < 20:
        return None
    name = _DETECTOR_NAMES.get(match.language, match.name.lower())
    sure = match.confidence > 0.8
    if name == "english" or match.script != "Latin":
        return name if sure else None
    # The detector finds some language in any list of names, so the language's small words must be there too.
    words = _WORD.findall(sample.lower())
    lists = {other: commonest(LANGUAGES.get(other, "")) for other in (name, *_UNKNOWN_TO_DETECTOR)}
    found = {other: [word for word in words if word in common and len(word) > 1] for other, common in lists.items()}
    best = max(found, key=lambda other: len(set(found[other])))
    if len(set(found[best])) >= 4 and len(found[best]) >= 0.12 * len(words) and (sure or best != name):
        return best
    small = {word for word in words if 1 < len(word) < 4 and word in sample}
    return name if sure and name not in LANGUAGES and len(small) >= 10 and not small & {"the", "of", "and"} else None


def function_words(language: str) -> frozenset[str]:
    """A language's articles, pronouns, prepositions, conjunctions and auxiliaries."""
    return listed(language, LANGUAGES[language]) if language != OTHER else frozenset()


def unsegmented_script(sentences: list[str]) -> str | None:
    """Thai, Lao, Tibetan, Myanmar or Khmer, if much of a text is in that script with no spaces between its words."""
    sample = " ".join(sentence[:SAMPLE_CHARACTERS] for sentence in sentences[:: len(sentences) // SAMPLES + 1])
    runs = "".join(_UNSPACED_RUN.findall(sample))
    return unicodedata.name(runs[0], "Thai").split()[0].title() if 3 * len(runs) > len(sample) else None


def needs_segmenter(script: str) -> str:
    return (
        f"Text in the {script} script needs a word segmenter, and there is one for Chinese and Japanese only."
        " Put spaces between its words with a segmenter for its language, and read it again."
    )


@cache
def segmenter(language: str) -> Callable[[str], list[tuple[str, str]]]:
    """What cuts a Chinese or Japanese sentence into words, each as it is written and in its dictionary form.

    Punctuation comes back as words of its own.
    """
    try:
        if language == "chinese":
            import rjieba

            return lambda text: [(word, word) for word in rjieba.cut(text)]
        if language == "japanese":
            from janome.tokenizer import Tokenizer

            tokenizer = Tokenizer()
            return lambda text: [
                (token.surface, token.base_form) for token in tokenizer.tokenize(text) if not isinstance(token, str)
            ]
    except ImportError as error:
        raise SettingsError(
            f"{language.title()} needs a word segmenter. Install it with: pip install 'muncoda[{language}]'"
        ) from error
    raise NotFoundError.among("segmenter for", language, UNSPACED)
