"""Gaps: take every sentence on one subject out of a document, and see whether the subject comes first."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import muncoda
from benchmarks.timing import markdown
from muncoda.data.corpus import Corpus, File, Sentences

# Model-written families of keywords. They owe nothing to the themes that are found.
CLIMATE = {
    "waste": r"waste|landfill|recycl|compost|incinerat|sewage|garbage",
    "forests": r"forest|\bREDD|\btrees?\b|plantation|timber|mangrove",
    "transport": r"transport|vehicle|\bcars?\b|\brail|\bbus(es)?\b|traffic|\bfleet",
    "health": r"health|disease|malaria|dengue|hospital|epidemi",
    "tourism": r"touris",
    "water": r"water|irrigat|desalinat|aquifer",
    "farming": r"agricultur|\bcrop|farm|livestock|cattle|manure|fertili[sz]er|animal",
    "gender": r"gender|women|girls",
    "renewables": r"renewable|solar|\bwind\b|hydro|photovolt|geothermal|biomass",
    "disasters": r"disaster|flood|drought|early warning|cyclone|hurricane|storm|extreme (weather|climat|event)",
    "nature": r"biodivers|ecosystem|species|protected area|habitat",
    "finance": r"financ|\bfund",
}
ADDRESSES = {
    "schools": r"educat|school|teacher|student|college|classroom|tuition",
    "health": r"health|medicare|medicaid|doctor|patient|care act|insur|coverage|medic",
    "crime": r"crime|criminal|police|prison|gang",
    "energy": r"energy|\boil\b|\bfuel|solar|\bcoal\b|natural gas",
    "trade": r"\btrad(e|ing)\b|export|tariff|\bimports?\b",
    "pensions": r"social security|retire",
    "terrorism": r"terror|al.qa[ie]da|\bISI[SL]\b",
    "immigration": r"immigra|border",
    "taxes": r"\btax",
    "deficit": r"deficit|budget|\bdebt",
}
SPEECHES = {
    "climate": r"climat|warming|emission|carbon",
    "terrorism": r"terror|extremis",
    "poverty": r"poverty|\bpoor",
    "human rights": r"human rights",
    "migration": r"migra|refugee|displaced|asylum",
    "nuclear arms": r"nuclear|disarm|proliferation|mass destruction",
    "women": r"women|gender|girls",
    "education": r"educat|school",
    "peacekeeping": r"peacekeep|peace operation|troop",
    "development goals": r"sustainable development|\bSDG|2030 agenda|development goal",
}
CORPORA = {"climate-pdf": CLIMATE, "indc": CLIMATE, "sotu40": ADDRESSES, "un2019": SPEECHES, "climate75": CLIMATE}
TRIALS = 40
SEED = 16
LEAST_SENTENCES = 5
CUT_AT_ONCE = 0.1  # of the documents, each of another subject, so that a corpus is not built for every trial
FIRST = 3


class Trial(NamedTuple):
    document: str
    subject: str
    rank: int | None  # of the first gap whose name has one of the keywords, from 1
    share: float  # of the document's ten nearest neighbours, that have a keyword


def sentences_on(file: File, keywords: str) -> list[bool]:
    return [bool(re.search(keywords, sentence, re.IGNORECASE)) for sentence in file.sentences.text]


def without(file: File, keywords: str) -> File:
    kept = [not found for found in sentences_on(file, keywords)]
    columns = {own.name: list(compress(getattr(file.sentences, own.name), kept)) for own in fields(Sentences)}
    return replace(file, sentences=Sentences(**columns))


def cuts(corpus: Corpus, subjects: dict[str, str], seed: int) -> Iterator[dict[str, str]]:
    """For each build, the subject to take from each of a few documents that have it in several sentences."""
    rng = random.Random(seed)
    treating = {
        subject: [file.name for file in corpus.files if sum(sentences_on(file, keywords)) >= LEAST_SENTENCES]
        for subject, keywords in subjects.items()
    }
    at_once = min(len(subjects), max(1, round(CUT_AT_ONCE * len(corpus))))
    for _ in range(TRIALS // at_once):
        chosen: dict[str, str] = {}
        for subject in rng.sample(list(subjects), at_once):
            if free := [name for name in treating[subject] if name not in chosen]:
                chosen[rng.choice(free)] = subject
        yield chosen


def cut_network(corpus: Corpus, subjects: dict[str, str], chosen: dict[str, str]) -> muncoda.Network:
    """Themes and peers are found anew, from the cut texts."""
    files = [without(file, subjects[chosen[file.name]]) if file.name in chosen else file for file in corpus.files]
    return muncoda.build_network(replace(corpus, files=files))


def trials(corpus: Corpus, subjects: dict[str, str], seed: int = SEED) -> Iterator[Trial]:
    files = {file.name: file for file in corpus.files}
    for chosen in cuts(corpus, subjects, seed):
        network = cut_network(corpus, subjects, chosen)
        for name, subject in chosen.items():
            named = [bool(re.search(subjects[subject], theme, re.IGNORECASE)) for theme in network.gaps(name).theme]
            peers = [any(sentences_on(files[peer], subjects[subject])) for peer in network.neighbors(name).neighbor]
            yield Trial(name, subject, named.index(True) + 1 if any(named) else None, sum(peers) / len(peers))


def _hits(found: list[Trial], first: int) -> str:
    return f"{sum(trial.rank is not None and trial.rank <= first for trial in found)} of {len(found)}"


def table(corpora: Path) -> str:
    rows = []
    for name, subjects in CORPORA.items():
        found = list(trials(muncoda.read(corpora / name, metadata=corpora / f"{name}.csv"), subjects))
        usual = [trial for trial in found if trial.share >= 0.5]
        rows.append([name, _hits(found, 1), _hits(found, FIRST), _hits(usual, FIRST)])
    return markdown(["Corpus", "First", "Among the first three", "The same, where half of the peers have it"], rows)
