import os
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

from muncoda.errors import InputError, LimitError
from muncoda.loader.reading import files
from muncoda.loader.reading.discovery import text_bytes
from muncoda.loader.reading.files import read_files
from muncoda.loader.reading.parsing import parse_each
from muncoda.runtime import limits, parallel
from tests.loader.documents import pdf, xlsx


def write(folder, *names, **contents):
    for name, data in (dict.fromkeys(names, "Forests store carbon.") | contents).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def names(corpus):
    return [file.name for file in corpus.files]


def test_a_folder_as_people_have_it(tmp_path):
    write(
        tmp_path, "001.TXT", "sub/NA.md", "Co\u0302te.txt", ".hidden.txt", "._a.txt", "~$a.docx", ".git/x.txt", "m.csv"
    )
    write(tmp_path, "study/report.html", "study/neo4j/a.txt", "study/settings.toml", **{"study/.muncoda-workspace": ""})
    write(tmp_path, "page.html", "page_files/ad.html", "Thumbs.db")
    corpus = read_files(tmp_path, exclude=[tmp_path / "m.csv"])
    assert (names(corpus), corpus.skipped) == (["001", "Côte", "page", "sub/NA"], [])
    assert text_bytes(tmp_path / "sub") == text_bytes({"a": "Forests store carbon."}) == 21


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_are_followed_once(tmp_path):
    write(tmp_path, "sub/a.txt")
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to(tmp_path / "sub")
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    corpus = read_files([tmp_path, tmp_path / "sub/a.txt"])
    assert (names(corpus), [skipped.path for skipped in corpus.skipped]) == (["sub/a"], ["gone.txt"])


def test_names_that_would_clash_stay_distinct_in_any_order(tmp_path):
    write(tmp_path, "2015/KEN.txt", "2015/a.txt", "2015/a.md", "2020/KEN.txt", "2020/b.txt")
    folders = [tmp_path / "2015", tmp_path / "2020"]
    assert (
        names(read_files(folders)) == names(read_files(folders[::-1])) == ["2015/KEN", "2020/KEN", "a.md", "a.txt", "b"]
    )


def test_bad_files_are_listed_and_the_rest_go_on(tmp_path, caplog):
    write(tmp_path, "good.txt", "old.doc", "broken.docx", "table.csv", **{"empty.txt": ""})
    corpus = read_files(tmp_path)
    causes = {skipped.name: skipped.cause for skipped in corpus.skipped}
    assert names(corpus) == ["good"]
    for name, cause in {"old": "DOCX", "broken": "damaged", "table": "`text_column=", "empty": "empty"}.items():
        assert cause in causes[name] and causes[name] in caplog.text
    with pytest.raises(InputError, match=r"old\.doc"):
        read_files(tmp_path, strict=True)


def test_nothing_to_read(tmp_path):
    for source, message in ((tmp_path / "no", "no file or folder"), (tmp_path, "nothing to read"), ({"a": 1}, "dict")):
        with pytest.raises(InputError, match=message):
            read_files(source)


def test_limits(tmp_path, monkeypatch):
    write(tmp_path, "a.txt", "b.txt", **{"big.txt": "word " * 100})
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert "limit" in read_files(tmp_path).skipped[0].cause
    monkeypatch.setattr(limits, "DOCUMENTS", 2)
    with pytest.raises(LimitError):
        read_files(tmp_path)


def test_a_stored_file_is_not_parsed_again(tmp_path):
    (old,) = read_files(write(tmp_path / "earlier", "old.txt")).files
    old.title, old.metadata = "From the store", {"year": 2019}
    (new,) = read_files(write(tmp_path / "now", "new.txt"), stored={old.sha256: old}).files
    assert (new.name, new.path, new.title, new.metadata) == ("new", "new.txt", "From the store", {})
    assert (old.name, old.metadata) == ("old", {"year": 2019})


