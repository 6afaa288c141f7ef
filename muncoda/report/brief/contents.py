"""What a brief says. Each claim is a count, and has under it a quote from the documents."""

from __future__ import annotations

import numpy as np

from muncoda.answers.gaps import nearest_peers
from muncoda.answers.shared.absence import absence_notes
from muncoda.answers.shared.emphasis import stressed_themes
from muncoda.answers.shared.missing import missing_themes, why_no_gaps
from muncoda.answers.shared.quotes import best_sentence
from muncoda.answers.shared.reasons import reasons
from muncoda.answers.shared.shared_themes import shared_themes
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.shared.theme_evidence import matching_sentences, quotability, sentences_of
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError
from muncoda.report.brief.blocks import Block, Brief, excerpt, one_line
from muncoda.report.brief.picture import theme_bars
from muncoda.report.figures.canvas import short
from muncoda.scores.matching import matcher
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.reuse import shares_of
from muncoda.scores.theme_rates import PER, counted_sentences
from muncoda.scores.theme_standing import theme_standing
from muncoda.scores.themes import themes

POINTS = 3  # under each heading
_REASONS = 4  # the best reasons for a peer, of which one is told
# In small letters. With these, the longest brief fits on two pages.
_QUOTE_ROOM, _LABEL_ROOM = 310, 60
_NOTABLE_SHARE = 0.03  # of a document's words, that a peer has too


def brief_of(multiplex: Multiplex, document: int) -> Brief:
    if not len(multiplex.counts.of(document)[0]):
        raise NoAnswerError(f"{multiplex.labels[document]} has no pair of words, so nothing can be said of it.")
    return _Writer(multiplex, document).brief()


