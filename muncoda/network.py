"""The public face of a multilayer network. Its docstrings are the manual, and `muncoda COMMAND --help` shows them."""

from __future__ import annotations

import html
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import pandas as pd
from scipy import sparse

from muncoda.answers import (
    basics,
    changes,
    coding,
    common,
    compare,
    distinctive,
    evaluation,
    evidence,
    gaps,
    groups,
    keywords,
    neighbors,
    paths,
    reuse,
    subjects,
    summary,
    themes,
    vectors,
)
from muncoda.answers import topics as topic_answers
from muncoda.answers.vectors import LabelledVectors
from muncoda.data.arguments import check_choice
from muncoda.data.corpus import Corpus
from muncoda.data.keywords import PathLike, SettingKeywords, Topics, Verdicts
from muncoda.data.names import Conditions
from muncoda.data.parts import (
    ChangesPart,
    CodePart,
    CommonPart,
    ComparePart,
    DistinctivePart,
    GapsPart,
    GroupsPart,
    ReusePart,
    ThemesPart,
    TopicPart,
)
from muncoda.data.tables import ALIKE
from muncoda.loader import options
from muncoda.report import exports
from muncoda.report.brief import write_brief
from muncoda.report.coding import output_paths, write_coding
from muncoda.report.exports import graphs
from muncoda.report.results import ReportOptions, write_results
from muncoda.runtime import parallel
from muncoda.runtime.lazy import LazyModule
from muncoda.scores.documents import measure_name, with_clusters
from muncoda.scores.multiplex import Multiplex, build_multiplex
from muncoda.settings import Settings

if TYPE_CHECKING:
    import networkx as nx

    from muncoda.report import figures
else:
    nx, figures = LazyModule("networkx"), LazyModule("muncoda.report.figures")


