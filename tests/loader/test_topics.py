import pandas as pd
import pytest

from muncoda.data.codebook import Topic
from muncoda.errors import InputError
from muncoda.loader.reading.topics import read_codebook, read_topics

TOPICS = {"Water": ["water", "sea level", "rivers"], "Clean energy": ["solar", "wind"]}
FILES = {
    "lines.txt": "# goals\nWater: water, sea level, rivers\n\nClean energy: solar; wind  # two\n",
    "lines.csv": "Water: water, sea level, rivers\nClean energy: solar, wind\n",
    "wrapped.txt": "Water: water,\n  sea level, rivers.\nClean energy = Solar, Wind\n",
    "lists.yaml": "Water:\n  - water\n  - sea level\n  - rivers\nClean energy: [solar, wind]\n",
    "tabs.txt": "Water\twater, sea level, rivers\nClean energy\tsolar, wind\n",
    "long.csv": "topic,word\nWater,water\nWater,sea level\nClean energy,solar\nwater,rivers\nClean energy,wind\n",
    "turned.tsv": "Word\tSDG\nwater\tWater\nsea level\tWater\nrivers\tWater\nsolar\tClean energy\nwind\tClean energy",
    "merged.csv": "Theme;Term\nWater;water\n;sea level\n;rivers\nClean energy;solar\n;wind\n",
    "cells.csv": 'Goal,Title,Keywords,Note\n6,Water,"water, sea level, rivers",old\n7,Clean energy,solar; wind,new\n',
    "across.csv": "topic,word 1,word 2,word 3\nWater,water,sea level,rivers\nClean energy,solar,wind,\n",
    "run on.csv": "topic,words,,\nWater,water,sea level,rivers\nClean energy,solar,wind,\n",
    "unquoted.csv": "topic,words\nWater,water,sea level,rivers\nClean energy,solar,wind\n",
    "down.csv": "Water,Clean energy\nwater,solar\nsea level,wind\nrivers,\n",
    "topics.json": '{"Water": ["water", "sea level", "rivers"], "Clean energy": "solar, wind"}',
    "topics.toml": 'Water = ["water", "sea level", "rivers"]\n"Clean energy" = ["solar", "wind"]',
}


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_topics(tmp_path / name)


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_topics(tmp_path, name):
    assert read(tmp_path, name, FILES[name]) == TOPICS


def test_a_mapping_or_a_data_frame_will_do():
    assert read_topics(TOPICS) == TOPICS
    assert read_topics(pd.DataFrame({"topic": list(TOPICS), "words": map(", ".join, TOPICS.values())})) == TOPICS


def test_a_name_may_hold_a_colon_or_a_comma(tmp_path):
    topics = read(tmp_path, "t.txt", "SDG 16: Peace, justice: courts, war\n")
    assert topics == {"SDG 16: Peace, justice": ["courts", "war"]}


def test_spaces_part_the_words_when_nothing_else_does(tmp_path, caplog):
    assert read(tmp_path, "t.txt", "Sea: tide reef\nLand: soil\n") == {"Sea": ["tide", "reef"], "Land": ["soil"]}
    assert "spaces part the words" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "water,rain,rivers\nenergy,solar,wind,coal\n", "header 'topic,words'"),
        ("t.csv", "Water,rain\nWater,rivers\nEnergy,solar\n", "Cannot tell the topics from the words"),
        ("t.txt", "# nothing yet\n", "empty"),
        ("t.csv", "topic,terms\n", "empty"),
        ("t.txt", "A report and no codebook. " * 20, "over 300 characters"),
        ("t.docx", "PK", "Save it as plain text"),
        ("t.txt", "\n".join(f"topic {number}" for number in range(501)), "more than 500 topics"),
        ("t.txt", "", "empty"),
        ("t.json", "[1", "not valid JSON"),
        ("t.json", '{"Water": {"words": [["rain"]]}}', "plain list"),
        ("t.json", '{"Water": {"colour": "blue"}}', "It may have terms"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)


