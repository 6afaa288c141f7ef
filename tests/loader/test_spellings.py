"""One word however it is spelt or inflected, and two words however alike they look. The texts are model-written."""

import numpy as np
import pytest
import Stemmer
from hypothesis import given, settings
from hypothesis import strategies as st
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

import muncoda
from muncoda.data.text import Vocabulary
from muncoda.errors import InputError, NotFoundError
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.words.english import lemma
from muncoda.loader.words.lemmas import CODES
from muncoda.loader.words.lookup import Lookup
from muncoda.loader.words.stemming import Stemming, default_stemmer
from muncoda.network import multiplex_of
from muncoda.scores.matching import concordance, matcher
from muncoda.settings import Settings


def built(corpus, **options):
    return multiplex_of(muncoda.build_network(corpus, **options))


def stems(*sentences, **options):
    """The kept stems of each sentence, parted by spaces."""
    stemming = Stemming(Settings(**options))
    wording = stemming.read([list(sentences)])
    kept = [stem if stemming.keeps(own) else "" for own, stem in zip(wording.spellings, wording.stems, strict=True)]
    ranges = zip(wording.offsets, wording.offsets[1:], strict=False)
    return [" ".join(filter(None, (kept[form] for form in wording.tokens[start:stop]))) for start, stop in ranges]


@pytest.mark.parametrize(
    "forms",
    [
        "policy, policies",
        "import, imports, imported, importing",
        "cut, cuts, cutting",
        "child, children",
        "take, took, taken",
        "woman, women, women's",
        "crisis, crises",
        "analysis, analyses",
        "warning, warnings",
        "annex, annexes",
        "weed, weeds",
        "cookstove, cookstoves",
        "African, Africans",
        "NDC, NDCs, NDC's",
        "labour, labor, labours",
        "neighbouring, neighboring",
        "centre, center, centres, centred",
        "programme, program, programmes",
        "organisation, organization, organisations",
        "decarbonise, decarbonize, decarbonising, decarbonized",
        "analyse, analyze, analysed",
        "modelling, modeling",
        "defence, defense",
        "sulphur, sulfur",
        "co-operate, cooperate, co-operated, Co-operating",
        "socio-economic, socioeconomic",
        "policy-makers, policymaker",
        "e-mail, email",
        "per cent, percent, 5%, Per Cent, per-cent",
        "U.N., UN, U.N",
        "the US, the U.S., the U.S.'s",
        "COVID-19, Covid19, covid 19, COVID19",
        "G-20, G20",
        "mangroves6, mangrove, mangroves12, mangroves.3",
        "Hawai'i, Hawai’i, Hawaii",
    ],
)
def test_these_are_one_word(forms):
    found = set(stems(*forms.split(", ")))
    assert len(found) == 1 and len(found.pop().split()) == 1


@pytest.mark.parametrize(
    "words",
    [
        "communism community communication",
        "governance government",
        "organic organization organ",
        "important imported",
        "university universal universe",
        "AIDS aid",
        "news new",
        "LED led",
        "CCS CC",
        "REDD+ REDD red",
        "C++ C#",
        "PM2.5 PM10",
        "economics economic economy",
        "goods good",
        "unpaid pay",
        "founded find",
        "prise prize",
        "four hour tour filled filed",
        "non-renewable renewable",
    ],
)
def test_these_are_different_words(words):
    found = stems(*(f"the {word}" for word in words.split()))
    assert all(found) and len(set(found)) == len(found)


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The WHO told us who runs IT in the US, and it works.", "WHO tell run IT US work"),
        ("Firms fund R&D and M&E in C++ on PM2.5 under REDD+.", "firm fund r&d m&e c++ pm2.5 redd+"),
        ("The WHO COVID-19 plan lifts US GDP.", "WHO covid plan lift US gdp"),
        ("WHO WE ARE AND WHY IT MATTERS TO US", "matter"),
        ("CONTACT US: write today", "contact write today"),
        ("Part 2: MAKING IT WORK for farmers", "part make work farmer"),
        ("HIV AND AIDS IN THE U.S.", "hiv AIDS US"),
        ("We will NOT pay, AND that is ALL.", "pay"),
        ("US", "US"),
        ("It costs US$5 for 30MW of AI.", "cost usd mw ai"),
        ("Reefs bleach (Lee 2018a, 2019b), e.g. in the 1990s.", "reef bleach lee 1990s"),
        ("Ecosystems of Côte d'Ivoire won't last.", "ecosystem côte ivoire last"),
    ],
)
def test_the_words_of_a_sentence(sentence, kept):
    assert stems(sentence) == [kept]


