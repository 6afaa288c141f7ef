"""Spreads the scanned pages of PDFs over the workers, so that one long scan does not hold a single core."""

from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import NamedTuple

from muncoda.data.corpus import File
from muncoda.errors import InputError
from muncoda.loader.reading.formats.extract import Options
from muncoda.loader.reading.formats.pdf.document import faults, opened
from muncoda.loader.reading.formats.pdf.page import Page
from muncoda.loader.reading.formats.pdf.reading import ScansFoundError
from muncoda.loader.reading.formats.pdf.scans import Tesseract
from muncoda.loader.reading.parsing import Content, parse_each
from muncoda.runtime import parallel
from muncoda.runtime.progress import track

Parsed = tuple[Content, File | InputError]

HELD_BYTES = 64 * 2**20  # of files that wait for others, so that short scans share the workers too
SHARES = 8  # of a file's pages, for each worker: each share is sent the whole file


class _Share(NamedTuple):
    """Some pages of a file."""

    content: Content
    options: Options
    numbers: list[int]


def with_scans_read(parsed: Iterable[Parsed]) -> Iterator[Parsed]:
    """The same results, except that a file which stopped at its scanned pages is finished, and comes later."""
    waiting: list[_Share] = []
    for content, result in parsed:
        if not isinstance(result, ScansFoundError):
            yield content, result
            continue
        waiting.append(_Share(content, result.options, result.numbers))
        if sum(len(scan.content.data) for scan in waiting) > HELD_BYTES:
            yield from _finished(waiting)
            waiting = []
    if waiting:
        yield from _finished(waiting)


def _finished(scans: list[_Share]) -> list[Parsed]:
    """When a worker dies, the files are tried one by one, so that only the one at fault is lost."""
    try:
        return _read(scans)
    except BrokenExecutor:
        if len(scans) > 1:
            return [parsed for scan in scans for parsed in _finished([scan])]
        cause = "Tesseract (OCR) crashed or ran out of memory. Scan it again at a lower resolution."
        return [(scans[0].content, InputError(cause))]


def _read(scans: list[_Share]) -> list[Parsed]:
    count = SHARES * parallel.workers()
    shares = [
        scan._replace(numbers=scan.numbers[i::count]) for scan in scans for i in range(min(count, len(scan.numbers)))
    ]
    pages: dict[str, dict[int, Page | None]] = {scan.content.name: {} for scan in scans}
    results = track(parallel.processes(_recognise, shares), "Reading scans", len(shares))
    for share, found in zip(shares, results, strict=True):
        pages[share.content.name].update(found)
    ready = [
        scan._replace(options=scan.options._replace(recognised=pages[scan.content.name] or None)) for scan in scans
    ]
    return list(zip([scan.content for scan in scans], parallel.processes(_parse, ready), strict=True))


def _recognise(share: _Share) -> dict[int, Page | None]:
    """A page that fails here is left out. Parsing tries it again, and reports the cause."""
    pages = {}
    tesseract = Tesseract(share.options.language)
    assert isinstance(share.content.data, bytes)
    with opened(share.content.data, share.options.password) as document:
        for number in share.numbers:
            with suppress(*faults()):
                pages[number] = tesseract.read(document[number - 1], number)
    return pages


def _parse(scan: _Share) -> File | InputError:
    return parse_each([scan.content], scan.options)[0]