NAMES = ["Tourism", "Peace, justice and courts", "sea level rise"]
NAME_FILES = {
    "plain.txt": "Tourism\nPeace, justice and courts\nsea level rise\n",
    "titled.txt": "My codebook\n===========\n\nTourism\n\nPeace, justice and courts\n\nsea level rise",
    "bullets.txt": "Topics:\n- Tourism\n- Peace, justice and courts\n- sea level rise\n",
    "numbered.txt": "1. Tourism\n2. Peace, justice and courts\n3) sea level rise\n",
    "colons.txt": "Tourism:\nPeace, justice and courts:\nsea level rise:\n",
    "header.csv": 'Topic\nTourism\n"Peace, justice and courts"\nsea level rise\n',
    "unquoted.csv": "topic\nTourism\nPeace, justice and courts\nsea level rise\n",
    "no header.csv": 'Tourism\n"Peace, justice and courts"\nsea level rise\n',
    "no header, unquoted.csv": "Tourism\nPeace, justice and courts\nsea level rise\n",
    "ids.csv": "ID;Name\n1;Tourism\n2;Peace, justice and courts\n3;sea level rise\n",
    "title.csv": "Study of 2024;\n;\ntopic;terms\nTourism;\nPeace, justice and courts;\nsea level rise;\n",
    "names.json": '["Tourism", "Peace, justice and courts", "sea level rise"]',
}
BANKS = Topic("Banks", ("bank", "IMF loan"), ("river bank", "seed bank"), "Lenders of money, and the rules for them.")
FULL_FILES = {
    "indented.txt": "Banks: bank, IMF loan\n  not: river bank, seed bank\n  description: Lenders of money,\n"
    "    and the rules for them.\nTourism\n",
    "labels.txt": "Banks\nDefinition: Lenders of money, and the rules for them.\nKeywords: bank; IMF loan\n"
    "Exclude: river bank; seed bank\n\nTourism\n",
    "minus.txt": "Banks: bank, -river bank, IMF loan NOT seed bank\nLenders of money, and the rules for them.\nTourism",
    "one line.txt": "Banks: bank OR IMF loan; exclude: river bank, seed bank; description: Lenders of money, and the "
    "rules for them.\nTourism",
    "list.yaml": "- name: Banks\n  terms: [bank, IMF loan]\n  exclusions:\n    - river bank\n    - seed bank\n"
    "  description: Lenders of money, and the rules for them.\n- name: Tourism\n",
    "headings.md": "# Plan\n## Banks\nLenders of money, and the rules for them.\n- **Terms:** bank, IMF loan\n"
    "- **Not:** river bank, seed bank\n## Tourism\n",
    "table.csv": 'Code,Topic name,Description,Search terms,Exclude,Notes\nB1,Banks,"Lenders of money, and the rules '
    'for them.",bank; IMF loan,river bank; seed bank,ask\nT1,Tourism,,,-,\n',
    "table.txt": "topic\tterms\texclusions\tdescription\nBanks\tbank, IMF loan\triver bank, seed bank\t"
    "Lenders of money, and the rules for them.\nTourism\n",
    "fields.toml": '[Banks]\nterms = ["bank", "IMF loan"]\nexclude = ["river bank", "seed bank"]\n'
    'description = "Lenders of money, and the rules for them."\n[Tourism]\n',
}


def codebook(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_codebook(tmp_path / name)


@pytest.mark.parametrize("name", NAME_FILES)
def test_bare_names_in_every_form(tmp_path, name):
    assert codebook(tmp_path, name, NAME_FILES[name]) == tuple(map(Topic, NAMES)) == read_codebook(NAMES)


@pytest.mark.parametrize("name", FULL_FILES)
def test_terms_exclusions_and_a_description_in_every_form(tmp_path, name):
    assert codebook(tmp_path, name, FULL_FILES[name]) == (BANKS, Topic("Tourism"))


def test_a_workbook_or_a_mapping_of_fields(tmp_path):
    fields = {"terms": "bank\nIMF loan", "exclusions": "river bank, seed bank", "description": BANKS.description}
    pd.DataFrame([{"name": "Banks", **fields}, {"name": "Tourism"}]).to_excel(tmp_path / "t.xlsx", startrow=2)
    assert read_codebook(tmp_path / "t.xlsx") == (BANKS, Topic("Tourism"))
    assert read_codebook({"Banks": fields, "Tourism": None}) == (BANKS, Topic("Tourism"))
    pd.DataFrame(NAMES).to_excel(tmp_path / "names.xlsx", header=False, index=False)
    assert read_codebook(tmp_path / "names.xlsx") == read_codebook(NAMES)


@pytest.mark.parametrize("joint", [": ", " – ", "\t"])
def test_a_sentence_after_a_name_is_its_description(tmp_path, joint):
    described = {"Care": "Help for people who are old, ill or disabled.", "Jobs": "Any plan to put people to work."}
    text = "\n".join(name + joint + words for name, words in described.items())
    assert codebook(tmp_path, "t.txt", text) == tuple(Topic(name, description=own) for name, own in described.items())


def test_a_codebook_keeps_its_phrases_whole_and_a_topic_may_be_called_exclusion(tmp_path):
    assert codebook(tmp_path, "t.txt", "Sun: solar power\nExclusion: left behind\n") == (
        Topic("Sun", ("solar power",)),
        Topic("Exclusion", ("left behind",)),
    )


@pytest.mark.parametrize(
    ("name", "subject"),
    [
        ("SDG 6 Water", "Water"),
        ("3.1 - clean_water", "clean water"),
        ("A2: Jobs", "Jobs"),
        *((name, name) for name in ("2030 Agenda", "1.5 degrees", "G20 Summit", "5G", "SDG 6", "Article 6")),
    ],
)
def test_a_number_before_a_name_is_not_sought(name, subject):
    assert Topic(name).sought == (subject,)


def test_the_goals_are_built_in():
    goals = read_codebook("sdg")
    assert [topic.name.split()[:2] for topic in goals] == [["SDG", str(number)] for number in range(1, 18)]
    assert all(len(topic.terms) > 10 and topic.description.count(".") > 3 for topic in goals)
    assert not any(len(term.split()) > 4 for topic in goals for term in topic.terms)
    with pytest.raises(InputError, match="or sdg"):
        read_codebook("sgd")