def test_a_hyphen_parts_words_that_the_text_writes_apart():
    assert stems("sea-level", "long-term", "long term", "long term", "longterm")[:2] == ["sea level", "long term"]


@pytest.mark.parametrize(
    ("language", "sentence", "kept"),
    [
        ("catalan", "La col·laboració amb els col·legis", "col·laboració col·legi"),
        (
            "german",
            "Die Bürger*innen und Bürger:innen mit Bürger_innen in Schulen",
            "bürgerin bürgerin bürgerin schule",
        ),
        ("other", "Здоров'я здоров’я сім'ї", "здоровя здоровя сімї"),
        ("french", "Jusqu’à l'école, lorsqu'il pleut, quelqu'un parle des forêts", "école pleuvoir parler forêt"),
        ("italian", "Dell'acqua e dello stato", "acqua stato"),
        ("spanish", "El estado y los estados", "estado estado"),
        ("turkish", "Türkiye'nin ormanları İstanbul’da", "türkiye orman istanbul"),
        ("greek", "Κάθε πόλη έχει σχολεία, ΕΙΝΑΙ αυτό", "πόλη σχολείο"),
        ("arabic", "إِلَى الْبَيْتِ فِي البيت مِنَ", "بيت بيت"),
        ("russian", "Её леса и ещё лес", "лес лес"),
        ("portuguese", "Eu vejo a EU", "ver EU"),
    ],
)
def test_other_languages(language, sentence, kept):
    assert stems(sentence, language=language) == [kept]


def test_snowball_serves_the_languages_without_a_dictionary():
    assert set(CODES.values()) <= SUPPORTED_LANGUAGES
    assert [default_stemmer(name) for name in ("german", "basque", "chinese")] == ["lemma", "snowball", "none"]
    assert stems("etxeetan", language="basque") == Stemmer.Stemmer("basque").stemWords(["etxeetan"])


@pytest.mark.parametrize("options", [{"stemmer": "porter"}, {"preset": "paper"}])
def test_the_papers_way_is_runs_of_letters_and_porters_stems(options):
    sentence = "The US co-operates on labour news, 5% of PM2.5 and AIDS6."
    assert stems(sentence, **options) == ["co oper labour new pm2 aids6"]


def test_typed_words_follow_their_capitals():
    texts = {"a": "The US funds AIDS clinics, NDCs and REDD+. Trust us.", "b": "Foreign aid fell by 5 per cent."}
    network = built(muncoda.read(texts))
    for typed, stem in [("U.S.", "US"), ("aids", "AIDS"), ("aided", "aid"), ("ndcs", "ndc"), ("redd+", "redd+")]:
        assert network.text.vocabulary.stems[network.lookup.word(typed)] == stem
    assert network.lookup.word("%") == network.lookup.word("percent")
    with pytest.raises(NotFoundError, match="stop word"):
        network.lookup.word("us")
    assert "ndc" not in built(muncoda.read(texts), stop_words=["ndcs"]).text.vocabulary.stems


def test_a_spelling_of_the_corpus_is_found_without_the_dictionary(monkeypatch):
    network = built(muncoda.read({"a": "Women planted forests, GHG sinks.", "b": "The US pays."}))
    concordance(network)
    monkeypatch.setattr("muncoda.loader.words.english.dictionary", None)
    assert None not in map(network.lookup.find, ["women", "Planted", "FORESTS", "GHG", "US"])
    assert len(matcher(network).sentences("the US pays", "women planted")) == 2


