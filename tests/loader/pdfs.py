"""Small PDFs for the tests. The texts are model-written."""

import html
import io

import pymupdf

from muncoda.loader.reading.formats import pdf
from muncoda.loader.reading.formats.extract import Options

PROSE = [
    "The coastal towns depend on fishing and tourism, and both suffer when storms grow stronger. The Ministry of "
    "Environment will restore the mangrove forests that once sheltered the harbours along the northern shore.",
    "Farmers in the dry valleys need seeds that can survive a long drought. Extension officers from the National "
    "Farming Institute will visit every village twice a year, and will report what they find to Parliament.",
    "Most electricity still comes from imported diesel. Solar panels on schools and clinics could meet a third of "
    "the demand by 2030, provided that the grid is strengthened and that batteries become cheaper than today.",
    "Buses carry half of all commuters in the capital. A new depot will let the city replace its oldest vehicles "
    "with electric ones, which are quieter and cost less to run over their whole working life.",
]


def read(data, password=None, language=None):
    return pdf.read(data, Options(password=password, language=language))


def texts(data, kind=None):
    return [block.text for block in read(data).blocks if kind in (None, block.kind)]


def document(*pages):
    """Each page is a list of (x, baseline, text), with an optional size and font."""
    made = pymupdf.open()
    for lines in pages:
        page = made.new_page()
        for x, y, text, *style in lines:
            size, font = (*style, *(10, "helv")[len(style) :])
            page.insert_text((x, y), text, fontsize=size, fontname=font)
    return made


def drawn(*pages):
    return document(*pages).tobytes()


def column(lines, x=72, top=100, leading=13):
    return [(x, top + leading * index, line) for index, line in enumerate(lines) if line]


def typeset(body, css="", frames=((60, 60, 535, 780),)):
    """HTML that flows through the frames of as many pages as it needs."""
    output = io.BytesIO()
    writer, story, more = pymupdf.DocumentWriter(output), pymupdf.Story(body, user_css=css), True
    while more:
        device = writer.begin_page(pymupdf.paper_rect("a4"))
        for frame in frames:
            if more:
                more, _ = story.place(pymupdf.Rect(frame))
                story.draw(device)
        writer.end_page()
    writer.close()
    return output.getvalue()


def as_html(paragraphs):
    return "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)


def add_scan(made, data, angle=0):
    """Append a picture of the first page of a PDF."""
    picture = pymupdf.open(stream=data)[0].get_pixmap(matrix=pymupdf.Matrix(2.5, 2.5).prerotate(angle))
    page = made.new_page(width=picture.width / 2.5, height=picture.height / 2.5)
    page.insert_image(page.rect, pixmap=picture)
    return made


def table(rows, lefts, top=100, height=18, by_columns=False):
    """The lines of a table whose cells have one line each."""
    lines = [
        (x, top + height * index, text) for index, row in enumerate(rows) for x, text in zip(lefts, row, strict=True)
    ]
    return sorted((line for line in lines if line[2]), key=lambda line: line[0] if by_columns else 0)


def rule(page, xs, ys):
    """Draw a grid through these places."""
    for x in xs:
        page.draw_line((x, ys[0]), (x, ys[-1]))
    for y in ys:
        page.draw_line((xs[0], y), (xs[-1], y))


def mapped(pages, meanings):
    """A PDF whose last page's font claims other Unicode values for some characters."""
    made = document(*pages[:-1], [(*line, 10, "tiro") for line in pages[-1]])
    entries = [f"<{code:02x}> <{ord(meanings.get(chr(code), chr(code))):04x}>" for code in range(32, 127)]
    number = made.get_new_xref()
    made.update_object(number, "<<>>")
    source = f"1 begincodespacerange <00> <ff> endcodespacerange 95 beginbfchar {' '.join(entries)} endbfchar"
    made.update_stream(number, source.encode())
    made.xref_set_key(made[-1].get_fonts()[0][0], "ToUnicode", f"{number} 0 R")
    return made.tobytes()
