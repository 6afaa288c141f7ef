"""How much a page unpacks to. A few kilobytes of a file can hold gigabytes, so this is known before it is read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from muncoda.errors import LimitError
from muncoda.runtime import limits

if TYPE_CHECKING:
    import pymupdf

_DRAW = re.compile(rb"Do(?<=\sDo)\b")
_ESCAPE = re.compile(rb"#([0-9a-fA-F]{2})")
_INLINE_PICTURE = re.compile(rb"BI\s*(/.{1,400}?)\sID\s", re.DOTALL)
_LONG_SIDE = re.compile(rb"/[WH](?:idth|eight)?\s+\d{5}")  # a picture without one is within the limit
_SIDE = re.compile(rb"/(?:W|H|Width|Height)\s+(\d{1,10})")
# A string, a hexadecimal string, or an inline picture's data, which must not be taken for either.
_STRING = re.compile(rb"\((?:[^\\)]++|\\.)*+|<[0-9a-fA-F\s]++|ID(?<=\sID)\s.*?(?:\sEI\s|\Z)", re.DOTALL)
_STRING_BYTES = 20  # each string may be a line of its own, which costs far more than a letter
_DRAW_BYTES = 200  # starting a form costs as much time as this many bytes of its content
_LONGEST_NAME = 200
_SHORT_BYTES = 2**19
_DEEPEST = 100  # forms within forms


class Weight(NamedTuple):
    content: int = 0  # bytes, with each form counted as often as it is drawn
    text: int = 0  # those of them that are strings of text
    pictures: frozenset[tuple[int, int]] = frozenset()  # the object number and the pixels of each


class Scale:
    """Weighs the pages of one document, and refuses one that is past the limits."""

    def __init__(self, document: pymupdf.Document) -> None:
        import pymupdf

        self._mupdf = pymupdf.mupdf
        self._document = pymupdf.mupdf.pdf_document_from_fz_document(document.this)
        self._known: dict[int, Weight] = {}  # by object number
        self._number = 0

    def weigh(self, source: pymupdf.Page) -> Weight:
        mupdf = self._mupdf
        self._number = source.number + 1
        page = mupdf.pdf_page_from_fz_page(source.this)
        resources = mupdf.pdf_page_resources(page)
        weights = [(self._stream(mupdf.pdf_page_contents(page), resources, 0), 1)]
        for look in self._appearances(page):
            weights.append((self._object(look, resources, 1), 1))
        return self._sum(weights)

    def _appearances(self, page: Any) -> Iterator[Any]:
        mupdf = self._mupdf
        annotations = mupdf.pdf_dict_gets(page.obj(), "Annots")
        for index in range(mupdf.pdf_array_len(annotations)):
            if (look := mupdf.pdf_dict_getp(mupdf.pdf_array_get(annotations, index), "AP/N")).m_internal:
                yield look

    def _stream(self, stream: Any, resources: Any, depth: int) -> Weight:
        mupdf = self._mupdf
        if not (mupdf.pdf_is_stream(stream) or mupdf.pdf_is_array(stream)):
            return Weight()
        # MuPDF stops at the limit, and gives what it has by then.
        buffer, _ = mupdf.fz_read_best(mupdf.pdf_open_contents_stream(self._document, stream), 2**15, limits.PAGE_BYTES)
        self._check(buffer.m_internal.len, 0)
        content = buffer.fz_buffer_extract()
        # The page's own content is drawn once, so a short one need not be searched.
        text = _text_bytes(content) if depth or len(content) > _SHORT_BYTES else 0
        weights = [(Weight(len(content), text), 1)]
        if _INLINE_PICTURE.search(content) and _LONG_SIDE.search(content):
            self._check_inline_pictures(content)
        forms = mupdf.pdf_dict_gets(resources, "XObject")
        if forms.m_internal:
            for name, times in Counter(_drawn_names(content)).items():
                key = _ESCAPE.sub(lambda escape: bytes.fromhex(escape[1].decode()), name).decode(errors="replace")
                form = mupdf.pdf_dict_gets(forms, key.replace("\0", ""))
                weights.append((self._object(form, resources, depth + 1), times))
        patterns = mupdf.pdf_dict_gets(resources, "Pattern")
        if patterns.m_internal and b"/Pattern" in content:
            for index in range(mupdf.pdf_dict_len(patterns)):
                weights.append((self._object(mupdf.pdf_dict_get_val(patterns, index), resources, depth + 1), 1))
        return self._sum(weights)

    def _check_inline_pictures(self, content: bytes) -> None:
        """MuPDF decodes these even when it looks only for text."""
        for header in _INLINE_PICTURE.findall(content):
            if len(sides := _SIDE.findall(header)) == 2:
                _check_pixels(int(sides[0]) * int(sides[1]), self._number)

    def _object(self, drawn: Any, resources: Any, depth: int) -> Weight:
        """The weight of a form, a pattern or a picture."""
        mupdf = self._mupdf
        number = mupdf.pdf_to_num(drawn)
        if number not in self._known and depth < _DEEPEST:
            self._known[number] = Weight()  # a form may draw itself
            if mupdf.pdf_to_name(mupdf.pdf_dict_gets(drawn, "Subtype")) == "Image":
                pictures = (drawn, mupdf.pdf_dict_gets(drawn, "SMask"), mupdf.pdf_dict_gets(drawn, "Mask"))
                self._known[number] = Weight(_DRAW_BYTES, 0, frozenset([(number, max(map(self._pixels, pictures)))]))
            else:
                own = mupdf.pdf_dict_gets(drawn, "Resources")
                weight = self._stream(drawn, own if own.m_internal else resources, depth)
                self._known[number] = weight._replace(content=weight.content + _DRAW_BYTES)
        return self._known.get(number, Weight())

    def _pixels(self, picture: Any) -> int:
        mupdf = self._mupdf
        if not picture.m_internal:
            return 0
        width, height = (mupdf.pdf_to_int(mupdf.pdf_dict_gets(picture, side)) for side in ("Width", "Height"))
        return width * height

    def _sum(self, weights: list[tuple[Weight, int]]) -> Weight:
        if len(weights) == 1:
            self._check(weights[0][0].content, weights[0][0].text)
            return weights[0][0]
        content = sum([weight.content * times for weight, times in weights])
        text = sum([weight.text * times for weight, times in weights])
        self._check(content, text)
        return Weight(content, text, frozenset().union(*[weight.pictures for weight, _ in weights]))

    def _check(self, content: int, text: int) -> None:
        if content >= limits.PAGE_BYTES:
            raise _refusal(self._number, f"unpacks to more than {limits.PAGE_BYTES // 2**20} MB")
        if text > limits.PAGE_TEXT_BYTES:
            raise _refusal(self._number, f"unpacks to more than {limits.PAGE_TEXT_BYTES // 2**20} MB of text")


def check_pictures(weight: Weight, number: int) -> None:
    """Refuse a page whose pictures are too large to be decoded."""
    _check_pixels(sum(size for _, size in weight.pictures), number)


def _check_pixels(pixels: int, number: int) -> None:
    if pixels > limits.PAGE_PIXELS:
        raise _refusal(number, f"has pictures of {pixels:,} pixels, and the limit is {limits.PAGE_PIXELS:,}")


def _drawn_names(content: bytes) -> Iterator[bytes]:
    """The name before each operator that draws a form or a picture."""
    for operator in _DRAW.finditer(content):
        end = operator.start()
        yield content[max(0, end - _LONGEST_NAME) : end].rpartition(b"/")[2].strip()


def _text_bytes(content: bytes) -> int:
    """The bytes in the content's strings, counted until they pass the limit."""
    total = 0
    for found in _STRING.finditer(content):
        if content[found.start()] != ord("I"):
            total += found.end() - found.start() + _STRING_BYTES
            if total > limits.PAGE_TEXT_BYTES:
                break
    return total


def _refusal(number: int, cause: str) -> LimitError:
    return LimitError(
        f"Page {number:,} of the PDF {cause}. Save a copy without that page, or export it again at a lower quality."
    )
