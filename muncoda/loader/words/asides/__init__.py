"""What is not the author's subject. It stays in the stored sentences, and is kept out of the words that count.

Each kind has a module, with a function from a file's `Usage.texts` entry to the same lines without that kind.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from muncoda.data.corpus import File
from muncoda.loader.words.asides.addresses import without_addresses
from muncoda.loader.words.asides.notices import without_notices
from muncoda.loader.words.asides.references import without_references
from muncoda.loader.words.asides.speech import without_directions, without_speakers
from muncoda.loader.words.name_forms import Name
from muncoda.loader.words.own_names import find_own_names
from muncoda.loader.words.usage import Usage
from muncoda.settings import Settings

_OWN_NAMES = "own names"


@dataclass(frozen=True)
class Asides:
    sentences: list[list[str]]  # by file, as they count: " / " stands for a part set aside, and "" for a sentence
    kinds: Counter[str]  # how many files had each kind
    names: list[str]  # the own names that were set aside
    file_names: list[Name | None] | None = None  # each file's own name, if these were looked for

    def line(self) -> str | None:
        """What was set aside, for people; None if nothing was."""
        examples = f" ({', '.join(self.names[:3])}{', …' if len(self.names) > 3 else ''})"
        parts = [
            f"{kind}{examples if kind == _OWN_NAMES else ''} in {files:,} {'file' if files == 1 else 'files'}"
            for kind, files in self.kinds.most_common()
        ]
        return f"Set aside from the layers, but still found by `evidence`: {'; '.join(parts)}." if parts else None


def set_aside(files: Sequence[File], settings: Settings) -> Asides:
    """The files' sentences without what the resolved settings set aside."""
    if not settings.set_aside and not settings.drop_own:
        return Asides([file.sentences.text for file in files], Counter(), [])
    usage = Usage(files)
    sentences, names, file_names = [], [], find_own_names(usage, settings.drop_own)
    kinds: Counter[str] = Counter()
    for file, text, own in zip(files, usage.texts, file_names, strict=True):
        steps = _steps(file, usage) if settings.set_aside else {}
        for kind, without in steps.items():
            if (shorter := without(text)) != text:
                kinds[kind] += 1
                text = shorter
        if own is not None and (shorter := own.left_out_of(text)) != text:
            kinds[_OWN_NAMES] += 1
            names.append(own.name)
            text = shorter
        # Most sentences stay as they are, and need no second copy in memory.
        lines = zip(file.sentences.text, text.split("\n")[1:-1], strict=True)
        sentences.append([stored if stored == line else line for stored, line in lines])
    return Asides(sentences, kinds, list(dict.fromkeys(names)), file_names)


def _steps(file: File, usage: Usage) -> dict[str, Callable[[str], str]]:
    return {
        "reference lists": partial(without_references, paragraphs=file.sentences.paragraph),
        "copyright notices": without_notices,
        "speakers' labels and time stamps": partial(without_speakers, usage=usage),
        "stage directions": without_directions,
        "addresses": without_addresses,
    }
