import random
import sys

import pytest
import Stemmer

from muncoda.errors import NotFoundError, SettingsError
from muncoda.loader.reading.languages import LANGUAGES, detect, function_words, language_name, segmenter
from tests.loader.documents import parsed

# Model-written.
SAMPLES = {
    "english": "The government will protect the forests of the country, and it will help the farmers who live there.",
    "french": "Le gouvernement va protéger les forêts du pays, et il aidera les agriculteurs qui y vivent.",
    "spanish": "El gobierno protegerá los bosques del país y ayudará a los agricultores que viven en ellos.",
    "german": "Die Regierung wird die Wälder des Landes schützen und den Bauern helfen, die dort seit langem leben.",
    "russian": "Правительство будет защищать леса страны и поможет фермерам, которые давно живут в этих местах.",
    "arabic": "ستحمي الحكومة غابات البلاد وستساعد المزارعين الذين يعيشون فيها منذ وقت طويل.",
    "irish": "Is é an t-athrú aeráide an dúshlán is mó atá romhainn agus caithfidh gach tír oibriú le chéile.",
    "chinese": "政府将保护国家的森林,并帮助长期生活在那里的农民。",
    "japanese": "政府は国の森林を守り、そこで長く暮らす農家を支援します。",
    "korean": "정부는 국가의 숲을 보호하고 그곳에 사는 농민들을 도울 것입니다.",
}


def test_every_snowball_language_has_a_name():
    assert set(LANGUAGES) >= set(Stemmer.algorithms()) - {"porter", "dutch_porter"}
    assert {language_name(given) for given in ("fr", " French", "fr-CA")} == {"french"}
    with pytest.raises(NotFoundError, match="french"):
        language_name("frensh")


@pytest.mark.parametrize("language", SAMPLES)
def test_detection(language):
    assert detect(SAMPLES[language]) == language


def test_a_list_of_words_is_never_called_foreign():
    words = "banana apple carrot grape watermelon orange eggplant spinach fig pea yam nut kiwi mango papaya lime tomato"
    words += " potato alpha beta gamma delta sea cat dog sun data solar diesel zebra llama"
    generator = random.Random(0)
    lists = [" ".join(generator.choices(words.split(), k=generator.randint(0, 150))) for _ in range(400)]
    assert {detect(text) for text in lists} <= {None, "english"}


def test_a_second_language_is_warned_of():
    file = parsed(".txt", (SAMPLES["english"] + "\n") * 130 + (SAMPLES["french"] + "\n") * 60)
    assert file.language == "english" and "French" in file.warnings[0]


def test_function_words_hold_no_content():
    assert all(len(function_words(language)) > 15 for language in LANGUAGES)
    for language, function, content in [
        ("french", "cette", "état"),
        ("spanish", "para", "estado"),
        ("german", "und", "jahr"),
        ("russian", "и", "жизнь"),
        ("arabic", "في", "قوة"),
        ("lithuanian", "iš", "miškas"),
        ("chinese", "的", "发展"),
    ]:
        assert function in function_words(language) and content not in function_words(language)


@pytest.mark.parametrize(("language", "module"), [("chinese", "rjieba"), ("japanese", "janome.tokenizer")])
def test_segmenters(language, module, monkeypatch):
    pytest.importorskip(module)
    assert {"政府", "森林"} <= {word for _, word in segmenter(language)(SAMPLES[language])}
    segmenter.cache_clear()
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SettingsError, match=rf"muncoda\[{language}\]"):
        segmenter(language)
