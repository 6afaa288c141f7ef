import pandas as pd
import pytest

from muncoda.errors import InputError
from muncoda.loader.reading.topics import read_topics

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
        ("t.txt", "water\nrivers\n", "Cannot tell the topics from the words"),
        ("t.txt", "Water:\nEnergy:\n", "no topic with a word"),
        ("t.txt", "", "empty"),
        ("t.json", "[1", "not valid JSON"),
        ("t.json", '{"Water": {"words": ["rain"]}}', "plain list"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)