TABLES = {
    "t.csv": 'ID;Body;year\n001;"Seas rise.\nFarms flood.";2019\nNA;<p>Coal ends.</p>;2020\nNone;;2021\n',
    "t.jsonl": '{"ID": "001", "Body": "Seas rise. Farms flood.", "year": 2019}\n\n'
    '{"ID": "NA", "Body": "Coal ends.", "year": 2020}\n{"ID": "None"}',
    "t.xlsx": xlsx(
        [["ID", "Body", "year"], ["001", "Seas rise. Farms flood.", 2019], ["NA", "Coal ends.", 2020], ["None"]]
    ),
    "frame": None,
}


@pytest.mark.parametrize("name", TABLES)
def test_a_document_in_each_row(tmp_path, name):
    if name == "frame":
        body = ["Seas rise. Farms flood.", "Coal ends.", None]
        source = pd.DataFrame({"ID": ["001", "NA", "None"], "Body": body, "year": [2019, 2020, None]})
    else:
        source = write(tmp_path, **{name: TABLES[name]}) / name
    corpus = read_files(source, text_column="body", name_column="id")
    assert [(file.name, file.sentences.text, file.metadata) for file in corpus.files] == [
        ("001", ["Seas rise.", "Farms flood."], {"year": 2019}),
        ("NA", ["Coal ends."], {"year": 2020}),
    ]
    assert [skipped.name for skipped in corpus.skipped] == ["None"]
    with pytest.raises(InputError, match="`text_column=`: ID, Body, year"):
        read_files(source)


def test_rows_without_names_or_with_the_same_name(tmp_path):
    table = write(tmp_path, **{"t.csv": "who,Text\na,One.\na,Two.\n"}) / "t.csv"
    assert names(read_files(table)) == ["t/1", "t/2"]
    corpus = read_files(table, name_column="who")
    assert names(corpus) == ["a", "a (2)"] and "same name" in corpus.warnings[0]


def test_a_password_is_asked_for_once_or_comes_from_the_environment(tmp_path, monkeypatch):
    locked = pdf("<p>Forests store carbon.</p>", password="open")
    write(tmp_path, "c.txt", **{"a.pdf": locked, "b.pdf": locked})
    answers = ["open", "wrong"]
    with parallel.using(jobs=1):
        assert ["password" in skipped.cause for skipped in read_files(tmp_path).skipped] == [True, True]
        assert names(read_files(tmp_path, password=lambda path: answers.pop())) == ["a", "b", "c"]
        monkeypatch.setenv("MUNCODA_PDF_PASSWORD", "open")
        assert names(read_files(tmp_path)) == ["a", "b", "c"]


def test_a_crash_loses_only_the_file_at_fault(tmp_path, monkeypatch):
    def crashing(batch, options):
        if any(content.name == "03" for content in batch):
            os._exit(1)
        return parse_each(batch, options)

    write(tmp_path, *(f"{n:02}.txt" for n in range(30)))
    alone = read_files(tmp_path)
    for name, value in {"parse_each": crashing, "POOL_BYTES": 0, "BATCH_BYTES": 40}.items():
        monkeypatch.setattr(files, name, value)
    with parallel.using(jobs=2):
        corpus = read_files(tmp_path)
    assert corpus.files == alone.files[:3] + alone.files[4:]
    assert [(skipped.name, "crashed" in skipped.cause) for skipped in corpus.skipped] == [("03", True)]


def test_reading_text_loads_no_heavy_library():
    script = (
        "import sys; from muncoda.loader.reading.files import read_files; read_files({'a': 'Forests store carbon.'}); "
        "print(sorted({'numpy', 'pandas', 'pymupdf'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "[]"


def test_stored_text_is_reused_only_if_it_was_read_in_the_same_way(tmp_path):
    page = write(tmp_path, **{"page.txt": "<html><body><p>Forests store carbon.</p></body></html>"}) / "page.txt"
    (old,) = read_files(page).files
    old.sentences.text[:] = ["From the store."]
    assert read_files(page, stored={"page": old}).files[0].sentences.text == ["From the store."]
    others = [
        read_files(page, stored={"page": old}, language="french"),
        read_files(page, stored={"page": replace(old, reading="")}),  # by the first release
        read_files(page.rename(tmp_path / "page.html"), stored={"page": old}),
    ]
    assert all("Forests" in corpus.files[0].sentences.text[0] for corpus in others)
    assert others[2].files[0].sentences.text == ["Forests store carbon."]
