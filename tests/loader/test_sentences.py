import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.formats.extract import Block, Extract
from muncoda.loader.reading.sentences import cleaned, sentences_of, split
from muncoda.runtime import limits
from tests.loader.documents import parsed, texts

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
ROUGH = st.text(st.characters() | st.sampled_from(list(' ..!?"”)»。aA1²½\u0301\u00ad\u200b\ud800\n')), max_size=80)


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        ("eﬃcient ﬂood", "efficient flood"),
        ("adap\u00adta\u200btion", "adaptation"),
        ("Co\u0302te", "Côte"),
        ("CO₂ and km²", "CO2 and km2"),
        ("forests¹ and farms.²", "forests and farms."),
        ("10⁶ t in 3½ years", "10^6 t in 3 1⁄2 years"),
        (" a\x00\ud800b\t\u00a0c\n", "ab c"),
        ("\x1b[32mgreen\x1b[0m", "green"),
    ],
)
def test_cleaning_gives_the_plain_spelling(raw, plain):
    assert clean(raw) == plain


@seeded
@given(ROUGH)
def test_clean_text_is_stable_and_can_be_stored(raw):
    text = clean(raw)
    assert clean(text) == text == " ".join(text.split())
    assert not any(unicodedata.category(character) in ("Cc", "Cf", "Cs") for character in text)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (None, "banana apple carrot. |banana grape apple watermelon orange. |grape eggplant spinach orange."),
        ("english", "Crops fail, e.g. rice and e.g. Maize. |Lee et al. found it in No. 5 at 3.5% in 2019. |It grew."),
        ("english", 'He said "It is good. |We go. |Yes." |Then he left.'),
        ("english", 'She said "it is open. |Nobody closed it (nor this. |It ends.'),
        ("english", '"Why?" he asked. |"Because."'),
        ("english", "Ms. María Ruiz met H.E. Mr. John F. Kennedy in May. |It pleased me. |We left."),
        ("english", "It is approx. 5 km, see Fig. 3 and para. 12. |U.S. policy changed."),
        ("english", "1. Plant trees. |Then wait."),
        ("english", "Seas rise.12 |Farms flood.[3] |People leave.|Towns grow on www.example.org now."),
        ("german", "Am 3. Oktober begann die 21. Konferenz, z.B. in Bonn. |Sie endete 2019. |Es war gut."),
        ("french", "Il dit : « La mer monte. » |Elle part. |M. Dupont reste."),
        ("chinese", "气候在变化。|他说:“海平面上升!”|我们要行动。"),
        ("arabic", "هل تغير المناخ؟ |نعم لقد تغير."),
    ],
)
def test_sentences_end_where_marked(language, marked):
    assert sentences_of(marked.replace("|", ""), language) == marked.split("|")


@seeded
@given(ROUGH, st.sampled_from([None, "english", "german", "chinese", "arabic", "uzbek"]))
def test_splitting_loses_no_letter(raw, language):
    block = cleaned(Block(raw))
    found, _ = split(Extract([block]), language)
    assert [c for c in "".join(found.text) if c.isalpha()] == [c for c in block.text if c.isalpha()]
    assert {len(column) for column in vars(found).values()} == {len(found)}


def test_a_sentence_has_the_page_on_which_it_starts():
    text = "A  ﬁne   start.  It crosses over. Last one."
    block = Block(text, "text", ((0, 3), (text.index("over"), 4), (text.index("Last"), 5)))
    found, _ = split(Extract([cleaned(block)], page_labels={5: "v"}), "english")
    assert (found.page, found.page_label) == ([3, 3, 5], [None, None, "v"])


def test_paragraphs_and_sections_count_only_what_is_kept():
    blocks = [
        Block("Plan", "title"),
        Block("One. Two."),
        Block("12", "heading"),
        Block("Aims", "heading"),
        Block("Go."),
    ]
    found, _ = split(Extract(blocks), "english")
    assert (found.paragraph, found.section) == ([0, 1, 1, 2, 3], [0, 0, 0, 1, 1])


@pytest.mark.parametrize("word", ["forest ", "forest,", "气候"])
def test_a_run_without_a_stop_is_cut(word):
    file = parsed(".txt", word * 50_000)
    assert max(text.count(word.strip()) for text in file.sentences.text) < limits.SENTENCE_WORDS
    assert sum(text.count(word.strip()) for text in file.sentences.text) == 50_000
    assert "no full stop" in file.warnings[0]


def test_a_table_of_numbers_leaves_only_its_words():
    assert parsed(".txt", "Rainfall\n" + "12.5\n" * 100_000).sentences.text == ["Rainfall"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["The test was bad.", "We left early.", "Costs rose in May.", "The bank paid.", "Why?", "I do not know."],
        ["It ended in 2020.", "Then, seas rose.", "It's late."],
        ["Mr.Smith and Dr.Lee of St.Louis use ASP.Net and www.example.Org today, e.g.The Plan of the U.S.Army staff."],
    ],
)
def test_a_lost_space_after_a_full_stop(sentences):
    assert texts(".txt", "".join(sentences)) == sentences


def test_the_greek_question_mark():
    sentences = ["Ποιος πληρώνει για την παιδεία;", "Το κράτος πληρώνει;", "Η υγεία είναι δωρεάν."]
    assert texts(".txt", " ".join(sentences)) == texts(".txt", " ".join(sentences).replace(";", "\u037e")) == sentences
    assert texts(".txt", "Seas rise; Farms flood; Δ = 2.") == ["Seas rise; Farms flood; Δ = 2."]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("市場に戻って新 鮮な魚を販売している。", "市場に戻って新鮮な魚を販売している。"),
        ("湿 地 储 存 碳 ， 并 且 安 全 。", "湿地储存碳,并且安全。"),
        ("政府 support 湿地。", "政府 support 湿地。"),
        ("정부는 숲을 보호합니다.", "정부는 숲을 보호합니다."),
    ],
)
def test_spaces_do_not_cut_chinese_or_japanese_words(written, read):
    assert texts(".txt", written) == [read]