def test_an_answer_shows_its_own_documents_spelling_and_capitals():
    texts = {
        "uk": "Labour programmes cut GHG in Wales. Forests need labour.\n\nLABOUR NOTES",
        "us": "The labor program of the US grew. We fund labor and R&D. Unions back labor. Co-operation works.",
    }
    network = muncoda.build_network(muncoda.read(texts))
    assert {"labour", "programmes", "GHG", "Wales", "forests", "notes"} <= set(network.words("uk").word)
    assert {"labor", "program", "US", "R&D", "unions", "co-operation"} <= set(network.words("us").word)
    pairs = network.pairs().query("stem1 == 'labor' and stem2 == 'program'").sort_values("document")
    assert pairs[["word1", "word2"]].to_numpy().tolist() == [["labour", "programmes"], ["labor", "program"]]


def test_a_vocabulary_from_other_rules_keeps_answering_with_its_own_words():
    spellings = [["co"], ["labor"], ["labour", "labours"], ["operation"], ["sids"]]
    vocabulary = Vocabulary(["co", "labor", "labour", "oper", "sid"], [own[0] for own in spellings], spellings)
    lookup = Lookup(vocabulary, Settings(language="english", stemmer="snowball"))
    assert [lookup.word(typed) for typed in ("labor", "Labours", "operating", "SIDS")] == [1, 2, 3, 4]


def test_porters_words_know_their_other_spelling():
    lookup = built(muncoda.read({"a": "Labour unions meet.", "b": "Labor laws pass."}), stemmer="porter").lookup
    british, american = lookup.word("labour"), lookup.word("labor")
    assert british != american and (lookup.respelled(british), lookup.respelled(american)) == (american, british)


def test_a_script_without_spaces_needs_a_segmenter():
    clauses = ["รัฐบาล สร้าง โรงเรียน ใหม่ ใน หมู่บ้าน", "เด็ก ทุกคน เดิน ไป โรงเรียน ใหม่"]
    unspaced = {str(n): clause.replace(" ", "") for n, clause in enumerate(clauses)}
    with pytest.raises(InputError, match="Thai script needs a word segmenter"):
        built(muncoda.read(unspaced))
    mixed = built(muncoda.read({"a": "Reefs die fast.", "b": "Forests burn often.", "c": unspaced["0"]}))
    assert "Thai script needs a word segmenter" in " ".join(mixed.cautions.by_document[2])
    spaced = {str(n): clause for n, clause in enumerate(clauses)}
    assert "โรงเรียน" in built(muncoda.read(spaced)).text.vocabulary.words


PIECES = ["per", "cent", "co", "US", "a", "s", "é", "6", "www.", "in", "innen", "n't", *" -'’.,&+%@:*/–"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from(["lemma", "porter"]))
def test_the_places_of_tokens_agree_with_the_stream(pieces, stemmer):
    sentence = clean("".join(pieces))
    tokenizer = Stemming(Settings(stemmer=stemmer), Vocabulary([], [], [])).tokenizer
    stream = tokenizer.tokenize([[sentence]])
    places = np.arange(len(stream.tokens))
    spans = tokenizer.spans(["It's 5 per  cent.", sentence], np.ones_like(places), places)
    for form, (start, stop) in zip(stream.tokens, spans, strict=True):
        assert stream.forms[form] in (sentence[start:stop], "/")


@pytest.mark.parametrize(
    "forms",
    [
        "grow growing grew grown", "develop developed developing", "fix fixed fixing fixes", "play playing",
        "think thinking", "sing singing", "mass masses", "cross crosses", "annex annexes", "lens lenses",
        "deposit deposited", "determine determining",
        "hope hoping", "route routed", "unite uniting", "judge judged", "eye eyes", "owe owed", "hinge hinges",
    ],
)  # fmt: skip
def test_inflections_join_the_word_as_it_is_spelt_today(forms):
    assert {lemma(form) for form in forms.split()} == {forms.split()[0]}