class _Writer:
    """Remembers the quotes and the peers' themes, so as not to repeat them, and the themes for the picture."""

    def __init__(self, multiplex: Multiplex, document: int) -> None:
        self.multiplex, self.document, self.themes = multiplex, document, themes(multiplex)
        self.name = self._label(document)
        self.peers = nearest_peers(multiplex, document)
        self.others = np.delete(np.arange(len(multiplex.names)), document)
        self.quoted: set[int] = set()
        self.reasons: set[int] = set()
        self.shown: list[int] = []

    def brief(self) -> Brief:
        stresses, peers, gaps = self._stresses(), self._peers(), self._gaps()
        others = _counted(len(self.others), "other document")
        return [
            Block("title", f"{self.name}: a brief"),
            Block("text", f"{self.name} is compared here with {others}. All quotes are the documents' own words."),
            *self._picture(),
            Block("heading", "What it stresses"),
            *stresses,
            Block("heading", "Its peers, and why"),
            *peers,
            Block("heading", "What it leaves out"),
            *gaps,
            Block("heading", "Caveats"),
            *(Block("caveat", one_line(caveat)) for caveat in self._caveats()),
        ]

    def _stresses(self) -> list[Block]:
        if not self.themes.names:
            return [Block("text", "This cannot be said: the documents are too few, short or unlike to share themes.")]
        found = stressed_themes(self.multiplex, self.document, self.others)
        found.sort(key=lambda own: -own.strength * theme_standing(self.multiplex).worth[own.theme])
        blocks = []
        for own in found[:POINTS]:
            self.shown.append(own.theme)
            theirs = f"against {own.other_rate:.1f} in the others" if own.other_rate >= 0.05 else "and the others few"
            if not own.other_sentences:
                theirs = "and the others none"
            claim = f"It has {own.sentences:,} sentences on this: {own.rate:.1f} in every hundred, {theirs}."
            sentences = sentences_of(self.multiplex, own.theme, [self.document])
            merit = np.where(
                np.isin(sentences, list(self.quoted)), 0, quotability(self.multiplex, own.theme, sentences)
            )
            blocks += [self._claim(own.theme, claim), self._quote(int(sentences[merit.argmax()]), own.theme)]
        return blocks or [Block("text", "It gives no theme clearly more room than the others do.")]

    def _peers(self) -> list[Block]:
        blocks = [block for peer in self.peers[:POINTS].tolist() for block in self._peer(peer)]
        return blocks or [Block("text", "No other document shares a theme or a telling word with it.")]

    def _peer(self, peer: int) -> list[Block]:
        multiplex, both, lead = self.multiplex, [self.document, peer], f"{self._label(peer)}."
        if shared := shared_themes(multiplex, *both)[0][:_REASONS].tolist():
            theme = max(shared, key=lambda own: (own not in self.reasons, theme_standing(multiplex).worth[own]))
            self.reasons.add(theme)
            own, its = self.themes.counts[both, theme].tolist()
            claim = f"Both write of {self._theme(theme)}, in {own:,} and {its:,} sentences."
            sentences = matching_sentences(multiplex, theme, both, self.quoted)
            return [Block("text", claim, lead), *(self._quote(sentence, theme) for sentence in sentences)]
        [terms] = reasons(multiplex, self.document, [peer], 1)
        if not terms:
            return []
        words = terms_of(multiplex).words(terms[0])
        written = " and ".join(f"“{word}”" for word in terms_of(multiplex).columns(terms[0], both).values())
        quotes = [self._quote(best_sentence(multiplex, words, [own], self.quoted)) for own in both]
        return [Block("text", f"They share no theme, but both write {written}.", lead), *quotes]

    def _gaps(self) -> list[Block]:
        if cause := why_no_gaps(self.multiplex, self.document):
            return [Block("text", one_line(cause))]
        blocks = []
        for gap in missing_themes(self.multiplex, self.document, self.peers, POINTS)[0]:
            self.shown.append(gap.number)
            own = one_line(gap.doubt or "No sentence on it was found.")
            nearest_ones = _counted(len(self.peers), "nearest document")
            claim = f"Treated by {gap.documents} of its {nearest_ones}, and by {gap.corpus_share:.0%} of all. {own}"
            blocks += [self._claim(gap.number, claim), self._quote(gap.example, gap.number)]
            if gap.nearest is not None:
                nearest = self._quote(gap.nearest, gap.number)
                blocks.append(nearest._replace(text=f"Its own nearest sentence: {nearest.text}"))
        return blocks or [Block("text", "No clear gap was found among the themes that its peers treat.")]

    def _picture(self) -> Brief:
        if not self.shown:
            return []
        rates = {self.name: self._rates([self.document])}
        if len(self.peers) < len(self.others):
            rates[f"its {_counted(len(self.peers), 'nearest document')}"] = self._rates(self.peers)
        rates["all the other documents"] = self._rates(self.others)
        return [theme_bars([self._theme(theme) for theme in self.shown], rates)]

    def _rates(self, documents: list[int] | Integers) -> Floats:
        sentences = max(counted_sentences(self.multiplex)[documents].sum(), 1)
        return PER * self.themes.counts[documents][:, self.shown].sum(axis=0) / sentences

    def _caveats(self) -> list[str]:
        caveats = [
            "Peers treat the same subjects. They need not agree, and a mention is not a commitment.",
            "Themes were found and named by a program, from these documents' words. A subject that seems left out may "
            "stand in an unusual wording or in a picture, or may not apply: read the document before you rely on it.",
        ]
        notes = absence_notes(self.multiplex, self.document, self.peers, self.name)
        caveats += [note.removeprefix("Warning: ") for note in notes]
        shares = shares_of(self.multiplex, self.document, self.peers[:POINTS])
        if copied := [
            f"{share:.0%} with {self._label(peer)}"
            for peer, share in zip(shares.document2.tolist(), shares.share1.tolist(), strict=True)
            if share >= _NOTABLE_SHARE
        ]:
            caveats.append(
                f"It shares text almost word for word, as from a form or a common draft: {'; '.join(copied)}."
            )
        return caveats

    def _claim(self, theme: int, claim: str) -> Block:
        name = self._theme(theme)
        return Block("text", claim, f"{name[0].upper()}{name[1:]}." if name.split()[0].islower() else f"{name}.")

    def _quote(self, sentence: int, theme: int | None = None) -> Block:
        """A long sentence is cut to the stretch that has the theme's term."""
        self.quoted.add(sentence)
        text, around = one_line(self.multiplex.text.sentences[sentence]), 0
        if theme is not None and excerpt(text, _QUOTE_ROOM) != text:
            finder = matcher(self.multiplex)
            for term in self.themes.terms[theme]:
                if spans := finder.spans([sentence], [finder.term(term)])[0]:
                    around = min(spans[0][0], len(text))
                    break
        return Block("quote", f"“{excerpt(text, _QUOTE_ROOM, around)}”", source=self._source(sentence))

    def _source(self, sentence: int) -> str:
        """A format without pages is cited by the sentence's number in its file."""
        text = self.multiplex.text
        document, quote = int(text.sentence_document[sentence]), text.quote(sentence)
        parts = [self._label(document)]
        if len(text.documents[document].files) > 1:
            parts.append(short(quote.file.rpartition("/")[2], _LABEL_ROOM // 2))
        if quote.page is None:
            parts.append(f"sentence {sentence - text.file_offsets[text.file_offsets <= sentence].max() + 1}")
        elif quote.page_label:
            parts.append(f"page {quote.page}, printed as {short(quote.page_label, 12)}")
        else:
            parts.append(f"page {quote.page}")
        return ", ".join(parts)

    def _label(self, document: int) -> str:
        return short(self.multiplex.labels[document], _LABEL_ROOM)

    def _theme(self, theme: int) -> str:
        return short(self.themes.names[theme], _LABEL_ROOM)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
