"""The largest input that is accepted. Past these, it is refused before the work starts."""

FILE_BYTES = 500 * 2**20
UNPACKED_BYTES = 500 * 2**20  # DOCX, ODT, EPUB and XLSX
TEXT_CHARACTERS = 50_000_000  # of one document
LINES = 1_000_000  # of one document; also its paragraphs, cells and sentences
MARKDOWN_LINES = 250_000  # and cells; its parser needs 3 KB for each
TAGS = 5_000_000  # of one page of HTML, or one part of a DOCX, ODT or EPUB
PAGES = 10_000
PAGE_BYTES = 128 * 2**20  # the unpacked content of one page of a PDF
PAGE_TEXT_BYTES = 5 * 2**20  # the part of that which sets text
PAGE_PIXELS = 250_000_000  # of the pictures on a page that must be rendered
DOCUMENTS = 10_000
NAME_CHARACTERS = 1_000  # of a document's name, which Neo4j indexes
COLUMNS = 1_000  # of a table of documents or metadata
VOCABULARY = 1_000_000
SENTENCE_WORDS = 400  # a longer run of words is cut into pieces, since it is not a sentence
CONTEXT_WORDS = 5_000  # distinct words in one paragraph or section
PAIR_OCCURRENCES = 1_000_000_000  # over all contexts
DISTINCT_PAIRS = 30_000_000  # in the corpus
LAYER_WORDS = 20_000  # in a layer whose whole word similarity matrix is asked for