class Network:
    """Documents as layers of word pairs. `build_network` and `Workspace` make one.

    Each question returns one DataFrame, and `part=` chooses another of its tables where it has several. Plain
    statements that belong beside a table are in `table.attrs["notes"]`. `among` narrows the documents by their
    metadata or cluster, as "region=Africa" or {"region": "Africa"}. `limit=None` lists everything.

    A document's label works wherever its name does. Tables hold the labels if `label` was given; labels that were
    detected come in further columns, such as document_label.
    """

    def __init__(self, multiplex: Multiplex) -> None:
        self._multiplex = multiplex

    def __repr__(self) -> str:
        words, edges = len(self._multiplex.text.vocabulary), len(self._multiplex.layers.tf)
        return f"<Network of {len(self.names):,} layers, {words:,} words and {edges:,} edges>"

    def _repr_html_(self) -> str:
        """In a notebook: the size, any warnings, and the closest documents."""
        lines = [repr(self).strip("<>"), *self.warnings, ALIKE]
        closest = self.closest(limit=5).dropna(axis=1, how="all").to_html(index=False, float_format="{:.2f}".format)
        return "".join(f"<p>{html.escape(line)}</p>" for line in lines) + closest

    @property
    def names(self) -> list[str]:
        """The documents' names, sorted."""
        return list(self._multiplex.names)

    @property
    def settings(self) -> Settings:
        """The settings in use, with the values that were chosen from the documents. Each is an attribute."""
        return self._multiplex.settings

    @property
    def warnings(self) -> list[str]:
        """What may make documents look alike, or unlike, for the wrong reason."""
        return list(self._multiplex.cautions.overall)

    def documents(self, among: Conditions = None) -> pd.DataFrame:
        """What was read, and how each document scores. Its metadata follows these columns.

        name: the file's path below the folder given, without the extension; or the value of `layer_by=`.
        files, pages, sentences, words: its size.
        pairs: the edges of its layer.
        language: as detected.
        coverage: L_s between its layer and the maximum projection; how much of the whole it holds.
        cluster: its group in the tree.
        x, y: its place on the map.
        duplicate_of: an earlier document with the same text.
        warnings: what may distort its scores.
        cluster_support, neighbor_support: after `bootstrap=`, how often its cluster and nearest neighbour came back.
        """
        return basics.documents(self._multiplex, among)

    def words(self, document: str | None = None, sort: str = "count", limit: int | None = None) -> pd.DataFrame:
        """The words of the corpus, or of one document; `sort` names the column to rank by.

        word: the commonest spelling, in the corpus or in that document.
        stem: what is counted.
        count: its uses, in the corpus or in that document.
        documents: how many documents use it.
        spellings: all that share the stem.
        cluster: its subject area.
        degree, betweenness, closeness, eigenvector, strength, pagerank: in the maximum projection, or that layer.
        participation: how evenly its edges spread over the layers, from 0 to 1.
        multiplex_pagerank, community: its PageRank and its Leiden community across all layers.
        """
        return basics.words(self._multiplex, document, sort, limit)

    def pairs(
        self, document: str | None = None, among: Conditions = None, sort: str = "count", limit: int | None = None
    ) -> pd.DataFrame:
        """The edges of the layers. A layer is a selection: a pair that is not here may still be in the document.

        document: whose layer it is in.
        stem1, stem2, word1, word2: the pair, as it is counted and as it is spelt.
        count: the sentences (or other contexts) that hold both words.
        tf: the edge's weight, K + (1 - K) count / the document's largest count.
        tfidf: tf x log10(M / the documents that have the pair).
        """
        return self._multiplex.labelled(basics.pairs(self._multiplex, document, among, sort, limit))

    def similarity(self, measure: str | None = None, among: Conditions = None) -> pd.DataFrame:
        """How alike the documents are: square, labelled by document. A document without a score has nulls."""
        return basics.similarity(self._multiplex, measure, among)

    def closest(self, measure: str | None = None, among: Conditions = None, limit: int | None = None) -> pd.DataFrame:
        """Every two documents, the most alike first.

        document1, document2: the two.
        similarity: 1 for the same text; null when a layer is empty.
        ls_sum: with the measure ls, the plain sum of equation 8, of which L_s is the mean; otherwise null.
        """
        return self._multiplex.labelled(basics.closest(self._multiplex, measure, among, limit))

    def clusters(self, k: int | None = None, measure: str | None = None) -> pd.DataFrame:
        """The tree of documents, cut into groups.

        Under the measure in force `k` stays, so that "cluster" means these groups in later questions.

        document: a document.
        cluster: numbered from the largest; null for a document with no score.
        support: how often a bootstrap found it again; null without one.
        themes: the cluster's name: the themes that most of its documents have, and give more room than the others do.
        """
        if k is not None and measure_name(self._multiplex, measure) == measure_name(self._multiplex):
            self._multiplex = with_clusters(self._multiplex, k)
        return self._multiplex.labelled(basics.clusters(self._multiplex, k, measure))

    def word_similarity(self, layer: str | None = None, limit: int | None = None) -> pd.DataFrame:
        """S for a document's layer, or the projection "max" or "mean": square, labelled by stem.

        With `limit` it has only so many words, those with the greatest strength first.
        """
        return basics.word_similarity(self._multiplex, layer, limit)

    def centralities(self, layer: str | None = None, measures: Sequence[str] | None = None) -> pd.DataFrame:
        """For a document's layer, or the projection "max" or "mean": a row per stem, and a column per measure."""
        return basics.centralities(self._multiplex, layer, measures)

    def pair_betweenness(self, layer: str | None = None) -> pd.DataFrame:
        """The word pairs of a layer or projection, by their importance as bridges.

        stem1, stem2, word1, word2: the pair.
        betweenness: the share of all shortest paths that run through it.
        """
        return basics.pair_betweenness(self._multiplex, layer)

    def neighbors(
        self,
        name: str,
        limit: int | None = 10,
        measure: str | None = None,
        topic: str | Sequence[str] = (),
        among: Conditions = None,
    ) -> pd.DataFrame:
        """The documents most like this one, or most like it on a topic, with the reasons.

        neighbor: the other document.
        similarity: under the measure. With a topic, the TF-IDF cosine of the two documents' sentences on it.
        reasons: the themes that do most to make them alike; with a topic, or no shared theme, words and pairs.
        pairs: under each of those themes, a word pair that both use.
        support: after `bootstrap=`, how often the nearest neighbour stayed the nearest.
        sentences: with a topic, the neighbour's sentences that hold one of its words.
        warning: says so when their likeness is mostly shared text.
        """
        return self._multiplex.labelled(neighbors.neighbors(self._multiplex, name, limit, measure, topic, among))

    def compare(self, first: str, second: str, limit: int | None = 8, *, part: ComparePart = "themes") -> pd.DataFrame:
        """What makes two documents alike, and what is peculiar to each.

        Part "themes":
        theme, area: a theme of both, the best reason first, and its area. If they share no theme, the rows are areas.
        sentences1, sentences2: each one's sentences on it.
        likeness: what it adds to the measure `themes`, where both come nearer to it than most documents do.
        pairs: word pairs that both use in those sentences.
        quote1, quote2: a sentence from each side, with its file, page and page_label.
        warning: says so when their likeness is mostly shared text.

        Part "scores":
        measure, value: the measure in force, direct likeness, L_s, and how much text the two share word for word.

        Part "emphasis":
        document, theme: one of the two, and a theme to which it gives clearly more room than the other does.
        sentences, other_sentences: its sentences on the theme, and the other's.
        strength: the log-likelihood G² of the difference.
        pairs: word pairs of its sentences on the theme.
        file, page, page_label, quote: one of those sentences.
        warning: why the other may only seem to say less.

        Part "peculiar":
        document, terms, count: a word or pair that the other has in no sentence, who has it, and how often.
        warning: why the other may only seem to lack it.

        Part "areas":
        area: a subject area, named by its main words; the last row holds all the rest.
        share: what its words and pairs add to the direct likeness. The shares sum to it.
        terms: the main ones of them.
        quote1, quote2: a sentence from each side, with its file, page and page_label.

        Part "word for word":
        quote1, quote2: a sentence that both have, with its file, page and page_label in each.
        """
        return self._multiplex.labelled(compare.compare(self._multiplex, first, second, limit, part=part))

    def groups(
        self,
        column: str,
        within: str | None = None,
        permutations: int = 999,
        limit: int | None = 8,
        measure: str | None = None,
        among: Conditions = None,
        *,
        part: GroupsPart = "themes",
    ) -> pd.DataFrame:
        """Whether a metadata column (or "cluster") explains the similarities, each group's themes, and trends.

        Part "themes":
        group, group_documents: a value of the column, and the number of documents with it.
        theme, documents: a theme to which its members give more room than the others do, and the members that have it.
        rate, rest_rate: the sentences on it in every hundred, as the mean of the members and of all the others.
        p, q: the p-value, and the false discovery rate after correcting for all the themes and groups tested.
        pairs: word pairs of the members' sentences on it.
        document, file, page, page_label, quote: one of those sentences.

        Part "trends", for a year, date or other number:
        theme, change: a theme, and whether it is rising or falling.
        early_rate, late_rate: its sentences in every hundred, as the mean of the earlier and of the later half.
        p, q: the p-value, and the false discovery rate.
        pairs, document, file, page, page_label, quote: word pairs and a sentence from the half that has more of it.

        Part "pairs":
        group, group_documents: a value of the column, and the number of documents with it.
        word1, word2: a pair; `limit` of them for each group.
        documents, share, rest_share: the members that have the pair, their share, and the share of all the others.
        odds_ratio: the effect size, beyond what the members' length explains.
        p, q: the p-value, and the false discovery rate after correcting for all the pairs and groups tested.

        Part "test":
        test: what was shuffled, inside each value of `within` if that is given.
        r2, chance_r2: the share of the squared distances that the column explains, and its mean after shuffling.
        p: the share of the shuffles that explain as much.

        Parts "rising" and "falling", for a year, date or other number:
        word1, word2, documents: a pair, and how many documents have it.
        early_share, late_share: the share of the earlier and of the later half of the documents that have the pair.
        p, q: the p-value, and the false discovery rate.
        """
        return self._multiplex.labelled(
            groups.groups(self._multiplex, column, within, permutations, limit, measure, among, part=part)
        )

    def common(
        self, limit: int | None = 30, min_share: float = 0.5, among: Conditions = None, *, part: CommonPart = "themes"
    ) -> pd.DataFrame:
        """The themes and word pairs that more than `min_share` of the documents have, counted before any filter.

        Part "themes":
        theme, area: a theme, the most widespread first, and its subject area.
        documents, share: how many of the documents have a sentence on it.
        sentences: those sentences, in all of them.
        pairs: word pairs of those sentences.
        document, file, page, page_label, quote: one of them.

        Part "pairs":
        area: the subject area, named by its main words.
        word1, word2: the pair; a word alone when no pair is that common.
        documents, share: how many of the documents have it.
        count: the sentences (or other contexts) that have it, in all of them.
        file, page, page_label, quote: a sentence with it.
        """
        return self._multiplex.labelled(common.common(self._multiplex, limit, min_share, among, part=part))

    def gaps(
        self,
        name: str,
        group: str | None = None,
        neighbors: int = 10,
        limit: int | None = 15,
        among: Conditions = None,
        *,
        topics: Topics | None = None,
        words: bool = False,
        part: GapsPart = "themes",
    ) -> pd.DataFrame:
        """The themes that a document's neighbours, or its group in a column (or "cluster"), treat and it does not.

        `topics` is a codebook, as for `code`, whose topics take the themes' place. `words=True` is `part="words"`.

        Part "themes":
        theme: a theme, or a topic, that the document has in no wording that was found; the most telling first.
        documents, share: how many of those others treat it.
        corpus_share: the share of all documents that treat it.
        sentences: those others' sentences on it.
        document, file, page, page_label, quote: one of those sentences.
        file2, page2, page_label2, quote2: the document's own nearest sentence, to check the gap by.
        warning: why the document may only seem to lack it.

        Part "words":
        word1, word2: a word, or a pair whose words often stand side by side, that no sentence of the document has.
        documents, share: how many of those others have it; at least a third.
        count: how often they use it.
        document, file, page, page_label, quote: a sentence from the one that uses it most.
        warning: why the document may only seem to lack it.
        """
        part = "words" if words else part
        table = gaps.gaps(self._multiplex, name, group, neighbors, limit, among, topics=topics, part=part)
        return self._multiplex.labelled(table)

    def distinctive(
        self, name: str, limit: int | None = 15, among: Conditions = None, *, part: DistinctivePart = "themes"
    ) -> pd.DataFrame:
        """The themes that a document stresses, and the pairs that it uses often and few others use.

        Part "themes":
        theme, area: a theme to which it gives clearly more room than the others do, and its subject area.
        sentences: its sentences on the theme.
        rate, rest_rate: the sentences on the theme in every hundred: its own, and those of all the others.
        documents: the documents that have the theme, this one included.
        strength: the log-likelihood G² of the difference between the rates.
        pairs: word pairs of its sentences on the theme.
        file, page, page_label, quote: one of those sentences.

        Part "pairs":
        word1, word2: the pair.
        count: the document's sentences (or other contexts) that have it.
        documents: the documents that have it, this one included.
        only_here: whether no other document has it.
        weight: count x log10(M / documents), of the M documents compared.
        file, page, page_label, quote: a sentence with the pair.
        """
        return distinctive.distinctive(self._multiplex, name, limit, among, part=part)

    def changes(self, old: str, new: str, limit: int | None = 10, *, part: ChangesPart = "themes") -> pd.DataFrame:
        """The themes, words and pairs that came, went, rose and fell, and the figures that changed.

        Part "themes":
        theme, change: a theme, and whether it is new, rising, dropped or falling.
        old_sentences, new_sentences: each document's sentences on it.
        old_rate, new_rate: the same in every hundred sentences.
        strength: the log-likelihood G² of the difference between the rates.
        pairs, file, page, page_label, quote: word pairs and a sentence from the document that has more of it.
        warning: why the other may only seem to have less.

        Parts "new", "dropped", "rising" and "falling":
        word1, word2: a word or a pair.
        old_count, new_count: its uses in each document.
        old_rate, new_rate: the same per 10,000 kept words; rising and falling ones differ by half or more.
        strength: the log-likelihood G² of the difference between the rates.
        file, page, page_label, quote: a sentence from the document that has more of it.
        warning: why the other may only seem to have less.

        Part "figures":
        old_figures, new_figures: the figures that differ between two matching sentences.
        old_quote, new_quote: the sentences, each with its file, page and page_label.
        """
        return changes.changes(self._multiplex, old, new, limit, part=part)

    def reuse(
        self,
        first: str | None = None,
        second: str | None = None,
        limit: int | None = None,
        *,
        part: ReusePart | None = None,
        date: str | None = None,
        quotes: bool = True,
    ) -> pd.DataFrame:
        """The documents that share passages, the most borrowed words first; those of one; or the passages of two.

        A passage survives changed, added and dropped words. `date` names the metadata column that says which came
        first, if it is not called date or year. Without `quotes`, the tables hold no text of the documents.

        Part "pairs":
        document1, document2: the two documents.
        share1, share2: the share of each one's words that lies in their passages.
        passages, words: how many passages, and their words on the side that has fewer.
        borrowed_words: those of the words that at most three documents have.
        kind: borrowed, template or duplicate, by most of the words.
        earlier: the one with the earlier date.

        Part "passages", the default for two documents:
        words, same: the passage's length in the first document, and the share of the words that agree.
        quote, quote2: each side with its changed words in « », and with its document, file, page and page_label.

        Part "copies":
        passage, documents: a passage's number, and how many documents have it. There is a row for each.
        date, earliest: each one's date, and the document with the earliest.

        Part "documents":
        borrowed, template: the share of a document's words that two or three documents have, and that more have.
        duplicate_of: the document whose exact duplicate it is.
        """
        table = reuse.reuse(self._multiplex, first, second, limit, part=part, date=date, quotes=quotes)
        return self._multiplex.labelled(table)

    def summary(
        self, name: str | None = None, cluster: int | None = None, among: Conditions = None, sentences: int = 5
    ) -> pd.DataFrame:
        """Sentences that cover the central pairs of a document, a cluster or the corpus, without repeating each other.

        document, file, page, page_label: where the sentence stands.
        text: the sentence, as written. The most central comes first.
        covers: the share of the central pairs' weight that it adds to the sentences above it.
        """
        return self._multiplex.labelled(summary.summary(self._multiplex, name, cluster, among, sentences))

    def evidence(
        self, *words: str, document: str | None = None, among: Conditions = None, limit: int | None = None
    ) -> pd.DataFrame:
        """The sentences that hold all these words, in any inflection. Quote a phrase, such as "Article 6".

        Two or more words get a row for each context that holds them, as pairs are counted. Text that the layers
        leave out is searched too, so a pair can have more rows than its count.
        A number matches whole: "Article 6" finds neither "Article 60" nor "Article 6.4".

        document, file, page, page_label: where it stands; the label is the page number as printed, if that differs.
        text: the sentence. Of a paragraph or section, the sentences that hold one of the words.
        marked: the same, with the matches in « ».
        """
        return self._multiplex.labelled(
            evidence.evidence(self._multiplex, *words, document=document, among=among, limit=limit)
        )

    def themes(
        self,
        theme: str | None = None,
        document: str | None = None,
        among: Conditions = None,
        limit: int | None = None,
        part: ThemesPart = "themes",
    ) -> pd.DataFrame:
        """The subjects that the documents treat, found with no list given; the clearest first.

        `theme` is one theme's name, or one of its terms. With `document` or `among`, only those documents are counted,
        and the theme with most sentences comes first.

        Part "themes":
        theme: its name.
        terms: the words and phrases that put a sentence on it.
        area: the subject area that it lies in.
        documents, sentences: how many have one of its terms. The wording of a shared form does not count.
        document, file, page, page_label, quote: a typical sentence.

        Part "documents":
        theme, document: a row for each theme and document, the largest share first; `limit` of them for each theme.
        sentences, share: its sentences on the theme, and their part of all its sentences.
        nearness: how near in meaning its nearest sentence is, from 0 to 1, whether or not that has one of the terms.

        Part "sentences":
        theme, document: the sentences on each theme, the most typical first; `limit` of them for each theme.
        nearness: how near in meaning it is to the theme's other sentences, from 0 to 1.
        file, page, page_label, quote: the sentence, and where it stands.
        """
        return self._multiplex.labelled(themes.themes_table(self._multiplex, theme, document, among, limit, part))

    def subjects(self, layer: str | None = None, limit: int | None = 12) -> pd.DataFrame:
        """The subject areas that the words fall into; for one document, those of its layer.

        area_number: its number, which is stored as Word.cluster.
        area: its name, which is its three most central words.
        word_count: the words of the layer that belong to it.
        share: its part of the text, counted over the words that have an area.
        central_words: `limit` of its words: the most central, or for a document those that it uses most.
        top_documents: the three documents in which its share is largest.
        """
        return subjects.subjects(self._multiplex, layer, limit)

    def word_map(self, layer: str | None = None, limit: int | None = 100) -> pd.DataFrame:
        """A map of the strongest words of a document's layer, or of the projection max (the default) or mean.

        word: a word; the strongest first.
        x, y: its place, by classical MDS on the distances 1 - S.
        area_number, area: its subject area.
        """
        return subjects.word_map(self._multiplex, layer, limit)

    def topic(
        self,
        *words: str,
        topics: Topics | None = None,
        among: Conditions = None,
        layer: str | None = None,
        limit: int | None = 10,
        part: TopicPart = "documents",
    ) -> pd.DataFrame:
        """The words closest to a topic, and each document's depth on it.

        Give the topic's words, or a file of named topics; with neither, the topics are the subject areas.
        `layer` is where the closest words are sought: a document, or the projection max (the default) or mean.

        Part "documents":
        topic, document: a topic's name, and a document; the deepest first.
        depth: L_s between its layer and the maximum projection, over the rows of the topic's words; 0 with no sentence.
        sentences: its sentences with one of the topic's words or phrases, before any filter.
        share: those sentences, of all its sentences.

        Part "closest":
        topic, word: a word that is close to the topic; `limit` of them for each topic.
        similarity, via: its largest word similarity S to any of the topic's words, and that word.

        Part "companions":
        topic, word: a word that accompanies the topic; `limit` of them for each topic.
        correlation: of the word with the topic over the sentences; unlike S, it does not favour the hubs.
        """
        return topic_answers.topic(
            self._multiplex, *words, topics=topics, among=among, layer=layer, limit=limit, part=part
        )

    def code(
        self,
        topics: Topics,
        *,
        among: Conditions = None,
        document: str | None = None,
        topic: str | None = None,
        verdicts: Verdicts | None = None,
        out: PathLike | Sequence[PathLike] | None = None,
        part: CodePart = "cells",
    ) -> pd.DataFrame:
        """Which documents treat which topics of a codebook, with the sentences.

        `topics` is a file, "sdg", a list of names, or a mapping of name to terms. `document` and `topic` keep only
        their rows. `verdicts` is the part "sentences", or its file, with accept or reject in the column verdict; they
        add to a workspace's stored ones. `out` also writes files: .xlsx, .csv, or a heat map as .svg, .png or .pdf.

        Part "cells":
        document, topic: a row for every document and topic.
        status: stated (a sentence has one of its terms, or was accepted), likely (by meaning) or none.
        score: from 0 to 1, how well the document's best sentences fit; it ranks the documents on one topic.
        sentences: those that state it, and up to three that are likely.
        forms: the terms that matched, as the document writes them.
        verdict, sentence_id, file, page, page_label, quote: of the best of those sentences.

        Part "sentences":
        document, topic, status, forms: of one sentence; a rejected one has the status none.
        score: how well it fits, from 0 to 1.
        verdict: accepted, rejected or null.
        sentence_id: names the sentence in a verdict, and is the same after a reload.
        file, page, page_label, quote: the sentence.

        Part "topics":
        topic, terms, exclusions, description: the codebook as it was read.
        stated, likely, none: how many documents have that status.
        unused: the terms that no document has.
        """
        check_choice("part", part, list(coding.TABLES))
        files = output_paths(out)
        asked = coding.coded(self._multiplex, topics, among, document, topic, verdicts)
        table = self._multiplex.labelled(coding.TABLES[part](self._multiplex, asked))
        for path in files:
            write_coding(self._multiplex, asked, table, path)
        return table

    def path(self, word1: str, word2: str, layer: str | None = None) -> pd.DataFrame:
        """The strongest path between two words: in a document's layer, or the projection max (the default) or mean.

        step: its place on the path, from 1.
        word1, word2: the words that it leads from and to.
        weight: that pair's weight in the layer.
        similarity: the product of the weights so far; in the last row, the word similarity S.
        """
        return paths.path(self._multiplex, word1, word2, layer)

    def keywords(
        self,
        method: str = "keygraph",
        document: str | None = None,
        limit: int | None = 12,
        n: int = 2,
        k: int | None = None,
    ) -> pd.DataFrame:
        """Keywords by KeyGraph, n-grams of `n` words, or `k` LDA topics, of the corpus or a document.

        Each method has a table of its own.

        Method "keygraph":
        word, count: a keyword, and its uses.
        score: the sum of its columns, which tie it to the frequent words; null for a word outside KeyGraph's graph.
        key: the chance that it comes up when the foundations are thought of.
        foundation: the cluster of frequent words that it is in, if any.

        Method "ngrams":
        ngram: words that stand side by side, in their commonest spelling.
        count, documents: its uses, and the documents that have it.

        Method "lda":
        topic: its number; there are as many as subject areas by default.
        share: its part of the text.
        words: its `limit` likeliest words.
        area_number, area: the subject area that holds most of it.
        agreement: the part of the topic that lies in that area.
        nmi: the agreement of all topics with all areas, from 0 to 1.
        """
        return keywords.keywords(self._multiplex, method, document, limit, n, k)

    def vectors(self, kind: str = "tfidf", words: str | Sequence[str] | None = None) -> LabelledVectors:
        """Each document's vector, from its whole network before the filter.

        The kinds are tf, tfidf, degree, betweenness, closeness, eigenvector and tie-weight. `words` keeps only these
        words, or the pairs among them; tie weights are otherwise among the most frequent tenth of the words.
        """
        return vectors.vectors(self._multiplex, kind, words)

    def vector_table(
        self,
        kind: str = "tfidf",
        words: str | Sequence[str] | None = None,
        document: str | None = None,
        limit: int | None = None,
    ) -> pd.DataFrame:
        """The entries of the documents' vectors that are not 0, the largest first; `limit` of them for each document.

        The kinds are tf, tfidf, degree, betweenness, closeness, eigenvector and tie-weight. `words` keeps only these
        words, or the pairs among them; tie weights are otherwise among the most frequent tenth of the words.

        document: a document.
        feature: a word, or for tie weights a pair.
        value: its entry, from the document's whole network before the filter.
        """
        return self._multiplex.labelled(vectors.vector_table(self._multiplex, kind, words, document, limit))

    def evaluate(
        self,
        labels: str | Mapping[str, Any] | None = None,
        k: int | None = None,
        measures: str | Sequence[str] | None = None,
    ) -> pd.DataFrame:
        """How well each kind of vector and measure parts the documents into `k` groups, as in Lee's Tables 4 and 5.

        `labels` is a metadata column with the known groups, and k is by default their number.
        Without labels, the columns that need them are null.

        measure: a kind of vector, compared by cosine, or another measure.
        documents: those that took part: not the exact duplicates, the unlabelled, or those without a score.
        kmeans_nmi: NMI of the labels with k-means on the vectors; null for a measure without vectors.
        linkage_nmi: NMI of the labels with average linkage.
        a: the mean similarity within a group; without labels, the groups are the clusters of average linkage.
        b: the mean cosine between the groups' average vectors.
        a_over_b: A / B; null unless B is above 0.
        linkage_a_over_b: the same for the clusters of average linkage.
        map: the mean average precision with which a document's neighbours share its label.
        kmeans_score: minus the sum of squared distances to the centres, in the vector's own units.
        silhouette: how much nearer documents are to their own cluster than to the next, from -1 to 1.
        """
        return evaluation.evaluate(self._multiplex, labels, k, measures)

    def export(self, format: str, out: PathLike, layer: str | None = None) -> Path:
        """Write files for other tools: graphml, gexf, vosviewer, muxviz, csv, xlsx or parquet. Returns their path.

        `layer` is a document, the projection "max" (the default) or "mean", or "documents" for their graph.
        """
        return exports.export(self._multiplex, format, out, layer)

    def to_networkx(self, layer: str | None = None) -> nx.Graph:
        """A document's layer, the projection "max" (the default) or "mean", or "documents" for their similarities.

        A node is a stem or a document's name, and has its `label` and scores. An edge has a `weight`.
        """
        return graphs.to_networkx(self._multiplex, layer)

    def to_scipy(self, layer: str | None = None) -> tuple[sparse.csr_array, list[str]]:
        """The same graph as `to_networkx`: its symmetric matrix of weights, and the stem or name of each row."""
        return graphs.to_scipy(self._multiplex, layer)

    def figure(
        self,
        kind: str = "dendrogram",
        *,
        measure: str | None = None,
        color_by: str | None = None,
        layer: str | None = None,
        limit: int | None = None,
        topics: Topics | None = None,
        words: Sequence[str] | None = None,
    ) -> figures.Picture:
        """A matplotlib figure, with `save(path)`. It refuses a keyword that is not for its kind.

        Kinds:
        dendrogram, map: the documents; with `measure` and `color_by`.
        word-tree, word-map, network: the words of a layer or projection; with `layer` and `limit`.
        topics: documents by topics, as a heat map; with `topics`, or the `words` of one.
        codebook: the same for `code`; with `topics`.
        kmeans: the score curve of each kind of vector; with `measure`.
        linkage: average linkage on a kind of vector; with `measure` and `color_by`.
        """
        return figures.draw(
            self._multiplex,
            kind,
            measure=measure,
            color_by=color_by,
            layer=layer,
            limit=limit,
            topics=topics,
            words=words,
        )

    def brief(self, name: str, out: PathLike) -> Path:
        """Write two pages on one document, as .docx or .md, and return the path.

        They say what it stresses, who its peers are and why, and what it leaves out, each with quotes and their pages.
        Markdown's picture is written beside it: kenya-themes.png for kenya.md.
        """
        return write_brief(self._multiplex, name, out)

    def report(
        self, folder: PathLike, *, quotes: bool = True, topics: Topics | None = None, color_by: str | None = None
    ) -> Path:
        """Write report.html, figures/ and tables/ in a folder, and return the first.

        Without `quotes`, no file holds a sentence, a title, a path or metadata that is prose. `topics` is as for
        `topic`.
        """
        return write_results(self._multiplex, Path(folder), ReportOptions(quotes, topics, color_by))


def build_network(
    corpus: Corpus, *, jobs: int | None = None, scheduler: str | None = None, **settings: Unpack[SettingKeywords]
) -> Network:
    """The layers of a corpus. No server is needed. The keywords are the settings; `settings=` names a TOML file."""
    with parallel.using(jobs, scheduler):
        chosen = options.merged(corpus.settings, options.checked(settings))
        return Network(build_multiplex(corpus, Settings.of(chosen)))


def multiplex_of(network: Network) -> Multiplex:
    """A network's arrays, for the rest of this package and its tests."""
    return network._multiplex
