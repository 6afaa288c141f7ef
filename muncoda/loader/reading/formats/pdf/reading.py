"""Each page's lines, from its text or by recognition, and an account of the pages that gave none."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from muncoda.errors import InputError, LimitError, listing
from muncoda.loader.reading.formats.extract import Options
from muncoda.loader.reading.formats.pdf import glyphs, scans, weights
from muncoda.loader.reading.formats.pdf.document import DAMAGED, faults, lost_content
from muncoda.loader.reading.formats.pdf.line_numbers import LineNumbers
from muncoda.loader.reading.formats.pdf.lines import read_page
from muncoda.loader.reading.formats.pdf.page import Page
from muncoda.runtime import limits

if TYPE_CHECKING:
    import pymupdf

_STAMP = 150  # characters: a header or a stamp on a scan is no longer than this
_DRAWING_BYTES = 2 * 2**20  # a heavier page is a map or a plot, whose shapes are too many to search for rules
_CAPTION = 30  # characters: more than a page number
_DISPLAY_SIZE = 18  # points: text as large is the title on a cover or a divider


class ScansFoundError(InputError):
    """These pages need recognition, which the caller has asked to spread over the workers itself."""

    def __init__(self, numbers: list[int], options: Options) -> None:
        super().__init__("It has scanned pages.")
        self.numbers, self.options = numbers, options

    def __reduce__(self) -> tuple[Any, ...]:
        return ScansFoundError, (self.numbers, self.options)


class Reading:
    """The pages of an open document that have text, and the numbers of the others by cause."""

    def __init__(self, document: pymupdf.Document, options: Options) -> None:
        self._options = options
        self._scale = weights.Scale(document)
        self._count = document.page_count
        self._repaired = document.is_repaired
        self._pages: dict[int, Page] = {}
        self._broken: list[int] = []  # gave nothing
        self._partial: list[int] = []
        self._scanned: list[int] = []  # and there is no Tesseract
        self._garbled: list[int] = []  # the same
        self._illegible: list[int] = []
        self._recognised: list[int] = []
        pictured = self._read_text(document)
        self._layered = [number for number, page in self._pages.items() if page.recognised]
        self._read_pictures(document, pictured)

    @property
    def pages(self) -> list[Page]:
        return [page for _, page in sorted(self._pages.items())]

    @property
    def unread(self) -> int:
        return len(self._broken + self._scanned + self._garbled + self._illegible)

    @cached_property
    def _tesseract(self) -> scans.Tesseract:
        return scans.Tesseract(self._options.language)

    def _read_text(self, document: pymupdf.Document) -> dict[int, bool]:
        """Keep the pages that have text. Return those that may need recognition, and whether each is garbled."""
        pictured = {}
        characters = 0
        line_numbers = LineNumbers()
        lost_content()
        for number in range(1, self._count + 1):
            try:
                source = document[number - 1]
                weight = self._scale.weigh(source)
                page = read_page(source, number, line_numbers, rules=weight.content < _DRAWING_BYTES)
                text = page.text()
                if lost_content():
                    (self._partial if text else self._broken).append(number)
                if glyphs.is_garbled(text):
                    weights.check_pictures(weight, number)
                    pictured[number] = True
                    continue
                if _is_sparse(page, text):
                    weights.check_pictures(weight, number)
                    if number not in self._broken[-1:] and scans.is_pictured(source, len(text) > _CAPTION):
                        pictured[number] = False
            except faults():
                self._broken.append(number)
                continue
            if text:
                self._pages[number] = page
            if (characters := characters + len(text)) > limits.TEXT_CHARACTERS:
                raise LimitError(f"The PDF has over {limits.TEXT_CHARACTERS:,} characters. Split it into parts.")
        return pictured

    def _read_pictures(self, document: pymupdf.Document, pictured: dict[int, bool]) -> None:
        wanted = self._printed(document, pictured)
        if not wanted:
            return
        if not self._tesseract.installed:
            for number in wanted:
                (self._garbled if pictured[number] else self._scanned).append(number)
            return
        given = self._options.recognised
        if given is not None and not given:
            raise ScansFoundError(wanted, self._options)
        for number in wanted:
            try:
                page = (
                    given[number] if given and number in given else self._tesseract.read(document[number - 1], number)
                )
            except faults():
                self._broken.append(number)
                continue
            if page is None or (pictured[number] and not page.lines):
                self._illegible.append(number)
            elif len(page.text()) > 1.5 * self._length(number):
                self._pages[number] = page
                self._recognised.append(number)

    def _printed(self, document: pymupdf.Document, pictured: dict[int, bool]) -> list[int]:
        """Those of the pages that show text, and not a mere illustration."""
        all_scanned = not self._pages  # then no picture need be decoded to tell
        stamped = len(pictured) == self._count  # what text there is was put on by the scanner
        found = []
        for number, garbled in pictured.items():
            captioned = self._length(number) > _CAPTION and not stamped
            try:
                if garbled or all_scanned or scans.looks_like_print(document[number - 1], captioned):
                    found.append(number)
            except faults():
                self._broken.append(number)
        return found

    def _length(self, number: int) -> int:
        return len(self._pages[number].text()) if number in self._pages else 0

    def warnings(self) -> list[str]:
        return (
            self._losses()
            + [
                f"{self._share(numbers)} {what}"
                for numbers, what in (
                    (self._partial, "had damaged content, so some text may be missing. Fetch the file again."),
                    (self._layered, "had text that an earlier program recognised in a scan, so words may be misread."),
                    (self._recognised, self._recognised and self._recognition()),
                )
                if numbers
            ]
            + ["The PDF is damaged and was repaired, so text may be missing. Fetch it again."] * self._repaired
        )

    def no_text(self) -> InputError:
        if self._repaired or self._broken:
            return InputError(DAMAGED)
        causes = self._losses() or ["Its pages are blank or hold only pictures. Check that it is the right file."]
        return InputError(" ".join(["The PDF has no text.", *causes]))

    def _recognition(self) -> str:
        return (
            f"had no usable text and were read with Tesseract (OCR) as {self._tesseract.language.title()}, "
            "so words may be misread. `language=` sets another language."
        )

    def _losses(self) -> list[str]:
        remedy = self._tesseract.remedy if self._scanned or self._garbled else ""
        return [
            f"{self._share(numbers)} could not be read: {cause}"
            for numbers, cause in (
                (self._broken, "damaged. Fetch the file again."),
                (self._scanned, f"scanned, with no text. {remedy}"),
                (self._garbled, f"the fonts do not say which letters they show. {remedy}"),
                (self._illegible, "Tesseract (OCR) found no clear words. Check `language=`, or find a better copy."),
            )
            if numbers
        ]

    def _share(self, numbers: list[int]) -> str:
        which = "" if len(numbers) == self._count else f"; p. {listing([str(number) for number in sorted(numbers)])}"
        return f"{len(numbers):,} of {self._count:,} pages ({len(numbers) / self._count:.0%}{which})"


def _is_sparse(page: Page, text: str) -> bool:
    """Whether a page has so little text that it may be a scan. A cover or a divider has a large title."""
    if len(text) >= _STAMP or page.recognised:
        return False
    return not any(line.size >= _DISPLAY_SIZE and len(line.text) > 3 for line in page.lines)
