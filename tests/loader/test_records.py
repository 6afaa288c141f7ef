"""The same two model-written records, as each database exports them."""

import pytest

import muncoda
from muncoda.errors import InputError

RIS = """\
Provider: A database

TY  - JOUR
T1  - Bees in orchards
N2  - mRNA shows that wild bees
pollinate orchards.

N2  - Hedges help.
AU  - Alpha, A.
AU  - Beta, B.
Y1  - 2020/03/01/
DO  - https://doi.org/10.1000/bees
L1  - /private/bees.pdf
ER  -

TY  - JOUR
TI  - Land tax
PY  - 2021
"""
PUBMED = """\

PMID- 1
DP  - 2020 Mar
TI  - Bees in
      orchards
AB  - mRNA shows that wild bees
      pollinate orchards. Hedges help.
FAU - Alpha, A.
AU  - Alpha A
FAU - Beta, B.
AID - S0000 [pii]
AID - 10.1000/bees [doi]

PMID- 2
TI  - Land tax
DP  - 2021
"""
WOS = """\
FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Alpha, A.
   Beta, B.
TI Bees in
   orchards
AB mRNA shows that wild bees pollinate orchards.
   Hedges help.
CR Gamma G, 2000, FIELD STUD, V1, P1
PY 2020
DI 10.1000/bees
ER

PT J
TI Land tax
PY 2021
ER

EF"""
WOS_TABS = (
    "PT\tAU\tTI\tAB\tPY\tDI\n"
    "J\tAlpha, A.; Beta, B.\tBees in orchards\tmRNA shows that wild bees pollinate orchards. Hedges help.\t2020\t"
    "10.1000/bees\t\nJ\t\tLand tax\t\t2021\t\t\n"
)
EXPORTS = {"a.ris": RIS, "b.txt": RIS, "c.nbib": PUBMED, "d.txt": PUBMED, "e.ciw": WOS, "f.txt": WOS, "g.txt": WOS_TABS}
EXPORTS |= {"h.ris": RIS.replace("  -", " -"), "i.nbib": PUBMED.replace("AB  -", "AB\xa0\xa0–")}
NAMES = ["2021 Land tax", "Alpha 2020 Bees in orchards"]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
@pytest.mark.parametrize("name", EXPORTS)
def test_a_document_for_each_record(tmp_path, name, encoding, line_end):
    (tmp_path / name).write_text(EXPORTS[name], encoding, newline=line_end)
    tax, bees = muncoda.read(tmp_path, strict=True).files
    assert [tax.name, bees.name] == NAMES and tax.sentences.text == ["Land tax"]
    assert bees.sentences.text == ["Bees in orchards", "mRNA shows that wild bees pollinate orchards.", "Hedges help."]
    assert (bees.title, bees.sentences.kind[0]) == ("Bees in orchards", "title")
    assert bees.metadata.items() >= {"authors": "Alpha, A.; Beta, B.", "year": 2020, "doi": "10.1000/bees"}.items()
    assert not {"CR", "L1", "abstract"} & bees.metadata.keys()


def test_a_record_in_several_exports_is_read_once(tmp_path):
    for name, text in EXPORTS.items():
        (tmp_path / name).write_text(text, "utf-8")
    corpus = muncoda.read(tmp_path)
    assert [file.name for file in corpus.files] == NAMES and "read once" in corpus.warnings[0]


def test_records_with_one_name_keep_their_marks_in_any_order(tmp_path):
    records = [f"TY  - JOUR\nTI  - Editorial\nAB  - {text}\nER  - \n" for text in ("Bees matter.", "Tax matters.")]
    found = []
    for order in (records, records[::-1]):
        (tmp_path / "a.ris").write_text("".join(order))
        found.append({file.name: file.sentences.text for file in muncoda.read(tmp_path).files})
    assert found[0] == found[1] and len(found[0]) == 2


def test_fields_can_be_chosen_by_name_or_tag(tmp_path):
    (tmp_path / "a.nbib").write_text(PUBMED)
    corpus = muncoda.read(tmp_path, text_column="TI", name_column="pmid")
    assert {file.name: file.sentences.text for file in corpus.files} == {"1": ["Bees in orchards"], "2": ["Land tax"]}


def test_prose_is_no_record_and_a_ris_file_must_be_one(tmp_path):
    (tmp_path / "a.txt").write_text("PT A meeting\nTY  - was there\nand spoke.")
    assert [file.name for file in muncoda.read(tmp_path).files] == ["a"]
    with pytest.raises(InputError, match="Export them again"):
        muncoda.read((tmp_path / "a.txt").rename(tmp_path / "a.ris"))
