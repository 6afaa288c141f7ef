"""Pages that are pictures of text: telling them from blank pages and photographs, and reading them with Tesseract."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from muncoda.loader.reading.formats.pdf.line_numbers import LineNumbers
from muncoda.loader.reading.formats.pdf.lines import read_page
from muncoda.loader.reading.formats.pdf.page import Page
from muncoda.loader.reading.languages import LANGUAGES, UNSPACED

if TYPE_CHECKING:
    import pymupdf

# Tesseract names its data by the language's three-letter code, except for these. It has none for Sesotho.
_OTHER_CODES = {"zho": "chi_sim", "sot": "eng"}

_DPI = 250
_LEAST_DPI = 70  # that Tesseract believes
_MOST_PIXELS = 4000  # along a side, whatever size a page claims
_GLANCE_PIXELS = 400
_FEWEST_OUTLINES = 200  # shapes on a page whose letters were turned into curves
_WORD = re.compile(r"[(\"“‘]?(?:[^\W\d_]{2,}(?:[-’'/][^\W\d_]+)*|[aAI]|\d[\d.,%]*)[)\"”’]?[.,;:?!]?")


class Tesseract:
    """Tesseract's data for one language. The engine itself is part of PyMuPDF."""

    def __init__(self, language: str | None) -> None:
        import pymupdf
        from langcodes import Language

        self.language = language if language in LANGUAGES else "english"
        code = Language.get(LANGUAGES[self.language]).to_alpha3()
        self._code = _OTHER_CODES.get(code, code)
        if self._code == "eng":
            self.language = "english"
        try:
            self._folder = pymupdf.get_tessdata()
        except RuntimeError:
            self._folder = None
        self.installed = bool(self._folder) and Path(self._folder, f"{self._code}.traineddata").is_file()

    @property
    def remedy(self) -> str:
        package = "tesseract-ocr" + ("" if self._code == "eng" else "-" + self._code.replace("_", "-"))
        return (
            f"Install Tesseract with its {self.language.title()} data (`apt install {package}`, "
            "`brew install tesseract tesseract-lang`, or set TESSDATA_PREFIX to its data folder)."
        )

    def read(self, source: pymupdf.Page, number: int) -> Page | None:
        """The page's text, in whichever quarter turn gives words; None when none does."""
        import pymupdf

        zoom = min(_DPI / 72, _MOST_PIXELS / max(source.rect.width, source.rect.height))
        dpi = max(_LEAST_DPI, round(72 * zoom))
        best, best_share = None, 0.6
        for angle in (0, 90, 270, 180):
            picture = source.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom).prerotate(angle))
            picture.set_dpi(dpi, dpi)
            with _no_stderr():
                layer = picture.pdfocr_tobytes(compress=False, language=self._code, tessdata=self._folder)
            with pymupdf.open(stream=layer) as document:
                if self.language not in UNSPACED:
                    # MuPDF writes each word with no space after it, and then misses the narrow gaps.
                    for xref in document[0].get_contents():
                        document.update_stream(xref, document.xref_stream(xref).replace(b">Tj", b"0020>Tj"))
                page = read_page(document[0], number, LineNumbers())
            if angle == 0 and not page.lines:
                return page
            if (share := _share_of_words(page.text())) > best_share:
                best, best_share = page, share
            if share > 0.8:
                break
        return best

    def words(self, source: pymupdf.Page) -> list[Any]:
        """An upright page's words with their places, as `get_text("words")` gives them."""
        dpi = max(1, round(min(_DPI, 72 * _MOST_PIXELS / max(source.rect.width, source.rect.height))))
        with _no_stderr():
            layer = source.get_textpage_ocr(language=self._code, dpi=dpi, full=True, tessdata=self._folder)
        return list(source.get_text("words", textpage=layer))


@contextmanager
def _no_stderr() -> Iterator[None]:
    """Tesseract writes its remarks straight to the file descriptor, and PyMuPDF has no setting for that."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _share_of_words(text: str) -> float:
    """Misread text is full of stray signs, and of capitals inside words."""
    tokens = text.split()
    words = [
        token
        for token in tokens
        if token[0] > "\u0590" or (_WORD.fullmatch(token) and (token[1:] == token[1:].lower() or token.isupper()))
    ]
    return sum(map(len, words)) / max(1, sum(map(len, tokens)))


def is_pictured(source: pymupdf.Page, captioned: bool) -> bool:
    """Whether images cover much of a page, or it is full of shapes that may be letters."""
    drawn = source.get_bboxlog()
    covered = sum((x1 - x0) * (y1 - y0) for kind, (x0, y0, x1, y1) in drawn if kind in ("fill-image", "fill-imgmask"))
    if captioned:
        return covered > 0.5 * abs(source.rect)
    return covered > 0.3 * abs(source.rect) or sum(kind == "fill-path" for kind, _ in drawn) > _FEWEST_OUTLINES


def looks_like_print(source: pymupdf.Page, captioned: bool) -> bool:
    """Whether a page looks like lines of text. Going down such a page, ink comes in short runs; in a picture, long.

    A page that has some text of its own must show many lines, or it is a figure with its caption.
    """
    import pymupdf

    zoom = _GLANCE_PIXELS / max(source.rect.width, source.rect.height)
    picture = source.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
    tones = picture.samples
    sample = sorted(tones[::97])
    paper = sample[len(sample) * 3 // 4]
    ink = tones.translate(bytes(ord("#" if tone < paper - 25 else " ") for tone in range(256)))
    down = [ink[x :: picture.stride] for x in range(0, picture.width, 4)]
    across = [
        ink[y * picture.stride : (y + 1) * picture.stride] for y in range(0, picture.height, 4)
    ]  # of a sideways page
    return paper > 150 and (_crosses_lines(down, captioned) or _crosses_lines(across, captioned))


def _crosses_lines(cuts: list[bytes], captioned: bool) -> bool:
    runs = [len(run) for cut in cuts for run in cut.split()]
    short = [run for run in runs if run <= _GLANCE_PIXELS // 50]
    if len(short) > 700:
        return sum(short) > 0.4 * sum(runs)
    return len(short) > 8 and sum(short) > 0.7 * sum(runs) and not captioned
