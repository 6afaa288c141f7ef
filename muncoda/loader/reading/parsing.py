"""One file's bytes to its sentences. This is what runs in the workers, so it imports little."""

import re
from typing import NamedTuple

from muncoda.data.corpus import File
from muncoda.errors import InputError, LimitError, MuncodaError
from muncoda.loader.reading import formats, languages, sentences
from muncoda.loader.reading.cleaning import clean, damage
from muncoda.loader.reading.formats.decoding import check_length, check_parts
from muncoda.loader.reading.formats.extract import Block, Extract, Options
from muncoda.runtime import limits

# What databases write where there is no text.
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: (?:is )?(?:available|provided|found))?|abstract (?:is )?(?:not available|unavailable)"
    r"|n/a|not available)\W*|\[(?:deleted|removed)\]",
    re.IGNORECASE,
)


class Content(NamedTuple):
    """A document to parse: a file's bytes, or text that was given as such."""

    name: str
    path: str
    sha256: str
    extension: str
    data: bytes | str
    title: str = ""  # of a bibliographic record, whose abstract is the data


def parse_each(batch: list[Content], options: Options) -> list[File | InputError]:
    """Each document, or the error that says why it gave no text."""
    return [_parse_or_explain(content, options) for content in batch]


def _parse_or_explain(content: Content, options: Options) -> File | InputError:
    try:
        return parse(content, options)
    except InputError as error:
        return error.with_traceback(None)
    except MuncodaError as error:
        return InputError(str(error))
    except MemoryError:
        return LimitError("There is not enough memory to read it. Split it into parts, or close other programs.")
    except Exception as error:  # parsers raise all manner of errors on damaged files
        return InputError(f"It seems damaged ({type(error).__name__}: {error}). Open it and save it again.")


def parse(content: Content, options: Options) -> File:
    """The document's sentences, title, language and warnings."""
    if not (content.data.strip() or content.title):
        raise InputError("It is empty.")
    if isinstance(content.data, str):
        extract = formats.read_string(content.data)
    else:
        extract = formats.read(content.extension, content.data, options)
    if len(extract.blocks) == 1 and _PLACEHOLDER.fullmatch(placeholder := extract.blocks[0].text[:50].strip()):
        if not content.title:
            raise InputError(f"It is empty: it says only {placeholder!r}.")
        extract.blocks.clear()
    if content.title:
        extract.blocks.insert(
            0, Block(" ".join(own.text for own in formats.read_string(content.title).blocks), "title")
        )
    check_parts(len(extract.blocks), limits.LINES, "paragraphs and cells")
    check_length(sum(len(block.text) for block in extract.blocks))
    extract.blocks = [sentences.cleaned(block) for block in extract.blocks]
    text = " ".join([block.text for block in extract.blocks])
    if len(text) > limits.LINES:
        check_parts(sum(map(text.count, (". ", "! ", "? ", "。"))), limits.LINES, "sentences")
    shares = languages.shares(text)
    language = next(iter(shares), None)
    found, cut_warnings = sentences.split(extract, language)
    if not found:
        raise InputError(" ".join(["It holds no text.", *extract.warnings]))
    warnings = [*extract.warnings, *damage(text, extract.warnings), *cut_warnings]
    warnings += [
        f"About {share:.0%} of it is in {other.title()}, and the rest mostly in {str(language).title()}. "
        "Split the file to compare one language at a time."
        for other, share in list(shares.items())[1:]
        if share >= languages.SECOND_LANGUAGE_SHARE
    ]
    return File(
        content.name, content.path, content.sha256, found, _title(extract), extract.pages, extract.unread_pages,
        language, warnings,
    )  # fmt: skip


def _title(extract: Extract) -> str | None:
    title = extract.title or next((block.text for block in extract.blocks[:20] if block.kind == "title"), "")
    return clean(title) or None
